# An obstacle course that takes every way of moving.
duration: 11s
level:
  boxes:
    - {min: [-2, -4, -3], max: [12, 0, 3]} # the start
    - {min: [10, 0, -3], max: [12, 1.3, 3]} # a step up from the ramp
    - {min: [12, -4, -3], max: [16, 4, 3], climbable: true} # the tower
    - {min: [16, -5, -3], max: [36, -4, 3]} # the bed of the moat
    - {min: [36, -4, -3], max: [42, 3, 3]} # the far cliff
    - {min: [42, 3, -3], max: [43, 8, 3]} # the finish
  ramps: [{min: [7, 0, -3], max: [10, 1, 3]}]
  water: [{min: [16, -4, -3], max: [36, 0, 3]}]
characters:
  default:
    movement: {fly: {button: jet, speed: 6, up: jet, drain: {stamina: 20}}}
actors:
  - name: runner
    script:
      - {at: 0s, move: [1, 0], press: dash, hold: climb}
      - {at: 3s, release: climb}
      - {at: 3.2s, press: jump, hold: glide}
      - {at: 5s, release: glide}
      - {at: 7.5s, hold: jet}
      - {at: 9s, release: jet}
expect:
  - {at: 14t, that: 'near(runner.position.x, 6)'}
  - {at: 2s, that: 'runner.mode == "climb"'}
  - {at: 3.1s, that: 'runner.mode == "ground" && near(runner.position.y, 4)'}
  - {at: 4.5s, that: 'runner.mode == "glide"'}
  - {at: 7s, that: 'runner.mode == "swim"'}
  - {at: 8s, that: 'runner.mode == "fly"'}
  - {that: 'runner.mode == "ground" && distance(runner.position, [42 - 0.4, 3, 0]) < 0.01'}
metrics:
  last_landing_tick: last("mode", "runner", "ground")
