# The characters under every recipe. A poke lands on the tick of its press, on anybody about 1.5 m ahead.
characters:
  default:
    actions:
      poke: {button: poke, hits: [{offset: [0, 1, 1], radius: 1, damage: 10}]}
      shove: {button: shove, hits: [{offset: [0, 1, 1], radius: 1, damage: 10, stun: 30f}]}
      pose: {button: pose, duration: 30f}
  hero: {}
  foe: {}
  tagged:
    actions:
      low: {button: low, tags: low, hits: &hit [{offset: [0, 1, 1], radius: 1, damage: 10}]}
      overhead: {button: overhead, tags: overhead, hits: *hit}
      fire: {button: fire, tags: fire, hits: *hit}
      poison: {button: poison, tags: poison, hits: *hit}
      spell: {button: spell, tags: spell, hits: *hit}
