package actor

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/systems/state"
)

// A ring-out has a killer: the last attacker, if the fall began soon enough after the hit.

// Blame makes an attacker the killer in any fall that begins while its hit holds an actor, or a second after.
func Blame(a state.Actor, attacker ecs.ID, held components.LocalTick) {
	f := a.EditFighter()
	f.Attacker, f.Blamed = attacker, a.Chunk.After(int64(held)+int64(a.Rules().TickRate)+1)
}

// expireBlame comes before an actor leaves the ground, a wall or the water, or stops flying.
func expireBlame(a state.Actor) {
	if a.Tick() >= a.Fighter().Blamed {
		forgetBlame(a)
	}
}

func forgetBlame(a state.Actor) {
	if a.Fighter().Blamed != 0 {
		f := a.EditFighter()
		f.Attacker, f.Blamed = 0, 0
	}
}

// culprit is who is to blame for a death that is nobody else's doing, or 0.
func culprit(a state.Actor) ecs.ID {
	if a.Grounded() || a.Mode().Mode.Has(components.SelfDriven) {
		expireBlame(a)
	}
	return a.Fighter().Attacker
}

// RingOut kills an actor that has fallen out of the world or been crushed, and leaves its body where it is.
func RingOut(a state.Actor) {
	Kill(a, culprit(a))
	a.Set(components.Lost)
	a.ForgetZoneBounds()
	*a.Velocity() = mgl32.Vec3{}
	SetCarry(a, mgl32.Vec3{})
}
