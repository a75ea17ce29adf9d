# The edge of the input buffer: a press 9 ticks early fires, and one 10 ticks early expires.
duration: 1.5s
actors:
  # A jump on tick 0 lands on tick 43, so the next can start on tick 44.
  - name: jump_kept
    script:
      - {at: 0t, press: jump}
      - {at: 35t, press: jump}
  - name: jump_lost
    position: [2, 0, 0]
    script:
      - {at: 0t, press: jump}
      - {at: 34t, press: jump}
  # An air attack on tick 1 can be cancelled from tick 15.
  - name: cancel_kept
    position: [4, 0, 0]
    script:
      - {at: 0t, press: jump}
      - {at: 1t, press: attack}
      - {at: 6t, press: attack}
  - name: cancel_lost
    position: [6, 0, 0]
    script:
      - {at: 0t, press: jump}
      - {at: 1t, press: attack}
      - {at: 5t, press: attack}
expect:
  - {that: 'last("action_start", "jump_kept", "jump") == 44'}
  - {that: 'count("action_start", "jump_lost", "jump") == 1'}
  - {that: 'first("press_dropped", "jump_lost", "jump", "context") == 44'}
  - {that: 'first("action_start", "cancel_kept", "air2") == 15'}
  - {that: 'count("action_start", "cancel_lost", "air2") == 0'}
  - {that: 'first("press_dropped", "cancel_lost", "attack", "busy") == 15'}
  - {that: 'count("press_dropped", "*", "*", "expired") == 2'}
metrics:
  dropped: count("press_dropped")
