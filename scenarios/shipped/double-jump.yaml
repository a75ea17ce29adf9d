# Coyote time, one jump in the air, and a jump cut short by letting go.
duration: 2s
level:
  floor: 0
  boxes: [{min: [-5, 0, -1], max: [0, 5, 3]}]
characters:
  default:
    actions:
      flip: {button: jump, when: air, per_air: 1, launch: {up: 8}}
  hopper:
    actions:
      jump: {release_cut: 0.5}
actors:
  - name: prompt
    position: [-1.05, 5, 0]
    script: [{at: 0t, move: [1, 0]}, {at: 19t, press: jump}, {at: 40t, press: jump}]
  - name: late
    position: [-1.05, 5, 2]
    script: [{at: 0t, move: [1, 0]}, {at: 20t, press: jump}, {at: 40t, press: jump}]
  - {name: full, character: hopper, position: [5, 0, 6], script: [{at: 0t, hold: jump}]}
  - {name: short, character: hopper, position: [5, 0, 8], script: [{at: 0t, hold: jump}, {at: 6t, release: jump}]}
expect:
  # A body holds an edge until it is 0.4 sin 45° m past it, which at 0.1 m a tick is on tick 13.
  - {that: 'first("mode", "prompt", "air") == 13'}
  # Coyote time is the 6 ticks after that. A jump within it leaves the air jump unspent.
  - {that: 'first("action_start", "prompt", "jump") == 19 && first("action_start", "prompt", "flip") == 40'}
  - {that: 'first("action_start", "late", "flip") == 20 && count("action_start", "late") == 1'}
  # After 0.1 s a jump is 0.775 m up and rising at 6.5 m/s, which letting go halves.
  - {that: 'near(highest(full.position.y), 9 * 9 / 50, 0.01)'}
  - {that: 'near(highest(short.position.y), 0.775 + 3.25 * 3.25 / 50, 0.01)'}
