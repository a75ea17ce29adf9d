# Two fighter bots in a walled arena, until one is dead.
duration: 90s
until: over
level:
  floor: 0
  boxes:
    - {min: [-16, 0, -16], max: [16, 6, -15]}
    - {min: [-16, 0, 15], max: [16, 6, 16]}
    - {min: [-16, 0, -15], max: [-15, 6, 15]}
    - {min: [15, 0, -15], max: [16, 6, 15]}
actors:
  - {name: p1, character: brawler, position: [-8, 0, 0], facing: [1, 0], bot: fighter}
  - {name: p2, character: mage, position: [8, 0, 0], facing: [-1, 0], bot: fighter}
expect:
  - {that: 'over && count("death") == 2 - alive()'}
  - {that: 'p1.damage_dealt == p2.damage_taken && p2.damage_dealt == p1.damage_taken'}
  - {that: 'count("hit") > 0'}
  # The bots press only what can start.
  - {that: 'count("press_dropped", "*", "*", "cooldown") == 0'}
metrics:
  winner: winner
  p1_wins: p1.won # no value in a draw
  seconds: time
  longest_combo: max(p1.longest_combo, p2.longest_combo)
