# Every key of format version 1. This file must always load and pass, so it is never edited.
$schema: scenario.schema.json
version: 1
name: every-key
tick_rate: 50
duration: 4s
until: time >= 3
seed: 7
include: [heroes.yaml]
level:
  floor: 0
  kill_height: -50
  boxes: [{min: [20, 0, -1], max: [22, 3, 1], rotation: [0, 45, 0], climbable: true}]
  ramps: [{min: [30, 0, -2], max: [36, 2, 2], rotation: [0, 90, 0], climbable: false, rises: -x}]
  meshes: [{file: deck.obj, scale: 2, rotation: [0, 90, 0], position: [-20, 3, 0], climbable: false}]
  platforms: [{min: [-31, 0, -1], max: [-29, 1, 1], path: [[0, 2, 0]], loop: true, speed: 2, pause: 10s}]
  water: [{min: [40, 0, -5], max: [50, 5, 5]}]
  checkouts: [{min: [-2, 0, 19], max: [2, 2, 21]}]
characters:
  hero: {health: 150}
actors:
  - name: striker
    character: hero
    position: [0, 0, 0]
    facing: [0, 1]
    team: red
    health: 120
    resources: {mana: 50}
    levels: {bolt: 2}
    script:
      - {at: 0t, aim: [0, 1], target: dummy}
      - {at: 0.2s, press: attack}
      - {after: jab, wait: 1s, hold: jump}
      - {at: 2.8s, release: jump, move: [1, 0]}
  - {name: dummy, position: [0, 0, 1.5], team: blue}
  - {name: buyer, character: hero, position: [0, 0, 20], timing_error: 10ms, script: [{at: 0.5s, press: grab}]}
  - {name: lookout, position: [-18.5, 4, 0]}
  - {name: rider, position: [-30, 1, 0]}
  - {name: swimmer, position: [45, 2, 0]}
  - name: crowd
    count: 3
    area: {min: [200, 0, 200], max: [210, 0, 210]}
    bot: {kind: wander, buttons: [jump], press_every: 1s, turn_every: 0.5s}
  - name: chaser
    position: [-200, 0, 0]
    bot: {reaction: 0.2s, rules: [{if: self.grounded, press: jump, hold: glide}, {move: toward_target}]}
products:
  - {name: milk, position: [0, 1, 22], price: 4, restock: 10s}
  - {name: row, position: [60, 1, 0], count: 3, step: [0, 0, 1]}
  - {name: heap, count: 2, area: {min: [70, 1, 0], max: [71, 1, 1]}}
shop: {radius: 0.15, gravity: -25, bounce: 0.4, grip: 0.4, scatter: 5, linger: 2s}
network: {latency: 40ms, jitter: 5ms, loss: 0.01, duplicates: 0.01, reordering: 0.01, radius: 300, margin: 0.1s, delay: 0.1s}
expect:
  - {at: 0t, that: 'striker.health == 120 && buyer.health == 150 && striker.levels.bolt == 2'}
  - {always: 'all(crowd, .position.y >= -0.001)'}
  # The jab's 15, and a second of burning at 4.
  - {that: 'near(dummy.health, 100 - 15 - 4, 0.1)'}
  # A jump peaks at 10² / (2 × 25).
  - {that: 'near(highest(striker.position.y), 2, 0.15)'}
  - {that: 'buyer.score == 4 && milk.state == "paid"'}
  - {that: 'near(lookout.position.y, 3, 0.02) && near(rider.position.y, 1, 0.02) && swimmer.mode == "swim"'}
  - {that: 'chaser.position.x > -195 && network.connected == 6 && tick == 149'}
metrics:
  dealt: striker.damage_dealt
sweep:
  runs: 2
  precision: 0.5
  vary: {characters.hero.input.buffer: 0.1s..0.2s:0.1s, actors.dummy.position.2: [1.4, 1.5]}
