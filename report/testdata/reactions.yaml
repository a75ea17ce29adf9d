duration: 150t
characters:
  knight:
    stats: {action_speed: 0.5}
    movement: {crouch: {button: duck, height: 1, speed: 2}}
    actions:
      jab:
        button: q
        duration: 10t
        armor: {from: 1t, to: 3t}
        cancel: [{into: dash, from: 6t}]
        hits: [{from: 2t, to: 4t, radius: 3, damage: 10, chip: 2, blockstun: 4t}]
        reactions:
          - {event: strike, if: other.crouching, outcome: low}
          - {event: hit, self: {score: 1, effects: [{name: rage, duration: forever, stacks: 3}]}}
      shift:
        button: shift
        reactions: [{event: start, self: {become: bear, spawn: {character: cub, offset: [0, 0, -2]}}}]
  guard:
    movement: {crouch: {button: duck, height: 1, speed: 2}}
    actions:
      guard:
        button: block
        channel: {max: 9s}
        reactions: [{event: struck, to: 5t, outcome: parried}, {event: struck, outcome: blocked}]
  bear:
    tags: [super_armor]
    body: {radius: 0.7, height: 2.5}
    resources: {fur: {max: 5}}
    actions: {glare: {button: q, duration: 10t, range: 8, hits: [{shape: ray, offset: [0, 2, 0], damage: 1}]}}
  cub: {body: {radius: 0.3, height: 0.8}}
actors:
  - name: p1
    character: knight
    facing: [1, 0]
    script:
      - {at: 0t, press: q}
      - {at: 20t, press: q}
      - {at: 50t, press: q}
      - {at: 70t, press: q}
      - {at: 100t, press: shift}
      - {at: 120t, press: q}
  - name: p2
    character: guard
    position: [2, 0, 0]
    script: [{at: 0t, hold: block}, {at: 35t, release: block}, {at: 45t, hold: duck}]
