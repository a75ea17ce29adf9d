# The level and the characters. The horde's way in is round the walls to the south door, or through the gate.
#
#            den                 +Z
#        ┌──gate──┐               ▲
#   ┌────┤  lava  ├───────┐       └▶ +X
#   │camp│  hill  wall power
#   └────┤        ├───────┘
#        └─ door ─┘
level:
  floor: 0
  boxes:
    # The yard
    - {min: [-11, 0, 10], max: [-2, 4, 11]}
    - {name: gate, min: [-2, 0, 10], max: [2, 4, 11]}
    - {min: [2, 0, 10], max: [11, 4, 11]}
    - {min: [-11, 0, -11], max: [-2, 4, -10]}
    - {min: [2, 0, -11], max: [11, 4, -10]}
    - {min: [-11, 0, -10], max: [-10, 4, 10]}
    - {min: [10, 0, -10], max: [11, 4, -2]}
    - {name: wall, min: [10, 0, -2], max: [11, 4, 2], health: 200}
    - {min: [10, 0, 2], max: [11, 4, 10]}
    # The camp, from which the pad is the only way out
    - {min: [-18, 0, -4], max: [-17, 4, 4]}
    - {min: [-17, 0, -4], max: [-11, 4, -3]}
    - {min: [-17, 0, 3], max: [-11, 4, 4]}
    # The vault behind the wall
    - {min: [14, 0, -3], max: [15, 4, 3]}
    - {min: [11, 0, -3], max: [14, 4, -2]}
    - {min: [11, 0, 2], max: [14, 4, 3]}
  zones:
    # These only mark places, for the Go code.
    - {name: camp, min: [-17, 0, -3], max: [-11, 1, 3]}
    - {name: den, min: [-20, 0, 20], max: [20, 1, 30]}
    - {name: hill, min: [-3, 0, -3], max: [3, 3, 3]}
    - {name: porch, min: [8, 0, -1], max: [10, 1, 1]} # where an autopilot stands to break the wall

    - {name: pad, min: [-13.5, 0, -1], max: [-12.5, 0.5, 1], reactions: [{event: enter, other: {velocity: [5, 17, 0]}}]}
    - name: plate
      min: [4, 0, 2]
      max: [6, 1, 4]
      reactions: [{event: occupied, disable: gate}, {event: vacated, enable: gate}]
    - {name: lava, min: [-4, 0, 6], max: [4, 0.2, 10], reactions: [{event: inside, every: 0.25s, other: {damage: 5}}]}
    - name: medkit
      min: [-8, 0, -1]
      max: [-7, 1, 0]
      reactions:
        - {event: inside, if: 'other.has("player") && other.health < other.max_health', other: {heal: 60},
           disable: medkit, for: 10s}
    - name: ammo
      min: [-6, 0, 3]
      max: [-5, 1, 4]
      reactions: [{event: inside, if: 'other.has("player")', other: {gain: {ammo: 40}}, disable: ammo, for: 5s}]
    - name: power
      min: [12, 0, -1]
      max: [14, 1, 1]
      reactions:
        - {event: inside, if: 'other.has("player")', disable: power, for: 30s,
           other: {effects: [{name: power, duration: 15s, add: {power: 100}}]}}

characters:
  # A weapon is a character. Health, effects and ammo carry over a swap.
  player:
    extends: none
    tags: [player]
    respawn: 5s
    body: {solid: true}
    stats: {power: 0, armour: 50}
    resources: {ammo: {max: 80}}
    movement: {face: aim}
    actions:
      jump: {button: jump, when: ground, launch: {up: 9}}
  rifle:
    extends: player
    actions:
      shoot:
        button: attack
        duration: 0.2s # and not a cooldown, which two swaps would clear
        range: 25
        cost: {ammo: 1}
        hits: [{shape: ray, offset: [0, 1, 0], damage: 18}]
  hammer:
    extends: player
    movement: {ground_speed: 5}
    actions:
      swing:
        button: attack
        duration: 0.7s
        hits: [{from: 0.2s, to: 0.3s, offset: [0, 1, 1], radius: 1.2, damage: 20, stun: 0.3s, knockback: [0, 2, 4]}]
  grunt:
    extends: none
    health: 36
    body: {solid: true}
    stats: {armour: 20}
    movement: {ground_speed: 4, air_speed: 4}
    actions:
      claw:
        button: attack
        duration: 0.8s
        steer: {speed: 0.5}
        hits: [{from: 0.3s, to: 0.4s, offset: [0, 1, 0.7], radius: 0.6, damage: 10}]
