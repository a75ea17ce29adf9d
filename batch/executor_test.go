package batch

import (
	"testing"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/scenarios"
)

func TestCellsShareALevelUnlessTheyVaryIt(t *testing.T) {
	plan := simtest.Must(NewPlan(t.Context(), Request{Source: scenarios.Source{Name: "floors", Data: []byte(`
duration: 1t
level: {floor: 0}
actors: [{name: p}]
sweep: {runs: 1, vary: {actors.p.health: [1, 2, 3, 4, 5], level.floor: [0, -1]}}`)}}))
	fetched := *plan
	fetched.cache = nil // as on a cluster's worker
	for _, plan := range []*Plan{plan, &fetched} {
		executor, levels := NewExecutor(plan, nil), map[*level.Level]bool{}
		for cell := range plan.Cells() {
			built := simtest.Must(executor.cell(cell).load()).Config.Level
			if floor, _ := built.Floor(); floor != -float32(cell%2) {
				t.Errorf("cell %d has its floor at %v", cell, floor)
			}
			levels[built] = true
		}
		if len(levels) != 2 {
			t.Errorf("%d levels were built for two floors", len(levels))
		}
	}
}
