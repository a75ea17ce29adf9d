package combat

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/rules"
)

// area is a hitbox's shape, placed in the world.
type area struct {
	hitbox          *compiled.Hitbox
	centre, forward collide.Vec
	// reach is a sphere's radius, a cone's length, or half of a box's horizontal diagonal.
	reach float64
}

func (a *area) place(hitbox *compiled.Hitbox, origin collide.Vec, direction *mgl32.Vec2, level components.SkillLevel) {
	a.hitbox, a.centre = hitbox, origin.Add(collide.InFrame(&hitbox.Offset, *direction))
	a.forward, a.reach = collide.Level(*direction), float64(hitbox.Radius.At(level))
	if hitbox.Shape == rules.Box {
		a.reach = float64(exact.Hypot(hitbox.Half[0], hitbox.Half[2]))
	}
}

// gap is the metres between the shape and a body: 0 or less where they overlap.
func (a *area) gap(feet collide.Vec, body *collide.Body) float64 {
	to := body.Nearest(feet, a.centre.Y).Sub(a.centre)
	switch h := a.hitbox; h.Shape {
	case rules.Box:
		beyond := func(offset float64, axis int) float64 { return max(math.Abs(offset)-float64(h.Half[axis]), 0) }
		out := collide.Vec{X: beyond(to.Dot(a.forward.Left()), 0), Y: beyond(to.Y, 1), Z: beyond(to.Dot(a.forward), 2)}
		return out.Len() - body.Radius
	case rules.Cone:
		along := to.Dot(a.forward)
		across := to.Along(a.forward, -along).Len()
		// In the plane of the axis and the body: how far along the cone's side, and how far outside it.
		side := exact.Mul(along, h.Cos) + exact.Mul(across, h.Sin)
		if outside := exact.Mul(across, h.Cos) - exact.Mul(along, h.Sin); outside > 0 {
			return math.Sqrt(square(side-max(0, min(side, a.reach)))+square(outside)) - body.Radius
		}
	}
	return to.Len() - a.reach - body.Radius
}

// square is x², rounded alike on every processor.
func square(x float64) float64 { return exact.Mul(x, x) }
