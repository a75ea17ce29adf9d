package sim

import (
	"bytes"
	"slices"

	"github.com/riposte-sim/riposte/systems/state"
)

// feeding finds what an [InputSource] does to one batch, for a [Journal].
type feeding struct {
	active, meddled bool
	// touched is the controls that the source has set, as they were before. Marks is by index in the batch.
	touched    []touch
	marks      [BatchSize / 64]uint64
	components []byte
	edits      []Edit
}

type touch struct {
	row    int32
	before savedControls
}

// touch comes before a change to an actor's controls. Most are left alone on most ticks, and so cost nothing.
func (f *feeding) touch(a state.Actor) {
	index := uint(a.Row) % BatchSize
	if mark := uint64(1) << (index % 64); f.marks[index/64]&mark == 0 {
		f.marks[index/64] |= mark
		f.touched = append(f.touched, touch{row: a.Row})
		f.touched[len(f.touched)-1].before.save(a)
	}
}

// watch feeds a batch, and lists what that changed. Size is that of an actor's components.
func (f *feeding) watch(source InputSource, b *Batch, size int) {
	c := b.core
	f.touched, f.components = f.touched[:0], slices.Grow(f.components[:0], (len(b.IDs)+1)*size)
	clear(f.marks[:])
	at := func(i int) []byte { return f.components[i*size : (i+1)*size] }
	for i := 0; i < len(b.IDs) && size > 0; i++ {
		c.World.ReadExtensions(c.Lo+int32(i), at(i))
	}
	f.active, b.feeding = true, f
	defer func() { f.active, b.feeding = false, nil }()
	source.Feed(b)

	edits, count := slices.Grow(f.edits[:0], len(f.touched))[:len(f.touched)], 0
	for i := range f.touched {
		f.touched[i].before.editSince(c.Actor(f.touched[i].row), &edits[count])
		edits[count].Components = nil
		count += int(oneIf(edits[count].Parts != 0))
	}
	f.edits = edits[:count]
	for i := 0; i < len(b.IDs) && size > 0; i++ {
		now := at(len(b.IDs))
		c.World.ReadExtensions(c.Lo+int32(i), now)
		if !bytes.Equal(now, at(i)) {
			f.edits = append(f.edits, Edit{ID: b.IDs[i], Parts: EditComponents, Components: slices.Clone(now)})
		}
	}
}
