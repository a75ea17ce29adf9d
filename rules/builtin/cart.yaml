# A shopping cart with a robot hand.
body: {radius: 0.5, height: 1.1, step: 0.15, solid: true, bounce: 0.3}
capacity: 10
spill_speed: 6
spill: 3
movement:
  ground_speed: 7
  ground_acceleration: 14
  air_acceleration: 12
  glide: null
  climb: null
  swim: null
actions:
  jump: null
  dash: null
  air1: null
  air2: null
  air3: null
  grab: {button: grab, grab: {range: 4, reel: 0.4s}}
