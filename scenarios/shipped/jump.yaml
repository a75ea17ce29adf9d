# A standing jump, a steered one and a higher one: height, time in the air and air control.
duration: 1.5s
characters:
  leaper:
    actions:
      jump: {launch: {up: 12}}
actors:
  - name: standing
    script:
      - {at: 10t, press: jump}
  - name: steering
    position: [0, 0, 2]
    script:
      - {at: 10t, press: jump}
      - {at: 11t, move: [1, 0]}
  - name: high
    character: leaper
    position: [0, 0, 4]
    script:
      - {at: 10t, press: jump}
expect:
  # A jump peaks at up² / (2 × gravity), and lands after 2 × up / gravity seconds.
  - {that: 'near(highest(standing.position.y), 9 * 9 / (2 * 25))'}
  - {that: 'near(highest(high.position.y), 12 * 12 / (2 * 25))'}
  - {that: 'first("mode", "standing", "ground") == 10 + 43'}
  - {that: 'first("mode", "high", "ground") == 10 + 57'}
  - {that: 'standing.position == [0, 0, 0]'}
  # In the air the stick adds 18 m/s each second, up to 5 m/s. On the ground it gives 6 m/s at once.
  - {at: 20t, that: 'near(steering.velocity.x, 18 * 10 / 60)'}
  - {at: 53t, that: 'steering.velocity.x == 5'}
  - {at: 54t, that: 'steering.velocity.x == 6'}
metrics:
  height: highest(standing.position.y)
  air_ticks: first("mode", "standing", "ground") - first("mode", "standing", "air")
