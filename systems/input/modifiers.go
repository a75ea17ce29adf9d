package input

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// A press keeps its modifiers while it waits: the buttons that were held, and the stick.

// modifiersNow is those of a press that is made now, along with some others.
func modifiersNow(a state.Actor, pressed components.Buttons) compiled.Needs {
	modifiers := compiled.Needs(a.Controls().Held | pressed)
	if *a.Stick() != (mgl32.Vec2{}) {
		modifiers |= compiled.NeedsMove
	}
	return modifiers
}

func keepModifiers(a state.Actor, pressed components.Buttons) {
	modifiers := modifiersNow(a, pressed)
	for left := pressed; left != 0; left &= left - 1 {
		setModifiers(a, left.First(), modifiers)
	}
}

// slotOf is where the modifiers of a button that can have any are kept.
func slotOf(a state.Actor, button components.Button) int {
	return bits.OnesCount32(uint32(a.Character().Modifiable & (button.Set() - 1)))
}

// heldWith points at the buttons that were down at such a button's last press.
func heldWith(a state.Actor, button components.Button) *components.Buttons {
	return &a.Chunk.Actors.Modifiers.At(a.Row, slotOf(a, button)).Held
}

// stickWith points at the stick of a button's last press, or is nil if the character keeps none.
func stickWith(a state.Actor, button components.Button) *mgl32.Vec2 {
	if character := a.Character(); !character.Guarded || character.Modifiable&button.Set() == 0 {
		return nil
	}
	return &a.Chunk.Actors.PressSticks.At(a.Row, slotOf(a, button)).Vec2
}

// modifiersOf is those of a button's last press. A character to which none matters keeps none.
func modifiersOf(a state.Actor, button components.Button) (modifiers compiled.Needs) {
	if a.Character().Modifiable&button.Set() == 0 {
		return 0
	}
	if a.Fighter().Tilted&button.Set() != 0 {
		modifiers = compiled.NeedsMove
	}
	return modifiers | compiled.Needs(*heldWith(a, button))
}

func setModifiers(a state.Actor, button components.Button, modifiers compiled.Needs) {
	if a.Character().Modifiable&button.Set() == 0 {
		return
	}
	*heldWith(a, button) = components.Buttons(modifiers)
	if a.Character().Guarded {
		*stickWith(a, button) = actor.StickAsRead(a)
	}
	tilted := &a.Chunk.Actors.Fighters.Edit(a.Row).Tilted
	*tilted &^= button.Set()
	if modifiers&compiled.NeedsMove != 0 {
		*tilted |= button.Set()
	}
}
