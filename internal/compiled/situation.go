package compiled

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/rules"
)

// Situation is a set of the things that [rules.Action.When] can name: a bit for each mode, and a few more.
type Situation uint32

// InMode is the situation of being in one mode.
func InMode(mode components.Mode) Situation { return 1 << (mode % 32) }

const (
	onGround Situation = 1 << components.Ground
	inAir    Situation = 1 << components.Air
	airborne           = inAir | 1<<components.Glide
	anyMode  Situation = 1<<rules.MaxModes - 1
	afloat             = Situation(components.Afloat) << rules.MaxModes

	// Running is on the ground, moving, with the run button held.
	Running Situation = 1 << (rules.MaxModes + 1)
	// Stunned is the only situation of a stunned actor.
	Stunned Situation = 1 << (rules.MaxModes + 2)
)

// SituationOf returns all that holds of an actor's way of moving. A glide also counts as air, and a
// dash as ground or air by what is under it.
func SituationOf(m components.MovementMode) Situation {
	const alsoBySupport = 1<<components.Dash | 1<<components.Glide
	in, support := InMode(m.Mode), inAir
	if m.Grounded {
		support = onGround
	}
	if in&alsoBySupport == 0 {
		support = 0
	}
	return in | support | Situation(m.Conditions&components.Afloat)<<rules.MaxModes
}
