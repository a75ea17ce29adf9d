# Two players over a 150 ms round trip with jitter and 10% loss: no press is lost or repeated.
duration: 10s
network: {latency: 75ms, jitter: 20ms, loss: 0.1, duplicates: 0.05, reordering: 0.05}
actors:
  - name: runner
    script:
      - {at: 0t, move: [1, 0]}
      - {at: 1s, press: jump}
      - {after: jump, wait: 6t, press: attack}
      - {at: 3s, press: dash}
      - {at: 5s, press: jump}
      - {at: 7s, press: dash}
      - {at: 8s, move: [0, 0]}
  - name: caster
    character: mage
    position: [0, 0, 30]
    script:
      - {at: 2s, aim: [0, 5], press: q}
      - {at: 4s, press: w}
expect:
  - {that: 'count("action_start", "runner", "jump") == 2 && count("action_start", "runner", "air1") == 2'}
  - {that: 'count("action_start", "runner", "dash") == 2 && count("action_start", "caster") == 2'}
  - {that: 'count("press_dropped") == 0 && network.lost_presses == 0'}
  # The client runs ahead of the server, so a press counts on the tick that it was made, or just after.
  - {that: '60 <= first("action_start", "runner", "jump") <= 66'}
  # 8 s at 6 m/s, 4.5 m more for each dash, and under 2.5 m less for each air attack.
  - {that: '52 < runner.position.x < 57 && runner.speed == 0'}
  - {that: 'network.connected == 2 && network.largest_correction < 1.5'}
  - {that: '0 < network.bytes_down_per_second < 6000 && 0 < network.bytes_up_per_second < 6000'}
metrics:
  corrections: network.corrections
  largest_correction: network.largest_correction
  late_presses: network.late_presses
  bytes_down_per_second: network.bytes_down_per_second
