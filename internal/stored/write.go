package stored

import (
	"io"
	"slices"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/wire"
	"github.com/riposte-sim/riposte/systems/state"
)

// Write saves a world, between steps. It holds at most a block in memory.
func Write(out io.Writer, w *state.World, game *Game) error {
	c := wire.NewWriter(out, &Format)
	h := head{
		seed: w.Match.Seed, rules: game.Rules, level: game.Level,
		tickRate: w.Game.Rules.TickRate, names: game.Names, start: startOf(w),
	}
	for i := range w.Game.Rules.Characters {
		h.characters = append(h.characters, characterOf(&w.Game.Rules.Characters[i]))
	}
	checkSize(c, w, len(w.Actors.IDs))
	h.code(c)
	for table := range ecs.Table(state.Tables) {
		if len(w.Store.IDs(table)) > 0 {
			writeColumns(c, append(w.Store.RawColumns(table, 0), roleColumn(w, table))...)
		}
	}
	writeColumns(c, tallyColumn(&[1]state.Tally{w.Match.Tally}))
	c.Count(len(w.Match.Sales), maxSales, "sales")
	writeColumns(c, salesColumn(w.Match.Sales))

	var lists []hitList
	for attacker, keys := range w.HitLists() {
		lists = append(lists, hitList{attacker, keys})
	}
	codeHitLists(c, &lists)
	writeGlobals(c, w)
	Events(c, new(w.Pending()))
	c.Flush()
	return c.Err()
}

func writeColumns(c *wire.Codec, columns ...ecs.RawColumn) {
	columns = slices.DeleteFunc(columns, func(column ecs.RawColumn) bool { return len(column.Data) == 0 })
	c.Count(len(columns), ecs.MaxColumns, "columns")
	for _, column := range columns {
		layout := LayoutOf(column)
		layout.Code(c)
		size := layout.Size() * c.Count(column.Width, MaxValueSize/layout.Size(), "values in a column")
		if !c.OK() {
			return
		}
		for run := range slices.Chunk(column.Data, rowsInRun(size)*size) {
			c.Sparse(run)
		}
	}
}
