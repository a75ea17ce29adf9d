package movement

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// fly moves an actor in three dimensions with no gravity: always, or while its button is down.
func fly(a state.Actor, character *compiled.Character) (flies bool) {
	flight := character.Fly
	if flight == nil || a.Is(components.Dead) {
		return false
	}
	if !actor.AlwaysFlies(character) && (!holds(a, &flight.Hold) || !sustain(a, &flight.Hold)) {
		return false
	}
	enter(a, components.Fly)
	settings := character.Definition.Movement.Fly
	approach(a, wish(a, flight.Up, flight.Down).Scale(commanded(a, settings.Speed)), settings.Acceleration)
	return true
}
