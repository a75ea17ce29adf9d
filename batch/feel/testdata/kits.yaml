# Five styles of game. kits_test.go works out its expected values from these numbers.
characters:
  bare:
    movement: {glide: null, climb: null, swim: null}
    actions: {dash: null, air1: null, air2: null, air3: null}

  fighter:
    extends: bare
    body: {solid: true}
    resources: {meter: {max: 100, start: 0}}
    movement: {plane: xy, face: target, ground_speed: 3, crouch: {height: 1, speed: 1}}
    actions:
      jab:
        button: punch
        when: ground
        duration: 12f
        steer: &rooted {speed: 0}
        hits:
          - {from: 3f, to: 4f, offset: [0, 1.2, 0.7], radius: 0.4, damage: 3, stun: 14f, blockstun: 7f, hitstop: 8f,
             knockback: [0, 0, 1]}
        cancel:
          - {into: fireball, from: 4f, to: 8f, if: 'self.connected || self.blocked'}
          - {into: heavy, from: 5f, to: 8f}
      low:
        button: punch
        when: crouch
        duration: 14f
        steer: *rooted
        hits: [{from: 4f, to: 5f, offset: [0, 0.4, 0.9], radius: 0.4, damage: 2, stun: 15f, blockstun: 9f}]
      heavy:
        button: kick
        when: ground
        duration: 50f
        steer: *rooted
        hits: [{from: 20f, to: 22f, offset: [0, 1, 1], radius: 0.5, damage: 9, stun: 40f, knockback: [0, 0, 9]}]
      fireball:
        button: punch
        motion: {stick: [down, down_forward, forward]}
        when: ground
        duration: 40f
        steer: *rooted
        hits:
          - {from: 10f, offset: [0, 1, 0.5], radius: 0.3, projectile: {speed: 10, lifetime: 1s}, damage: 6, chip: 1.5,
             stun: 20f, blockstun: 16f}
      spin:
        button: kick
        motion: {stick: [down, down_back, back]}
        when: ground
        duration: 30f
        cost: {meter: 50}
        steer: *rooted
        hits:
          - {from: 5f, to: 6f, offset: [0, 1, 1], radius: 0.6, damage: 4, stun: 12f}
          - {from: 11f, to: 13f, offset: [0, 1, 1], radius: 0.6, damage: 5, stun: 12f}
      antiair:
        button: up
        when: ground
        duration: 20f
        hits: [{from: 4f, to: 6f, offset: [0, 3, 0.5], radius: 0.4, damage: 7}]
      backdash:
        button: dash
        motion: {stick: [back, back]}
        duration: 10f
        path: [{at: 10f, offset: [0, 0, -1.5]}]

  climber:
    extends: bare
    body: {radius: 0.02, step: 0}
    movement: {plane: xy, air_speed: 6, wall_slide: {speed: 2}, fast_fall: {speed: 25}}
    reactions: [{event: spawn, self: {effects: [{duration: forever, tags: boots}]}}]
    actions:
      flap: {button: jump, when: air, requires: boots, per_air: 1, launch: {up: 9}}
      wall_jump: {button: jump, when: wall, launch: {up: 10, away: 6}}
      dash: {button: dash, duration: 10f, cooldown: 20f, dash: {distance: 3, vertical: true, eight_way: true}}

  knight:
    extends: bare
    stats: {power: 20}
    movement: {face: target, turn_speed: 360, run_speed: 8, run_drain: {stamina: 10}}
    reactions: [{event: spawn, self: {effects: [{name: sword, duration: forever, tags: sword, add: {power: 5}}]}}]
    actions:
      slash:
        button: attack
        requires: sword
        when: ground
        duration: 40f
        turn_speed: 180
        cost: {stamina: 20}
        path: [{at: 10f, offset: [0, 0, 1]}]
        hits: [{from: 15f, to: 19f, offset: [0, 1, 1], radius: 1, damage: '10 + self.stats.power', stun: 30f}]
      swap:
        button: swap
        duration: 20f
        reactions: [{event: end, self: {remove: sword, effects: [{name: spear, duration: forever, tags: spear}]}}]
      thrust:
        button: attack
        requires: spear
        when: ground
        duration: 30f
        hits: [{from: 8f, to: 9f, offset: [0, 1, 2], size: [0.4, 0.4, 3], damage: '10 + self.stats.power'}]
      parry:
        button: block
        duration: 20f
        reactions: [{event: struck, outcome: parried, self: {start: riposte}}]
      riposte:
        duration: 25f
        hits: [{from: 6f, to: 7f, offset: [0, 1, 1], radius: 0.5, damage: 40, stun: 20f}]
      finisher:
        button: stab
        duration: 30f
        hits: [{from: 9f, to: 10f, offset: [0, 1, 1], radius: 0.5, if: 'other.stunned', damage: 90}]

  champion:
    extends: bare
    health: 500
    actions:
      flash: {button: d, cooldown: 5s, blink: {distance: 4, along: point}}
      smite:
        button: q
        target: single
        range: 6
        duration: 20f
        hits: [{from: 8f, damage: '0.1 * other.max_health + other.stats.bounty', if: '!other.has("warded")'}]
      meteor:
        button: w
        target: point
        range: 9
        duration: 30f
        hits: [{from: 20f, to: 20f, offset: [0, 1, 0], radius: 2, damage: 600, stun: 1s}]
      mend: {button: e, target: ally, range: 5, hits: [{heal: 10}]}
      pet: {button: f, reactions: [{event: start, self: {spawn: wolf}}]}
      shift: {button: r, reactions: [{event: start, self: {become: wolf}}]}
  wolf: {extends: bare}
  tower: {extends: bare, tags: warded, stats: {bounty: 3}}

  shooter:
    extends: bare
    resources: {ammo: {max: 6}, heat: {max: 100, start: 0}}
    movement: {face: aim, crouch: {button: crouch, height: 1.2, speed: 2}}
    reactions: [{event: full, resource: heat, self: {stun: 60s}}]
    actions:
      pistol: {button: fire, range: 50, cost: {ammo: 1}, hits: [{shape: ray, offset: [0, 1.2, 0], damage: 25}]}
      rifle:
        button: auto
        range: 80
        channel: {max: 60s, pulse: 0.5s}
        hits: [{shape: ray, offset: [0, 1.2, 0], damage: 8}]
      mortar:
        button: lob
        duration: 20f
        hits:
          - {from: 5f, offset: [0, 2.5, 0], radius: 0.1, damage: 70,
             projectile: {speed: 10, loft: 45, gravity: -10, lifetime: 5s, blast: 1}}
      slide: {button: slide, when: crouch, duration: 20f, dash: {distance: 4}}
