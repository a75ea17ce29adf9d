package movement

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/kernel"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// ride moves an actor with its frame, and out of the way of platforms.
func ride(a state.Actor, m *collide.Mover) (feet collide.Vec, crushed bool) {
	carry := collide.Wide(&a.Chunk.Actors.Carries.Get(a.Row).Vec3)
	passenger := collide.Passenger{Platform: actor.PlatformOf(a), Grounded: a.Grounded(), Carry: carry}
	feet, crushed = m.Ride(collide.Wide(a.Position()), &passenger)
	if a.Is(components.Carried) {
		actor.SetCarry(a, passenger.Carry.Vec3())
	}
	turnWith(a, m.Turn(passenger.Platform))
	return feet, crushed
}

// crossDeck rides and walks at once, if an actor has the top of its platform to itself.
func crossDeck(a state.Actor, m *collide.Mover, feet, move collide.Vec) (moved bool) {
	platform := actor.PlatformOf(a)
	moved = a.Grounded() && !a.Is(components.Carried) && !a.Character().Planar && m.CrossDeck(platform, feet, move)
	if moved {
		turnWith(a, m.Turn(platform))
	}
	return moved
}

// turnWith turns a rider with its platform: its action, and the rest of it unless its stick holds it to a way.
func turnWith(a state.Actor, spin collide.Spin) {
	if spin == (collide.Spin{}) || a.Character().Planar {
		return
	}
	turned := func(direction mgl32.Vec2) mgl32.Vec2 {
		to := spin.Of(collide.Level(direction)).Unit()
		return mgl32.Vec2{float32(to.X) + 0, float32(to.Z) + 0} // never -0
	}
	if a.Busy() {
		a.EditCombo().Direction = turned(a.Combo().Direction)
	}
	steered := kernel.Points(a.Stick()[0], a.Stick()[1]) && actor.HasControl(a)
	if !steered {
		*a.Facing() = turned(*a.Facing())
	}
	if !steered || a.In(components.Dash) {
		*a.Velocity() = exact.PlainZeros(spin.Of(collide.Wide(a.Velocity())).Vec3())
	}
}

// leaveLift makes the vertical part of a carry the actor's own, once it is no longer over a lift of that speed.
// Gravity then wears it off, and a fall or a glide has its usual cap.
func leaveLift(a state.Actor) {
	const steady = 0.01 // m/s
	carry, lift := actor.FrameVelocity(a), a.Footing().Platform
	if carry[1] == 0 || a.In(components.Dash) || a.Is(components.Frozen|components.Hanging) {
		return
	}
	overLift := a.Chunk.Level().OverPlatform(int(lift), a.Capsule())
	if overLift && mgl32.Abs(actor.PlatformVelocity(a.World(), lift, *a.Position())[1]-carry[1]) < steady {
		return
	}
	a.Velocity()[1] += carry[1]
	actor.SetCarry(a, mgl32.Vec3{carry[0], 0, carry[2]})
	a.WakeTransitions()
}
