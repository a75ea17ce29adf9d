package systems_test

import (
	"testing"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems"
)

func TestEveryByteOfEveryComponentIsHashedAndRestored(t *testing.T) {
	book := simtest.Must(compiled.Compile(rules.BuiltIn(), 60, components.ModeNames()))
	w := systems.NewWorld(new(systems.NewSetup(book, (*collide.Geometry)(level.Flat()), rules.DefaultShop())), 1)
	w.Expand()
	for table := range ecs.Table(systems.Tables) {
		simtest.Must(w.Grow(table, 3))
		var snapshot systems.Snapshot
		w.Save(&snapshot)
		before := w.Hash()
		for i := range w.Layout.Schema.RowSize(table) {
			row := w.Store.AppendRow(nil, table, 1)
			row[i] ^= 1
			simtest.Check(w.Store.WriteRow(table, 1, row))
			changed := w.Hash()
			simtest.Check(w.Restore(&snapshot))
			if changed == before || w.Hash() != before {
				t.Fatalf("byte %d of table %d is not hashed, or not restored", i, table)
			}
		}
	}
}
