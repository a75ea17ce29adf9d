# Solid actors push each other apart, and others pass through them.
duration: 2s
characters:
  default: {body: {solid: true}}
  ghost: {body: {solid: false}}
actors:
  - {name: twins, count: 2, position: [0, 0, -5]}
  - {name: pusher, position: [-0.8, 0, 0], script: &east [{at: 0t, move: [1, 0]}]}
  - {name: pushed}
  - {name: ghost, character: ghost, position: [-1, 0, 5], script: *east}
  - {name: haunted, position: [0, 0, 5]}
expect:
  # Two that start in one place end two radii apart.
  - {that: 'near(distance(twins[0].position, twins[1].position), 0.8, 0.002)'}
  # Each gives way by half, so the pair moves at half of 6 m/s.
  - {that: 'near(pushed.position.x, 3 * 2, 0.01) && near(pusher.position.x, 3 * 2 - 0.8, 0.01)'}
  - {that: 'near(ghost.position.x, -1 + 6 * 2) && haunted.position == [0, 0, 5]'}
