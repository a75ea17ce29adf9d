# Floating up from the bed, diving, and leaving the water by a beach and by a jump.
duration: 6s
level:
  floor: -4
  water: [{min: [-20, -4, -10], max: [20, 0, 10]}]
  ramps: [{min: [0, -4, 4], max: [10, 1, 8]}]
  boxes: [{min: [10, -4, 4], max: [40, 1, 8]}]
actors:
  - {name: floater, position: [0, -4, 0], script: [{at: 3s, move: [1, 0]}]}
  - {name: diver, position: [0, -1.26, -3], script: [{at: 0s, hold: dive}]}
  - {name: leaper, position: [0, -1.26, -6], script: [{at: 1s, press: jump}]}
  - {name: bather, position: [0, -1.26, 6], script: [{at: 0s, move: [1, 0]}]}
expect:
  # A swimmer floats with 70% of its 1.8 m under water, and swims at 3 m/s.
  - {always: 'floater.mode == "swim" && (time < 3 || near(floater.position.y, -0.7 * 1.8, 0.02))'}
  - {that: 'near(floater.speed, 3)'}
  - {that: 'diver.mode == "swim" && near(diver.position.y, -4, 0.01)'}
  # A jump rises as far over the surface as it would over the ground.
  - {that: 'near(highest(leaper.position.y), 1.62, 0.01) && leaper.mode == "swim"'}
  - {that: 'bather.mode == "ground" && near(bather.position.y, 1)'}
