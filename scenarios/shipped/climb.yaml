# Up a wall and over its top, a jump off it, and a mantle with no headroom.
duration: 4s
level:
  floor: 0
  boxes:
    - {min: [1, 0, -2], max: [20, 4, 10], climbable: true}
    - {min: [1, 5, 6], max: [20, 6, 10]} # 1 m over the top
actors:
  - {name: climber, position: [0.6, 0, 0], script: &up [{at: 0t, hold: climb, move: [1, 0]}]}
  - name: jumper
    position: [0.6, 0, 3]
    script:
      - {at: 0t, hold: climb, move: [1, 0]}
      - {at: 60t, press: jump, move: [-0.8, 0]}
  - {name: cramped, position: [0.6, 0, 8], script: *up}
expect:
  # The stick toward the wall climbs at 2 m/s, for 10 stamina a second.
  - {at: 59t, that: 'climber.mode == "climb" && near(climber.position.y, 2, 0.01) && climber.stamina == 90'}
  - {that: 'climber.mode == "ground" && near(climber.position.y, 4) && climber.position.x > 1'}
  # A jump leaves the wall at 4 m/s, and rises as it does from the ground.
  - {at: 60t, that: 'jumper.mode == "air" && near(jumper.velocity.x, -4)'}
  - {that: 'near(highest(jumper.position.y), 2 + 1.62, 0.01)'}
  # With no room to stand, it never gets over the edge.
  - {always: 'cramped.position.x < 1'}
