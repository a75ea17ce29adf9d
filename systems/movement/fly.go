package movement

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/state"
)

// fly moves an actor in three dimensions with no gravity: always, or while its button is down.
func fly(a state.Actor, character *compiled.Character) (flies bool) {
	hold := &character.Holds[components.Fly]
	if a.Is(components.Dead) || !character.AlwaysFlies && (!holds(a, hold) || !sustain(a, hold)) {
		return false
	}
	enter(a, components.Fly)
	settings := character.Definition.Movement.Fly
	target := wish(a, character, character.Rise, character.Sink).Scale(commanded(a, settings.Speed))
	approach(a, target, settings.Acceleration)
	return true
}
