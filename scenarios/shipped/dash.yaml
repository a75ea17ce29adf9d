# Two dashes as close together as the cooldown allows, and a press between them that is dropped.
duration: 2s
actors:
  - name: p1
    facing: [1, 0]
    script:
      - {at: 0t, press: dash}
      - {at: 30t, press: dash} # far too early
      - {at: 70t, press: dash} # close enough for the buffer to keep
expect:
  # With the stick at rest a dash follows the facing: 6 m in 15 ticks.
  - {at: 0t, that: 'p1.mode == "dash" && near(p1.speed, 6 / 0.25)'}
  - {at: 14t, that: 'p1.mode == "dash" && near(p1.position.x, 6)'}
  - {at: 15t, that: 'p1.mode == "ground" && p1.speed == 0'}
  # The cooldown of 60 ticks runs from the end of the dash.
  - {that: 'count("press_dropped", "p1", "dash", "cooldown") == 1'}
  - {that: 'last("action_start", "p1", "dash") == 15 + 60'}
  - {that: 'distance(p1.position, [12, 0, 0]) < 0.001'}
  - {always: 'p1.grounded'}
metrics:
  distance: p1.position.x
  top_speed: highest(p1.speed)
