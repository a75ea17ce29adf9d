package collide

import (
	"math"

	"github.com/riposte-sim/riposte/exact"
)

// Body is an upright capsule, and what it can walk on. Its position is its lowest point.
type Body struct {
	Radius, Height float64
	// Planar says that placing it must leave its Z as it is.
	Planar bool

	spine float64 // between the centres of its two ends
	// leeway is how much farther than its substep a body may be pushed: little enough to cross nothing.
	leeway float64
	// rise is the highest ledge that it walks up: its step, or what it rolls over on a walkable slope.
	rise float64
	// cosSlope and tanSlope are of the steepest ground that it stands on.
	cosSlope, tanSlope float64
	// sole is how far from its axis it can touch such ground.
	sole float64
}

// NewBody prepares a capsule for collisions. Step is the highest ledge that it walks up. All are in metres, but
// for maxSlope, the steepest ground that it stands on, which is in degrees.
func NewBody(radius, height, step, maxSlope float32) Body {
	const spare = 0.01 // degrees, so that a slope built at the limit is walkable in spite of rounding
	sin, cos := exact.SinCos(float64(maxSlope) + spare)
	b := Body{Radius: float64(radius), cosSlope: cos, tanSlope: sin / cos}
	b.Height = math.Max(float64(height), 2*b.Radius)
	b.spine, b.leeway = b.Height-2*b.Radius, b.Radius/4
	b.sole = mul(b.Radius, sin)
	b.rise = most(float64(step), mul(b.Radius, 1-cos))
	return b
}

// Walkable reports whether the body stands on a surface that faces that way.
func (b *Body) Walkable(normal Vec) bool { return normal.Y >= b.cosSlope }

// SteepestGround is the least Y of a normal that is [Body.Walkable].
func (b *Body) SteepestGround() float64 { return b.cosSlope }

// Overlap is how far two bodies are inside each other, when this one's feet are so far from the other's.
func (b *Body) Overlap(other *Body, away Vec) float64 {
	bottom := away.Y + b.Radius - other.Radius // of this spine, over that of the other
	away.Y = most(0, most(bottom-other.spine, -bottom-b.spine))
	return b.Radius + other.Radius - away.Len()
}

// Nearest is the point of the body's spine that is nearest to a height.
func (b *Body) Nearest(feet Vec, height float64) Vec {
	return Vec{feet.X, clamp(height, feet.Y+b.Radius, feet.Y+b.Radius+b.spine), feet.Z}
}

// around sets a box to hold the body, with a margin at its sides, and others below and above it.
func (b *Body) around(box *bounds, feet Vec, side, below, above float64) {
	const rounding = 0.002 // m: float32 at the world's edge
	side += b.Radius + rounding
	Vec{feet.X - side, feet.Y - below - rounding, feet.Z - side}.Store(&box.min)
	Vec{feet.X + side, feet.Y + b.Height + above + rounding, feet.Z + side}.Store(&box.max)
}

// along sets a box to hold the body all along a move.
func (b *Body) along(box *bounds, feet, move Vec) {
	var end bounds
	b.around(box, feet, 0, 0, 0)
	b.around(&end, feet.Add(move), 0, 0, 0)
	box.include(&end)
}

// tolerance is how deep a body may be in a surface, in metres: what rounding its position can do.
func tolerance(feet Vec) float64 {
	return 2e-5 + mul(0x1p-23, math.Abs(feet.X)+math.Abs(feet.Y)+math.Abs(feet.Z))
}
