package scenarios_test

import (
	"reflect"
	"testing"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/scenarios"
)

// The late ones come first in the file, and the mage's bolts use up ids before they come.
const waves = `duration: 20s
until: over
characters:
  imp: {health: 1}
  hero:
    actions:
      nova: {button: q, duration: 5t, hits: [{from: 1t, to: 1t, radius: 9, damage: 2}]}
      bolt: {button: w, duration: 1t, range: 9, hits: [{offset: [0, 9, 0], radius: 0.1, projectile: {speed: 20}}]}
actors:
  - {name: second, count: 4, character: imp, team: imps, area: {min: [1, 0, 1], max: [3, 0, 3]},
     spawn_when: 'all(first, .dead)', script: [{at: 0s, move: [0.1, 0]}]}
  - {name: first, count: 3, character: imp, team: imps, position: [2, 0, 0], spawn_at: 1s, resources: {stamina: 7}}
  - {name: hero, character: hero,
     script: [{at: 0t, press: w}, {at: 10t, press: w}, {at: 2s, press: q}, {at: 3s, press: q}]}
expect:
  - {at: 59t, that: 'alive() == 1 && !first[0].spawned && !first[0].dead && !(first[0].health > 0) && !over'}
  - {at: 60t, that: 'alive(first) == 3 && all(first, .spawned && .stamina < 8) && alive(second) == 0'}
  - {at: 121t, that: 'alive("imps") == 0 && !over && count("death", "first", "hero") == 3'}
  - {at: 150t, that: 'all(second, .velocity.x > 0) && count("death", "second") == 0'}
  - {that: 'tick == 181 && winner == "hero" && count("hit", "hero", "nova", "second") == 4'}
  - {that: 'count("death", "second[2]") == 1 && second[2].damage_taken == 2 && hero.damage_dealt == 14'}
`

func TestGroupsComeAtTheirTimeOrCondition(t *testing.T) {
	mustPass(t, play(t, waves))
	mustPass(t, play(t, waves, "network={latency: 0}"))
}

func TestARunWithLateGroupsGoesBackAndRestarts(t *testing.T) {
	scenario := load(t, waves)
	want := finish(t, scenario, scenarios.RunOptions{})
	for _, tick := range []int{30, 90, 150} {
		run, other := start(t, scenario, scenarios.RunOptions{}), start(t, scenario, scenarios.RunOptions{})
		for range tick {
			simtest.Must(run.Step())
		}
		var saved scenarios.Snapshot
		run.Save(&saved)
		simtest.Must(run.Finish())
		for _, again := range []func() (*scenarios.Run, error){
			func() (*scenarios.Run, error) { return run, run.Restore(&saved) },
			func() (*scenarios.Run, error) { return other, other.Restore(&saved) },
			func() (*scenarios.Run, error) { return run, run.Restart(scenario.Seed) },
		} {
			if got := simtest.Must(simtest.Must(again()).Finish()); !reflect.DeepEqual(got, want) {
				t.Errorf("from tick %d: %+v\nwant %+v", tick, got, want)
			}
		}
	}
}
