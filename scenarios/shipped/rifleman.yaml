# A kit for a shooter: crouching, hitscan with head shots, a magazine and a reload, and a grenade.
duration: 3s
level:
  floor: 0
  boxes:
    - {min: [-2, 0, 9], max: [2, 4, 12]} # a tower
    - {min: [18, 0, 8.5], max: [22, 1.2, 9]} # a low wall
characters:
  rifleman:
    extends: none
    resources:
      magazine: {max: 6}
      spare: {max: 30, start: 10}
      grenades: {max: 2}
    movement:
      face: aim
      crouch: {button: crouch, height: 1.1, speed: 2}
    actions:
      jump: {button: jump, when: ground, launch: {up: 7}}
      fire:
        button: fire
        range: 50
        cooldown: 10f
        cost: {magazine: 1}
        hits: [{shape: ray, offset: [0, 1.6, 0], damage: 20}]
        reactions:
          - {event: strike, if: 'hit.height > (other.crouching ? 0.8 : 1.5)', outcome: head, change: {damage: 50}}
      reload: # the rounds go in at its end, as many as fit and are left
        button: reload
        if: 'self.magazine < self.max.magazine && self.spare > 0'
        duration: 1s
        steer: {speed: 0.5}
        reactions:
          - event: finish
            self:
              gain: {magazine: &rounds 'min(self.max.magazine - self.magazine, self.spare)'}
              drain: {spare: *rounds}
      grenade:
        button: grenade
        duration: 30f
        cost: {grenades: 1}
        hits:
          - {from: 10f, offset: [0, 1.6, 0], radius: 0.1, damage: 60, knockback: [0, 4, 3], radial: true,
             projectile: {speed: 8, loft: 30, gravity: -20, bounce: 0.3, lifetime: 1.5s, blast: 4}}

# Each lane is a drill of its own.
actors:
  - name: sniper # level, then up at the chest, then at the head
    character: rifleman
    script:
      - {at: 0t, press: fire}
      - {at: 20t, aim: [0, 5.2, 9.5], press: fire}
      - {at: 40t, aim: [0, 5.7, 9.5], press: fire}
  - {name: lookout, character: rifleman, position: [0, 4, 9.5]}

  - name: gunner
    character: rifleman
    position: [20, 0, 0]
    script: [{at: 0t, aim: [20, 1.3, 10]}, {at: 10t, press: fire}, {at: 40t, press: fire}]
  - name: ducker # behind the wall, it stands up between the two shots
    character: rifleman
    position: [20, 0, 10]
    script: [{at: 0t, hold: crouch}, {at: 30t, release: crouch}]

  - name: sprayer # fires until the magazine is empty, and reloads
    character: rifleman
    position: [40, 0, 0]
    resources: {spare: 4}
    script: [{at: 0t, press: fire}, {after: fire, wait: 10t, press: fire}, {at: 80t, press: reload}]
  - {name: sneak, character: rifleman, position: [50, 0, 0], script: [{at: 0t, hold: crouch, move: [0, 1]}]}

  - {name: bomber, character: rifleman, position: [60, 0, 0], script: [{at: 0t, press: grenade}]}
  - {name: close, character: rifleman, position: [62, 0, 6]}
  - {name: distant, character: rifleman, position: [65, 0, 6]}

expect:
  # The level shot meets the tower. The others land on the tick that they are fired.
  - {that: 'first("hit", "sniper") == 20 && first("hit", "sniper", "head") == 40 && lookout.health == 100 - 20 - 50'}
  # Crouching takes cover, and walks at 2 m/s.
  - {that: 'first("hit", "gunner") == 40 && ducker.health == 100 - 20'}
  - {that: 'sneak.crouching && sneak.speed == 2'}
  # Six rounds, a click, and a second's reload of the four that are left.
  - {that: 'count("action_start", "sprayer", "fire") == 6 && count("press_dropped", "sprayer", "fire", "cost") == 1'}
  - {at: 138t, that: 'sprayer.magazine == 0'}
  - {at: 141t, that: 'sprayer.magazine == 4 && sprayer.spare == 0'}
  # The grenade bounces until its 1.5 s fuse is out. Its 4 m reach one who is 2 m to the side, and not 5 m.
  - {that: 'near(first("hit", "bomber", "grenade"), 10 + 1.5 * 60, 1) && bomber.grenades == 2 - 1'}
  - {that: 'close.health == 100 - 60 && close.position.x > 62 && distant.health == 100'}
