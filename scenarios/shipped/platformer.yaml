# A kit for a 2D platformer: apex hang, fast fall, an eight-way dash, wall slides and wall jumps.
duration: 2s
level:
  floor: 0
  boxes: [{min: [20, 0, -1], max: [21, 12, 1]}]
characters:
  platformer:
    extends: none
    resources:
      dashes: {max: 1}
    movement:
      plane: xy
      ground_speed: 8
      air_speed: 8
      air_acceleration: 30
      gravity: -30
      apex: {speed: 2, gravity_scale: 0.5, button: jump} # hold jump to hang at the top
      fast_fall: {speed: 20} # hold down
      wall_slide: {speed: 2} # steer into a wall
    reactions:
      # Being on the ground refills the dash, so one that never leaves the ground comes back too.
      - {event: tick, if: 'self.grounded && self.action != "dash" && self.dashes < 1', self: {gain: {dashes: 1}}}
    actions:
      jump: {button: jump, when: ground, coyote: 0.1s, launch: {up: 12}, release_cut: 0.5}
      wall_jump:
        button: jump
        when: wall
        launch: {up: 10, away: 6}
        duration: 10f # for this long, the stick cannot pull it back to the wall
        steer: {acceleration: 0}
      dash:
        button: dash
        duration: 10f
        cooldown: 6f
        cost: {dashes: 1}
        dash: {distance: 3, vertical: true, eight_way: true, exit_speed: 0}

actors:
  - {name: hanger, character: platformer, script: [{at: 0t, hold: jump}]}
  - {name: hopper, character: platformer, position: [2, 0, 0], script: [{at: 0t, press: jump}]}
  - {name: diver, character: platformer, position: [4, 10, 0], script: [{at: 10t, move: [0, -1]}]}
  - name: dasher
    character: platformer
    position: [6, 0, 0]
    script:
      - {at: 0t, move: [0.8, 0.6], press: dash} # snaps to 45°
      - {at: 1t, move: [0, 0]}
      - {at: 18t, press: dash} # still in the air, with none left
      - {at: 1s, move: [0, 1], press: dash}
  - name: climber
    character: platformer
    position: [19.55, 8, 0]
    script: [{at: 0t, move: [1, 0]}, {at: 1s, press: jump}]

expect:
  # A jump rises v² / 2g. The last 2 m/s of a held one go at half the gravity, to within a tick.
  - {that: 'near(highest(hanger.position.y), (12 * 12 - 2 * 2) / (2 * 30) + 2 * 2 / (2 * 15), 2 / 60)'}
  - {that: 'near(first("mode", "hanger", "ground", "air"), 60 * 2 * ((12 - 2) / 30 + 2 / 15), 2)'}
  # A tap keeps half the speed, after one tick at the whole of it.
  - {that: 'near(highest(hopper.position.y), 6 * 6 / (2 * 30), 12 / 60)'}
  - {at: 10t, that: 'diver.velocity.y == -20'}
  # The dash goes 3 m along the diagonal. There is no other until it has landed.
  - {at: 9t, that: 'near(dasher.position.x, 6 + 3 / sqrt(2), 0.01) && near(dasher.position.y, 3 / sqrt(2), 0.01)'}
  - {that: 'count("press_dropped", "dasher", "dash", "cost") == 1 && last("action_start", "dasher", "dash") == 60'}
  - {at: 69t, that: 'near(dasher.position.y, 3, 0.01)'}
  # It slides down the wall, and leaps off it with the stick still held toward it.
  - {at: 59t, that: 'climber.velocity.y == -2'}
  - {at: 69t, that: 'climber.velocity.x == -6 && near(climber.velocity.y, 10 - 30 * 10 / 60)'}
  # Up and down on the stick never take it out of its plane.
  - {always: 'diver.position.z == 0 && dasher.position.z == 0'}
