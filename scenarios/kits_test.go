package scenarios_test

import (
	"bytes"
	"fmt"
	"strconv"
	"testing"

	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/scenarios/replay"
	"github.com/riposte-sim/riposte/scenarios/verify"
)

// A kit is a shipped scenario that defines a character of its own name.
type kit struct {
	name string
	// golden is the final hash. It shows that platforms agree, and otherwise only guards against change.
	golden uint64
	// alone is actors, of which p1 starts all of moves, in 8 s in which nobody touches anybody.
	alone string
	moves []string
}

var kits = []kit{
	{
		name: "champion", golden: 0x2ab7d01fbe7b60ad,
		// Its bolt needs a target in range, and passes through this one. Its heal is a hit, and so left out.
		alone: `[{name: p1, character: champion, script: [
			{at: 0.5s, press: attack}, {at: 1s, move: [1, 0], aim: [0, -5], press: q}, {at: 1.5s, press: w},
			{at: 2s, press: r}, {at: 3s, press: blink}, {at: 4s, move: [0, 0]}, {at: 7.5s, press: q}]},
			{name: still, character: mage, position: [0.3, 0, 5.7]}]`,
		moves: []string{"shoot", "snare", "hush", "call_wisp", "blink"},
	},
	{
		name: "footsies", golden: 0xa95fddb1e148a6aa,
		alone: `[{name: p1, character: footsies, position: [9.9, 0, 0], script: [
			{at: 0s, press: punch}, {at: 0.5s, press: kick}, {at: 1.5s, press: [punch, kick]},
			{at: 2.5s, move: [1, -1]}, {at: 2.6s, press: kick},
			{at: 210t, move: [0, -1]}, {at: 212t, move: [-1, -1]}, {at: 214t, move: [-1, 0], press: punch},
			{at: 220t, move: [0, 0]}, {at: 5s, move: [1, 0], press: jump}, {at: 7s, move: [-1, 0]}]},
			{name: still, character: footsies}]`,
		moves: []string{"jab", "axe_kick", "throw", "sweep", "fireball", "jump"},
	},
	{
		name: "knight", golden: 0x4794fef4e7c53f20,
		// It locks on, circles, spends its stamina, and leaves the range of the lock. A riposte takes an attacker.
		alone: `[{name: p1, character: knight, script: [
			{at: 0s, move: [1, 0]}, {at: 20t, press: attack}, {at: 45t, move: [-1, 0], press: dodge},
			{at: 1.5s, press: swap}, {at: 2s, press: attack}, {at: 3s, press: parry}, {at: 3.5s, press: swap},
			{at: 4s, hold: guard}, {at: 5.5s, release: guard}, {at: 6s, move: [0, -1], press: jump},
			{at: 7s, press: attack}]},
			{name: still, character: knight, position: [0.3, 0, 5.7]}]`,
		moves: []string{"slash", "roll", "draw_maul", "smash", "parry", "stow_maul", "guard", "jump"},
	},
	{
		name: "platformer", golden: 0x3cc1816e8d75bd7a,
		alone: `[{name: p1, character: platformer, position: [10, 0, 0], script: [
			{at: 0s, hold: jump}, {at: 30t, move: [0, -1], release: jump}, {at: 1s, move: [1, 0], press: dash},
			{at: 2s, hold: jump}, {at: 140t, move: [0.7, 0.7], press: dash}, {at: 150t, move: [1, 0], release: jump},
			{at: 3.5s, press: jump}, {at: 5s, move: [-1, 0], press: jump}, {at: 310t, press: dash}]}]`,
		moves: []string{"jump", "dash", "wall_jump"},
	},
	{
		name: "rifleman", golden: 0x198f66211cf56ce0,
		alone: `[{name: p1, character: rifleman, script: [
			{at: 0s, aim: [3, 7, 9], move: [1, 0], press: fire}, {after: fire, wait: 10t, press: fire},
			{at: 1.5s, press: reload}, {at: 2s, hold: crouch}, {at: 3s, press: fire}, {at: 4s, release: crouch},
			{at: 4.5s, press: grenade}, {at: 5s, press: jump}, {at: 6s, press: reload}]}]`,
		moves: []string{"fire", "reload", "grenade", "jump"},
	},
}

func forEachKit(t *testing.T, test func(*testing.T, kit)) {
	for _, k := range kits {
		t.Run(k.name, func(t *testing.T) { test(t, k) })
	}
}

func TestKitsEndOnTheirGoldenHash(t *testing.T) {
	forEachKit(t, func(t *testing.T, k kit) {
		got, err := strconv.ParseUint(finish(t, loadShipped(t, k.name), scenarios.RunOptions{}).Hash, 16, 64)
		if err != nil {
			t.Fatal(err)
		}
		if got != k.golden {
			t.Errorf("the run sums to %#x, and not to the golden %#x", got, k.golden)
		}
	})
}

func TestKitsVerify(t *testing.T) {
	forEachKit(t, func(t *testing.T, k kit) {
		_, err := verify.Scenario(t.Context(), loadShipped(t, k.name), verify.Options{})
		if err != nil {
			t.Error(err)
		}
	})
}

func TestKitsReplayWithNoMismatch(t *testing.T) {
	forEachKit(t, func(t *testing.T, k kit) {
		check := func(err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		var file bytes.Buffer
		run, recorder, err := replay.RecordRun(&file, loadShipped(t, k.name), scenarios.RunOptions{})
		check(err)
		_, err = run.Finish()
		check(err)
		check(recorder.Close())
		player, err := replay.Open(&file, replay.Options{})
		check(err)
		for !player.Done() {
			_, err = player.Step()
			check(err)
		}
		check(player.Err())
		if !player.Checked() || player.World().Hash() != run.World().Hash() {
			t.Errorf("checked: %t; it ends on %#x, not %#x", player.Checked(), player.World().Hash(), run.World().Hash())
		}
	})
}

// A whole run is counted as one, since a mean over its ticks would round a rare allocation away.
func TestKitsAllocateNothingInAWarmTick(t *testing.T) {
	forEachKit(t, func(t *testing.T, k kit) {
		run := start(t, loadShipped(t, k.name), scenarios.RunOptions{Workers: 1})
		var beginning scenarios.Snapshot
		run.Save(&beginning)
		allocations := testing.AllocsPerRun(1, func() {
			err := run.Restore(&beginning)
			for err == nil && !run.Done() {
				_, err = run.Step()
			}
			if err != nil {
				t.Fatal(err)
			}
		})
		if allocations != 0 {
			t.Errorf("%v allocations in a warm run", allocations)
		}
	})
}

func TestKitsNeedNoCorrectionWhereNobodyInterferes(t *testing.T) {
	forEachKit(t, func(t *testing.T, k kit) {
		expect := `{that: 'network.connected == 1 && network.corrections == 0'}, {that: 'count("hit") == 0'}`
		for _, move := range k.moves {
			expect += fmt.Sprintf(`, {that: 'count("action_start", "p1", %q) > 0'}`, move)
		}
		scenario := loadShipped(t, k.name,
			"characters.mage.tags=[invulnerable]", "duration=8s",
			"network={latency: 75ms}", "actors="+k.alone, "expect=["+expect+"]", "metrics=null")
		mustPass(t, finish(t, scenario, scenarios.RunOptions{}))
	})
}

func TestTheChampionPassesWhateverItsCrits(t *testing.T) {
	run := start(t, loadShipped(t, "champion"), scenarios.RunOptions{})
	crits := map[string]bool{}
	for seed := range uint64(40) {
		err := run.Restart(seed)
		if err != nil {
			t.Fatal(err)
		}
		result, err := run.Finish()
		if err != nil {
			t.Fatal(err)
		}
		mustPass(t, result)
		crits[fmt.Sprint(result.Metrics)] = true
	}
	if len(crits) < 3 {
		t.Errorf("the seeds give only %v", crits)
	}
}
