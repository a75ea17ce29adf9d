package systems

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/bit"
)

// EditParts says which fields of an [Edit] count.
type EditParts uint8

// The parts, one for each field.
const (
	EditMove EditParts = 1 << iota
	EditFacing
	EditHeld
	EditPressed
	EditAim
	EditTarget
	EditComponents
)

// Edit is what was written to one actor from outside: its controls, or its extensions' components.
// It holds what the player did and not what the rules made of it, so it also makes sense under other rules.
type Edit struct {
	ID, Target        ecs.ID
	Move, Facing, Aim mgl32.Vec2
	Held, Pressed     components.Buttons
	// Trail counts with EditPressed, unless it is zero.
	Trail components.Trail
	Parts EditParts
	// Components is the bytes of all the actor's extensions' components.
	Components []byte
}

func differs(a, b *mgl32.Vec2) EditParts {
	return EditParts(bit.Of(a[0] != b[0]) | bit.Of(a[1] != b[1]))
}

// EditSince finds the edit that takes an actor's controls from what was saved to what they are. It has no branch,
// since no predictor could guess what a player does.
func (w *World) EditSince(row int32, before *SavedControls, e *Edit) {
	controls, stick, facing, aim := w.Controls[row], &w.Sticks[row].Vec2, &w.Facings[row].Vec2, &w.Aims[row].Vec2
	toggled := controls.Held ^ before.Controls.Held
	// A press shows as a latch that no rising edge explains, or as a spent button that works again.
	pressed := w.Latches[row]&^before.Latch&^(toggled&controls.Held) | before.Controls.Spent&^controls.Spent&^toggled
	moved := differs(stick, &before.Stick.Vec2)
	turned := differs(facing, &before.Facing.Vec2) | moved&^differs(facing, stick)
	target, trail := w.fighterInput(row)
	e.Parts = EditMove*moved | EditFacing*turned | EditAim*differs(aim, &before.Aim.Vec2) |
		EditHeld*EditParts(bit.Of(toggled != 0)) | EditPressed*EditParts(bit.Of(pressed != 0)|bit.Of(trail != before.Trail)) |
		EditTarget*EditParts(bit.Of(target != before.Wish))
	e.ID, e.Target, e.Held, e.Pressed = w.IDs[row], target, controls.Held, pressed
	e.Move, e.Facing, e.Aim, e.Trail = *stick, *facing, *aim, trail
}

// CheckEdit refuses an edit that no input could have made.
func (w *World) CheckEdit(e *Edit) error {
	switch has := func(part EditParts) bool { return e.Parts&part != 0 }; {
	case has(EditMove) && !(exact.Len2(e.Move) < 1.001), has(EditAim) && !exact.Finite(e.Aim[0], e.Aim[1]),
		has(EditFacing) && !(exact.Len2(e.Facing) < 1.001 && exact.Len2(e.Facing) >= shortestFacing):
		return errors.New("the edit's move, facing or aim is out of range")
	case !has(EditComponents):
		return nil
	case len(e.Components) != w.ExtensionBytes():
		return errors.New("the edit's components are not this game's")
	}
	return w.Layout.Schema.CheckTail(w.Layout.Actors, e.Components)
}

// ApplyEdit makes a checked edit.
func (w *World) ApplyEdit(row int32, e *Edit) {
	now := w.SaveControls(row)
	input := components.Input{Held: now.Controls.Held, Aim: now.Aim.Vec2, Target: now.Wish}
	take(&input.Held, e.Held, e.Parts&EditHeld)
	take(&input.Pressed, e.Pressed, e.Parts&EditPressed)
	take(&input.Aim, e.Aim, e.Parts&EditAim)
	take(&input.Target, e.Target, e.Parts&EditTarget)
	// Not through SetMove, since scaling a stick a second time could change its last bit.
	if e.Parts&EditMove != 0 {
		w.pointStick(row, components.Stick{Vec2: exact.PlainZeros(e.Move)})
	}
	if !w.Modes[row].Is(noControl) {
		take(&w.Facings[row].Vec2, exact.PlainZeros(e.Facing), e.Parts&EditFacing)
	}
	if e.Parts&EditPressed != 0 && e.Trail != 0 {
		w.setTrail(row, e.Trail)
	}
	w.setButtonsAndAim(row, &input)
	if e.Parts&EditComponents != 0 {
		w.Store.WriteColumns(e.Components, w.Layout.Actors, int(row), w.Layout.builtInColumns)
	}
}

func take[T any](into *T, value T, part EditParts) {
	if part != 0 {
		*into = value
	}
}

// ExtensionBytes is the size of one actor's extensions' components.
func (w *World) ExtensionBytes() int { return w.Layout.extensionBytes() }

// ReadExtensions fills [World.ExtensionBytes] bytes with an actor's extensions' components.
func (w *World) ReadExtensions(row int32, into []byte) {
	w.Store.ReadColumns(into, w.Layout.Actors, int(row), w.Layout.builtInColumns)
}
