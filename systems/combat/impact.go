package combat

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
)

// An impact is what some hits come to.
type impact struct {
	damage float64
	// statuses is the longest of each, in ticks.
	statuses [components.Statuses]components.LocalTick
	// pushes is the sum of the knockbacks, and pusher the attacker of the strongest.
	pushes collide.Vec
	pusher ecs.ID
	// These are the most that any one knockback has, in m/s.
	strongest, sideways, up, down float64
	// pushed says that there is any knockback, and lifts that some also sets the vertical velocity.
	pushed, lifts bool
}

// add counts a hit that lands or is blocked. One that is blocked gives only blockstun and hit-stop, and pushes level.
func (sum *impact) add(hit *pendingHit, blocked bool) {
	force := hit.force()
	sum.damage += float64(hit.damage)
	for status := range components.Statuses {
		gives := status == components.Hitstop || blocked == (status == components.Blockstun)
		if gives && (status != components.Hang || hit.hitbox.HangsTarget) {
			sum.statuses[status] = max(sum.statuses[status], force.Statuses[status])
		}
	}
	if !force.Knocks {
		return
	}
	push, knockback := collide.InFrame(&force.Knockback, hit.direction), force.Knockback
	if blocked {
		push.Y, knockback[1] = 0, 0
	}
	sum.lifts = sum.lifts || !blocked
	if strength := float64(exact.Len(knockback)); !sum.pushed || strength > sum.strongest {
		sum.pusher, sum.strongest = hit.attacker, strength
	}
	sum.pushed = true
	sum.pushes, sum.sideways = sum.pushes.Add(push), max(sum.sideways, push.Flat().Len())
	sum.up, sum.down = max(sum.up, push.Y), min(sum.down, push.Y)
}

// knockback is the sum, but no faster in any way than one of its parts.
// So opposite hits cancel, and equal ones do not double.
func (sum *impact) knockback() mgl32.Vec3 {
	velocity := sum.pushes.Flat()
	if speed := velocity.Len(); speed > sum.sideways {
		velocity = velocity.Scale(sum.sideways / speed)
	}
	velocity.Y = max(sum.down, min(sum.pushes.Y, sum.up))
	return velocity.Vec3()
}
