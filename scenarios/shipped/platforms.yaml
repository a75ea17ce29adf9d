# A ferry and a lift carry those who stand on them, there and back.
duration: 6s
level:
  platforms:
    - {min: [-1, -0.5, -1], max: [1, 0, 1], path: [[4, 0, 0]], speed: 2, pause: 1s}
    - {min: [-1, -0.5, 4], max: [1, 0, 6], path: [[0, 9, 0]], speed: 3}
actors:
  - {name: passenger}
  - {name: rider, position: [0, 0, 5]}
expect:
  # The ferry waits for 1 s at each end, and takes 2 s to cross.
  - {at: 59t, that: 'near(passenger.position.x, 0)'}
  - {at: 119t, that: 'near(passenger.position.x, 2)'}
  - {at: 209t, that: 'near(passenger.position.x, 4)'}
  - {that: 'near(passenger.position.x, 0)'}
  # The lift turns after 3 s, and its rider stays on it all the way down.
  - {always: 'rider.grounded && near(rider.position.y, 9 - 3 * abs(time - 3))'}
