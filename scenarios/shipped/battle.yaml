# 10,000 fighter bots in two teams, one to each 16 m², for twenty seconds.
duration: 20s
until: over
actors:
  - {name: red_brawlers, team: red, character: brawler, count: 3000, area: &field {min: [-200, 0, -200], max: [200, 0, 200]}, bot: fighter}
  - {name: red_chargers, team: red, character: charger, count: 1000, area: *field, bot: fighter}
  - {name: red_mages, team: red, character: mage, count: 1000, area: *field, bot: fighter}
  - {name: blue_brawlers, team: blue, character: brawler, count: 3000, area: *field, bot: fighter}
  - {name: blue_chargers, team: blue, character: charger, count: 1000, area: *field, bot: fighter}
  - {name: blue_mages, team: blue, character: mage, count: 1000, area: *field, bot: fighter}
expect:
  - {that: 'count("death", "red_brawlers") == len(red_brawlers) - alive(red_brawlers)'}
  - {that: 'all(red_brawlers, .dead == (.health == 0) && (!.dead || .damage_taken >= 100) && 0 <= .meter <= 5000)'}
  # Nobody hits a friend, even with a blast.
  - {that: 'count("hit", "red_mages", "*", "red_brawlers") == 0 && count("hit", "red_mages", "*", "blue_brawlers") > 0'}
  # Both sides lose some, and launchers lead into air combos.
  - {that: 'count("death", "red_mages") > 0 && count("death", "blue_mages") > 0 && count("hit", "red_brawlers", "air3") > 0'}
metrics:
  red: alive("red")
  blue: alive("blue")
  hits: count("hit")
  longest_combo: max(red_brawlers, .longest_combo)
