package actor

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/systems/state"
)

// Amount is the units that an actor holds of a resource.
func Amount(a state.Actor, slot int) int64 {
	return a.Chunk.Actors.Resources.At(a.Row, slot).At(a.Chunk.Coming, a.Character().Resources[slot].Max)
}

// SetAmount sets the units that an actor holds of a resource.
func SetAmount(a state.Actor, slot int, units int64) {
	resource := a.Chunk.Actors.Resources.At(a.Row, slot)
	resource.Value, resource.Since = units, a.Chunk.Coming
	a.MarkStale()
}

// matchRates gives an actor's resources the rates of its mode and ground.
func matchRates(a state.Actor, mode components.MovementMode) {
	rules := a.Character().Resources
	for slot := range rules {
		a.Chunk.Actors.Resources.At(a.Row, slot).SetRate(a.Chunk.Coming, rules[slot].Rate(mode), rules[slot].Max)
	}
}
