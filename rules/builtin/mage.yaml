# Keeps its distance, and wears enemies down.
health: 125
actions:
  air1: null
  air2: null
  air3: null
  q:
    button: q
    target: point
    range: 10
    duration: 0.4s
    steer: &rooted {speed: 0}
    cooldown: [2.5s, 2.25s, 2s, 1.75s, 1.5s]
    hits:
      - from: 0.25s
        to: 0.3s
        offset: [0, 1, 0]
        radius: 1.8
        damage: [10, 13, 16, 19, 22]
        effects: [{name: burning, duration: 2s, damage: 3}]
  w:
    button: w
    target: none
    duration: 0.15s
    steer: *rooted
    cooldown: [10s, 9s, 8s, 7s, 6s]
    effects: [{name: renewal, duration: 3s, heal: 4, speed: 1.25}]
  e:
    button: e
    target: none
    range: 8
    channel: {max: 5s, pulse: 1s}
    steer: *rooted
    cooldown: [6s, 5.5s, 5s, 4.5s, 4s]
    cancel: [{into: dash}]
    hits: [{offset: [0, 1, 0], damage: [33, 36, 39, 42, 45], stun: 0.1s, knockback: [0, 0, 5], radial: true}]
  r:
    button: r
    target: none
    range: 15
    duration: 0.2s
    charges: 2
    cooldown: [4s, 3.5s, 3s, 2.5s, 2s]
    hits: [{offset: [0, 1, 0.5], radius: 0.4, projectile: {speed: 25}, damage: [19, 22, 25, 28, 31], stun: 0.05s, knockback: [0, 0, 3], hitstop: 3f}]
