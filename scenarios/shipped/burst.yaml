# A burst breaks out of a combo for 2,500 meter, and with 2,499 nothing happens.
duration: 2s
characters:
  rich: {extends: brawler, resources: {meter: {start: 2500}}}
  poor: {extends: brawler, resources: {meter: {start: 2499}}}
actors:
  - name: attacker
    character: brawler
    script: &chain
      - {at: 0t, press: attack}
      - {at: 8t, press: attack}
      - {at: 20t, press: attack}
  - name: rich
    character: rich
    position: [0, 0, 1.2]
    script: &burst
      - {at: 22t, hold: dodge} # stunned by the jab of tick 4 and the cross of tick 17
      - {at: 24t, press: attack}
      - {at: 26t, release: dodge}
  - {name: bully, character: brawler, position: [50, 0, 0], script: *chain}
  - {name: poor, character: poor, position: [50, 0, 1.2], script: *burst}
expect:
  - {at: 23t, that: 'attacker.action == "cross" && rich.meter == 2500'}
  - {at: 24t, that: 'rich.action == "burst" && rich.meter == 0'}
  # It hits on its first tick, ends the chain before the launcher, and throws the attacker away.
  - {that: 'first("action_end", "attacker", "cross", "interrupted") == 24'}
  - {that: 'count("hit", "attacker") == 2 && attacker.position.z < -3'}
  # A burst is never buffered: one that cannot be paid for is dropped at once.
  - {that: 'first("press_dropped", "poor", "attack", "cost") == 24'}
  - {that: 'count("action_start", "poor", "burst") == 0 && poor.meter == 2499'}
  - {that: 'count("hit", "bully") == 3 && highest(poor.position.y) > 1.5'}
