package actor

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/systems/state"
)

// Land stands an actor on the ground that it has come to.
func Land(a state.Actor) {
	a.EditMode().Grounded, a.Velocity()[1] = true, 0
	RegainFooting(a)
	if a.Action().EndOnLand {
		CutShort(a, components.Landed)
	}
	if a.In(components.Dash) {
		changeMode(a, components.Dash)
	} else {
		changeMode(a, components.Ground)
	}
}

// RegainFooting ends an actor's time in the air.
func RegainFooting(a state.Actor) {
	if a.Is(components.AirUsed) {
		clear(a.Chunk.Actors.AirUses.Of(a.Row))
	}
	a.Clear(components.Coyote | components.Rising | components.AirUsed | components.Hanging)
}

// WalkOff lets an actor whose ground has ended fall, with coyote time.
func WalkOff(a state.Actor) {
	expireBlame(a)
	leaveGround(a)
	a.Set(components.Coyote)
	a.Footing().WalkedOff = a.Clock()
	if a.In(components.Ground) {
		changeMode(a, components.Air)
	} else {
		changeMode(a, a.Mode().Mode)
	}
}

// TakeOff lifts an actor from whatever holds it, into a mode. It leaves no coyote time.
func TakeOff(a state.Actor, to components.Mode) {
	if a.Grounded() {
		expireBlame(a)
	}
	leaveGround(a)
	a.Clear(components.Coyote | components.Rising)
	changeMode(a, to)
}

// leaveGround keeps the velocity of any platform that the actor rides.
func leaveGround(a state.Actor) {
	if a.Is(components.Riding) {
		SetCarry(a, FrameVelocity(a))
	}
	a.EditMode().Grounded = false
}
