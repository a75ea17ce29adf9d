# A gap of 11 m, with a wall beside it. Only a wall-run gets across.
duration: 3s
level:
  boxes:
    - {min: [-5, -1, -2], max: [0, 0, 2]}
    - {min: [11, -1, -2], max: [30, 0, 2]}
    - {min: [-5, -1, 0.5], max: [30, 6, 2]}
characters:
  ninja:
    wallrun: {speed: 8, duration: 1s}
    actions:
      kick: {button: jump, when: wallrun, launch: {up: 7}}
actors:
  - {name: ninja, character: ninja, script: &leap [{at: 0t, move: [1, 0], press: jump}]}
  - {name: plain, script: *leap}
  - name: kicker
    character: ninja
    script: [{at: 0t, move: [1, 0], press: jump}, {at: 70t, press: jump}]
expect:
  # The run begins after the apex, 21.6 ticks into the jump, and holds that height for 60 ticks.
  - {that: 'first("mode", "ninja", "wallrun") == 22 && first("mode", "ninja", "air", "wallrun") == 22 + 60'}
  - {always: 'ninja.mode != "wallrun" || near(ninja.speed, 8) && near(ninja.position.y, 1.62, 0.01)'}
  - {that: 'ninja.grounded && ninja.position.x > 11 && plain.position.y < -1'}
  # An action can name the mode, and its launch ends the run.
  - {that: 'near(highest(kicker.position.y), 1.62 + 7 * 7 / 50, 0.01) && count("mode", "kicker", "wallrun") == 1'}
