# The cases of each recipe in docs/cookbook.md, by its heading. A case is a scenario, 2 s long unless it says otherwise,
# that includes stage.yaml and the recipe, as the character hero. It always has two actors, whose keys `p` and `e` set:
# p is a hero at the origin that faces +Z, and e is a foe 1.5 m ahead that faces it. `actors` adds more.
# Work every expected number out from the recipe. Never copy one from a run.

Block with a button:
  - p: {script: [{at: 0t, hold: block}, {at: 90t, release: block}]}
    e: {script: [{at: 80t, press: shove}, {at: 110t, press: poke}]}
    expect: [{at: 81t, that: 'p.health == 98 && !p.stunned'}, {that: 'p.health == 88'}]
  - p: {facing: [0, -1], script: [{at: 0t, hold: block}]}
    e: {script: [{at: 10t, press: poke}]}
    expect: [{that: 'p.health == 90'}]
Hold back to block:
  - p: {facing: [1, 0], script: [{at: 9t, move: [-1, 0]}, {at: 11t, move: [0, 0]}]}
    e: {position: [1.2, 0, 0], facing: [-1, 0], script: [{at: 10t, press: poke}, {at: 40t, press: poke}]}
    expect: [{at: 39t, that: 'p.health == 100 && count("defended", "p", "blocked") == 1'}, {that: 'p.health == 90'}]
  # A second hit during the blockstun is blocked too.
  - characters:
      foe: {actions: {poke: {hits: [{offset: [0, 1, 1], radius: 1, damage: 10, chip: 1, blockstun: 20f, hitstop: 4f}]}}}
    p: {facing: [1, 0], script: [{at: 9t, move: [-1, 0]}]}
    e: {position: [1, 0, 0], facing: [-1, 0], script: [{at: 10t, press: poke}, {at: 16t, press: poke}]}
    expect: [{that: 'p.health == 98'}]
High and low blocks:
  - p: {facing: [1, 0], script: [{at: 0t, move: [-1, 0], press: pose}]}
    e: {position: [1, 0, 0], facing: [-1, 0], script: [{at: 2t, press: poke}]}
    expect: [{that: 'p.health == 90'}]
  - p: {facing: [1, 0], script: [{at: 0t, move: [-1, 0]}]}
    e: &mixup
      character: tagged
      position: [1, 0, 0]
      facing: [-1, 0]
      script: [{at: 2t, press: overhead}, {at: 4t, press: low}, {at: 6t, press: poke}]
    expect: [{that: 'count("hit", "e", "low") == 1 && count("defended", "p") == 2 && p.health == 90'}]
  - p: {facing: [1, 0], script: [{at: 0t, move: [-1, -1]}]}
    e: *mixup
    expect: [{that: 'count("hit", "e", "overhead") == 1 && count("defended", "p") == 2 && p.health == 90'}]
Parry and riposte:
  - p: {script: [{at: 0t, press: parry}, {at: 40t, press: riposte}, {at: 90t, press: riposte}]}
    e: {script: [{at: 8t, press: poke}]}
    expect: [{at: 60t, that: 'e.stunned && e.health == 50'}, {that: 'p.health == 100 && e.health == 50'}]
  - p: {script: [{at: 0t, press: parry}, {at: 40t, press: riposte}]}
    e: {script: [{at: 9t, press: poke}]}
    expect: [{that: 'p.health == 90 && e.health == 100'}]
Perfect dodge:
  - p: &dodger {script: [{at: 0t, press: dodge}, {at: 40t, press: poke}]}
    e: {script: [{at: 6t, press: poke}]}
    expect: [{that: 'p.health == 100 && e.health == 80'}]
  - p: *dodger
    e: {script: [{at: 7t, press: poke}, {at: 21t, press: poke}]}
    expect: [{that: 'p.health == 90 && e.health == 90'}]
Super armor:
  - p: {script: [{at: 0t, press: smash}]}
    e: {script: [{at: 10t, press: shove}, {at: 40t, press: shove}]}
    expect: [{at: 39t, that: 'p.health == 90 && e.health == 70'}, {at: 41t, that: 'p.stunned'}]
Poise and stagger:
  - e: {script: [{at: 0t, press: shove}, {at: 10t, press: shove}, {at: 20t, press: shove}]}
    expect:
      - {always: 'tick >= 20 || !p.stunned'}
      - {at: 75t, that: 'p.stunned && p.resources.poise == 30'}
      - {at: 82t, that: '!p.stunned'}
  - duration: 4s
    e: {script: [{at: 0t, press: shove}, {at: 10t, press: shove}, {at: 200t, press: shove}]}
    expect: [{always: '!p.stunned'}, {that: 'p.health == 70'}]
Guard break:
  - p: {script: [{at: 0t, hold: block}]}
    e: {script: [{at: 5t, press: poke}, {at: 10t, press: poke}, {at: 15t, press: poke}, {at: 20t, press: poke}]}
    expect: [{at: 14t, that: '!p.stunned'}, {at: 16t, that: 'p.health == 100'}, {that: 'p.stunned && p.health == 90'}]
Spell shield:
  - duration: 11s
    e:
      character: tagged
      script: [{at: 0s, press: poke}, {at: 0.5s, press: spell}, {at: 10s, press: spell}, {at: 10.6s, press: spell}]
    expect: [{at: 1s, that: 'p.health == 90'}, {that: 'p.health == 80 && count("defended", "p") == 2'}]
Cheat death:
  - p: {health: 15}
    e: {script: [{at: 0t, press: poke}, {at: 10t, press: poke}, {at: 60t, press: poke}, {at: 80t, press: poke}]}
    expect: [{at: 5t, that: 'p.health == 5'}, {at: 79t, that: 'p.health == 1'}, {that: 'p.dead'}]
  - characters:
      foe: {actions: {poke: {hits: [{offset: [0, 1, 1], radius: 1, effects: [{duration: 0.25s, damage: 80}]}]}}}
    p: {health: 19}
    e: {script: [{at: 0t, press: poke}]}
    expect: [{that: 'p.health == 1'}]

Throw:
  - p: {script: [{at: 5t, press: poke}, {at: 10t, press: throw}]}
    e: {character: hero, script: [{at: 0t, hold: block}]}
    expect: [{that: 'e.health == 80 && count("defended", "e") == 1'}]
  - p: {script: [{at: 0t, press: throw}, {at: 60t, press: shove}, {at: 62t, press: throw}]}
    e: {script: [{at: 2t, press: jump}]}
    expect: [{that: 'e.health == 90 && count("action_start", "p", "throw") == 2'}]
Counter hit:
  - p: {script: [{at: 5t, press: shove}, {at: 80t, press: shove}]}
    e: {script: [{at: 0t, press: pose}]}
    expect:
      - {at: 5t, that: 'e.health == 85 && e.stun == 30 + 12'}
      - {at: 80t, that: 'e.health == 75 && e.stun == 30 && count("hit", "p", "counter") == 1'}
Combo damage scaling:
  - p:
      script:
        [{at: 0t, press: shove}, {at: 5t, press: shove}, {at: 10t, press: shove}, {at: 15t, press: shove},
         {at: 90t, press: shove}]
    expect: [{at: 20t, that: 'near(e.damage_taken, 10 + 8 + 6 + 5)'}, {that: 'near(e.damage_taken, 39)'}]
Knockdown:
  - p: {script: [{at: 0t, press: sweep}, {at: 60t, press: poke}, {at: 72t, press: poke}]}
    expect: [{at: 65t, that: 'e.stunned && e.health == 92'}, {that: 'e.health == 82'}]
Cancel on block:
  - characters: {foe: {reactions: [{event: struck, outcome: blocked}]}}
    p: &jabber {script: [{at: 0t, press: jab}, {at: 10t, press: dash}]}
    expect: [{at: 10t, that: 'p.action == "dash" && e.health == 100'}]
  - {p: *jabber, expect: [{at: 10t, that: 'p.action == "dash" && e.health == 95'}]}
  - {p: *jabber, e: &away {position: [0, 0, 90]}, expect: [{that: 'count("action_start", "p", "dash") == 0'}]}
Back stab:
  - {p: &poker {script: [{at: 0t, press: poke}]}, e: {facing: [0, 1]}, expect: [{that: 'e.health == 70'}]}
  - {p: *poker, e: {facing: [1, 0]}, expect: [{that: 'e.health == 90'}]}
Knockback that grows with damage taken:
  - characters: &launcher
      foe: {actions: {poke: {hits: [{offset: [0, 1, 1], radius: 1, damage: 10, stun: 20f, knockback: [0, 3, 8]}]}}}
    e: *poker
    expect: [{at: 0t, that: 'p.velocity == [0, 3, -8]'}]
  - {characters: *launcher, p: {health: 50}, e: *poker, expect: [{at: 0t, that: 'p.velocity == [0, 6, -16]'}]}
Wall splat:
  - characters: *launcher
    level: &wall_behind {floor: 0, boxes: [{min: [-5, 0, -2], max: [5, 5, -1]}]}
    e: *poker
    expect: [{at: 55t, that: 'p.stunned'}, {that: 'p.health == 75'}]
  - level: *wall_behind
    p: {script: [{at: 0t, move: [0, -1]}]}
    expect: [{that: 'p.health == 100 && p.position.z < -0.5'}]

Armour:
  - {e: *poker, expect: [{that: 'p.health == 95'}]}
Rules that every character shares:
  - {e: *poker, expect: [{that: 'p.health == 94 && e.health == 97'}]}
Elemental resistance and immunity:
  - e: {character: tagged, script: [{at: 0t, press: poison}, {at: 10t, press: fire}, {at: 20t, press: poke}]}
    expect: [{at: 5t, that: 'p.health == 100'}, {at: 15t, that: 'p.health == 97.5'}, {that: 'p.health == 87.5'}]
Critical hits:
  # Of 600 hits, 150 are critical, with a standard deviation of 10.6.
  - duration: 10s
    characters: {foe: {health: 20000}}
    p: {script: [{at: 0t, press: poke}, {after: poke, press: poke}]}
    expect:
      - {that: 'count("hit", "p") == 600 && near(count("hit", "p", "crit"), 150, 40)'}
      - {that: 'e.damage_taken == 6000 + 10 * count("hit", "p", "crit")'}
Life steal:
  - {p: {health: 50, script: [{at: 0t, press: poke}]}, expect: [{that: 'p.health == 53 && e.health == 90'}]}
Thorns:
  - {p: *poker, e: {character: hero}, expect: [{that: 'p.health == 95 && e.health == 90'}]}
Execute:
  - {p: *poker, e: {health: 19}, expect: [{that: 'e.dead'}]}
  - {p: *poker, e: {health: 20}, expect: [{that: 'e.health == 10'}]}
Percent-of-health damage:
  - characters: {foe: {health: 500}}
    p: {script: [{at: 0t, press: rend}]}
    e: {health: 300}
    expect: [{that: 'e.health == 250'}]
Fall damage:
  # A drop of 12.5 m ends at 25 m/s, to within a tick's 0.42 m/s.
  - {p: {position: [0, 12.5, 0]}, expect: [{that: 'near(p.health, 60, 1.7)'}]}
  - {p: {position: [0, 4, 0]}, expect: [{that: 'p.health == 100 && p.grounded'}]}
Score for kills:
  - p: {health: 10, script: [{at: 0t, press: poke}]}
    e: {health: 10}
    actors: [{name: hunter, character: hero, position: [0, 0, -1.5], script: [{at: 10t, press: poke}]}]
    expect: [{at: 5t, that: 'p.score == 100'}, {that: 'hunter.score == 120'}]

Slow:
  - p: &caster {script: [{at: 5t, press: cast}]}
    e: {script: [{at: 0t, move: [1, 0]}]}
    expect: [{at: 60t, that: 'e.speed == 3'}, {at: 70t, that: 'e.speed == 6'}]
  - p: *caster
    e: {script: [{at: 0t, move: [1, 0]}]}
    actors: [{name: second, character: hero, position: [-2, 0, 0], script: [{at: 9t, target: e, press: cast}]}]
    expect: [{at: 30t, that: 'e.speed == 3 && count("hit", "*", "chill", "e") == 2'}]
Root:
  - p: *caster
    e: {script: [{at: 8t, press: poke}, {at: 10t, move: [1, 0], press: jump}, {at: 30t, press: dash}]}
    expect:
      - {at: 60t, that: 'e.position.x == 0 && count("action_start", "e") == 1 && p.health == 90'}
      - {at: 70t, that: 'e.speed == 6'}
Silence:
  - characters: {foe: {actions: {pose: {tags: spell}}}}
    p: *caster
    e: {script: [{at: 0t, press: pose}, {at: 20t, press: pose}, {at: 40t, press: poke}, {at: 70t, press: pose}]}
    expect:
      - {at: 60t, that: 'count("action_end", "e", "pose", "interrupted") == 1 && p.health == 90'}
      - {that: 'count("action_start", "e", "pose") == 2 && last("action_start", "e", "pose") == 70'}
Cleanse:
  - characters:
      foe:
        actions:
          poke:
            hits:
              - offset: [0, 1, 1]
                radius: 1
                stun: 2s
                effects: [{name: a, duration: 5s, speed: 0.1, tags: debuff}, {name: b, duration: 5s, speed: 1.5}]
    p: {script: [{at: 5t, move: [1, 0]}, {at: 20t, press: cleanse}]}
    e: *poker
    expect: [{at: 19t, that: 'p.stunned'}, {at: 25t, that: '!p.stunned && p.speed == 9'}]
Stacking poison:
  - {duration: 3s, p: *poker, expect: [{that: 'near(e.damage_taken, 10 + 2 * 2)'}]}
  # The stacks are 1, 2 and 3 for 0.5 s each, and then 3 for 2 s.
  - duration: 4s
    p: &four_pokes
      script: [{at: 0t, press: poke}, {at: 30t, press: poke}, {at: 60t, press: poke}, {at: 90t, press: poke}]
    expect: [{that: 'near(e.damage_taken, 40 + 1 + 2 + 3 + 12)'}]
Third-hit passive:
  - p: *four_pokes
    expect: [{at: 59t, that: 'e.health == 80'}, {at: 60t, that: 'e.health == 45'}, {that: 'e.health == 35'}]
Haste and attack speed:
  - p: {script: [{at: 0t, press: haste, move: [1, 0]}, {at: 10t, press: pose}]}
    expect:
      - {at: 23t, that: 'p.action == "pose"'}
      - {at: 25t, that: 'p.action == "" && p.speed == 9'}
      - {at: 70t, that: 'p.speed == 6'}
Cooldown reduction:
  # The dash takes 15 ticks, and its cooldown of 60 takes 48.
  - p: {script: [{at: 0t, press: dash}, {at: 58t, press: dash}]}
    expect: [{that: 'last("action_start", "p", "dash") == 15 + 48'}]

Equipment:
  - {p: {script: [{at: 100t, press: smite}]}, expect: [{that: 'e.health == 70'}]}
  - characters: {default: {respawn: 0.5s}}
    p: {health: 10, script: [{at: 100t, press: smite}]}
    e: *poker
    expect: [{that: 'count("respawn", "p") == 1 && e.health == 70'}]
Weapon swap:
  - p:
      script:
        [{at: 0t, press: attack}, {at: 10t, press: swap}, {at: 20t, press: attack}, {at: 30t, press: swap},
         {at: 40t, press: attack}]
    expect: [{at: 5t, that: 'e.health == 88'}, {at: 25t, that: 'e.health == 80'}, {that: 'e.health == 68'}]
Stance or transformation:
  - p: {health: 50, script: [{at: 0t, press: shift, move: [1, 0]}, {at: 30t, press: shift}]}
    expect: [{at: 20t, that: 'p.health == 100 && p.speed == 5'}, {that: 'p.health == 50 && p.speed == 6'}]
Boss with a second phase:
  - p: {script: [{at: 0t, press: poke}, {at: 20t, press: poke}]}
    e: {character: boss, health: 520, script: [{at: 10t, press: poke}, {at: 30t, press: poke}, {at: 40t, press: pose}]}
    expect:
      - {at: 15t, that: 'p.health == 90'}
      - {at: 58t, that: 'p.health == 70 && e.health == 500 && e.action == "pose"'}
      - {at: 60t, that: 'e.action == ""'}
Summon a turret:
  - duration: 5s
    p: {script: [{at: 0t, press: build}]}
    expect: [{at: 30t, that: 'e.health == 95'}, {that: 'e.health == 85 && p.health == 100'}]
Split on death:
  # Each poke reaches both droplets, so the second and third kill them.
  - characters: {default: {actions: {poke: {hits: [{offset: [0, 1, 1], radius: 3, damage: 10}]}}}}
    p: *four_pokes
    e: {character: slime, health: 10}
    expect: [{at: 5t, that: 'e.dead && count("summon") == 2'}, {that: 'count("hit", "p") == 5 && count("death") == 3'}]
Heal an ally:
  - p: {team: red, health: 50, script: [{at: 0t, press: mend}]}
    e: {health: 50}
    actors: [{name: friend, team: red, health: 50, position: [5, 0, 0]}]
    expect: [{that: 'friend.health == 80 && p.health == 50 && e.health == 50'}]
  - {p: {health: 50, script: [{at: 0t, press: mend}]}, expect: [{that: 'p.health == 80'}]}

Stamina and a sprint:
  - duration: 3.5s
    p: {script: [{at: 0t, move: [1, 0], hold: run}]}
    expect:
      - {at: 59t, that: 'p.speed == 10 && near(p.stamina, 50, 0.1)'}
      - {at: 145t, that: 'p.speed == 6 && p.stamina == 0'}
      - {that: 'near(p.stamina, 40, 1.5)'}
Rage that decays:
  - duration: 130t
    p: {script: [{at: 0t, press: poke}, {at: 10t, press: poke}]}
    expect: [{at: 65t, that: 'p.resources.rage == 40 && e.health == 78'}, {that: 'near(p.resources.rage, 20, 0.7)'}]
Magazine and reload:
  - p: {resources: {ammo: 2}, script: [{at: 0t, press: fire}, {at: 10t, press: fire}, {at: 30t, press: fire}]}
    expect: [{at: 68t, that: 'p.resources.ammo == 0'}, {at: 73t, that: 'p.resources.ammo == 6 && e.health == 80'}]
  - p: {resources: {ammo: 2}, script: [{at: 0t, press: reload}]}
    e: {script: [{at: 30t, press: shove}]}
    expect: [{that: 'p.resources.ammo == 2'}]

Hitscan:
  - p: {script: [{at: 0t, hold: fire}, {at: 63t, release: fire}]}
    e: {position: [0, 0, 40]}
    actors: [{name: behind, position: [0, 0, 45]}]
    expect: [{that: 'e.health == 50 && behind.health == 100'}]
Head shot:
  - p: {script: [{at: 0t, aim: [0, 1, 10], press: fire}, {at: 10t, aim: [0, 1.7, 10], press: fire}]}
    e: {position: [0, 0, 10]}
    expect: [{at: 5t, that: 'e.health == 80'}, {that: 'e.health == 40'}]
Damage falloff:
  - {p: &shooter {script: [{at: 0t, press: fire}]}, e: {position: [0, 0, 5]}, expect: [{that: 'e.health == 80'}]}
  - {p: *shooter, e: {position: [0, 0, 15]}, expect: [{that: 'near(e.health, 85)'}]}
  - {p: *shooter, e: {position: [0, 0, 40]}, expect: [{that: 'e.health == 90'}]}
Grenade:
  # It comes down 4.4 m ahead after 0.64 s, and its bounces add under 2 m.
  - p: {script: [{at: 0t, press: grenade}]}
    e: {position: [2, 0, 5]}
    actors: [{name: far, position: [6, 0, 5]}]
    expect: [{at: 87t, that: 'e.health == 100'}, {that: 'e.health == 40 && e.position.x > 2 && far.health == 100'}]
  - p: {script: [{at: 0t, press: grenade}]}
    e: {position: [0, 0, 1]}
    expect: [{at: 10t, that: 'e.health == 40 && p.health == 100'}]
Homing missile:
  - {p: *shooter, e: {position: [10, 0, 10]}, expect: [{that: 'e.health == 75'}]}
Fireballs that clash:
  - p: &quarter_circle
      facing: [1, 0]
      script: [{at: 0t, move: [0, -1]}, {at: 2t, move: [1, -1]}, {at: 4t, move: [1, 0], press: punch},
               {at: 5t, move: [0, 0]}]
    e: {position: [8, 0, 0]}
    expect: [{that: 'e.health == 88'}]
  - p: *quarter_circle
    e:
      character: hero
      position: [8, 0, 0]
      facing: [-1, 0]
      script: [{at: 0t, move: [0, -1]}, {at: 2t, move: [-1, -1]}, {at: 4t, move: [-1, 0], press: punch},
               {at: 5t, move: [0, 0]}]
    expect: [{that: 'count("action_start", "*", "fireball") == 2 && p.health == 100 && e.health == 100'}]

Blink:
  - {p: {script: [{at: 0t, aim: [5, 0], press: blink}]}, expect: [{at: 0t, that: 'near(p.position.x, 5)'}]}
  - {p: {script: [{at: 0t, aim: [20, 0], press: blink}]}, expect: [{at: 0t, that: 'near(p.position.x, 8)'}]}
  - level: *wall_behind
    p: {script: [{at: 0t, aim: [0, -5], press: blink}]}
    expect: [{that: 'near(p.position.z, -0.6, 0.02)'}]
Root motion:
  - p: {script: [{at: 0t, press: lunge}]}
    expect: [{at: 9t, that: 'near(p.position.z, -0.5)'}, {that: 'near(p.position.z, 3)'}]
Lock-on:
  - p: {script: [{at: 0t, move: [-1, 0]}]}
    e: {position: [5, 0, 0]}
    expect: [{at: 30t, that: 'near(p.facing.x, 1) && p.velocity.x == -6'}, {that: 'near(p.facing.x, -1)'}]
Strafing:
  - {p: {script: [{at: 0t, move: [1, 0], aim: [0, -1]}]}, expect: [{that: 'p.facing.z == -1 && p.velocity.x == 6'}]}
Eight-way air dash:
  - p: {position: [0, 20, 0], facing: [1, 0], script: [{at: 0t, move: [0.8, 0.6], press: dash}, {at: 20t, press: dash}]}
    expect:
      - {at: 14t, that: 'near(p.position.x, sqrt(8), 0.01) && near(p.position.y, 20 + sqrt(8), 0.01)'}
      - {that: 'count("action_start", "p", "dash") == 1'}
Wall slide and wall jump:
  - level: {floor: 0, boxes: [{min: [0.45, 0, -5], max: [2, 20, 5]}]}
    p: {position: [0, 10, 0], script: [{at: 0t, move: [1, 0]}, {at: 40t, press: jump}]}
    e: *away
    expect: [{at: 39t, that: 'p.velocity.y == -2'}, {at: 48t, that: 'p.velocity.x == -6 && p.velocity.y > 5'}]
Apex hang and fast fall:
  # A jump peaks at 81 / 50 m. At half gravity its last 2 m/s rise 4 / 25 m, and not 4 / 50.
  - {p: {facing: [1, 0], script: [{at: 0t, hold: jump}]}, expect: [{that: 'near(highest(p.position.y), 1.7, 0.02)'}]}
  - p: {facing: [1, 0], script: [{at: 0t, press: jump}, {at: 25t, move: [0, -1]}]}
    expect: [{at: 26t, that: 'p.velocity.y == -20 && near(highest(p.position.y), 1.62, 0.02)'}]
Pogo:
  - p: &above {position: [0, 3, 1.5], script: [{at: 5t, press: pogo}]}
    expect: [{that: 'e.health == 90 && near(highest(p.velocity.y), 10, 0.42)'}]
  - {p: *above, e: *away, expect: [{always: 'p.velocity.y <= 0'}]}
Crouch:
  - characters: {foe: {actions: {poke: {hits: [{offset: [0, 1.6, 1.5], radius: 0.3, damage: 10}]}}}}
    p: {script: [{at: 10t, hold: crouch}, {at: 30t, move: [1, 0]}]}
    e: {script: [{at: 0t, press: poke}, {at: 20t, press: poke}]}
    expect: [{that: 'p.health == 90 && p.speed == 2'}]
  - level: {floor: 0, boxes: [{min: [1, 1.1, -5], max: [9, 3, 5]}]}
    p: {script: [{at: 0t, hold: crouch, move: [1, 0]}]}
    expect: [{that: 'near(p.position.x, 4, 0.1)'}]
