# A starting point: one scripted actor and a few bots.
# Lengths are metres and Y is up. Times are 0.15s, 150ms, 9f (frames of 1/60 s) or 9t (ticks).
version: 1
tick_rate: 60
duration: 3s # ticks 0 to 179
seed: 1 # places the group and drives its bots

characters:
  hero: # the default character, with these changes
    movement: {air_acceleration: 24}
    actions:
      jump: {launch: {up: 10}}

actors:
  - name: p1
    character: hero
    position: [0, 0, 0]
    script:
      - {at: 0s, move: [1, 0]} # the stick, along X and Z; it stays until changed
      - {at: 0.5s, press: jump} # down for one tick
      - {at: 0.9s, hold: glide}
      - {at: 1.5s, release: glide}
  - name: extras # a group: extras[0] to extras[19]
    count: 20
    area: {min: [-10, 0, -10], max: [10, 0, 10]}
    bot: wander

# A run fails if one of these is false.
expect:
  - {at: 1.2s, that: 'p1.mode == "glide" && p1.position.y > 1'}
  - {always: 'all(extras, .position.y >= 0)'}
  - {that: 'count("action_start", "p1", "jump") == 1'} # at the end

# These are reported at the end.
metrics:
  distance: p1.position.x
  height: highest(p1.position.y)
