# Carts grab on one tick: the nearer hand wins, and a tie goes by lot.
duration: 1s
actors:
  - {name: far, character: cart, position: [0, 0, 3], facing: [0, -1], script: &grab [{at: 10t, press: grab}]}
  - {name: close, character: cart, position: [0, 0, -2.9], script: *grab}
  - {name: left, character: cart, position: [17, 0, 0], facing: [1, 0], script: *grab}
  - {name: right, character: cart, position: [23, 0, 0], facing: [-1, 0], script: *grab}
products:
  - {name: milk, position: [0, 0.15, 0], price: 4}
  - {name: bread, position: [20, 0.15, 0], price: 2}
expect:
  - {at: 10t, that: 'milk.state == "grabbed" && milk.owner == "close" && bread.owner in ["left", "right"]'}
  - {always: 'far.carrying == 0 && left.carrying + right.carrying <= 1'}
  - {that: 'products("loaded") == 2 && count("product", "*", "grabbed") == 2'}
metrics:
  left_won: bread.owner == "left"
