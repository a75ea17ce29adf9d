package actor

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/state"
)

// A dash is the mode that an action owns: it begins and ends with the action.

// EnterDash begins a dash. One in the air lands on ground that it only skims, which its free bounds do not allow for.
func EnterDash(a state.Actor) {
	SetMode(a, components.Dash)
	if !a.Grounded() {
		a.ForgetBounds()
	}
}

// StartDash sets the one velocity of a dash. The mode's parameters then leave it alone.
func StartDash(a state.Actor, speed float32) {
	velocity, direction := a.Velocity(), &a.Combo().Direction
	velocity[0], velocity[1], velocity[2] = exact.Mul(direction[0], speed), 0, exact.Mul(direction[1], speed)
	EnterDash(a)
}

// endDash leaves an actor no faster than it can go by itself, on the ground or in the air.
func endDash(a state.Actor) {
	next := compiled.Resting(a.Mode())
	velocity, most := a.Velocity(), a.Character().ParamsIn(next).Steering.Speed
	if speed := exact.Hypot(velocity[0], velocity[2]); speed > most {
		velocity[0], velocity[2] = exact.Mul(velocity[0], most/speed), exact.Mul(velocity[2], most/speed)
	}
	velocity[1] = 0 // a rush may have been climbing
	SetMode(a, next)
}
