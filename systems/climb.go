package systems

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
)

const (
	// climbReach is the gap across which an actor takes hold, in metres.
	climbReach = 0.15
	// steepestOverhang is the Y of the normal of the farthest-leaning wall that can be held: 30°.
	steepestOverhang = -0.5
	// leavingSpeed away from a wall, in m/s, keeps an actor from taking hold of it again.
	leavingSpeed = 0.5
	// onTop is the Y of the normal at which a mantle has brought an actor over the edge.
	onTop = 0.99
)

// Capsule is an actor's body, for queries.
func (w *World) Capsule(row int32) collide.Capsule {
	body := &w.Kind(row).Definition.Body
	return collide.Capsule{Feet: w.Positions[row].Vec3, Radius: body.Radius, Height: body.Height}
}

// findHold finds the nearest climbable surface within reach. A floor is none, unless walls are all gone.
func (c *Chunk) findHold(row int32) (hold collide.Hit, ok bool) {
	body, capsule, view := &c.Bodies[c.Identities[row].Character], c.Capsule(row), c.View()
	hold, ok = view.Nearest(capsule, climbReach, func(normal mgl32.Vec3, climbable bool) bool {
		return climbable && normal[1] >= steepestOverhang && !body.Walkable(collide.Wide(&normal))
	})
	if c.Modes[row].Mode != components.Climb || ok && hold.Distance < climbReach/8 {
		return hold, ok
	}
	top, over := view.Nearest(capsule, climbReach, func(normal mgl32.Vec3, climbable bool) bool {
		return climbable && body.Walkable(collide.Wide(&normal))
	})
	if over && (!ok || top.Distance < hold.Distance) {
		return top, true
	}
	return hold, ok
}

// climb keeps an actor on a climbable wall while its button is down and its stamina lasts. The stick
// toward the wall is up, away from it down, and along it sideways.
func (c *Chunk) climb(row int32, kind *compiled.Character) (climbs bool) {
	if !c.Level.Climbable() || !c.holds(row, &kind.Climb) {
		return false
	}
	hold, ok := c.findHold(row)
	mode, normal, wish := &c.Modes[row], collide.Wide(&hold.Normal), c.stick(row, 0, 0)
	out := normal.Flat().Unit()
	toward := -wish.Dot(out)
	if mode.Mode != components.Climb {
		leaving := mode.Grounded && toward < 0 || !mode.Grounded && collide.Wide(&c.Velocities[row].Vec3).Dot(out) > leavingSpeed
		ok = ok && !leaving && !mode.Is(components.Pushed) && c.Combos[row].Action == components.NoAction
	}
	if !ok || !c.sustain(row, kind, &kind.Climb) {
		return false
	}
	c.enter(row, components.Climb)

	up := collide.Vec{Y: 1}.Along(normal, -normal.Y).Unit()
	move := wish.Along(out, toward).Along(up, toward)
	if c.Bodies[c.Identities[row].Character].Walkable(normal) {
		// A mantle is the body rolling over the edge. It finishes by itself, if there is room.
		if move = up; (normal.Y >= onTop || hold.OnFace) && c.mount(row) {
			return false
		}
	}
	if normal.Y > 0 && toward >= 0 {
		// Where something over the edge keeps the body from it, the climber hangs and does not slide on up.
		move = move.Scale(max(0, min(1, 2-float64(hold.Distance/(climbReach/4)))))
	}
	speed := float64(kind.Definition.Movement.Climb.Speed)
	closing := min(float64(hold.Distance/c.Dt), speed)
	velocity := move.Scale(exact.Mul(speed, c.control(row))).Along(normal, -max(closing, 0))
	velocity.Scale(speed / max(speed, velocity.Len())).Store(&c.Velocities[row].Vec3)
	return true
}

// mount stands a climber on the top that it has come over.
func (c *Chunk) mount(row int32) (stands bool) {
	m := c.moverFor(row)
	if m.AirMove(collide.Wide(&c.Positions[row].Vec3), collide.Vec{Y: -climbReach}, collide.Gait{}); m.Grounded {
		c.Velocities[row].Vec3 = mgl32.Vec3{}
		c.arrive(row)
	}
	return m.Grounded
}

// pushOff sends a climber that jumps away from its wall.
func (c *Chunk) pushOff(row int32, kind *compiled.Character) {
	if hold, ok := c.findHold(row); ok {
		collide.Wide(&hold.Normal).Flat().Unit().Scale(float64(kind.Definition.Movement.Climb.PushOff)).Store(&c.Velocities[row].Vec3)
	}
}
