# The character that every other extends, unless it says otherwise.
body: {radius: 0.4, height: 1.8, step: 0.4, max_slope: 45}
health: 100
resources:
  stamina: {max: 100, regen: 25, regen_when: ground}
input: {buffer: 0.15s, slots: 4, chord_window: 3f}
movement:
  ground_speed: 6
  air_speed: 5
  air_acceleration: 18
  gravity: -25
  max_fall_speed: 50
  stun_friction: 12
  glide: {button: glide, gravity_scale: 0.25, air_control: 0.8, max_fall_speed: 3, drain: {stamina: 10}}
  climb: {button: climb, speed: 2, push_off: 4, drain: {stamina: 10}}
  swim: {speed: 3, acceleration: 30, depth: 0.7, dive: dive}
actions:
  jump: {button: jump, when: ground, coyote: 0.1s, launch: {up: 9}, priority: 1, tags: mobility}
  dash: {button: dash, when: ground, duration: 0.25s, dash: {distance: 6}, cooldown: 1s, tags: mobility}
  air1:
    button: attack
    when: air
    duration: 0.42s
    steer: {speed: 0.45, acceleration: 0.5}
    cancel: [{into: air2, button: attack, from: 0.22s, to: 0.36s}]
  air2:
    when: air
    duration: 0.42s
    steer: {speed: 0.45, acceleration: 0.5}
    cancel: [{into: air3, button: attack, from: 0.22s, to: 0.36s}]
  air3:
    when: air
    duration: 0.42s
    steer: {speed: 0.45, acceleration: 0.5}
