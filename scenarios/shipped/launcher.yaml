# A brawler's ground chain launches its target, and a jump cancel carries on into the air combo.
duration: 4s
actors:
  - name: p1
    character: brawler
    script:
      - {at: 0t, press: attack} # jab
      - {at: 8t, press: attack} # cross
      - {at: 20t, press: attack} # launcher
      - {at: 34t, press: jump} # in hit-stop: it waits for the on_hit window
      - {at: 56t, press: attack}
      - {at: 66t, press: attack}
      - {at: 84t, press: attack}
  - {name: dummy, character: brawler, position: [0, 0, 1.2]}
expect:
  # Each cancel comes as its window opens, later by the hit-stop before it: 3, 3 and 5 ticks.
  - {that: 'first("action_start", "p1", "cross") == 9 + 3'}
  - {that: 'first("action_start", "p1", "launcher") == 12 + 10 + 3'}
  - {that: 'first("action_start", "p1", "jump") == 25 + 11 + 5'}
  # The launcher hits 7 ticks in, and its target is frozen on the ground until the hit-stop is over.
  - {at: 37t, that: 'dummy.velocity.y == 9 && dummy.position.y < 0.01'}
  - {at: 38t, that: 'dummy.position.y > 0.1'}
  # A hit in the air holds both there.
  - {at: 75t, that: 'p1.velocity.y == 0 && dummy.velocity.y == 0 && p1.position.y > 1 && dummy.position.y > 1'}
  - {at: 95t, that: 'p1.action == "air3" && p1.combo == 3'}
  - {that: 'count("hit", "p1") == 6 && count("press_dropped") == 0'}
  - {that: 'p1.meter == 4 * 250 + 2 * 400'}
  - {that: 'p1.grounded && dummy.grounded && dummy.position.z > 2'}
metrics:
  damage: 100 - dummy.health
  height: highest(dummy.position.y)
