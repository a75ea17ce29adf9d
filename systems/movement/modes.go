package movement

import (
	"math"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// This file has what the modes share.

// enter begins a self-driven mode, unless the actor is in it.
func enter(a state.Actor, mode components.Mode) {
	if !a.In(mode) {
		begin(a, mode)
	}
}

func begin(a state.Actor, mode components.Mode) {
	actor.RegainFooting(a)
	actor.TakeOff(a, mode)
	actor.ChangeFrame(a, 0)
	a.ForgetBounds() // those of one who stood still hold only for standing
}

// holds reports whether an actor asks for a mode that a button keeps up.
func holds(a state.Actor, hold *compiled.Hold) bool {
	controls := a.Controls()
	return controls.Held&^controls.Spent&hold.Button != 0 && !a.Is(components.Dead|actor.Reeling)
}

// sustain reports whether the resources that a mode drains have anything left. If not, its button is
// spent, so that the mode does not flicker as they refill.
func sustain(a state.Actor, hold *compiled.Hold) bool {
	for _, slot := range hold.Drains {
		if actor.Amount(a, slot) == 0 {
			a.Controls().Spent |= hold.Button
			return false
		}
	}
	return true
}

// untilDry is the ticks until a resource that a mode drains is empty.
func untilDry(a state.Actor, hold *compiled.Hold) int64 {
	wait := state.Forever
	for _, slot := range hold.Drains {
		if r := a.Chunk.Actors.Resources.At(a.Row, slot); r.Rate < 0 {
			loss := -int64(r.Rate)
			wait = min(wait, int64(r.Since-a.Tick())+(r.Value+loss-1)/loss)
		}
	}
	return wait
}

// commanded is the part of a mode's speed that an actor's player commands.
func commanded(a state.Actor, speed float32) float64 {
	mode, scale := a.Mode(), a.Action().SpeedScale
	if mode.Is(components.Dead | actor.Reeling) {
		return 0
	}
	if mode.Is(components.Affected) || a.Rules().Modified {
		scale = exact.Mul(scale, actor.Factor(a, facts.MoveSpeed))
	}
	return exact.Mul(float64(speed), float64(scale))
}

// wish is what an actor's player asks for, with a vertical part from two buttons, at most 1 long.
func wish(a state.Actor, character *compiled.Character, up, down components.Buttons) collide.Vec {
	stick, held := a.Stick(), a.Controls().Held
	direction := collide.Vec{X: float64(stick[0]), Z: float64(stick[1])}
	if held&(up|down) == 0 && !character.Planar {
		return direction
	}
	if character.Planar {
		direction = collide.Vec{X: float64(a.Move()[0]), Y: float64(a.Move()[1])}
		if held&(up|down) == 0 {
			return direction
		}
	}
	if held&up != 0 {
		direction.Y++
	}
	if held&down != 0 {
		direction.Y--
	}
	if direction.Y != 0 {
		return direction.Unit()
	}
	return direction
}

// approach moves an actor's velocity straight toward another, under an acceleration or, at 0, at once.
func approach(a state.Actor, target collide.Vec, acceleration float32) {
	if a.Is(components.Pushed) {
		return
	}
	own := a.Velocity()
	if acceleration == 0 && a.Is(actor.Reeling) {
		acceleration = a.Character().Definition.Movement.StunFriction
	}
	if acceleration > 0 {
		velocity := collide.Wide(own)
		gap, most := target.Sub(velocity), float64(exact.Mul(acceleration*a.Rules().Dt, a.Action().ChangeScale))
		if square := gap.Dot(gap); square > most*most && math.Sqrt(square) > most { // mostly with no root
			target = velocity.Along(gap, most/math.Sqrt(square))
		}
	}
	target.Store(own)
}
