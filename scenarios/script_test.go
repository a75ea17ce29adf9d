package scenarios_test

import (
	"math"
	"reflect"
	"testing"

	"github.com/riposte-sim/riposte/scenarios"
)

func TestScriptsAimTargetAndWait(t *testing.T) {
	mustPass(t, play(t, `
duration: 3s
characters:
  zapper: {actions: {x: {button: x, target: single, range: 9, hits: [{damage: [1, 2, 3]}]}}}
actors:
  - {name: hopper, position: [0, 0, 90], script: [{at: 3t, press: jump}, {after: jump, wait: 50t, press: jump}]}
  - {name: offset, character: mage, position: [50, 0, 0], script: [{at: 0t, aim: [0, 6], press: q}]}
  - {name: a, position: [50, 0, 6]}
  - {name: point, character: mage, position: [-50, 0, 0],
      script: [{at: 0t, aim: [-50, 0, 6], move: [1, 0]}, {at: 1s, press: q}]}
  - {name: b, position: [-50, 0, 6]}
  - {name: z, character: zapper, levels: {x: 3}, resources: {stamina: 7},
      script: [{at: 0t, target: "g[1]", press: x}, {at: 9t, target: "", press: x}]}
  - {name: close, position: [1, 0, 0], health: 30}
  - {name: g, count: 2, position: [5, 0, 0]}
expect:
  - {that: 'count("action_start", "hopper") == 4 && last("action_start", "hopper") == 3 + 3 * 50'}
  - {that: 'count("hit", "offset", "q", "a") == 1 && count("hit", "point", "q", "b") == 1 &&
      count("hit", "point", "*", "a") == 0'}
  - {that: 'count("damage", "a", "q", "offset") > 0 && near(a.damage_taken, 100 - a.health) &&
      offset.damage_dealt == a.damage_taken'}
  - {at: 0t, that: 'g[1].health == 97 && close.health == 30 && close.damage_taken == 0 && near(z.stamina, 7 + 25 / 60)'}
  - {that: 'close.health == 27 && z.levels.x == 3 && z.damage_dealt == 6 && z.longest_combo == 1'}
  - {at: 30t, that: 'offset.cooldowns.q > 0 && offset.charges.q == 0 && !offset.ready.q && offset.ready.r'}`))
}

func TestTimingErrorIsNormalAndTheSameInEveryVariant(t *testing.T) {
	const text = `{duration: 2s, actors: [{name: g, count: 4000, timing_error: 6t, script: [{at: 1s, press: jump}]}]}`
	slips := func(sets ...string) map[string]float64 {
		run, slips := start(t, load(t, text, sets...), scenarios.RunOptions{}), map[string]float64{}
		for !run.Done() {
			events, _ := run.Step()
			for _, e := range events {
				if _, jumped := slips[run.Name(e.Actor)]; !jumped {
					slips[run.Name(e.Actor)] = float64(e.Tick - 60)
				}
			}
		}
		return slips
	}
	doubled := slips("actors.g.timing_error=12t", "characters.default.input.buffer=1s")
	var sum, squares, within float64
	for name, slip := range slips() {
		sum, squares = sum+slip, squares+slip*slip
		if math.Abs(slip) <= 6 {
			within++
		}
		if math.Abs(doubled[name]-2*slip) > 1 {
			t.Fatalf("%s slips by %v, and by %v at twice the error", name, slip, doubled[name])
		}
	}
	mean, deviation, share := sum/4000, math.Sqrt(squares/4000), within/4000
	if math.Abs(mean) > 0.3 || math.Abs(deviation-6) > 0.2 ||
		math.Abs(share-math.Erf(6.5/6/math.Sqrt2)) > 0.025 {
		t.Errorf("mean %v, deviation %v, and %v within it", mean, deviation, share)
	}
}

func TestAComboEndsWhenItsTargetIsFreeForATick(t *testing.T) {
	// A hit on tick 0 with 3 of hit-stop and 10 of stun blocks starts through tick 13.
	for at, want := range map[string]string{"13t": "2", "14t": "1"} {
		result := play(t, `{duration: 1s,
			characters: {c: {actions: {x: {button: x, hits: [{radius: 3, damage: 1, stun: 10t, hitstop: 3t}]}}}},
actors: [{name: a, character: c, script: [{at: 0t, press: x}, {at: `+at+`, press: x}]}, {name: b}],
expect: [{at: 0t, that: 'b.stun == 10 && b.hitstop == 3'}, {that: a.longest_combo == `+want+`}]}`)
		mustPass(t, result)
	}
}

func TestUntilWinnersAndDraws(t *testing.T) {
	const text = `
duration: 1s
until: over
characters: {c: {actions: {x: {button: x, hits: [{radius: 3, damage: 100}]}}}}
actors:
  - {name: a, character: c, script: [{at: 5t, press: x}]}
  - {name: b, team: blue, count: 2, character: c, script: [{at: 9t, press: x}]}
expect: [{that: over}, {at: 5t, that: 'true'}, {at: 6t, that: 'true'}]
metrics: {a: a.won, b: 'b[1].won', c: winner, d: alive(),
    e: 'winner == "" ? nil : alive("blue")', f: 'count("death", "b", "a")'}`
	for at, want := range map[string]string{
		"9t": `{"a":true,"b":false,"c":"a","d":1,"e":0,"f":2}`,
		"5t": `{"a":null,"b":null,"c":"","d":0,"e":null,"f":2}`,
		"4t": `{"a":false,"b":true,"c":"blue","d":2,"e":2,"f":0}`,
	} {
		result := play(t, text, "actors.b.script.0.at="+at)
		if got, _ := result.Metrics.MarshalJSON(); string(got) != want {
			t.Errorf("with b at %s: got %s, want %s", at, got, want)
		}
		unreached := 7 - result.Ticks
		if result.Ticks > 6 || len(result.Failures) != unreached || result.Failures[0].Index == 0 {
			t.Errorf("with b at %s: %d ticks, and %v", at, result.Ticks, result.Failures)
		}
	}
}

func TestMistakesInScriptsAndBotsAreNamed(t *testing.T) {
	for keys, want := range map[string]string{
		"script: [{after: jmp, press: jump}]":                  `no action "jmp"…"jump"?`,
		"script: [{at: 0, after: jump, press: jump}]":          "not both",
		"script: [{at: 0, wait: 1t, press: jump}]":             "counts from an action",
		"script: [{at: 0, aim: [1]}]":                          "two numbers",
		"script: [{at: 0, target: z}]":                         `unknown actor "z"`,
		"timing_error: 1t":                                     "there is none",
		"health: 101":                                          "over the 100",
		"resources: {mana: 1}":                                 `no resource "mana"`,
		"levels: {jump: 2}":                                    "no level",
		"bot: {kind: fighter, turn_every: 1s}":                 "no use for turn_every",
		"bot: {rules: [{if: a.dead, move: stop}]}":             "sees only self",
		"bot: {rules: [{if: 'alive() > 1', move: stop}]}":      "for a bot",
		"bot: {rules: [{if: target.stamina > 1, move: stop}]}": "unknown field",
	} {
		_, err := scenarios.Load(inMemory("{duration: 1s, actors: [{name: a, "+keys+"}]}"), scenarios.Options{})
		wantProblems(t, err, want)
	}
}

const melee = `
duration: 3s
level: {floor: 0, boxes: [{min: [-1, 0, -9], max: [1, 3, 9]}]}
actors:
  - {name: f, count: 700, character: brawler, area: &area {min: [-60, 0, -60], max: [60, 0, 60]}, bot: fighter}
  - {name: c, count: 500, character: charger, area: *area, bot: fighter, health: 20}
  - {name: r, count: 700, character: mage, area: *area,
      bot: {rules: [{if: 'self.ready.q && target.distance < 9', press: q}, {move: toward_target}]}}
  - {name: s, count: 200, area: *area, timing_error: 3t,
      script: [{at: 9t, press: jump}, {after: jump, wait: 50t, press: jump}]}
  - {name: w, count: 200, area: *area, bot: wander}
expect: [{always: tick < 100}, {at: 20t, that: 'false'}]
metrics: {a: 'sum(f, .longest_combo)', b: 'count("hit", "r")', c: 'highest(max(s, .position.y))',
    d: 'sum(w, .damage_taken)'}`

func TestRestartRestoreAndWorkersChangeNothing(t *testing.T) {
	scenario := load(t, melee)
	want := finish(t, scenario, scenarios.RunOptions{})
	same := func(how string, run *scenarios.Run, err error) {
		t.Helper()
		if got, _ := run.Finish(); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v, %s %v, want %s %v", how, err, got.Hash, got.Metrics, want.Hash, want.Metrics)
		}
	}
	var saved scenarios.Snapshot
	run := start(t, scenario, scenarios.RunOptions{Workers: 3})
	for range 70 {
		_, _ = run.Step()
	}
	run.Save(&saved)
	same("with workers", run, nil)
	same("restored", run, run.Restore(&saved))
	other := start(t, scenario, scenarios.RunOptions{Seed: new(uint64(9))})
	same("restored into another", other, other.Restore(&saved))
	same("restarted", run, run.Restart(1))
	if start(t, load(t, melee), scenarios.RunOptions{}).Restore(&saved) == nil {
		t.Error("another scenario took the snapshot")
	}
}

func TestBotsAllocateNothingOnceWarm(t *testing.T) {
	run := start(t, shipped(t, "duel", "characters.brawler.health=1e6", "characters.mage.health=1e6",
		"actors.p2.bot={rules: [{if: 'self.ready.r && target.distance < 9', press: r}, {move: around_target}]}"),
		scenarios.RunOptions{})
	for range 4000 { // the level is surveyed wherever the bots go
		_, _ = run.Step()
	}
	if err := run.Restart(run.World().Seed()); err != nil {
		t.Fatal(err)
	}
	if count := testing.AllocsPerRun(1, func() {
		for range 2000 {
			_, _ = run.Step()
		}
	}); count > 0 {
		t.Errorf("%v allocations", count)
	}
}
