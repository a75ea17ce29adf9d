package movement

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// apexSlack is the upward speed, in m/s, that still counts as the top of a jump.
const apexSlack = 0.0001

// glide keeps an actor gliding while its button is down, it is falling, no action runs and its
// stamina lasts. It returns the ticks until time alone could change that.
func glide(a state.Actor, character *compiled.Character) (wait int64) {
	if !a.Mode().Mode.Has(components.Falls) {
		return state.Forever
	}
	hold := &character.Holds[components.Glide]
	wait = state.Forever
	if holds(a, hold) && !a.Busy() {
		if rise := a.Velocity()[1] - apexSlack; rise > 0 {
			wait = untilApex(rise, -character.ParamsIn(components.Air).Falling.Change)
			if character.Fights || a.Is(components.Affected) { // its gravity may be stronger
				wait = 1
			}
		} else if sustain(a, hold) {
			actor.SetMode(a, components.Glide)
			return untilDry(a, hold)
		}
	}
	actor.SetMode(a, components.Air)
	return wait
}

// untilApex is at most the ticks in which a loss on each tick uses up a rise.
func untilApex(rise, loss float32) int64 {
	// Rounding may bring the apex a little early: over at most a thousand ticks, by under 0.1%.
	const horizon, early = 1000, 0.999
	if rise >= loss*horizon {
		return horizon * early
	}
	return int64(rise/loss*early) + 1
}
