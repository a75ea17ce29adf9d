# The charger's four skills: a charged rush, a shield, a cone and a homing strike.
duration: 4s
characters:
  charger:
    actions:
      w: {effects: [{name: bulwark, duration: 3s, shield: 15, speed: 1.2}]}
      e: {cooldown: 3s}
  poker:
    actions:
      poke: {button: poke, hits: [{offset: [0, 1, 0], radius: 2, damage: 20}]}
actors:
  - {name: q, character: charger, script: [{at: 0t, hold: q}, {at: 30t, release: q}]}
  - {name: q_foe, position: [0, 0, 5]}

  - {name: w, character: charger, position: [100, 0, 0], script: [{at: 0t, press: w}, {at: 30t, move: [0, 1]}]}
  - {name: w_foe, character: poker, position: [101, 0, 0], script: [{at: 20t, press: poke}]}

  - {name: e, character: charger, position: [200, 0, 0], script: [{at: 0t, press: e}, {at: 1s, press: e}]}
  - {name: e_foe, position: [200, 0, 10]}
  - {name: e_far, position: [200, 0, 11]}
  - {name: e_aside, position: [204, 0, 4]}

  - {name: r, character: charger, position: [300, 0, 0], script: [{at: 0t, press: r}]}
  - {name: r_foe, position: [300, 0, 15], script: [{at: 0t, move: [0.5, 0]}]}
  - {name: r_alone, character: charger, position: [400, 0, 0], script: [{at: 0t, press: r}]}
  - {name: r_far, position: [400, 0, 20.5]}
expect:
  # q rushes for the 30 ticks that it charged, and 4 more of hit-stop, then recovers for 0.52 s.
  - {that: 'first("action_end", "q", "q", "released") == 30 && first("action_start", "q", "q_rush") == 30'}
  - {that: 'first("action_start", "q", "q_recover") == 30 + 30 + 4'}
  - {that: 'first("action_end", "q", "q_recover", "finished") == 64 + 32'}
  - {that: 'near(q.position.z, 14 * 0.5) && count("hit", "q") == 1 && q_foe.health < 100'}
  # w takes 15 off a blow of 20, and is 20% faster for 3 s.
  - {at: 20t, that: 'highest(w.health) - w.health == 20 - 15'}
  - {at: 179t, that: 'near(w.speed, 6 * 1.2)'}
  - {at: 180t, that: 'near(w.speed, 6)'}
  # e reaches 10 m ahead, and then cools.
  - {that: 'count("hit", "e") == 1 && e_foe.health < 100 && e_far.health == 100 && e_aside.health == 100'}
  - {that: 'count("press_dropped", "e", "e", "cooldown") == 1'}
  # r follows a target that runs aside. With none within 20 m, it does not start.
  - {that: 'count("action_start", "r", "r_strike") == 1 && r_foe.health < 100 && r.position.x > 301'}
  - {that: 'count("action_start", "r_alone") == 0 && count("press_dropped", "r_alone", "r", "no_target") == 1'}
