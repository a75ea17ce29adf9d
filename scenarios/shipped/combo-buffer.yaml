# A study of the buffer that a player with 60 ms of timing error needs, to land the air combo nine times in ten.
duration: 1.5s
actors:
  - name: p1
    timing_error: 60ms
    # The cancel window opens 14 ticks into an attack. This player aims just before it.
    script:
      - {at: 0.3s, press: jump}
      - {after: jump, wait: 4t, press: attack}
      - {after: air1, wait: 12t, press: attack}
      - {after: air2, wait: 12t, press: attack}
expect:
  - {that: 'count("action_start", "p1", "jump") == 1'}
metrics:
  landed: count("action_start", "p1", "air3") == 1
sweep:
  runs: 2000
  vary:
    characters.default.input.buffer: 0s..0.2s:0.025s
