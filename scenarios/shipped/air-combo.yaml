# A running jump into the three-step air combo, with one press early and one on time.
duration: 3s
actors:
  - name: p1
    script:
      - {at: 0t, move: [1, 0]}
      - {at: 0.1s, press: jump}
      - {at: 8t, press: attack}
      - {at: 18t, press: attack} # early: it waits in the buffer for the cancel window
      - {at: 38t, press: attack}
expect:
  # A cancel window is open from 14 to 21 ticks into an air attack.
  - {at: 21t, that: 'p1.action == "air1"'}
  - {at: 22t, that: 'p1.action == "air2" && p1.combo == 2'}
  - {at: 38t, that: 'p1.action == "air3" && p1.combo == 3'}
  # An attack steers toward 45% of the air speed of 5 m/s.
  - {at: 40t, that: 'near(p1.velocity.x, 0.45 * 5)'}
  # The jump of tick 6 lands 43 ticks later, which ends the last attack.
  - {that: 'first("action_end", "p1", "air3", "landed") == 6 + 43'}
  - {that: 'count("action_end", "p1", "*", "cancelled") == 2'}
  - {that: 'count("press_dropped") == 0'}
  - {always: 'p1.position.y >= -0.001'}
metrics:
  distance: p1.position.x
  longest_chain: highest(p1.combo)
