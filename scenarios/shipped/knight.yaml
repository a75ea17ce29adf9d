# A kit for an action RPG: stamina, a roll, poise, a guard, parry and riposte, lock-on and two weapons.
duration: 3s
characters:
  knight:
    extends: none
    movement: {ground_speed: 4, air_speed: 4, face: target, lock_range: 8}
    resources:
      stamina: {max: 100, regen: 30, regen_delay: 1s}
      poise: {max: 50, regen: 25, regen_delay: 2s}
    reactions:
      # No hit stuns by itself. Hits drain poise, and the knight staggers when it runs out.
      - {event: empty, resource: poise, self: {stun: 40f, gain: {poise: self.max.poise}}}
    actions:
      jump: {button: jump, when: ground, launch: {up: 7}}
      roll:
        button: dodge
        when: ground
        duration: 30f
        cost: {stamina: 25}
        dash: {distance: 3}
        invulnerable: {from: 2f, to: 20f}
      slash:
        button: attack
        when: ground
        duration: 36f
        cost: {stamina: 20}
        path: [{at: 4f, offset: [0, 0, 0]}, {at: 12f, offset: [0, 0, 0.4]}] # root motion: a step into the cut
        hits: [{from: 12f, to: 16f, offset: [0, 1, 1], radius: 0.8, damage: 15, drain: {poise: 30}}]
        cancel: [{into: roll, from: 24f}]

      # The maul is an effect that lasts until it is removed. While its tag is there, `attack` is a smash.
      draw_maul: {button: swap, duration: 20f, effects: [{name: maul, duration: forever, tags: [maul], speed: 0.75}]}
      stow_maul: {button: swap, requires: [maul], duration: 20f, self: {remove: [maul]}}
      smash:
        button: attack
        when: ground
        requires: [maul]
        tags: [heavy]
        duration: 50f
        cost: {stamina: 35}
        steer: {speed: 0}
        hits: [{from: 24f, to: 28f, offset: [0, 1, 1.2], radius: 1, damage: 30, chip: 3, drain: {poise: 50}}]

      guard: # covers the front, at a price in stamina, and breaks when that is gone
        button: guard
        if: self.stamina > 0
        when: ground
        channel: {max: forever}
        steer: {speed: 0.5}
        reactions:
          - event: struck
            if: 'hit.angle < 70'
            outcome: blocked
            self: {drain: {stamina: 'hit.has("heavy") ? 60 : 25'}}
          - {event: empty, resource: stamina, self: {stun: 1s}}
      parry: # turns a light blow in its first 10 frames, and opens a riposte for a second
        button: parry
        when: ground
        duration: 30f
        cost: {stamina: 10}
        steer: {speed: 0}
        reactions:
          - event: struck
            to: 10f
            if: 'hit.angle < 70 && !hit.has("heavy")'
            outcome: parried
            self: {effects: [{name: opening, duration: 1s, tags: [opening]}]}
            other: {stun: 1s}
        cancel: [{into: riposte, from: 18f}]
      riposte:
        button: attack
        when: ground
        requires: [opening]
        priority: 1 # before the smash, too
        duration: 40f
        steer: {speed: 0}
        invulnerable: true
        hits: [{from: 10f, to: 12f, offset: [0, 1, 1], radius: 0.8, if: other.stunned, damage: 45}]
        self: {remove: [opening]}

# Each pair is a drill of its own, out of the others' lock range.
actors:
  - {name: cutter, character: knight, script: [{at: 0t, press: attack}, {at: 40t, press: attack}]}
  - {name: post, character: knight, position: [0, 0, 2]}

  - {name: misser, character: knight, position: [20, 0, 0], script: [{at: 0t, press: attack}]}
  - name: roller # through the blade, and out behind it
    character: knight
    position: [20, 0, 2]
    script: [{at: 8t, move: [0, -1], press: dodge}, {at: 9t, move: [0, 0]}]

  - {name: rash, character: knight, position: [40, 0, 0], script: [{at: 0t, press: attack}]}
  - name: fencer
    character: knight
    position: [40, 0, 2]
    script: [{at: 6t, press: parry}, {at: 30t, press: attack}]

  - name: breaker
    character: knight
    position: [60, 0, 0]
    script:
      - {at: 0t, press: swap}
      - {at: 20t, press: attack}
      - {at: 70t, press: attack}
      - {at: 120t, press: swap}
      - {at: 140t, press: attack}
  - {name: shield, character: knight, position: [60, 0, 2], script: [{at: 10t, hold: guard}]}

  - {name: strafer, character: knight, position: [80, 0, 0], script: [{at: 0t, move: [1, 0]}, {at: 1s, move: [0, 0]}]}
  - {name: mark, character: knight, position: [80, 0, 3]}

expect:
  # Root motion: each slash steps 0.4 m.
  - {that: 'near(cutter.position.z, 2 * 0.4)'}
  # Poise takes the first slash, and breaks at the second.
  - {at: 12t, that: 'post.health == 100 - 15 && post.poise == 50 - 30 && !post.stunned'}
  - {at: 52t, that: 'post.health == 100 - 2 * 15 && post.poise == 50 && post.stun == 40'}
  # The roll takes no damage. Its stamina waits a second, and then comes back at 30 a second.
  - {that: 'roller.health == 100 && near(roller.position.z, 2 - 3)'}
  - {at: 67t, that: 'roller.stamina == 100 - 25'}
  - {at: 98t, that: 'near(roller.stamina, 100 - 25 + 30 / 2, 30 / 60)'}
  # A parry stuns the attacker, and turns the next attack into a riposte.
  - {at: 12t, that: 'count("defended", "fencer", "parried") == 1 && rash.stun == 60'}
  - {that: 'first("hit", "fencer", "riposte") == 30 + 10 && rash.health == 100 - 45 && fencer.health == 100'}
  # The guard holds against one smash, and the second breaks it. With the maul stowed, `attack` is a slash again.
  - {at: 44t, that: 'shield.action == "guard" && shield.stamina == 100 - 60 && shield.poise == 50'}
  - {at: 94t, that: 'shield.action == "" && shield.stamina == 0 && shield.stun == 60 && shield.health == 100 - 2 * 3'}
  - {that: 'count("action_start", "breaker", "smash") == 2 && first("hit", "breaker", "slash") == 140 + 12'}
  # Lock-on: after 4 m sideways it still faces its mark, along the long side of a 3-4-5 triangle.
  - {that: 'near(strafer.facing.x, -4 / 5) && near(strafer.facing.z, 3 / 5)'}
