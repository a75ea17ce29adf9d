package state_test

import (
	"testing"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems/state"
)

func expandedWorld() *state.World {
	set := simtest.Must(compiled.Compile(rules.BuiltIn(), 60, rules.Setting{Modes: components.ModeNames()}))
	w := state.NewWorld(state.NewGame(set, collide.Of(level.Flat()), rules.DefaultShop()), 1, nil)
	w.Expand()
	return w
}

func TestEveryByteOfEveryComponentIsHashedAndRestored(t *testing.T) {
	w := expandedWorld()
	for table := range ecs.Table(state.Tables) {
		simtest.Must(w.Grow(table, 3))
		var snapshot state.Snapshot
		w.Save(&snapshot)
		before := w.Hash()
		for i := range w.Game.Layout.Schema.RowSize(table) {
			row := w.Store.AppendRow(nil, table, 1)
			row[i] ^= 1
			simtest.Check(w.WriteRow(table, 1, row))
			changed := w.Hash()
			simtest.Check(w.Restore(&snapshot))
			if changed == before || w.Hash() != before {
				t.Fatalf("byte %d of table %d is not hashed, or not restored", i, table)
			}
		}
	}
}
