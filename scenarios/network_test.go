package scenarios_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

const roughLink = "network={latency: 75ms, jitter: 20ms, loss: 0.1, duplicates: 0.05, reordering: 0.05}"

func expectSameTicks(t *testing.T, direct, linked *scenarios.Run) {
	t.Helper()
	for !direct.Done() {
		want, got := simtest.Must(direct.Step()), simtest.Must(linked.Step())
		if d, differs := sim.Diff(direct.World(), linked.World()); differs || !slices.Equal(got, want) {
			t.Fatalf("before tick %d: %v\nevents %v, want %v", direct.World().Tick(), d, got, want)
		}
	}
}

func TestLatencyAloneChangesNoTickOfAScript(t *testing.T) {
	for _, name := range []string{
		"air-combo", "jump", "dash", "glide", "climb", "swim", "course", "platforms", "buffer", "burst", "mage", "product",
		"contested", "gates",
	} {
		for _, latency := range []string{"0", "40ms", "200ms"} {
			t.Run(name+" "+latency, func(t *testing.T) {
				linked := start(t, loadShipped(t, name, "network={latency: "+latency+"}"), scenarios.RunOptions{})
				expectSameTicks(t, start(t, loadShipped(t, name), scenarios.RunOptions{}), linked)
			})
		}
	}
}

func TestAClientHearsOfItsOwnActionsFromTickZero(t *testing.T) {
	const text = `
duration: 2s
actors:
  - {name: p, script: [{at: 0t, press: jump, move: [1, 0]}, {after: jump, wait: 2t, press: attack},
      {after: air1, wait: 14t, press: attack}]}
  - {name: few, count: 3, bot: wander}
  - {name: crowd, count: 65, bot: wander}
expect: [{that: 'first("action_start", "p", "air2") == 16'}]`
	for _, rate := range []string{"tick_rate=30", "tick_rate=60", "tick_rate=120"} {
		linked := start(t, load(t, text, rate, "network={latency: 150ms}"), scenarios.RunOptions{})
		expectSameTicks(t, start(t, load(t, text, rate), scenarios.RunOptions{}), linked)
		result := linked.Result()
		if n := result.Network; n.Clients != 4 || n.Connected != 4 || n.Corrections != 0 || n.LatePresses != 0 {
			t.Errorf("%s: %+v", rate, n)
		}
		if rate == "tick_rate=60" {
			mustPass(t, result)
		}
	}
}

func TestANetworkedRunRepeatsAndRestarts(t *testing.T) {
	scenario := loadShipped(t, "duel", roughLink, "duration=5s")
	run := start(t, scenario, scenarios.RunOptions{Seed: new(uint64(9))})
	other := simtest.Must(run.Finish())
	simtest.Check(run.Restart(scenario.Seed))
	got, want := simtest.Must(run.Finish()), finish(t, scenario, scenarios.RunOptions{})
	if !reflect.DeepEqual(got, want) || *other.Network == *want.Network || want.Network.Corrections == 0 {
		t.Errorf("restarted %+v, fresh %+v, another seed %+v", got.Network, want.Network, other.Network)
	}
	var saved scenarios.Snapshot
	run.Save(&saved)
	if err := run.Restore(&saved); err == nil || !strings.Contains(err.Error(), "with a network cannot go back") {
		t.Error("a networked run was restored")
	}
}

func TestTheShopMatchOverABadLink(t *testing.T) {
	run := start(t, loadShipped(t, "shop", roughLink), scenarios.RunOptions{})
	world := run.World()
	for !run.Done() {
		simtest.Must(run.Step())
		held := map[sim.ID]int{}
		for entry := range world.Ledger() {
			if entry.Phase == components.ProductGrabbed || entry.Phase == components.ProductLoaded {
				held[entry.Owner]++
			}
		}
		for id, name := range run.Actors() {
			if carrying := simtest.Must(world.State(id)).Carrying; carrying != held[id] {
				t.Fatalf("tick %d: %s carries %d, but owns %d", world.Tick(), name, carrying, held[id])
			}
			if lead := run.Client(id).World().Tick() - world.Tick(); lead < 0 || lead > 30 {
				t.Fatalf("tick %d: %s is %d ticks ahead", world.Tick(), name, lead)
			}
		}
	}
	result := run.Result()
	mustPass(t, result)
	if result.Network.Connected != 8 || result.Network.LostPresses != 0 || result.Network.Corrections == 0 {
		t.Errorf("%+v", result.Network)
	}
}

func TestMistakesInANetwork(t *testing.T) {
	const group = ", count: 64, bot: wander}"
	const fourGroups = "{name: a" + group + ", {name: b" + group + ", {name: c" + group + ", {name: d" + group
	for text, want := range map[string]string{
		"network: {loss: 10}":     "network.loss",
		"network: {latency: 75}":  "network.latency",
		"network: {latency: 10%}": "network.latency",
		"network: {radius: 0}":    "network.radius",
		"network: {jiter: 1ms}":   "jitter",
		"network: {}\nactors: [" + fourGroups + ", {name: e, bot: wander}]": "257…256",
	} {
		_, err := scenarios.Load(inMemory("duration: 1s\n"+text), scenarios.Options{})
		wantProblems(t, err, want)
	}
}

func TestWhatNobodyCouldCountHasNoValue(t *testing.T) {
	const text = `
duration: 2s
actors: [{name: p, script: [{at: 1s, press: jump}]}]
expect: [{that: 'network.lost_presses == 0'}, {that: 'network.late_presses == 0'}, {that: 'network.corrections == 0'}]`
	mustPass(t, play(t, text, "network={latency: 0.9s}"))
	result := play(t, text, "network={loss: 1}")
	encoded := string(simtest.Must(json.Marshal(result.Network)))
	if len(result.Failures) != 3 || !strings.Contains(encoded, `"connected":0,"cut_off":1,"corrections":null`) {
		t.Errorf("%d expectations failed, with %s", len(result.Failures), encoded)
	}
}

func TestNoPressIsLostUncounted(t *testing.T) {
	const presses = 10
	text := fmt.Sprintf(`
duration: %ds
expect: [{that: '!(network.lost_presses == 0) || count("action_start", "p", "wave") == %d'}]
characters: {default: {actions: {wave: {button: wave}}}}
actors:
  - name: p
    script:`, presses+2, presses)
	for i := range presses {
		text += fmt.Sprintf("\n      - {at: %ds, press: wave}", i)
	}
	cutOff := 0
	for _, loss := range []string{"0.5", "0.9", "0.97", "0.99"} {
		scenario := load(t, text, "network={latency: 50ms, loss: "+loss+"}")
		for seed := range uint64(10) {
			result := finish(t, scenario, scenarios.RunOptions{Seed: &seed})
			mustPass(t, result)
			cutOff += result.Network.CutOff
		}
	}
	if cutOff == 0 {
		t.Error("no link was bad enough to cut a client off")
	}
}

func TestALatePressKeepsItsMotionAndItsModifier(t *testing.T) {
	const match = `
duration: 2s
tick_rate: 20
network: {latency: 80ms, loss: 0.2}
characters: {default: {actions: {jab: {button: x}, wave: {button: x, motion: {stick: [down, right]}},
    tap: {button: y}, heavy: {button: y, held: m}}}}
actors:
  - {name: a, script: [{at: 1t, move: [0, -1]}, {at: 2t, move: [1, 0], press: x}, {at: 3t, move: [0, 0]}]}
  - {name: b, script: [{at: 0t, hold: m}, {at: 2t, press: y}, {at: 3t, release: m}]}
expect: [{that: 'count("action_start", "a", "wave") == 1 && count("action_start", "b", "heavy") == 1'}]`
	for seed := range 20 {
		mustPass(t, play(t, match, fmt.Sprint("seed=", seed)))
	}
}

func TestAllTheEquipmentThatAnActorHoldsReachesItsClient(t *testing.T) {
	var relics []string
	for i := range components.MaxEquipment {
		relics = append(relics, fmt.Sprintf("{name: r%d, duration: forever, add: {power: 1}}", i))
	}
	mustPass(t, play(t, fmt.Sprintf(`{duration: 2s, network: {latency: 50ms},
		characters: {hero: {stats: {power: 0}, actions: {x: {button: x, effects: [%s]}}}},
		actors: [{name: a, character: hero, script: [{at: 1s, press: x}]}],
		expect: [{that: a.stats.power == %d && network.corrections == 0}]}`, strings.Join(relics, ", "), len(relics))))
}
