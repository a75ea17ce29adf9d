# A bird that always flies, and a jet pack that runs out of stamina.
duration: 4s
level:
  floor: 0
  boxes: [{min: [-5, 12, -2], max: [5, 13, 2]}]
characters:
  bird:
    movement: {fly: {speed: 8}}
  pilot:
    movement: {fly: {button: jet, speed: 5, up: jet, drain: {stamina: 50}}}
actors:
  - name: bird
    character: bird
    position: [0, 1, 0]
    script:
      - {at: 0s, hold: jump}
      - {at: 2s, release: jump}
      - {at: 3s, move: [1, 0]}
  - {name: pilot, character: pilot, position: [0, 0, 5], script: [{at: 0s, hold: jet}]}
expect:
  # It rises at 8 m/s until its head meets the roof, and no gravity brings it down.
  - {at: 59t, that: 'near(bird.position.y, 1 + 8)'}
  - {that: 'bird.mode == "fly" && distance(bird.position, [8, 12 - 1.8, 0]) < 0.01'}
  # 100 stamina lasts 2 s, and the held button does not start another flight.
  - {at: 119t, that: 'pilot.mode == "fly" && near(pilot.position.y, 5 * 2)'}
  - {at: 120t, that: 'pilot.mode == "air"'}
  - {that: 'pilot.mode == "ground" && count("mode", "pilot", "fly") == 1'}
