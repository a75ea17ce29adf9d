# Ten stairs at full speed, a kerb as high as a step, and a ledge that is higher.
duration: 1s
level:
  floor: 0
  boxes:
    - {min: [2.0, 0, -1], max: [9, 0.2, 1]}
    - {min: [2.3, 0, -1], max: [9, 0.4, 1]}
    - {min: [2.6, 0, -1], max: [9, 0.6, 1]}
    - {min: [2.9, 0, -1], max: [9, 0.8, 1]}
    - {min: [3.2, 0, -1], max: [9, 1.0, 1]}
    - {min: [3.5, 0, -1], max: [9, 1.2, 1]}
    - {min: [3.8, 0, -1], max: [9, 1.4, 1]}
    - {min: [4.1, 0, -1], max: [9, 1.6, 1]}
    - {min: [4.4, 0, -1], max: [9, 1.8, 1]}
    - {min: [4.7, 0, -1], max: [9, 2.0, 1]}
    - {min: [2, 0, 3], max: [9, 0.4, 5]}
    - {min: [2, 0, 7], max: [9, 0.45, 9]}
actors:
  - {name: up, script: &east [{at: 0t, move: [1, 0]}]}
  - {name: down, position: [6, 2, 0], script: [{at: 0t, move: [-1, 0]}]}
  - {name: kerb, position: [0, 0, 4], script: *east}
  - {name: ledge, position: [0, 0, 8], script: *east}
expect:
  # Stairs cost no speed, and nobody leaves the ground on them.
  - {that: 'distance(up.position, [6, 2, 0]) < 0.01 && distance(down.position, [0, 0, 0]) < 0.01'}
  - {always: 'up.grounded && down.grounded'}
  # A step is 0.4 m. Anything higher stops the body at its radius.
  - {that: 'distance(kerb.position, [6, 0.4, 4]) < 0.01'}
  - {that: 'distance(ledge.position, [2 - 0.4, 0, 8]) < 0.01'}
