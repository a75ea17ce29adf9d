# A round with no server, for balance. Two hammers guard the hill, and one on the plate lets the horde into the lava.
include: [game/arena.yaml]
duration: 91s
until: 'count("won") + count("lost") > 0'
actors:
  # The first team that a scenario names is team 1, which is game.Players.
  - {name: guards, count: 2, area: {min: [-1, 0, -1], max: [1, 0, 1]}, character: hammer, team: players,
     bot: &stand {rules: [{if: 'target.distance < 2.5', press: attack}]}}
  - {name: keeper, position: [5, 0, 3], character: hammer, team: players, bot: *stand}
expect:
  - {at: 1s, that: '!piece("gate").enabled'}
  - {that: 'count("zone_enter", "*", "lava") > 0 && keeper.score > 0'}
metrics:
  won: 'count("won") > 0'
  seconds: time
  deaths: 'count("death", "guards") + count("death", "keeper")'
