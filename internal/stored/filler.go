package stored

import (
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
)

// The columns that are read in a way of their own.
const (
	// identityColumn comes first, and says which other columns the actors need.
	identityColumn = "Identity"
	effectColumn   = "Effect"
)

// A filler takes the rows of a saved column to today's.
type filler struct {
	*loader
	mapping *Mapping
	into    ecs.RawColumn
	// size and newSize are of one value, of which a saved row has width.
	size, newSize, width int
	ids                  []ecs.ID
	// slots is by today's character, for a column whose slots belong to a character's actions or resources.
	slots []*dictionary
	// id is the entity in hand, and lose reports for it.
	id   ecs.ID
	lose func(what, name string)
}

func (l *loader) newFiller(layout Layout, width int, into ecs.RawColumn, ids []ecs.ID) *filler {
	var today Layout
	if into.Type != nil {
		today = LayoutOf(into)
	}
	f := &filler{
		loader: l, mapping: NewMapping(layout, today, l.translation), into: into,
		size: layout.Size(), newSize: today.Size(), width: width, ids: ids,
	}
	isThis := func(column ecs.RawColumn) bool { return column.Name == into.Name }
	f.mapping.Blank = slices.ContainsFunc(l.world.ExtensionColumns(), isThis)
	f.lose = func(what, name string) {
		// The engine's own state has button 0 where it has none, so it cannot say who had a button.
		if what == buttons && !f.mapping.Blank {
			l.losses.of(what, name)
		} else {
			l.losses.add(f.id, what, name)
		}
	}
	l.noteRenames(f.mapping)
	withSlots := []string{
		cooldownColumn, resourceColumn, airUsesColumn, levelColumn, modifierColumn, reactionColumn, statColumn,
	}
	if into.Type != nil && slices.Contains(withSlots, into.Name) {
		for _, name := range l.game.Names[characters] {
			f.slots = append(f.slots, l.translation.dictionary(slotsOf(into.Name, name)))
		}
	}
	return f
}

func (l *loader) noteRenames(mapping *Mapping) {
	for _, loss := range mapping.Losses() {
		if loss.RenamedTo != "" {
			*l.losses.of(loss.What, loss.Name) = loss
		}
	}
}

// fill takes a run of rows.
func (f *filler) fill(first int, run []byte) {
	rowSize, newRowSize := f.size*f.width, f.newSize*f.into.Width
	if f.unchanged() {
		copy(f.into.Data[first*newRowSize:], run)
		return
	}
	for row := first; len(run) > 0; row, run = row+1, run[rowSize:] {
		if f.ids != nil {
			f.id = f.ids[row]
		}
		values := f.into.Data[row*newRowSize:][:newRowSize]
		for slot := range f.width {
			f.fillSlot(row, slot, values, run[slot*f.size:][:f.size])
		}
	}
}

func (f *filler) unchanged() bool {
	return f.mapping.copies && len(f.mapping.steps) == 0 && f.width == f.into.Width &&
		!slices.ContainsFunc(f.slots, func(d *dictionary) bool { return !d.same })
}

func (f *filler) fillSlot(row, slot int, values, saved []byte) {
	switch {
	case f.into.Type == nil: // only to report what it held
		f.mapping.Apply(nil, saved, f.lose)
		return
	case f.slots != nil:
		slot = f.namedSlot(row, slot, saved)
	case f.into.Name == effectColumn:
		f.fillEffect(slot, values, saved)
		return
	}
	if slot >= 0 && slot < f.into.Width {
		f.mapping.Apply(values[slot*f.newSize:][:f.newSize], saved, f.lose)
	}
}

// namedSlot finds today's slot of the same action, resource or stat, or else returns -1.
func (f *filler) namedSlot(row, slot int, saved []byte) int {
	character := int(f.world.Actors.Identities[row].Character)
	if character >= len(f.slots) || slot >= len(f.slots[character].numbers) {
		return -1
	}
	number := f.slots[character].numbers[slot]
	if number != gone {
		return int(number)
	}
	name := f.game.Names[characters][character]
	switch word := f.names.word(slotsOf(f.into.Name, name), uint64(slot)); {
	case f.into.Name == resourceColumn:
		f.lose("resource", name+"."+word)
	case f.into.Name == statColumn && slices.Max(saved) > 0:
		f.lose("stat", word)
	}
	return -1
}

// fillEffect leaves out an effect that is gone, and moves one up if the actor now has fewer slots.
func (f *filler) fillEffect(slot int, values, saved []byte) {
	var effect [1]components.Effect
	f.mapping.Apply(ecs.Bytes(effect[:]), saved, f.lose)
	if kind := int(effect[0].Kind); kind == 0 || kind >= len(f.world.Game.Rules.Effects) {
		return
	}
	var free [1]components.Effect
	for offset := range f.into.Width {
		if at := values[(slot+offset)%f.into.Width*f.newSize:][:f.newSize]; slices.Equal(at, ecs.Bytes(free[:])) {
			copy(at, ecs.Bytes(effect[:]))
			return
		}
	}
}
