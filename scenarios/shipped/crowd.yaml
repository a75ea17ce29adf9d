# 10,000 actors that run, jump, dash, attack and glide at random for a minute.
duration: 60s
actors:
  - name: crowd
    count: 10000
    area: {min: [-100, 0, -100], max: [100, 0, 100]}
    bot: wander
expect:
  # Nobody is under the floor, or above a jump's peak of 9² / (2 × 25) m.
  - {that: 'all(crowd, 0 <= .position.y <= 1.621)'}
  # Only a dash, at 6 m in 0.25 s, is faster than a run.
  - {that: 'all(crowd, .mode == "dash" ? near(.speed, 24) : .speed <= 6.001)'}
  - {that: 'all(crowd, .mode != "glide" || -3 <= .velocity.y <= 0.001)'}
  - {that: 'none(crowd, .grounded && .action in ["air1", "air2", "air3"])'}
  # Given enough actors and a second to spread out, some are doing each thing.
  - that: >-
      len(crowd) < 1000 || time < 1 ||
      any(crowd, .mode == "dash") && any(crowd, .mode == "glide") && any(crowd, .action == "air1")
metrics:
  airborne: count(crowd, !.grounded) / len(crowd)
  mean_speed: mean(crowd, .speed)
