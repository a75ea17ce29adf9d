package systems

import (
	"math/bits"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
)

// A press keeps its grip while it waits: the buttons that were held, and whether the stick was tilted.

// gripNow is the grip of a press that is made now, along with some others.
func (w *World) gripNow(row int32, pressed components.Buttons) compiled.Needs {
	grip := compiled.Needs(w.Controls[row].Held | pressed)
	if stick := &w.Sticks[row].Vec2; stick[0] != 0 || stick[1] != 0 {
		grip |= compiled.NeedsMove
	}
	return grip
}

func (w *World) keepGrips(row int32, kind *compiled.Character, pressed components.Buttons) {
	grip := w.gripNow(row, pressed)
	for left := pressed; left != 0; left &= left - 1 {
		w.setGrip(row, kind, left.First(), grip)
	}
}

func (w *World) gripSlot(row int32, kind *compiled.Character, button components.Button) *components.Modifiers {
	return &w.Grips[int(row)*w.Layout.grips+bits.OnesCount32(uint32(kind.Modifiable&(button.Set()-1)))]
}

// gripOf is the grip of a button's last press. A kind that no grip matters to keeps none.
func (w *World) gripOf(row int32, kind *compiled.Character, button components.Button) (grip compiled.Needs) {
	if kind.Modifiable&button.Set() == 0 {
		return 0
	}
	if w.Fighters[row].Tilted&button.Set() != 0 {
		grip = compiled.NeedsMove
	}
	return grip | compiled.Needs(w.gripSlot(row, kind, button).Held)
}

func (w *World) setGrip(row int32, kind *compiled.Character, button components.Button, grip compiled.Needs) {
	if kind.Modifiable&button.Set() == 0 {
		return
	}
	f := &w.Fighters[row]
	w.gripSlot(row, kind, button).Held, f.Tilted = components.Buttons(grip), f.Tilted&^button.Set()
	if grip&compiled.NeedsMove != 0 {
		f.Tilted |= button.Set()
	}
}
