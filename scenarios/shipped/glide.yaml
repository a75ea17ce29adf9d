# A glide from the top of a jump, and one from 40 m up that runs out of stamina.
duration: 12s
actors:
  - name: hopper
    script:
      - {at: 0t, press: jump, hold: glide}
      - {at: 50t, release: glide}
  - name: diver
    position: [0, 40, 5]
    script:
      - {at: 0t, move: [1, 0], hold: glide}
expect:
  # A glide waits for the apex, which is 9 / 25 s, or 21.6 ticks, after the jump.
  - {that: 'first("mode", "hopper", "glide") == 22'}
  - {at: 50t, that: 'hopper.mode == "air"'}
  # It has a quarter of the gravity, falls at 3 m/s at most, and drains 10 stamina a second.
  - {at: 11t, that: 'near(diver.velocity.y, -25 * 0.25 * time)'}
  - {at: 299t, that: 'diver.velocity.y == -3 && diver.stamina == 50'}
  - {always: 'diver.mode != "glide" || diver.velocity.y >= -3'}
  # After 10 s the stamina is gone, and the held button does not start another glide.
  - {at: 599t, that: 'diver.mode == "glide" && near(diver.position.y, 40 - 3 * 10 + 0.72, 0.01)'}
  - {at: 600t, that: 'diver.mode == "air" && diver.stamina == 0'}
  - {that: 'count("mode", "diver", "glide") == 1'}
  - {that: 'diver.mode == "ground" && diver.stamina > 0'}
metrics:
  distance: diver.position.x
  landing_tick: first("mode", "diver", "ground")
