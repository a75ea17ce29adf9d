# Included by every-key.yaml, and never edited.
version: 1
characters:
  hero:
    extends: default
    body: {radius: 0.4, height: 1.8, step: 0.4, max_slope: 45, solid: true, mass: 2, bounce: 0.1}
    health: 200
    respawn: 2s
    capacity: 2
    spill_speed: 6
    spill: 1
    resources:
      mana: {max: 50, start: 10, regen: 5, regen_when: [ground]}
    input: {buffer: 0.15s, slots: 2, chord_window: 3f}
    movement:
      ground_speed: 5
      ground_acceleration: 60
      run_speed: 8
      run_button: run
      air_speed: 4
      air_acceleration: 20
      gravity: -25
      max_fall_speed: 40
      stun_friction: 20
      glide: {button: glide, gravity_scale: 0.25, air_control: 1, max_fall_speed: 3, drain: {mana: 1}}
      climb: {button: climb, speed: 3, push_off: 4, drain: {mana: 1}}
      swim: {speed: 3, acceleration: 10, depth: 1, dive: dive}
      fly: {button: fly, speed: 8, acceleration: 20, up: rise, down: dive, drain: {mana: 1}}
    actions:
      air1: null
      air2: null
      air3: null
      jump: {coyote: 0.1s, per_air: 1, release_cut: 0.5, launch: {up: 10, forward: 1}}
      dash: {duration: 0.2s, dash: {distance: 3, along: stick}, invulnerable: {from: 0s, to: 50%}}
      jab:
        button: attack
        when: [ground, air]
        priority: 1
        buffered: true
        duration: 0.5s
        speed: 1
        clip: left_jab
        on_land: continue
        steer: {speed: 0, acceleration: 1}
        cooldown: 0.1s
        cooldown_from: start
        cost: {mana: 20}
        gravity_scale: 0.5
        armor: true
        cancel: [{into: upper, button: heavy, held: move, on_hit: true, from: 60%, to: 100%}]
        hits:
          - from: 0.1s
            to: 0.2s
            offset: [0, 1, 1]
            shape: box
            size: [1, 1, 2]
            damage: 15
            stun: 0.2s
            knockback: [0, 0, 1]
            radial: true
            hitstop: 2f
            hang: 0.1s
            hangs: target
            gain: {mana: 5}
            effects: [{name: burn, duration: 1s, damage: 4, speed: 0.5}]
      upper:
        button: [heavy, attack]
        held: run
        motion: {stick: [down, right], within: 0.3s, mirror: true}
        duration: 0.3s
        hits: [{radius: 2, angle: 60, damage: 1}]
      bolt:
        button: q
        target: point
        range: [10, 12]
        duration: 0.2s
        charges: 2
        cooldown: [2s, 1s]
        effects: [{duration: 1s, shield: 5, heal: 1}]
        hits: [{radius: 0.3, projectile: {speed: 20, lifetime: 0.5s, gravity: -1, pierce: true}, damage: [5, 8]}]
      charge: {button: w, target: none, channel: {max: 1s, at_max: hold, pulse: 0.5s}, hits: [{radius: 1, damage: 1}], then: rush}
      rush: {per_charge: {duration: 1, damage: 2}, dash: {speed: 10, along: aim}, hits: [{radius: 1, damage: 1}]}
      hunt: {button: r, target: single, range: 20, duration: 1s, homing: {speed: 20, tracking: 0.5}}
      grab: {button: grab, grab: {range: 4, reel: 0.2s, side: 0.5, height: 2}}
