package scenarios_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

// Groups start and end inside batches, and the world is large enough for workers.
const mixed = `
duration: 2s
actors:
  - {name: p1, script: [{at: 3t, press: jump, move: [0, 1]}]}
  - {name: a, count: 1500, area: {min: [-9, 0, -9], max: [9, 5, 9]}, bot: wander}
  - {name: idle, count: 700}
  - {name: b, count: 1100, bot: wander}
`

func states(run *scenarios.Run, prefix string) map[string]scenarios.ActorState {
	all := map[string]scenarios.ActorState{}
	for id, name := range run.Actors() {
		if state, ok := run.Actor(id); ok && strings.HasPrefix(name, prefix) {
			all[name] = state
		}
	}
	return all
}

func finalStates(t *testing.T, scenario *scenarios.Scenario, prefix string) map[string]scenarios.ActorState {
	t.Helper()
	run := start(t, scenario, scenarios.RunOptions{})
	if _, err := run.Finish(); err != nil {
		t.Fatal(err)
	}
	return states(run, prefix)
}

func TestRunsOfOneScenarioDependOnlyOnTheSeed(t *testing.T) {
	scenario, other := load(t, mixed+`metrics: {n: 'count("mode", "p1") + highest(b[3].speed)'}`), uint64(2)
	options := []scenarios.RunOptions{{}, {Workers: 2}, {Workers: 7}, {Seed: &other}}
	results, errs := make([]scenarios.Result, len(options)), make([]error, len(options))
	var all sync.WaitGroup
	for i, option := range options {
		run := start(t, scenario, option)
		all.Go(func() { results[i], errs[i] = run.Finish() })
	}
	all.Wait()
	if errors.Join(errs...) != nil {
		t.Fatal(errs)
	}
	if !reflect.DeepEqual(results[0], results[1]) || !reflect.DeepEqual(results[0], results[2]) {
		t.Errorf("workers change the result: %v", results[:3])
	}
	if reflect.DeepEqual(results[0].Groups, results[3].Groups) {
		t.Error("the seed changes nothing")
	}
	seeded, err := scenarios.Load(inMemory(mixed), scenarios.Options{Seed: &other})
	if err != nil || finish(t, seeded, scenarios.RunOptions{}).Hash != results[3].Hash {
		t.Errorf("a seed at loading differs from one at the start (%v)", err)
	}
}

func TestOtherActorsDoNotChangeAMembersRandomValues(t *testing.T) {
	want := finalStates(t, load(t, mixed), "b[")
	got := finalStates(t, load(t, mixed, "actors.a.count=7", "actors.b.count=1300"), "b[")
	for name, state := range want {
		if got[name] != state {
			t.Fatalf("%s ends as %v, and not %v", name, got[name], state)
		}
	}
	if len(want) != 1100 || want["b[0]"] == want["b[1]"] {
		t.Errorf("%d members, of which the first two are %v and %v", len(want), want["b[0]"], want["b[1]"])
	}
}

func TestBotsKeepTheirActorsWhenAnExtensionMovesRows(t *testing.T) {
	replace := func(w *sim.World) {
		if w.Tick()%10 == 5 {
			_, err := w.Spawn(sim.Actor{})
			if errors.Join(err, w.Remove(w.IDs()[w.Tick()]), w.Remove(w.IDs()[w.Tick()+1])) != nil {
				t.Error("an actor could not be replaced")
			}
		}
	}
	const expect = "expect: [{that: 'a[4].dead && !(a[4].position.y >= 0) && b[1099].position.y >= 0'}]"
	scenario, err := scenarios.Load(inMemory(mixed+expect), scenarios.Options{
		Extensions: []sim.Extension{{Name: "churn", Systems: []sim.System{{Name: "replace", Run: replace}}}},
	})
	if err != nil {
		t.Fatal(err)
	}
	want, got := finalStates(t, load(t, mixed), ""), finalStates(t, scenario, "")
	for name, state := range got {
		if want[name] != state {
			t.Fatalf("%s ends as %v, and not %v", name, state, want[name])
		}
	}
	if removed := len(want) - len(got); removed != 2*12 {
		t.Errorf("%d were removed", removed)
	}
	mustPass(t, finish(t, scenario, scenarios.RunOptions{}))
}

func TestWanderKeepsItsRates(t *testing.T) {
	for _, rate := range []int{30, 60, 240} {
		mustPass(t, play(t, `
duration: 20s
characters: {tapper: {actions: {tap: {button: tap}}}}
actors:
  - {name: usual, count: 100, character: tapper, bot: {kind: wander, buttons: [tap]}}
  - {name: slow, count: 100, character: tapper, bot: {kind: wander, buttons: [tap, glide], press_every: 2s}}
  - {name: runners, count: 100, bot: {kind: wander, buttons: [], turn_every: 1t}}
  - {name: all, count: 100, bot: wander}
expect:
  - {that: 'near(count("action_start", "usual") / 100, 3 * 20, 2)'}
  - {that: 'near(count("action_start", "slow") / 100, 20 / 2 / 2, 0.7)'}
  - {that: 'count("*", "runners") == 0'}
  - {always: 'all(runners, near(.speed, 6))'}
  - {that: 'count("mode", "all", "glide") > 100 && count("action_start", "all", "air2") > 10'}
`, fmt.Sprint("tick_rate=", rate)))
	}

	run, turns := start(t, load(t, "duration: 1000s\nactors: [{name: a, bot: wander}]"), scenarios.RunOptions{}), 0
	for last := (sim.Input{}); !run.Done(); {
		_, stepErr := run.Step()
		input, err := run.World().Input(run.World().IDs()[0])
		if errors.Join(stepErr, err) != nil {
			t.Fatal(stepErr, err)
		}
		if input.Move != last.Move {
			turns++
		}
		last = input
	}
	if turns < 1900 || turns > 2100 {
		t.Errorf("%d turns in 1,000 s, want about one every 0.5 s", turns)
	}
}

func TestScripts(t *testing.T) {
	mustPass(t, play(t, `
duration: 20t
characters: {default: {actions: {tap: {button: tap}}}}
actors:
  - {name: repeats, script: [{at: 2t, press: tap}, {at: 1t, press: tap}, {at: 3t, press: [tap]}]}
  - {name: holds, script: [{at: 1t, hold: tap}, {at: 2t, hold: tap}, {at: 4t, press: tap},
      {at: 6t, release: tap, hold: tap}]}
  - {name: blinks, script: [{at: 1t, hold: tap}, {at: 1t, release: tap}]}
  - {name: flutters, position: [0, 9, 0], script: [{at: 5t, press: glide}]}
  - {name: walks, script: [{at: 0.09s, move: [30, 40]}, {at: 9t, press: tap}, {at: 16t, move: [0, 0]}]}
expect:
  - {that: 'count("action_start", "repeats") == 3 && count("action_start", "holds") == 3 &&
      count("action_start", "blinks") == 1'}
  - {always: '(flutters.mode == "glide") == (tick == 5)'}
  - {that: 'distance(walks.position, [0.6, 0, 0.8]) < 0.001'}
`))
}

func TestAnAreaIsFilledEvenly(t *testing.T) {
	mustPass(t, play(t, `
duration: 1t
actors: [{name: g, count: 4000, area: {min: [10, 0, -2], max: [20, 0, 2]}, facing: [-3, 0]}]
expect:
  - {that: 'all(g, 10 <= .position.x <= 20 && abs(.position.z) <= 2 && .grounded && .facing == [-1, 0])'}
  - {that: 'near(count(g, .position.x < 15 && .position.z < 0), 1000, 100)'}
`))
}

func TestResultAsJSON(t *testing.T) {
	run := start(t, load(t, `
name: shop
duration: 2t
actors: [{name: z, position: [1.5, 0, 0]}, {name: g, count: 2, position: [0, 0, 3]}, {name: a}]
products: [{name: milk, price: 4}, {name: egg, price: 1}]
metrics: {score: z.score, none: 0 / 0, buyer: milk.owner}
`), scenarios.RunOptions{})
	world := run.World()
	for _, phase := range []components.ProductPhase{
		components.ProductGrabbed, components.ProductLoaded, components.ProductPaid,
	} {
		if err := world.SetProductState(world.ProductIDs()[0], phase, world.IDs()[0]); err != nil {
			t.Fatal(err)
		}
	}
	result, err := run.Finish()
	got, jsonErr := json.Marshal(result)
	const still = `"velocity":[0,0,0],"mode":"ground","action":"","health":100`
	want := fmt.Sprintf(`{"scenario":"shop","seed":1,"ticks":2,"hash":"%016x","passed":true,`, world.Hash()) +
		`"metrics":{"buyer":"z","none":null,"score":4},` +
		`"actors":{"z":{"position":[1.5,0,0],` + still + `,"score":4},"a":{"position":[0,0,0],` + still + `,"score":0}},` +
		`"groups":{"g":{"count":2,"alive":2,"position":[0,0,3],"min":[0,0,3],"max":[0,0,3],` +
		`"modes":{"ground":2},"score":0,"scores":[0,0]}},` +
		`"products":{"milk":{"state":"paid","owner":"z"},"egg":{"state":"display","owner":""}}}`
	if err != nil || jsonErr != nil || string(got) != want {
		t.Errorf("got  %s (%v, %v)\nwant %s", got, err, jsonErr, want)
	}
	if _, err := run.Step(); !errors.Is(err, scenarios.ErrDone) {
		t.Errorf("a step past the end gave %v", err)
	}
	var names []string
	for id, name := range run.Actors() {
		names = append(names, name, run.Name(id))
	}
	if got := fmt.Sprint(names, run.Name(world.ProductIDs()[1])); got != "[z z g[0] g[0] g[1] g[1] a a]egg" {
		t.Error(got)
	}
}

// warmRun starts a long run, and plays it until its mix of states is steady.
func warmRun(t testing.TB, text string) func() {
	run := start(t, load(t, text, "duration=86400s"), scenarios.RunOptions{})
	step := func() {
		if _, err := run.Step(); err != nil {
			t.Fatal(err)
		}
	}
	for range 200 {
		step()
	}
	return step
}

func TestAWarmTickAllocatesNothing(t *testing.T) {
	const expect = `expect: [{always: 'all(b, .position.y >= 0 && .mode != "fly") &&
		count("mode", "a") >= highest(p1.stamina) - 100'}]`
	step := warmRun(t, mixed+expect)
	if allocations := testing.AllocsPerRun(50, step); allocations != 0 {
		t.Errorf("%v allocations a tick", allocations)
	}
}

func BenchmarkCrowd(b *testing.B) {
	const actors = 10_000
	crowd := fmt.Sprintf("actors: [{name: crowd, count: %d, area: {min: [-99, 0, -99], max: [99, 0, 99]}, bot: wander}]\n",
		actors)
	for _, variant := range []scenarios.Named[string]{
		{Name: "plain"},
		{Name: "counted", Value: `metrics: {jumps: 'count("action_start", "crowd", "jump")'}`},
		{Name: "always", Value: `expect: [{always: 'all(crowd, .position.y >= 0)'}]`},
	} {
		b.Run(variant.Name, func(b *testing.B) {
			step := warmRun(b, crowd+variant.Value)
			b.ReportAllocs()
			for b.Loop() {
				step()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/actors, "ns/actor-tick")
		})
	}
}

// BenchmarkSmallRun is a whole run of air-combo, from its start to its result.
func BenchmarkSmallRun(b *testing.B) {
	scenario := load(b, string(scenarios.Shipped()[0].Data))
	b.ReportAllocs()
	for b.Loop() {
		finish(b, scenario, scenarios.RunOptions{})
	}
}

func TestAScriptPressesAnExtensionsButton(t *testing.T) {
	var taps []sim.Tick
	listen := func(w *sim.World) {
		if input, _ := w.Input(w.IDs()[0]); input.Pressed != 0 {
			taps = append(taps, w.Tick())
		}
	}
	const text = "{duration: 9t, actors: [{name: p, script: [{at: 4t, press: wave}]}]}"
	scenario, err := scenarios.Load(inMemory(text), scenarios.Options{
		Extensions: []sim.Extension{{
			Name: "wave", Buttons: []string{"wave"}, Systems: []sim.System{{Name: "listen", Run: listen}},
		}},
	})
	if err != nil {
		t.Fatal(err)
	}
	finish(t, scenario, scenarios.RunOptions{})
	if len(taps) != 1 || taps[0] != 4 {
		t.Errorf("it was pressed on %v", taps)
	}
}
