package movement

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/collide"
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
	return feet, crushed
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
