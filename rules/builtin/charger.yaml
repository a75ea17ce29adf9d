# Closes in with rushes, behind a shield.
health: 160
actions:
  air1: null
  air2: null
  air3: null
  q:
    button: q
    when: ground
    target: point
    range: 15
    channel: {max: 5s, at_max: hold}
    steer: &rooted {speed: 0}
    cooldown: [4s, 3.5s, 3s, 2.5s, 2s]
    then: q_rush
  q_rush:
    per_charge: {duration: 1, damage: 6}
    dash: {speed: 14, along: aim}
    armor: true
    hits: [{offset: [0, 1, 0.6], radius: 1, damage: [12, 15, 18, 21, 24], stun: 0.6s, knockback: [0, 4, 6], hitstop: 4f}]
    then: q_recover
  q_recover: {duration: 0.52s, steer: *rooted}
  w:
    button: w
    target: none
    duration: 0.15s
    steer: *rooted
    cooldown: [9s, 8.5s, 8s, 7.5s, 7s]
    effects: [{name: bulwark, duration: 3s, shield: 15, speed: 1.2}]
  e:
    button: e
    target: none
    range: 10
    duration: 0.35s
    steer: *rooted
    cooldown: [3s, 2.75s, 2.5s, 2.25s, 2s]
    hits:
      - from: 0.15s
        to: 0.2s
        offset: [0, 1, 0]
        angle: 40
        damage: [14, 17, 20, 23, 26]
        effects: [{name: hobbled, duration: 2.5s, speed: 0.3}]
  r:
    button: r
    target: single
    range: 20
    duration: 1.2s
    homing: {speed: 24}
    armor: true
    cooldown: [10s, 9s, 8s, 7s, 6s]
    then: r_strike
  r_strike:
    duration: 0.4s
    steer: *rooted
    hits: [{to: 0.1s, offset: [0, 1, 0.8], radius: 1.3, damage: [22, 28, 34, 40, 46], stun: 0.5s, knockback: [0, 6, 3], hitstop: 6f}]
