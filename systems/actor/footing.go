package actor

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/state"
)

// airborne is the conditions that last only while an actor is in the air.
const airborne = components.Coyote | components.Rising | components.AirUsed | components.Hanging | components.OnWall

// Land stands an actor on the ground that it has come to.
func Land(a state.Actor) {
	mode := a.EditMode()
	if !mode.Grounded {
		Note(a, compiled.OnLand)
	}
	mode.Grounded, a.Velocity()[1] = true, 0
	if mode.Is(airborne) {
		RegainFooting(a)
	}
	if a.Action().EndOnLand {
		CutShort(a, components.Landed)
	}
	if mode.Mode == components.Dash {
		changeMode(a, mode, components.Dash)
	} else {
		changeMode(a, mode, components.Ground)
	}
}

// RegainFooting ends an actor's time in the air.
func RegainFooting(a state.Actor) {
	if a.Is(components.AirUsed) {
		clear(a.Chunk.Actors.AirUses.Of(a.Row))
	}
	a.Clear(airborne)
}

// WalkOff lets an actor whose ground has ended fall, with coyote time.
func WalkOff(a state.Actor) {
	to := a.Mode().Mode
	if to == components.Ground {
		to = components.Air
	}
	a.Footing().WalkedOff = a.Clock()
	TakeOff(a, to)
	a.Set(components.Coyote)
}

// TakeOff lifts an actor from whatever holds it, into a mode. It keeps the velocity of any platform that it
// rides, and has no coyote time.
func TakeOff(a state.Actor, to components.Mode) {
	mode := a.EditMode()
	if mode.Grounded && a.Fighter().Blamed != 0 {
		expireBlame(a)
	}
	if mode.Is(components.Riding) {
		SetCarry(a, FrameVelocity(a))
	}
	mode.Grounded = false
	mode.Conditions &^= components.Coyote | components.Rising
	changeMode(a, mode, to)
	if to == components.Dash {
		EnterDash(a)
	}
}
