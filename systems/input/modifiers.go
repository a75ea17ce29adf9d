package input

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/state"
)

// A press keeps its modifiers while it waits: the buttons that were held, and whether the stick was tilted.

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

// heldWith points at the buttons that were down at the last press of one that can be modified.
func heldWith(a state.Actor, button components.Button) *components.Buttons {
	slot := bits.OnesCount32(uint32(a.Character().Modifiable & (button.Set() - 1)))
	return &a.Chunk.Actors.Modifiers.At(a.Row, slot).Held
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
	tilted := &a.Chunk.Actors.Fighters.Edit(a.Row).Tilted
	*tilted &^= button.Set()
	if modifiers&compiled.NeedsMove != 0 {
		*tilted |= button.Set()
	}
}
