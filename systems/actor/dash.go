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

// StartDash sets the one velocity of an action's dash. The mode's parameters then leave it alone.
func StartDash(a state.Actor, action *compiled.Action) {
	velocity, direction, speed := a.Velocity(), &a.Combo().Direction, action.DashSpeed
	if action.Skill != nil || action.Dash.EightWay || a.Is(components.Paced) {
		aimDash(a, action)
	} else {
		velocity[0], velocity[1], velocity[2] = exact.Mul(direction[0], speed), 0, exact.Mul(direction[1], speed)
	}
	EnterDash(a)
}

func aimDash(a state.Actor, action *compiled.Action) {
	speed, length := action.DashSpeed, float32(Length(a, action))
	if a.Is(components.Paced) { // it covers the same ground in its new time
		speed = exact.Mul(speed, float32(chargedLength(a, action))/length)
	}
	way, share := Travel(a, &action.Dash.Heading, exact.Mul(speed, exact.Mul(length, a.Rules().Dt)))
	if a.Grounded() && way[1] > 0 {
		TakeOff(a, components.Dash)
	} else if a.Grounded() {
		way[1] = 0
	}
	*a.Velocity() = exact.Scale(way, exact.Mul(speed, share))
}

// endDash leaves an actor at the dash's exit speed, or else no faster than it can go by itself.
func endDash(a state.Actor, action *compiled.Action) {
	next := compiled.Resting(a.Mode())
	velocity, most := a.Velocity(), a.Character().ParamsIn(next).Steering.Speed
	if action.Dash != nil && action.Dash.ExitSpeed != nil {
		if speed, exit := exact.Len(*velocity), *action.Dash.ExitSpeed; speed > exit {
			*velocity = exact.PlainZeros(exact.Scale(*velocity, exit/speed))
		}
		SetMode(a, next)
		return
	}
	if speed := exact.Hypot(velocity[0], velocity[2]); speed > most {
		velocity[0], velocity[2] = exact.Mul(velocity[0], most/speed), exact.Mul(velocity[2], most/speed)
	}
	velocity[1] = 0 // it may have been climbing
	SetMode(a, next)
}
