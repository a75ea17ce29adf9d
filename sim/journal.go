package sim

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/systems"
)

// Journal is told of all that reaches a world from outside, in order. Given to [World.Repeat],
// [World.Edit] and [World.StepEdits], that makes the same match again. What extensions do inside a step
// is left out, since they will do it again.
//
// Its methods run on the goroutine that uses the world, and must not change the world.
type Journal interface {
	// Called reports a change between steps. The call may not have taken effect yet.
	Called(Call)
	// Edited reports a write to controls or components between steps.
	Edited(Edit)
	// Stepped reports a step that is over, with what its [InputSource] wrote. It must not keep the slices.
	Stepped(fed []Edit, events []Event)
	// Broken reports a change that no journal can hold. It is the last call.
	Broken(error)
}

// ErrUnrecordable is what breaks a [Journal].
var ErrUnrecordable = errors.New("it cannot be recorded")

// journal is a [Journal] and what it takes to find the writes to components, which go through pointers.
type journal struct {
	Journal
	size int // of an actor's components
	// known is each actor's components as the journal has them, by slot. It holds for the actor in owners.
	known, scratch []byte
	owners         []ID
	// unsure lists the actors whose components a mode's Exit may have changed.
	unsure map[ID]bool
	fed    []Edit
}

// Attach starts a journal of a new world. A world has at most one.
func (w *World) Attach(to Journal) error {
	switch {
	case to == nil || w.journal != nil:
		return errors.New("attach: the journal is nil, or the world has one already")
	case w.core.Stepping || w.Hash() != w.game.NewWorld(w.Seed()).Hash():
		return errors.New("attach: the world is not new: start before the first spawn or step")
	}
	size := w.core.ExtensionBytes()
	w.journal = &journal{Journal: to, size: size, scratch: make([]byte, size), unsure: map[ID]bool{}}
	if w.watched {
		w.note(Call{Kind: CallWatch})
	}
	return nil
}

// Detach reports the last writes to components and ends the journal, if there is one, between steps.
func (w *World) Detach() error {
	err := w.between("detach")
	if err == nil && w.journal != nil {
		w.noteAllComponents()
		w.journal = nil
	}
	return err
}

// note reports a call that has passed its checks, and is about to take effect.
func (w *World) note(call Call) {
	if w.journal != nil {
		w.report(call)
	}
}

func (w *World) report(call Call) {
	if w.core.Stepping {
		if w.scope != nil && pieceOf(w.scope).feeding.active {
			pieceOf(w.scope).feeding.meddled = true
		}
		return
	}
	j := w.journal
	if row, ok := w.core.Store.Locate(w.core.Layout.Actors, call.ID); ok && j.size > 0 && call.Kind != CallSpawn {
		if w.noteComponents(int32(row)); w.core.Modes[row].Mode >= components.BuiltInModes {
			j.unsure[call.ID] = true
		}
	}
	j.Called(call)
}

// breakJournal ends the journal, if there is one, at a change that it cannot hold.
func (w *World) breakJournal(change string) {
	if j := w.journal; j != nil {
		w.journal = nil
		j.Broken(fmt.Errorf("%s on tick %d: %w", change, w.Tick(), ErrUnrecordable))
	}
}

// of returns an actor's known components, which are zero for a new one.
func (j *journal) of(id ID) []byte {
	slot := int(id.Slot())
	if more := slot + 1 - len(j.owners); more > 0 {
		j.owners, j.known = append(j.owners, make([]ID, more)...), append(j.known, make([]byte, more*j.size)...)
	}
	known := j.known[slot*j.size:][:j.size]
	if j.owners[slot] != id {
		j.owners[slot] = id
		clear(known)
	}
	return known
}

func (w *World) noteComponents(row int32) {
	j, id := w.journal, w.core.IDs[row]
	w.core.ReadExtensions(row, j.scratch)
	if known := j.of(id); j.unsure[id] || !bytes.Equal(known, j.scratch) {
		copy(known, j.scratch)
		j.Edited(Edit{ID: id, Parts: EditComponents, Components: slices.Clone(known)})
	}
}

func (w *World) noteAllComponents() {
	if w.journal.size > 0 {
		for row := range w.core.IDs {
			w.noteComponents(int32(row))
		}
		clear(w.journal.unsure)
	}
}

// noteInput is [World.SetInput] under a journal.
func (w *World) noteInput(row int32, input *Input) (ok bool) {
	var edit Edit
	before := w.core.SaveControls(row)
	ok = w.core.SetInput(row, input)
	if w.core.EditSince(row, &before, &edit); edit.Parts != 0 {
		w.journal.Edited(edit)
	}
	return ok
}

// feeding is what a source does to one batch.
type feeding struct {
	active, meddled bool
	controls        []systems.SavedControls
	components      []byte
	edits           []Edit
}

// watch feeds a batch, and finds what that changed.
func (f *feeding) watch(source InputSource, b *Batch, size int) {
	c := b.core
	f.controls, f.components = f.controls[:0], slices.Grow(f.components[:0], (len(b.IDs)+1)*size)
	at := func(i int) []byte { return f.components[i*size : (i+1)*size] }
	for i := range b.IDs {
		if f.controls = append(f.controls, c.SaveControls(c.Lo+int32(i))); size > 0 {
			c.ReadExtensions(c.Lo+int32(i), at(i))
		}
	}
	f.active = true
	defer func() { f.active = false }()
	source.Feed(b)
	var edit Edit
	for i := range b.IDs {
		c.EditSince(c.Lo+int32(i), &f.controls[i], &edit)
		if now := at(len(b.IDs)); size > 0 {
			if c.ReadExtensions(c.Lo+int32(i), now); !bytes.Equal(now, at(i)) {
				edit.Parts, edit.Components = edit.Parts|EditComponents, slices.Clone(now)
			}
		}
		if edit.Parts != 0 {
			f.edits, edit.Components = append(f.edits, edit), nil
		}
	}
}

// stepNoted is a step under a journal.
func (w *World) stepNoted() []Event {
	w.noteAllComponents()
	j, events, meddled := w.journal, w.core.Step(), false
	j.fed = j.fed[:0]
	for _, p := range w.pieces {
		f := &p.feeding
		j.fed, meddled = append(j.fed, f.edits...), meddled || f.meddled
		f.edits, f.meddled = f.edits[:0], false
	}
	if meddled {
		w.breakJournal("an InputSource's change to more than controls and components")
		return events
	}
	if j.size > 0 {
		for row, id := range w.core.IDs {
			w.core.ReadExtensions(int32(row), j.of(id))
		}
	}
	j.Stepped(j.fed, events)
	return events
}
