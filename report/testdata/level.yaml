# The hero goes 0.1 m a tick along X: over the plate, through the gate, to the crate, and on through the lava.
name: a level that changes
duration: 300t
level:
  floor: 0
  boxes:
    - {name: gate, min: [5, 0, -2], max: [6, 3, 2]}
    - {name: crate, min: [9, 0, -1], max: [10, 1.5, 1], health: 25, reactions: [{event: broken, start: lift}]}
    - {min: [5, 0, 2], max: [6, 3, 7]}
  ramps:
    - {min: [8, 0, 3], max: [12, 2, 5], enabled: false}
  meshes:
    - {file: hatch.obj, pieces: {Hatch: {name: hatch}}}
  platforms:
    - {name: lift, min: [14, 0, 3], max: [16, 0.5, 5], path: [[0, 3, 0]], speed: 3, trip: leg}
    - {min: [-2, 0, 4.5], max: [4, 0.5, 5.5], turn: 30}
  zones:
    - {name: plate, min: [0.95, 0, -1], max: [2.95, 1, 1], reactions: [{event: occupied, disable: [gate, hatch], for: 80t}]}
    - {name: lava, min: [12, 0, -2], max: [18, 0.5, 2], reactions: [{event: inside, every: 0.5s, other: {damage: 5}}]}
    - {name: medkit, min: [15, 0, -0.5], max: [16, 1, 0.5], reactions: [{event: enter, other: {heal: 25}, disable: medkit}]}
characters:
  default:
    movement: {ground_speed: 6, ground_acceleration: 10000}
    actions:
      smash: {button: smash, duration: 10t, hits: [{from: 2t, to: 3t, offset: [0, 1, 1], radius: 1, damage: 10}]}
actors:
  - name: hero
    script:
      - {at: 0t, move: [1, 0]}
      - {at: 100t, press: smash}
      - {at: 120t, press: smash}
      - {at: 140t, press: smash}
      - {at: 250t, move: [0, 0]}
  - {name: guard, position: [0, 0, -5]}
