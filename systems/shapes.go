package systems

import (
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/rules"
)

// area is a strike's shape, placed in the world.
type area struct {
	strike          *compiled.Hitbox
	centre, forward collide.Vec
	// reach is a sphere's radius, a cone's length, or half of a box's horizontal diagonal.
	reach float64
}

func leftOf(forward collide.Vec) collide.Vec { return collide.Vec{X: forward.Z, Z: -forward.X} }

// inFrame turns a vector of left, up and forward into the world's axes.
func inFrame(v *mgl32.Vec3, direction mgl32.Vec2) collide.Vec {
	forward := collide.Vec{X: float64(direction[0]), Z: float64(direction[1])}
	return collide.Vec{Y: float64(v[1])}.Along(leftOf(forward), float64(v[0])).Along(forward, float64(v[2]))
}

func newArea(strike *compiled.Hitbox, origin collide.Vec, direction mgl32.Vec2, skill components.SkillLevel) area {
	a := area{
		strike: strike, centre: origin.Add(inFrame(&strike.Offset, direction)),
		forward: collide.Vec{X: float64(direction[0]), Z: float64(direction[1])}, reach: float64(strike.Radius.At(skill)),
	}
	if strike.Shape == rules.Box {
		a.reach = float64(exact.Hypot(strike.Half[0], strike.Half[2]))
	}
	return a
}

// gap is the metres between the shape and a body: 0 or less where they overlap.
func (a *area) gap(feet collide.Vec, body *collide.Body) float64 {
	to := body.Nearest(feet, a.centre.Y).Sub(a.centre)
	switch s := a.strike; s.Shape {
	case rules.Box:
		beyond := func(offset float64, axis int) float64 { return max(math.Abs(offset)-float64(s.Half[axis]), 0) }
		out := collide.Vec{X: beyond(to.Dot(leftOf(a.forward)), 0), Y: beyond(to.Y, 1), Z: beyond(to.Dot(a.forward), 2)}
		return out.Len() - body.Radius
	case rules.Cone:
		along := to.Dot(a.forward)
		across := to.Along(a.forward, -along).Len()
		// In the plane of the axis and the body: how far along the cone's side, and how far outside it.
		side, outside := exact.Mul(along, s.Cos)+exact.Mul(across, s.Sin), exact.Mul(across, s.Cos)-exact.Mul(along, s.Sin)
		if outside > 0 {
			return math.Sqrt(square(side-max(0, min(side, a.reach)))+square(outside)) - body.Radius
		}
	}
	return to.Len() - a.reach - body.Radius
}

// LiveStrikes goes through the shapes that an actor struck with on the last tick, and their centres.
func (c *Chunk) LiveStrikes(row int32) iter.Seq2[*compiled.Hitbox, mgl32.Vec3] {
	return func(yield func(*compiled.Hitbox, mgl32.Vec3) bool) {
		skill, combo := c.Move(row).Skill, &c.Combos[row]
		elapsed := c.NextClock(row) - 1 - combo.Start
		if skill == nil || skill.Pulse > 0 && !pulsesOn(skill.Pulse, elapsed) {
			return
		}
		origin := &c.Positions[row].Vec3
		if skill.Targeting == compiled.PointTarget {
			origin = new(c.Goal(row))
		}
		for i := range skill.Hitboxes {
			strike := &skill.Hitboxes[i]
			if strike.Holds(elapsed) && strike.Projectile == nil && strike.Shape != rules.Direct &&
				!yield(strike, collide.Wide(origin).Add(inFrame(&strike.Offset, combo.Direction)).Vec3()) {
				return
			}
		}
	}
}
