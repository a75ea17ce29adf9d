package stored

import (
	"bytes"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/wire"
	"github.com/riposte-sim/riposte/systems/state"
)

// This file has the world's own state: its columns of globals. They are matched by name, and so are their slots.

// globalsName stands among the features of a save that has such columns.
const globalsName = "globals"

// global is one column, as a file has it.
type global struct {
	layout Layout // of one value
	slots  []string
	data   []byte
}

func savedGlobals(w *state.World) []ecs.GlobalColumn {
	isCache := func(column ecs.GlobalColumn) bool { return column.Region == ecs.Cached }
	return slices.DeleteFunc(slices.Clone(w.Game.Layout.Schema.Globals()), isCache)
}

// globalOf shares the world's own memory.
func globalOf(w *state.World, column *ecs.GlobalColumn) global {
	return global{layoutOfGlobals(*column), column.SlotNames, w.Store.GlobalBytes(column)}
}

// findGlobal returns the zero value if the world has no column of that name.
func findGlobal(w *state.World, name string) global {
	for _, column := range savedGlobals(w) {
		if column.Name == name {
			return globalOf(w, &column)
		}
	}
	return global{}
}

func layoutOfGlobals(columns ...ecs.GlobalColumn) Layout {
	var raw []ecs.RawColumn
	for _, column := range columns {
		raw = append(raw, ecs.RawColumn{Name: column.Name, Type: column.Type})
	}
	return LayoutOf(raw...)
}

// WorldLayout says what the bytes of [state.World.AppendWorldComponents] are.
func WorldLayout(game *state.Game) Layout { return layoutOfGlobals(game.Layout.WorldComponents...) }

func (g *global) width() int { return len(g.data) / max(g.layout.Size(), 1) }

func (g *global) value(slot int) []byte { return g.data[slot*g.layout.Size():][:g.layout.Size()] }

func (g *global) name(slot int) string {
	if slot < len(g.slots) {
		return g.slots[slot]
	}
	return ""
}

func (g *global) code(c *wire.Codec) {
	const mostNameBytes = 64 << 20
	g.layout.Code(c)
	width, names := c.Count(g.width(), MaxValueSize/max(g.layout.Size(), 1), "values in a column"), 0
	wire.List(c, &g.slots, width, "names of a column's values", func(name *string) {
		c.Text(name)
		names += len(*name)
		c.Within(names, mostNameBytes, "bytes of names")
	})
	if c.Reading() {
		g.data = make([]byte, width*g.layout.Size())
	}
	if len(g.data) == 0 {
		c.Damaged("a column is empty")
	}
	for run := range slices.Chunk(g.data, runBytes) {
		c.Sparse(run)
	}
}

// matchSlots finds each slot's place in another column, or -1: that of its name or, among those with none, of its turn.
func (g *global) matchSlots(other *global) (targets []int) {
	free := map[string][]int{}
	for slot := range other.width() {
		free[other.name(slot)] = append(free[other.name(slot)], slot)
	}
	for slot := range g.width() {
		target := -1
		if left := free[g.name(slot)]; len(left) > 0 {
			target, free[g.name(slot)] = left[0], left[1:]
		}
		targets = append(targets, target)
	}
	return targets
}

func writeGlobals(c *wire.Codec, w *state.World) {
	if columns := savedGlobals(w); len(columns) > 0 {
		c.Count(len(columns), ecs.MaxColumns, "columns")
		for i := range columns {
			new(globalOf(w, &columns[i])).code(c)
		}
	}
}

func (l *loader) readGlobals() {
	if !slices.Contains(l.start.Features, globalsName) {
		return
	}
	for range l.Count(0, ecs.MaxColumns, "columns") {
		var saved global
		saved.code(l.Codec)
		if !l.OK() {
			return
		}
		l.fillGlobal(&saved)
	}
}

func (l *loader) fillGlobal(saved *global) {
	name := saved.layout[0].Component
	today := findGlobal(l.world, name)
	mapping, nowhere := NewMapping(saved.layout, today.layout, l.translation), NewMapping(saved.layout, nil, l.translation)
	mapping.Blank = true
	l.noteRenames(mapping)
	lose := func(what, name string) { l.losses.of(what, name) }
	for slot, target := range saved.matchSlots(&today) {
		switch value := saved.value(slot); {
		case target >= 0:
			mapping.Apply(today.value(target), value, lose)
		case saved.name(slot) == "":
			nowhere.Apply(nil, value, lose)
		case slices.Max(value) > 0:
			lose(strings.ToLower(name), saved.name(slot))
		}
	}
}

// DiffGlobals finds the first field of their own state in which two worlds differ. They may be of different games,
// and what only one of those has does not count.
func DiffGlobals(a, b *state.World) (d ecs.Difference, differs bool) {
	for _, column := range savedGlobals(a) {
		mine, theirs := globalOf(a, &column), findGlobal(b, column.Name)
		if bytes.Equal(mine.data, theirs.data) && slices.Equal(mine.slots, theirs.slots) {
			continue
		}
		fields := pair(mine.layout, theirs.layout)
		for slot, target := range mine.matchSlots(&theirs) {
			if target < 0 || bytes.Equal(mine.value(slot), theirs.value(target)) {
				continue
			}
			for i, other := range fields {
				if field := &mine.layout[i]; other >= 0 && (!field.IsName() || a.Game == b.Game) {
					d.A, d.B = field.Text(mine.value(slot)), theirs.layout[other].Text(theirs.value(target))
					if d.A != d.B {
						d.Field = WorldField(column.ValueName(slot) + field.Key)
						return d, true
					}
				}
			}
		}
	}
	return ecs.Difference{}, false
}

// WorldField names a field of the world's own state, as [ecs.Diff] does.
func WorldField(name string) string { return "the world's " + name }
