# Standing and running on a 30° slope, and sliding off one of 50°.
duration: 3s
level:
  floor: 0
  ramps:
    - {min: [0, 0, -2], max: [18, 10.3923, 2]} # 18 tan 30°
    - {min: [0, 0, 4], max: [3, 3.5753, 8]} # 3 tan 50°
actors:
  - {name: stander, position: [3, 1.7321, 0]}
  - name: runner
    position: [-1, 0, 1]
    script: [{at: 0s, move: [1, 0]}, {at: 1.5s, move: [-1, 0]}]
  - {name: slider, position: [2, 3, 6]}
expect:
  # The round end of the body rests 0.4 / cos 30° - 0.4 m above the ground under its middle.
  - {always: 'distance(stander.position, [3, 1.7321 + 0.0619, 0]) < 0.001'}
  # A slope leaves the horizontal speed as it is, and holds the runner on the way down.
  - {at: 89t, that: 'distance(runner.position, [8, 8 * 0.57735 + 0.0619, 1]) < 0.01'}
  - {always: 'runner.grounded'}
  # 50° is past max_slope.
  - {always: '!slider.grounded || slider.position.y < 0.01'}
  - {that: 'slider.grounded && slider.position.x < 0'}
