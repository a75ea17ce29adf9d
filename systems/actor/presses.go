package actor

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/systems/state"
)

// DropPress takes a press out of an actor's buffer, with an event.
func DropPress(a state.Actor, slot uint32, reason components.Reason) {
	press := a.Buffer().Take(slot)
	event := a.Emit(components.PressDropped)
	event.Button, event.Reason, event.Why = press.Button, reason, press.Why
}

// ClearPresses drops all of an actor's presses, and then those that wait for the rest of a chord.
func ClearPresses(a state.Actor) {
	for a.Buffer().Len > 0 {
		DropPress(a, 0, components.Cleared)
	}
	if a.Is(components.Chorded) {
		waiting := a.Chunk.Actors.Chordings.Edit(a.Row)
		*a.Buffer(), *waiting = *waiting, components.Chording{}
		a.Clear(components.Chorded)
		ClearPresses(a)
	}
}

// StillHolds reports whether a button is down or, for a chord's, all of its parts.
func StillHolds(a state.Actor, button components.Button) bool {
	parts := button.Set()
	for _, chord := range a.Character().Chords {
		if chord.Button == button {
			parts = chord.Parts
		}
	}
	return a.Controls().Held&parts == parts
}
