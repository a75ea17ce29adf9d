package systems

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/kernel"
)

// noControl is the conditions under which the stick does not turn an actor.
const noControl = components.Dead | components.Stunned | components.Frozen

// checksSticks is false for a world in which every stick can be set in bulk.
func (w *World) checksSticks() bool { return len(w.Fighters) > 0 || w.anyDead.Load() }

// specialStick reports whether an actor's must go through pointStick.
func (w *World) specialStick(row int32) bool {
	return w.Modes[row].Is(noControl) || len(w.Kind(row).Motions) > 0
}

// pointStick is the whole rule for setting a stick that is at most 1 long.
func (w *World) pointStick(row int32, stick components.Stick) {
	if len(w.Kind(row).Motions) > 0 {
		w.extendTrail(row, stick)
	}
	if w.Sticks[row] = stick; !w.Modes[row].Is(noControl) {
		w.faceStick(row)
	}
}

// faceStick turns an actor the way that its stick points, if it points any. It must follow a return of control.
func (w *World) faceStick(row int32) {
	if stick := w.Sticks[row].Vec2; kernel.Points(stick[0], stick[1]) {
		w.Facings[row].Vec2 = stick
	}
}
