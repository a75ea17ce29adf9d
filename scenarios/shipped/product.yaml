# One product's whole life: grabbed, loaded, spilt against a wall, grabbed again and paid for.
duration: 10s
shop: {scatter: 0}   # so that it lands where the script aims, with any seed
level:
  floor: 0
  boxes:
    - {min: [-1, 0, 2.5], max: [1, 1, 3.5]}    # a shelf
    - {min: [8, 0, -5], max: [9, 4, 5]}        # a wall
  checkouts: [{min: [-8, 0, -2], max: [-4, 2, 2]}]
actors:
  - name: p1
    character: cart
    script:
      - {at: 10t, press: grab}
      - {at: 1s, move: [1, 0]}
      - {at: 2.5s, move: [-0.5, 0]}
      - {at: 3s, move: [0, 0]}
      - {at: 4s, aim: [1, 0], press: grab}
      - {at: 4.5s, move: [-1, 0]}
      - {at: 6.2s, move: [0, 0]}
products:
  - {name: milk, position: [0, 1.15, 3], price: 4}
expect:
  - {at: 9t, that: 'milk.state == "display" && milk.at_rest && p1.carrying == 0'}
  # It is reserved at once, and reeled in for 0.4 s.
  - {at: 10t, that: 'milk.state == "grabbed" && milk.owner == "p1" && p1.carrying == 1'}
  - {that: 'first("product", "milk", "loaded") == 10 + 24'}
  # The cart takes 0.5 s and 1.75 m to reach 7 m/s, and has 7.5 m to the wall. Over 6 m/s, it spills.
  - {that: 'near(first("product", "milk", "falling", "loaded"), 60 * (1.5 + (7.5 - 1.75) / 7), 2)'}
  - {at: 239t, that: 'milk.state == "falling" && milk.owner == "" && milk.at_rest && near(milk.position.y, 0.15, 0.01)'}
  - {that: 'first("product", "milk", "grabbed", "falling") == 240 && last("product", "milk", "loaded") == 240 + 24'}
  - {that: 'milk.state == "paid" && milk.owner == "p1" && p1.score == 4 && p1.carrying == 0'}
  - {that: 'count("product", "milk") == 7'}
metrics:
  paid_on: first("product", "milk", "paid")
