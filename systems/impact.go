package systems

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
)

// An impact is what some blows come to.
type impact struct {
	damage              float64
	stun, hitstop, hang components.LocalTick
	// pushes is the sum of the knockbacks, and pusher the attacker of the strongest.
	pushes collide.Vec
	pusher ecs.ID
	// These are the most that any one knockback has, in m/s.
	strongest, sideways, up, down float64
}

func (sum *impact) add(b *blow) {
	strike := b.strike
	sum.damage += float64(b.damage)
	sum.stun, sum.hitstop = max(sum.stun, strike.Stun), max(sum.hitstop, strike.Hitstop)
	if strike.HangsTarget {
		sum.hang = max(sum.hang, strike.Hang)
	}
	if strike.Knockback == nil {
		return
	}
	push := inFrame(strike.Knockback, b.direction)
	if strength := float64(exact.Len(*strike.Knockback)); sum.pusher == 0 || strength > sum.strongest {
		sum.pusher, sum.strongest = b.attacker, strength
	}
	sum.pushes, sum.sideways = sum.pushes.Add(push), max(sum.sideways, push.Flat().Len())
	sum.up, sum.down = max(sum.up, push.Y), min(sum.down, push.Y)
}

// knockback is the sum, but no faster in any way than one of its parts: opposite blows cancel, and equal ones do not double.
func (sum *impact) knockback() mgl32.Vec3 {
	velocity := sum.pushes.Flat()
	if speed := velocity.Len(); speed > sum.sideways {
		velocity = velocity.Scale(sum.sideways / speed)
	}
	velocity.Y = max(sum.down, min(sum.pushes.Y, sum.up))
	return velocity.Vec3()
}
