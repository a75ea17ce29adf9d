# A kit for a 2D fighter: high and low blocks, throws, counter hits, scaling, knockdowns and fireballs.
duration: 2s
characters:
  footsies:
    extends: none
    body: {solid: true}
    movement:
      plane: xy
      face: target
      lock_range: 10
      ground_speed: 2
      air_speed: 2
      crouch: {height: 1.2, speed: 0} # hold down
    reactions:
      # Holding back blocks, if the fighter is free. Standing loses to lows, and crouching to overheads.
      - event: struck
        if: >-
          self.stick.forward < -0.5 && self.grounded && self.action == "" && !self.stunned &&
          !hit.has("throw") && (self.crouching ? !hit.has("overhead") : !hit.has("low"))
        outcome: blocked
      # A counter hit catches a move, and deals half as much again.
      - {event: struck, if: 'self.action != ""', outcome: counter, change: {damage: 'hit.damage * 1.5'}}
      # Each hit of a combo takes a tenth off the next, down to a half.
      - {event: struck, change: {damage: 'hit.damage * max(0.5, 1 - self.hits_taken / 10)'}}
    actions:
      jump: {button: jump, when: ground, launch: {up: 9}}
      jab:
        button: punch
        when: ground
        duration: 14f
        steer: {speed: 0}
        hits: [{from: 4f, to: 6f, offset: [0, 1, 0.8], radius: 0.4, damage: 4, stun: 20f, blockstun: 10f, hitstop: 4f}]
        cancel: [{into: fireball, from: 8f, if: 'self.connected || self.blocked'}]
      axe_kick:
        button: kick
        when: ground
        tags: [overhead]
        duration: 36f
        steer: {speed: 0}
        hits: [{from: 18f, to: 20f, offset: [0, 1, 1], radius: 0.6, damage: 12, stun: 22f, blockstun: 12f}]
      sweep:
        button: kick
        when: crouch
        tags: [low]
        duration: 32f
        steer: {speed: 0}
        hits:
          # A knockdown is a long stun in which nothing can hit.
          - {from: 8f, to: 10f, offset: [0, 0.3, 1], radius: 0.6, damage: 10, blockstun: 12f, stun: 50f,
             effects: &knockdown [{name: down, duration: 50f, tags: [invulnerable]}]}
      throw:
        button: [punch, kick]
        when: ground
        tags: [throw]
        duration: 30f
        steer: {speed: 0}
        hits:
          - {from: 5f, to: 6f, offset: [0, 1, 0.7], radius: 0.4, damage: 14, stun: 50f, effects: *knockdown,
             if: 'other.grounded && !other.stunned && other.statuses.blockstun == 0'}
      fireball:
        button: punch
        motion: {stick: [down, down_forward, forward]}
        when: ground
        duration: 40f
        steer: {speed: 0}
        hits:
          - {from: 10f, offset: [0, 1, 0.6], radius: 0.3, damage: 10, chip: 2, stun: 20f, blockstun: 14f,
             projectile: {speed: 8, lifetime: 1s, clash: true}}

# Each pair is a drill of its own. The defender is on the right, so its back is +X.
actors:
  - name: high
    character: footsies
    script: [{at: 0t, press: punch}, {at: 30t, move: [0, -1]}, {at: 32t, press: kick}]
  - name: stander
    character: footsies
    position: [1, 0, 0]
    script: [{at: 6t, move: [1, 0]}, {at: 20t, move: [0, 0]}, {at: 42t, move: [1, 0]}, {at: 50t, move: [0, 0]}]

  - name: low
    character: footsies
    position: [20, 0, 0]
    script: [{at: 0t, move: [0, -1]}, {at: 2t, press: kick}, {at: 40t, move: [0, 0]}, {at: 42t, press: kick}]
  - {name: croucher, character: footsies, position: [21, 0, 0], script: [{at: 0t, move: [1, -1]}]}

  - name: thrower
    character: footsies
    position: [40, 0, 0]
    script: [{at: 2t, press: [punch, kick]}, {at: 34t, press: punch}]
  - {name: turtle, character: footsies, position: [41, 0, 0], script: [{at: 0t, move: [1, -1]}]}

  - name: quick # a jab, cancelled into a fireball
    character: footsies
    position: [60, 0, 0]
    script:
      - {at: 0t, press: punch}
      - {at: 8t, move: [0, -1]}
      - {at: 10t, move: [1, -1]}
      - {at: 12t, move: [1, 0], press: punch}
      - {at: 18t, move: [0, 0]}
  - {name: slow, character: footsies, position: [61, 0, 0], script: [{at: 0t, press: kick}]}

  - name: west
    character: footsies
    position: [80, 0, 0]
    script:
      - {at: 0t, move: [0, -1]}
      - {at: 2t, move: [1, -1]}
      - {at: 4t, move: [1, 0], press: punch}
      - {at: 9t, move: [0, 0]}
  - name: east # the same motion, mirrored
    character: footsies
    position: [86, 0, 0]
    script:
      - {at: 0t, move: [0, -1]}
      - {at: 2t, move: [-1, -1]}
      - {at: 4t, move: [-1, 0], press: punch}
      - {at: 9t, move: [0, 0]}

expect:
  # A lone button waits 3 frames for the throw's chord. Back blocks the jab, and loses to the sweep.
  - {that: 'first("defended", "stander", "blocked") == 3 + 4'}
  - {at: 7t, that: 'stander.statuses.blockstun == 10 && stander.health == 100'}
  - {that: 'count("hit", "high", "sweep") == 1 && stander.health == 100 - 10'}
  # Down-back blocks the sweep, and loses to the overhead.
  - {that: 'first("defended", "croucher", "blocked") == 2 + 3 + 8'}
  - {that: 'count("hit", "low", "axe_kick") == 1 && croucher.health == 100 - 12'}
  # A throw beats the block, and the jab after it passes over a fighter that is down.
  - {at: 7t, that: 'turtle.stun == 50'}
  - {that: 'count("action_start", "thrower", "jab") == 1 && turtle.health == 100 - 14'}
  # The jab counters the kick. The fireball is the combo's second hit.
  - {that: 'count("hit", "quick", "counter") == 1 && quick.longest_combo == 2'}
  - {that: 'near(slow.health, 100 - 4 * 1.5 - 10 * 0.9)'}
  # Each fireball could fly 8 m, but they meet half-way.
  - {that: 'count("action_start", "west", "fireball") == 1 && count("action_start", "east", "fireball") == 1'}
  - {that: 'west.health == 100 && east.health == 100'}
