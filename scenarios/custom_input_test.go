package scenarios_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

// loadHurting loads a script for a game in which the second byte of custom input is damage on each tick.
func loadHurting(script string, sets ...string) (*scenarios.Scenario, error) {
	hurt := func(w *sim.World) {
		for _, id := range w.IDs() {
			if damage := simtest.Must(w.Input(id)).Custom[1]; damage > 0 && !w.IsReplica() {
				simtest.Check(w.Damage(id, float32(damage)))
			}
		}
	}
	extension := sim.Extension{Name: "hurt", CustomInput: 2, Systems: []sim.System{{Name: "hurt", Run: hurt}}}
	text := fmt.Sprintf("duration: 2s\nactors: [{name: p1, script: [%s]}]\nexpect: [{that: p1.health == 67}]", script)
	return scenarios.Load(inMemory(text), scenarios.Options{Set: sets, Extensions: []sim.Extension{extension}})
}

func TestAScriptSetsCustomInputUntilTheNext(t *testing.T) {
	const script = `{at: 30t, custom: [9, 3]}, {at: 35t, move: [1, 0]}, {at: 40t, custom: [9]},
 {at: 50t, custom: [0, 1]}, {at: 53t, custom: []}` // 10 ticks of 3, and 3 of 1
	for _, sets := range [][]string{nil, {"network={latency: 50ms}"}} {
		mustPass(t, finish(t, simtest.Must(loadHurting(script, sets...)), scenarios.RunOptions{}))
	}
	for custom, want := range map[string]string{"[1, 2, 3]": "ask for 2", "[256]": "255", "[-1]": "0", "[1.5]": "whole"} {
		_, err := loadHurting("{at: 0t, custom: " + custom + "}")
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "custom") {
			t.Errorf("%s: %v", custom, err)
		}
	}
}
