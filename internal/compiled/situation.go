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
	afloat   Situation = 1 << rules.MaxModes

	// BasicModes is those that every character has.
	BasicModes = onGround | inAir | 1<<components.Dash
	// Running is on the ground, moving, with the run button held.
	Running Situation = 1 << (rules.MaxModes + 1)
	// Stunned is the only situation of a stunned actor.
	Stunned Situation = 1 << (rules.MaxModes + 2)
	// Crouching is on the ground with the shorter body.
	Crouching Situation = 1 << (rules.MaxModes + 3)
	// AtWall is in the air beside a wall.
	AtWall Situation = 1 << (rules.MaxModes + 4)
)

// SituationOf returns all that holds of an actor's way of moving. A glide also counts as air, and a
// dash as ground or air by what is under it.
func SituationOf(m components.MovementMode) Situation {
	situation := InMode(m.Mode)
	if m.Mode.Has(components.BySupport) {
		situation |= InMode(Resting(m))
	}
	if m.Is(components.Afloat) {
		situation |= afloat
	}
	if m.Is(components.Crouching) && situation.Includes(components.Ground) {
		situation |= Crouching
	}
	if m.Is(components.OnWall) && situation.Includes(components.Air) {
		situation |= AtWall
	}
	return situation
}

// Resting is the mode of an actor that does nothing special: ground or air, by what is under it.
func Resting(m components.MovementMode) components.Mode {
	if m.Grounded {
		return components.Ground
	}
	return components.Air
}

// Includes reports whether the situation has a mode.
func (s Situation) Includes(mode components.Mode) bool { return s&InMode(mode) != 0 }

// AtARun adds running to a situation on the ground.
func (s Situation) AtARun() Situation {
	if s&(onGround|Crouching) == onGround {
		return s | Running
	}
	return s
}
