# Close combat: chains on the ground and in the air, with a launcher between them.
health: 100
resources:
  meter: {max: 5000, start: 0}
input: {buffer: 0.5s, slots: 1}
movement: {run_speed: 9}
actions:
  jab:
    button: attack
    when: ground
    duration: 18f
    steer: {speed: 0.2}
    hits: [{from: 4f, to: 7f, offset: [0, 1, 1], radius: 0.9, damage: 3, stun: 17f, knockback: [0, 0, 1.5], hitstop: 3f, gain: {meter: 250}}]
    cancel: [{into: cross, button: attack, from: 9f, to: 16f}, &escape {into: dodge, from: 9f}]
  cross:
    when: ground
    duration: 20f
    steer: {speed: 0.2}
    hits: [{from: 5f, to: 8f, offset: [0, 1, 1.1], radius: 0.9, damage: 4, stun: 20f, knockback: [0, 0, 1.5], hitstop: 3f, gain: {meter: 250}}]
    cancel: [{into: launcher, button: attack, from: 10f, to: 18f}, *escape]
  launcher:
    when: ground
    duration: 28f
    steer: {speed: 0}
    hits: [{from: 7f, to: 10f, offset: [0, 1, 1.1], radius: 1, damage: 5, stun: 36f, knockback: [0, 9, 0.3], hitstop: 5f, gain: {meter: 400}}]
    cancel: [{into: jump, on_hit: true, from: 11f, to: 22f}]
  lunge:
    button: attack
    held: move
    when: ground
    duration: 22f
    launch: {forward: 5}
    steer: {acceleration: 0}
    hits: [{from: 5f, to: 10f, offset: [0, 1, 0.9], radius: 0.9, damage: 3, stun: 18f, knockback: [0, 0, 4], hitstop: 3f, gain: {meter: 250}}]
    cancel: [{into: cross, button: attack, on_hit: true, from: 11f, to: 19f}]
  tackle:
    button: attack
    held: move # running holds the stick too, and held would otherwise beat run
    when: run
    duration: 18f
    dash: {distance: 3.5}
    cooldown: 0.5s
    hits: [{from: 3f, to: 14f, offset: [0, 1, 0.6], radius: 0.9, damage: 6, stun: 24f, knockback: [0, 3, 7], hitstop: 5f, gain: {meter: 300}}]
  air1:
    hits: [&juggle {from: 4f, to: 9f, offset: [0, 1, 1], radius: 1.2, damage: 3, stun: 26f, knockback: [0, 0, 0.3], hang: 22f, hitstop: 3f, gain: {meter: 250}}]
  air2:
    hits: [*juggle]
  air3:
    hits: [{from: 6f, to: 11f, offset: [0, 1, 1], radius: 1.3, damage: 6, stun: 24f, knockback: [0, -12, 7], hitstop: 6f, gain: {meter: 400}}]
  dodge:
    button: dodge
    tags: mobility
    when: ground
    duration: 16f
    dash: {distance: 3}
    invulnerable: {to: 11f}
    cooldown: 0.6s
    cancel: [{into: burst}]
  burst:
    button: attack
    held: dodge
    when: [ground, air, run, stunned]
    priority: 2
    buffered: false
    cost: {meter: 2500}
    duration: 20f
    steer: {speed: 0}
    invulnerable: true
    hits: [{to: 4f, offset: [0, 1, 0], radius: 3, damage: 4, stun: 24f, knockback: [0, 5, 9], radial: true, hitstop: 6f}]
