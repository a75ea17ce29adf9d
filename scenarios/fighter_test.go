package scenarios_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

func shipped(t testing.TB, name string, sets ...string) *scenarios.Scenario {
	t.Helper()
	sources, err := scenarios.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return load(t, string(sources[0].Data), sets...)
}

// winRate is the share of the decided duels that a wins, over some seeds from each side.
func winRate(t *testing.T, a, b string, seeds uint64, sets ...string) float64 {
	t.Helper()
	var wins, decided, seconds float64
	for side, pair := range [][2]string{{a, b}, {b, a}} {
		scenario := shipped(t, "duel", append(sets, "actors.p1.character="+pair[0], "actors.p2.character="+pair[1])...)
		run := start(t, scenario, scenarios.RunOptions{})
		for seed := range seeds {
			if err := run.Restart(seed); err != nil {
				t.Fatal(err)
			}
			result, _ := run.Finish()
			mustPass(t, result)
			metric, _ := result.Metrics.Get("p1_wins")
			if won, ok := metric.Float(); ok {
				decided++
				if won != float64(side) {
					wins++
				}
			}
			seconds += float64(result.Ticks) / 60
		}
	}
	t.Logf("%s wins %.0f of %.0f against %s, in %.1f s", a, wins, decided, b, seconds/float64(2*seeds))
	return wins / decided
}

func TestTheBuiltInFightersAreAFairMatch(t *testing.T) {
	for _, pair := range [][2]string{{"brawler", "charger"}, {"charger", "mage"}, {"mage", "brawler"}} {
		if rate := winRate(t, pair[0], pair[1], 100); !(rate > 0.35 && rate < 0.65) {
			t.Errorf("%s wins %.2f against %s", pair[0], rate, pair[1])
		}
	}
}

func TestDuelsAmongPillarsAreTheSameWithoutShortcuts(t *testing.T) {
	const pillars = "level.boxes=[{min: [-1, 0, -2], max: [1, 3, 1]}, {min: [4, 0, 2], max: [5, 0.9, 6]}, " +
		"{min: [-7, 0, -5], max: [-5, 3, -4]}]"
	for _, rival := range []string{"mage", "charger", "brawler"} {
		scenario := shipped(t, "duel", "duration=20s", pillars, "actors.p2.character="+rival)
		for seed := range uint64(4) {
			none := sim.Shortcuts{NoSleep: true, NoFreeBounds: true, NoVectors: true}
			quick := start(t, scenario, scenarios.RunOptions{Seed: &seed})
			plain := start(t, scenario, scenarios.RunOptions{Seed: &seed, Shortcuts: none})
			for !quick.Done() {
				got, want := simtest.Must(quick.Step()), simtest.Must(plain.Step())
				if !slices.Equal(got, want) || quick.World().Hash() != plain.World().Hash() {
					t.Fatalf("against the %s with seed %d, they part on tick %d", rival, seed, quick.World().Tick())
				}
			}
		}
	}
}

func BenchmarkDuel(b *testing.B) {
	scenario := shipped(b, "duel", "duration=60s", "characters.brawler.health=1e6", "characters.mage.health=1e6")
	run := start(b, scenario, scenarios.RunOptions{})
	b.ReportAllocs()
	for seed := uint64(0); b.Loop(); seed++ {
		_ = run.Restart(seed)
		_, _ = run.Finish()
	}
}

func BenchmarkRestart(b *testing.B) {
	run := start(b, shipped(b, "duel"), scenarios.RunOptions{})
	b.ReportAllocs()
	for seed := uint64(0); b.Loop(); seed++ {
		_ = run.Restart(seed)
	}
}

func TestTheFighterUsesItsWholeKit(t *testing.T) {
	for character, wanted := range map[string][]string{
		"brawler": {
			"hit jab", "hit cross", "hit launcher", "hit air1", "hit air3", "hit burst", "hit tackle", "action_start dodge",
		},
		"charger": {"hit q_rush", "hit e", "hit r_strike", "action_start w"},
		"mage":    {"hit q", "hit e", "hit r", "action_start w"},
	} {
		scenario := shipped(t, "duel", "actors.p1.character="+character, "actors.p2.character=brawler")
		seen := map[string]bool{}
		for seed := range uint64(20) {
			for run := start(t, scenario, scenarios.RunOptions{Seed: &seed}); !run.Done(); {
				events, _ := run.Step()
				for _, e := range events {
					if run.Name(e.Actor) == "p1" && (e.Kind == sim.Hit || e.Kind == sim.ActionStarted) {
						seen[scenario.Game.EventName(e.Kind)+" "+scenario.Game.ActionName(e.Action)] = true
					}
				}
			}
		}
		for _, want := range wanted {
			if !seen[want] {
				t.Errorf("the %s made no %s", character, want)
			}
		}
	}
}

func TestTheFighterPlaysAnyBindingAndShape(t *testing.T) {
	const poke = "duration: 9f, hits: [{offset: [0, 1, 1], radius: 0.5, damage: 50}]"
	for _, actions := range []string{
		"x: {button: [a, b], " + poke + "}",
		"x: {button: a, held: b, " + poke + "}",
		"x: {button: a, motion: {stick: [down, down_right, right]}, " + poke + "}",
		"x: {button: a, hits: [{offset: [0, 1, 3], size: [1, 1, 1], damage: 50}]}",
		"x: {button: a, target: single, range: 9, hits: [{damage: 50}]}",
		"x: {button: a, hits: [{offset: [0, 1, 0], radius: 0.2, damage: 50, projectile: {speed: 20, lifetime: 0.5s}}]}",
		"x: {button: a, channel: {max: 1s}, then: y}, y: {per_charge: {damage: 60}, hits: [{radius: 3}]}",
		"x: {button: a, duration: 30f, cancel: [{into: y, button: b, from: 20f, to: 22f}]}, y: {" + poke + "}",
	} {
		for _, rate := range []int{30, 60, 240} {
			result := play(t, fmt.Sprintf(`{duration: 10s, tick_rate: %d, until: over, characters: {c: {actions: {%s}}},
actors: [{name: a, character: c, bot: fighter}, {name: b, position: [-20, 0, 9]}], expect: [{that: a.won}]}`,
				rate, actions))
			if !result.Passed {
				t.Errorf("no kill at %d Hz with %s", rate, actions)
			}
		}
	}
}

func TestBotsFindTheirWay(t *testing.T) {
	for name, level := range map[string]string{
		"out of a dead end": `{floor: 0, boxes: [{min: [3, 0, -6], max: [3.1, 3, 6]}, {min: [-6, 0, 6], max: [3, 3, 7]},
			{min: [-6, 0, -7], max: [3, 3, -6]},
			{min: [8, -1, -2], max: [12, 0, 2]}]}`,
		"round a pit": `{boxes: [{min: [-2, -1, -2], max: [2, 0, 12]}, {min: [2, -1, 9], max: [8, 0, 12]},
			{min: [8, -1, -2], max: [12, 0, 12]}]}`,
		"up a ramp": `{floor: -3, boxes: [{min: [8, -3, -2], max: [12, 0, 2]}],
			ramps: [{min: [8, -3, 2], max: [12, 0, 8], rises: -z}]}`,
	} {
		const chaser = "{rules: [{if: 'target.distance < 1.5', press: attack, move: stop}, {move: toward_target}]}"
		for _, bot := range []string{"fighter", chaser} {
			result := play(t, fmt.Sprintf(`{duration: 12s, level: %s, until: 'count("hit") > 0',
				expect: [{that: b.damage_taken > 0}],
actors: [{name: a, character: brawler, bot: %s}, {name: b, position: [10, 0, 0]}]}`, level, bot))
			if !result.Passed {
				t.Errorf("%s found no way %s: %v", bot, name, result.Actors)
			}
		}
	}
}
