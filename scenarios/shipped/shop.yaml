# Eight shopper bots race round the aisles for a minute, and the highest score wins.
duration: 60s
level:
  floor: 0
  boxes:
    # The walls.
    - {min: [-16, 0, -16], max: [-15, 6, 16]}
    - {min: [15, 0, -16], max: [16, 6, 16]}
    - {min: [-15, 0, -16], max: [15, 6, -15]}
    - {min: [-15, 0, 15], max: [15, 6, 16]}
    # Three shelves, each with a board down its middle that no hand reaches through.
    - {min: [-8.5, 0, -3], max: [-6.5, 0.8, 10]}
    - {min: [-7.6, 0.8, -3], max: [-7.4, 2.5, 10]}
    - {min: [-1, 0, -3], max: [1, 0.8, 10]}
    - {min: [-0.1, 0.8, -3], max: [0.1, 2.5, 10]}
    - {min: [6.5, 0, -3], max: [8.5, 0.8, 10]}
    - {min: [7.4, 0.8, -3], max: [7.6, 2.5, 10]}
  checkouts:
    - {min: [-10, 0, -15], max: [-5, 2, -12]}
    - {min: [5, 0, -15], max: [10, 2, -12]}
actors:
  - {name: carts, character: cart, count: 8, area: {min: [-13, 0, -11], max: [13, 0, -8]}, bot: shopper}
products:
  - {name: milk, count: 16, position: [-8.2, 0.95, -2.5], step: [0, 0, 0.8], price: 1.25, restock: 10s}
  - {name: bread, count: 16, position: [-6.8, 0.95, -2.5], step: [0, 0, 0.8], price: 2.5, restock: 10s}
  - {name: eggs, count: 16, position: [-0.7, 0.95, -2.5], step: [0, 0, 0.8], price: 3.75, restock: 10s}
  - {name: cheese, count: 16, position: [0.7, 0.95, -2.5], step: [0, 0, 0.8], price: 6, restock: 10s}
  - {name: coffee, count: 16, position: [6.8, 0.95, -2.5], step: [0, 0, 0.8], price: 8.5, restock: 10s}
  - {name: rice, count: 16, position: [8.2, 0.95, -2.5], step: [0, 0, 0.8], price: 2, restock: 10s}
  - {name: melons, count: 24, area: {min: [-13, 0.15, 12], max: [13, 0.15, 14]}, price: 5}
expect:
  - {always: 'all(carts, .carrying <= 10)'}
  - {that: 'winner != "" && count(carts, .won) == 1 && all(carts, .score > 0)'}
  - {that: 'sum(carts, .score) == takings'}
  - {that: 'sum(carts, .carrying) == products("grabbed") + products("loaded")'}
  - {that: 'count("product", "*", "falling") > 0 && count("product", "*", "grabbed", "falling") > 0'}
  # There are 120 at first, so the rest are restocks.
  - {that: 'count("product", "*", "display") > 120'}
metrics:
  winner: winner
  best_score: max(carts, .score)
  sold: count("product", "*", "paid")
  spilt: count("product", "*", "falling")
