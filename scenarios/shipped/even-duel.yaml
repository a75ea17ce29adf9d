# A study of the cooldown of the mage's r at which its duel with the brawler is even.
duration: 60s
until: over
level:
  floor: 0
  boxes:
    - {min: [-16, 0, -16], max: [16, 6, -15]}
    - {min: [-16, 0, 15], max: [16, 6, 16]}
    - {min: [-16, 0, -15], max: [-15, 6, 15]}
    - {min: [15, 0, -15], max: [16, 6, 15]}
actors:
  - {name: brawler, character: brawler, position: [-8, 0, 0], facing: [1, 0], bot: fighter}
  - {name: mage, character: mage, position: [8, 0, 0], facing: [-1, 0], bot: fighter}
expect:
  - {that: 'count("hit") > 0'}
metrics:
  mage_wins: mage.won # undecided in a draw
sweep:
  runs: 400
  vary:
    characters.mage.actions.r.cooldown: 3s..6s:0.5s
