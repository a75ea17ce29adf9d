# A kit for a MOBA: stats, armour, crits, life steal, a passive, a root, a silence, a heal, a blink and a summon.
duration: 4s
characters:
  unit: # what champions and summons share
    extends: none
    stats: {armour: 0}
    reactions: # by name, so that a character which extends this one adds to them
      armour:
        event: struck
        if: '!hit.has("spell")'
        change: {damage: 'hit.damage * 100 / (100 + self.stats.armour)'}
  champion:
    extends: unit
    health: 600
    stats: {attack: 60, magic: 40, armour: 50, crit: 0.25, life_steal: 0.1}
    resources:
      mana: {max: 300, regen: 2}
    actions:
      shoot: # a bolt that follows its target
        button: attack
        target: single
        range: 6
        duration: 30f
        hits:
          - {from: 10f, offset: [0, 1, 0], radius: 0.2, damage: self.stats.attack,
             projectile: {speed: 15, homing: 720, lifetime: 2s}}
        reactions:
          - {event: strike, if: 'chance(self.stats.crit)', outcome: crit, change: {damage: 'hit.damage * 2'}}
          - event: hit
            self:
              heal: 'hit.damage * self.stats.life_steal'
              effects: [{name: fervour, duration: 3s, stacks: 3, add: {attack: 6}}] # the passive
      snare: # a skill shot that roots
        button: q
        tags: [spell]
        range: 9
        duration: 15f
        cooldown: 6s
        cost: {mana: 50}
        hits:
          - {from: 6f, offset: [0, 1, 0], radius: 0.3, damage: '50 + 0.5 * self.stats.magic', projectile: {speed: 20},
             effects: [{name: root, duration: 1s, speed: 0, forbids: [mobility]}]}
      hush: # silences all around a point
        button: w
        tags: [spell]
        target: point
        range: 8
        cooldown: 8s
        cost: {mana: 40}
        hits: [{radius: 2, effects: [{name: silence, duration: 1s, forbids: [spell]}]}]
      mend:
        button: e
        tags: [spell]
        target: ally
        range: 7
        cooldown: 8s
        cost: {mana: 60}
        hits: [{heal: '40 + 0.75 * self.stats.magic'}]
      call_wisp:
        button: r
        tags: [spell]
        cooldown: 30s
        cost: {mana: 100}
        self: {spawn: {character: wisp, offset: [0, 0, 1], duration: 2.5s}}
      blink: {button: blink, tags: [mobility], cooldown: 10s, blink: {distance: 4, along: point}}
  wisp: # nobody plays a summon, so a reaction does
    extends: unit
    reactions:
      hunt: {event: tick, cooldown: 1s, self: {start: zap}}
    actions:
      zap: {tags: [spell], target: single, range: 6, hits: [{damage: 20}]}

# Each pair is a drill of its own.
actors:
  - name: archer
    character: champion
    health: 300
    script: [{at: 0s, press: attack}, {at: 0.75s, press: attack}, {at: 1.5s, press: attack}, {at: 2.25s, press: attack}]
  - name: runner # sidesteps the first bolt, in vain
    character: champion
    position: [0, 0, 4]
    script: [{at: 10t, move: [1, 0]}, {at: 30t, move: [0, 0]}]

  - {name: trapper, character: champion, position: [30, 0, 0], script: [{at: 0s, press: q}]}
  - name: rooted
    character: champion
    position: [30, 0, 3]
    script: [{at: 0.5s, move: [0, 1], press: blink}, {at: 1s, move: [0, 0]}, {at: 2s, aim: [0, 10], press: blink}]

  - {name: husher, character: champion, position: [60, 0, 0], script: [{at: 0s, aim: [0, 5], press: w}]}
  - name: silenced
    character: champion
    position: [60, 0, 5]
    script: [{at: 0.25s, press: q}, {at: 0.5s, press: attack}, {at: 2s, press: q}]

  - {name: healer, character: champion, team: blue, position: [90, 0, 0], script: [{at: 0s, press: e}]}
  - {name: friend, character: champion, team: blue, position: [90, 0, 3], health: 100}

  - {name: caller, character: champion, position: [120, 0, 0], script: [{at: 0s, press: r}]}
  - {name: prey, character: champion, position: [120, 0, 5]}

expect:
  # Armour of 50 lets 100 / 150 through. The first bolt may be a crit, as the seed has it.
  - {at: 40t, that: 'near(runner.damage_taken, 60 * (1 + count("hit", "archer", "crit")) * 100 / 150)'}
  # Each hit adds a stack, up to 3. Four bolts deal their sum, and up to twice that by crits.
  - {that: 'count("hit", "archer", "shoot") == 4 && archer.stacks.fervour == 3 && archer.stats.attack == 60 + 3 * 6'}
  - {that: '0.999 < runner.damage_taken / ((60 + 66 + 72 + 78) * 100 / 150) < 2.001'}
  - {that: 'near(archer.health, 300 + 0.1 * archer.damage_dealt)'}
  # A spell ignores armour. The root stops a walk and a blink, and the later blink goes its whole 4 m.
  - {at: 1s, that: 'rooted.health == 600 - (50 + 0.5 * 40) && rooted.position.z == 3'}
  - {that: 'count("press_dropped", "rooted", "blink", "forbidden") == 1 && near(rooted.position.z, 3 + 4)'}
  # A silence stops spells for a second, but not attacks.
  - {that: 'count("press_dropped", "silenced", "q", "forbidden") == 1 && count("hit", "silenced", "shoot") == 1'}
  - {that: 'first("action_start", "silenced", "snare") == 2 * 60'}
  - {that: 'friend.health == 100 + 40 + 0.75 * 40'}
  # In its 2.5 s the wisp zaps three times, and never its caller.
  - {that: 'count("summon") == 1 && prey.health == 600 - 3 * 20 && caller.health == 600'}
metrics:
  crits: count("hit", "archer", "crit")
