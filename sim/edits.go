package sim

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/systems"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/input"
	"github.com/riposte-sim/riposte/systems/state"
)

// EditParts says which fields of an [Edit] count.
type EditParts uint16

// The parts of an edit, one for each field. Recordings hold these numbers.
const (
	EditMove EditParts = 1 << iota
	EditFacing
	EditHeld
	EditPressed
	EditAim
	EditTarget
	EditComponents
	EditPitch
	EditCustom
	// EditWorld is of no actor, and goes with no other part.
	EditWorld
)

// Edit is what was written to one actor from outside: its controls, or its extensions' components. Or else it is
// a write to the world's components. It holds what the player did and not what the rules made of it, so it also makes
// sense under other rules. See [Journal].
type Edit struct {
	ID, Target        ID
	Move, Facing, Aim mgl32.Vec2
	Held, Pressed     Buttons
	Pitch             float32
	// Trail counts with EditPressed, unless it is zero.
	Trail  components.Trail
	Custom CustomInput
	Parts  EditParts
	// Offset is where Components starts among the bytes of all the world's components, with EditWorld.
	Offset uint32
	// Components is the bytes of all the actor's extensions' components, or of some fields of the world's.
	Components []byte
}

// savedControls is a copy of everything that input can change on an actor.
type savedControls struct {
	stick, facing, aim mgl32.Vec2
	controls           components.Controls
	target             ID
	latch              components.Latch
	trail              components.Trail
	pitch              float32
	custom             CustomInput
}

// save fills the copy in place, which spares the processor a stall on copying it.
func (s *savedControls) save(a state.Actor) {
	s.stick, s.facing, s.aim, s.controls, s.pitch = *a.Move(), *a.Facing(), *a.Aim(), *a.Controls(), a.Fighter().Pitch
	s.latch, s.target, s.trail = a.Chunk.Actors.Latches[a.Row], a.Fighter().InputTarget, a.Fighter().Trail
	s.custom = input.Custom(a)
}

// restore gives an actor the saved controls, bit for bit.
func (s *savedControls) restore(a state.Actor) {
	*a.Facing(), *a.Controls(), a.Chunk.Actors.Latches[a.Row] = s.facing, s.controls, s.latch
	actor.HoldStick(a, s.stick)
	input.SetPitch(a, s.pitch)
	input.SetAim(a, s.aim)
	input.SetTarget(a, s.target)
	input.SetTrail(a, s.trail)
	input.SetCustom(a, &s.custom)
	a.WakeTransitions()
}

// editSince finds the edit that takes an actor's controls from the saved ones to what they are.
func (s *savedControls) editSince(a state.Actor, e *Edit) {
	controls, stick, facing, aim, f := *a.Controls(), a.Move(), a.Facing(), a.Aim(), a.Fighter()
	toggled := controls.Held ^ s.controls.Held
	// A press shows as a latch that no rising edge explains, or as a spent button that works again.
	latched := a.Chunk.Actors.Latches[a.Row] &^ s.latch &^ (toggled & controls.Held)
	pressed := latched | s.controls.Spent&^controls.Spent&^toggled
	moved := changed(stick, &s.stick)
	turned := changed(facing, &s.facing) | moved&^changed(facing, stick)
	e.Custom = input.Custom(a)
	e.Parts = EditMove*moved | EditFacing*turned | EditAim*changed(aim, &s.aim) | EditHeld*oneIf(toggled != 0) |
		EditPressed*(oneIf(pressed != 0)|oneIf(f.Trail != s.trail)) | EditTarget*oneIf(f.InputTarget != s.target) |
		EditPitch*oneIf(f.Pitch != s.pitch) | EditCustom*oneIf(e.Custom != s.custom)
	e.ID, e.Target, e.Held, e.Pressed = a.ID(), f.InputTarget, controls.Held, pressed
	e.Move, e.Facing, e.Aim, e.Trail, e.Pitch = *stick, *facing, *aim, f.Trail, f.Pitch
}

// oneIf lets an edit's parts be found with no branch, since no predictor could guess what a player does.
func oneIf(holds bool) EditParts { return EditParts(bit.Of(holds)) }

func changed(a, b *mgl32.Vec2) EditParts { return oneIf(a[0] != b[0]) | oneIf(a[1] != b[1]) }

func (e *Edit) has(part EditParts) bool { return e.Parts&part != 0 }

// check refuses an edit that no input could have made.
func (e *Edit) check(layout *state.Layout) error {
	switch {
	case e.has(EditMove) && !state.IsStick(e.Move), e.has(EditFacing) && !state.IsFacing(e.Facing),
		e.has(EditAim) && !exact.Finite(e.Aim[0], e.Aim[1]), e.has(EditPitch) && !exact.Finite(e.Pitch):
		return errors.New("the edit's move, facing or aim is out of range")
	case e.has(EditWorld):
		return errors.New("an edit of the world comes between steps, and has no other part")
	case !e.has(EditComponents):
		return nil
	case len(e.Components) != layout.ExtensionBytes():
		return errors.New("the edit's components are not this game's")
	}
	return layout.CheckExtensions(e.Components)
}

// apply makes a checked edit.
func (e *Edit) apply(a state.Actor) {
	if e.has(EditMove) { // not through SetMove, since scaling a stick a second time could change its last bit
		input.PointStick(a, exact.PlainZeros(e.Move))
	}
	if e.has(EditFacing) && actor.HasControl(a) && !a.Character().Turns {
		*a.Facing() = exact.PlainZeros(e.Facing)
		actor.KeepToPlane(a)
	}
	if e.has(EditHeld | EditPressed) {
		held, pressed := a.Controls().Held, Buttons(0)
		if e.has(EditHeld) {
			held = e.Held
		}
		if e.has(EditPressed) {
			pressed = e.Pressed
		}
		input.SetButtons(a, held, pressed)
	}
	if e.has(EditPressed) && e.Trail != 0 {
		input.SetTrail(a, e.Trail)
	}
	if e.has(EditAim) {
		input.SetAim(a, e.Aim)
	}
	if e.has(EditPitch) {
		input.SetPitch(a, e.Pitch)
	}
	if e.has(EditTarget) {
		input.SetTarget(a, e.Target)
	}
	if e.has(EditCustom) {
		input.SetCustom(a, &e.Custom)
	}
	if e.has(EditComponents) {
		a.World().WriteExtensions(a.Row, e.Components)
	}
}

// Edit makes an edit that a [Journal] was told of, between steps.
func (w *World) Edit(edit Edit) error {
	if edit.Parts == EditWorld {
		return w.editWorld(&edit)
	}
	a, err := w.findEdited(&edit)
	if err := errors.Join(err, w.between("edit")); err != nil {
		return err
	}
	edit.apply(a)
	edit.Parts, edit.Components = edit.Parts&^EditComponents, nil // a journal finds those by itself
	if w.journal != nil && !w.journal.behind && edit.Parts != 0 {
		w.journal.Edited(edit)
	}
	return nil
}

func (w *World) editWorld(edit *Edit) error {
	if err := w.between("edit"); err != nil {
		return err
	}
	if err := w.core.WriteWorldComponents(int(edit.Offset), edit.Components); err != nil {
		return fmt.Errorf("edit: %w", err)
	}
	systems.WorldStateWritten(w.core)
	return nil
}

func (w *World) findEdited(edit *Edit) (state.Actor, error) {
	a, err := w.simulated(edit.ID)
	if err == nil {
		err = edit.check(w.core.Game.Layout)
	}
	return a, err
}

// StepEdits is [World.StepFrom], with a source that makes some edits. It leaves out, and counts, those
// that [World.Edit] would refuse.
func (w *World) StepEdits(edits []Edit) (events []Event, refused int, err error) {
	if err := w.between("step"); err != nil {
		return nil, 0, err
	}
	source := &w.edits
	for len(*source)*BatchSize < len(w.core.Actors.IDs) {
		*source = append(*source, nil)
	}
	for i := range *source {
		(*source)[i] = (*source)[i][:0]
	}
	for i := range edits {
		if a, err := w.findEdited(&edits[i]); err != nil {
			refused++
		} else {
			(*source)[a.Row/BatchSize] = append((*source)[a.Row/BatchSize], placedEdit{a.Row, &edits[i]})
		}
	}
	events, err = w.StepFrom(source)
	return events, refused, err
}

// editSource is a tick's edits, by batch.
type editSource [][]placedEdit

type placedEdit struct {
	row  int32
	edit *Edit
}

func (s *editSource) Feed(b *Batch) {
	for _, placed := range (*s)[b.First/BatchSize] {
		a := b.core.Actor(placed.row)
		b.touch(a)
		placed.edit.apply(a)
	}
}
