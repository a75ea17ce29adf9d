# The mage's four skills: a fire at a point, a heal, a pulsing channel and a bolt cast on the move.
duration: 6s
characters:
  mage:
    actions:
      w: {effects: [{name: renewal, duration: 3s, heal: 4}]}
      r: {charges: 2, cooldown: 4s}
  poker:
    actions:
      poke: {button: poke, hits: [{offset: [0, 1, 0], radius: 2, damage: 20}]}
  ox: {health: 1000, movement: {stun_friction: 1000}}
actors:
  - {name: q, character: mage, script: [{at: 0t, press: q, move: [-1, 0]}]}
  - {name: q_foe, position: [6, 0, 6]}
  - {name: q_beyond, position: [6, 0, 9]}

  - {name: w, character: mage, position: [100, 0, 0], script: [{at: 10t, press: w}]}
  - {name: w_foe, character: poker, position: [101, 0, 0], script: [{at: 0t, press: poke}]}

  - {name: e, character: mage, position: [200, 0, 0], script: [{at: 0t, hold: e}]}
  - {name: e_foe, character: ox, position: [200, 0, -6]}
  - {name: e_far, position: [200, 0, 9]}

  - name: r
    character: mage
    position: [300, 0, 0]
    script: [{at: 0t, press: r, move: [0.1, 0]}, {at: 30t, press: r}, {at: 60t, press: r}]
  - {name: r_foe, character: ox, position: [312, 0, 0]}
expect:
  # q roots its caster and, with no aim, lands on the nearest enemy, who goes on burning for 2 s.
  - {at: 23t, that: 'q.action == "q" && q.position.x == 0'}
  - {that: 'count("hit", "q") == 1 && q_beyond.health == 100'}
  - {that: 'last("damage", "q_foe") - first("hit", "q") == 120'}
  # w heals 4 a second for 3 s.
  - {that: 'near(w.health, lowest(w.health) + 4 * 3)'}
  # e strikes all round, within 8 m, at the end of each of its 5 seconds.
  - {that: 'count("hit", "e") == 5 && first("hit", "e") == 59 && last("hit", "e") == 299 && e_far.health == 100'}
  - {that: 'first("action_end", "e", "e", "finished") == 300'}
  # r has two charges, and does not slow its caster.
  - {always: 'near(r.speed, 0.6)'}
  - {that: 'count("hit", "r") == 2 && count("press_dropped", "r", "r", "cooldown") == 1'}
