# A level that changes: a gate on a plate, a crate, lava, a medkit, a lift, a turntable and a late wave.
duration: 6s
level:
  floor: 0
  boxes:
    - {name: gate, min: [5, 0, -2], max: [6, 3, 2]}
    - {name: crate, min: [2, 0, 10], max: [3, 2, 11], health: 10, reactions: [{event: broken, enable: medkit}]}
  platforms:
    - {name: lift, min: [-12, 0, -1], max: [-10, 0.2, 1], path: [[0, 4, 0]], speed: 2, trip: leg}
    - {name: turntable, min: [-13, 0, 7], max: [-7, 0.2, 13], turn: 30}
  zones:
    - name: plate
      min: [0, 0, -5]
      max: [2, 1, -3]
      reactions: [{event: occupied, disable: gate}, {event: vacated, enable: gate}]
    - {name: lava, min: [12, 0, -3], max: [18, 1, 3], reactions: [{event: inside, every: 0.5s, other: {damage: 5}}]}
    - name: medkit
      enabled: false
      min: [2, 0, 10]
      max: [3, 1, 11]
      reactions: [{event: enter, if: 'other.health < 100', other: {heal: 25}, disable: medkit, for: 20s}]
    - {name: button, min: [-12, 0, -1], max: [-10, 1, 1], reactions: [{event: enter, start: lift}]}
characters:
  smasher:
    actions:
      smash: {button: smash, duration: 20f, hits: [{from: 5f, to: 8f, offset: [0, 1, 1], radius: 0.6, damage: 6}]}

actors:
  - {name: keeper, position: [1, 0, -4], script: [{at: 2s, move: [0, -1]}, {at: 2.5s, move: [0, 0]}]}
  - {name: runner, script: [{at: 0s, move: [1, 0]}, {at: 2.5s, move: [0, 0]}]}
  - {name: straggler, position: [0, 0, 1], script: [{at: 3s, move: [1, 0]}]}
  - name: smasher
    character: smasher
    health: 50
    position: [2.5, 0, 9]
    script: [{at: 0s, press: smash}, {at: 0.5s, press: smash}, {at: 1s, move: [0, 1]}, {at: 2s, move: [0, 0]}]
  - {name: passenger, position: [-11, 0.2, 0]}
  - {name: dancer, position: [-10, 0.2, 12]}
  - {name: wave, count: 5, area: {min: [30, 0, -5], max: [40, 0, 5]}, spawn_at: 4s, bot: wander}

expect:
  # The gate is open while the keeper stands on the plate, so only the runner gets through.
  - {at: 1s, that: '!piece("gate").enabled && zone("plate").count == 1'}
  - {that: 'piece("gate").enabled && runner.position.x > 6 && near(straggler.position.x, 5 - 0.4, 0.01)'}
  # The runner stops in the lava, which takes 5 for each whole half second.
  - {that: 'runner.health == 100 - 5 * floor((tick - first("zone_enter", "runner", "lava")) / 30)'}
  # Two hits break the crate, which leaves a medkit.
  - {at: 20t, that: 'piece("crate").health == 10 - 6'}
  - {that: 'first("piece_broken", "smasher", "crate") == 30 + 5 && smasher.health == 50 + 25 && !zone("medkit").enabled'}
  # The lift goes one leg, and waits at the top.
  - {that: 'near(passenger.position.y, 0.2 + 4) && !piece("lift").moving'}
  # Six seconds at 30° a second are half a turn.
  - {that: 'near(dancer.position.z, 8, 0.01) && near(dancer.facing.z, -1, 0.001)'}
  - {always: 'alive(wave) == (time > 4 ? 5 : 0)'}
