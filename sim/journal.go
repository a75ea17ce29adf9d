package sim

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/riposte-sim/riposte/systems/input"
	"github.com/riposte-sim/riposte/systems/state"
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
	// Broken reports a change that the journal cannot hold. It is the last call.
	Broken(error)
}

// Resumer is a [Journal] that can also go on from a whole world: one in mid-match, or one that was restored,
// reset or written to as rows. Any other journal is broken by those.
type Resumer interface {
	Journal
	// Resume says that the world as it is now does not follow from what was reported so far. Save it.
	Resume()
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
	// world is the world's components as the journal has them.
	world []byte
	fed   []Edit
	// behind says that the journal is owed the whole world, and is told nothing until it has had that.
	behind bool
}

// Attach starts a journal, between steps. A world has at most one. Only a [Resumer] can start in mid-match.
func (w *World) Attach(to Journal) error {
	if to == nil {
		return errors.New("attach: the journal is nil")
	}
	if w.journal != nil {
		return errors.New("attach: the world already has a recorder or another journal")
	}
	if err := w.between("attach"); err != nil {
		return err
	}
	_, resumes := to.(Resumer)
	isNew := w.Hash() == w.game.NewWorld(w.Seed()).Hash()
	if !isNew && !resumes {
		return errors.New("attach: the world is not new: start before the first spawn or step")
	}
	size := w.core.Game.Layout.ExtensionBytes()
	w.journal = &journal{Journal: to, size: size, scratch: make([]byte, size), unsure: map[ID]bool{}}
	w.learnWorld()
	if !isNew {
		w.noteReplaced("a match under way")
	} else if w.watched {
		w.note(Call{Kind: CallWatch})
	}
	return nil
}

// Detach reports the last changes and ends the journal, if there is one, between steps.
func (w *World) Detach() error {
	err := w.between("detach")
	if err == nil && w.journal != nil {
		w.catchUp()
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
		if w.scope != nil && w.pieceOf(w.scope).feeding.active {
			w.pieceOf(w.scope).feeding.meddled = true
		}
		return
	}
	j := w.journal
	if j.behind {
		return
	}
	if call.Kind != CallSpawn {
		w.noteWorld()
	}
	if a, ok := w.core.Serial.Find(call.ID); ok && j.size > 0 && call.Kind != CallSpawn {
		w.noteComponents(a.Row)
		if a.Mode().Mode.Custom() {
			j.unsure[call.ID] = true
		}
	}
	j.Called(call)
}

// noteOverwritten follows a change that no call stands for. Such changes come in runs, so the journal is given
// the world only before the next step.
func (w *World) noteOverwritten(change string) {
	if w.journal == nil {
		return
	}
	if _, resumes := w.journal.Journal.(Resumer); resumes {
		w.journal.behind = true
	} else {
		w.breakJournal(change, w.Tick())
	}
}

// noteReplaced follows a change of the whole world. The journal is given it at once, and later calls as calls.
func (w *World) noteReplaced(change string) {
	w.noteOverwritten(change)
	if w.journal != nil {
		w.catchUp()
	}
}

// catchUp tells the journal all that it does not know yet.
func (w *World) catchUp() {
	j := w.journal
	w.noteWorld()
	if j.behind {
		j.behind = false
		w.learnComponents()
		j.Journal.(Resumer).Resume()
	} else if j.size > 0 {
		for row := range w.core.Actors.IDs {
			w.noteComponents(int32(row))
		}
	}
	clear(j.unsure)
}

// learnComponents takes the components as they are to be known.
func (w *World) learnComponents() {
	w.learnWorld()
	if j := w.journal; j.size > 0 {
		clear(j.owners)
		for row, id := range w.core.Actors.IDs {
			w.core.ReadExtensions(int32(row), j.of(id))
		}
	}
}

// breakJournal ends the journal, if there is one, at a change that it cannot hold.
func (w *World) breakJournal(change string, tick Tick) {
	if j := w.journal; j != nil {
		w.journal = nil
		j.Broken(fmt.Errorf("%s on tick %d: %w", change, tick, ErrUnrecordable))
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
	j, id := w.journal, w.core.Actors.IDs[row]
	w.core.ReadExtensions(row, j.scratch)
	if known := j.of(id); j.unsure[id] || !bytes.Equal(known, j.scratch) {
		copy(known, j.scratch)
		j.Edited(Edit{ID: id, Parts: EditComponents, Components: slices.Clone(known)})
	}
}

// setNotedInput is [World.SetInput] under a journal.
func (w *World) setNotedInput(a state.Actor, controls *Input) (ok bool) {
	if w.scope != nil && w.core.Stepping {
		w.pieceOf(w.scope).batch.touch(a)
	}
	if w.scope != nil || w.core.Stepping {
		return input.Set(a, controls)
	}
	var before savedControls
	var edit Edit
	before.save(a)
	ok = input.Set(a, controls)
	before.editSince(a, &edit)
	if edit.Parts != 0 && !w.journal.behind {
		w.journal.Edited(edit)
	}
	return ok
}

// stepNoted is a step under a journal.
func (w *World) stepNoted() []Event {
	w.catchUp()
	j, events, meddled := w.journal, w.runner.Step(), false
	count := 0
	for _, p := range w.pieces {
		count += len(p.feeding.edits)
	}
	j.fed = slices.Grow(j.fed[:0], count)
	for _, p := range w.pieces {
		f := &p.feeding
		j.fed, meddled = append(j.fed, f.edits...), meddled || f.meddled
		f.edits, f.meddled = f.edits[:0], false
	}
	if meddled {
		w.breakJournal("an InputSource's change to more than controls and components", w.Tick()-1)
		return events
	}
	w.learnComponents()
	j.Stepped(j.fed, events)
	return events
}
