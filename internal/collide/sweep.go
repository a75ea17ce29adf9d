package collide

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/kernel"
)

// Ray finds the first surface on the way from one point to another.
func (v View) Ray(from, to mgl32.Vec3) (Hit, bool) { return v.Sweep(Capsule{Feet: from}, to.Sub(from)) }

// Sweep finds the first surface that a capsule meets as it moves. One that it only grazes or leaves is not met.
func (v View) Sweep(capsule Capsule, move mgl32.Vec3) (hit Hit, ok bool) {
	var body Body
	if !capsule.body(&body) || !reachable(&move) {
		return Hit{}, false
	}
	s := sweep{body: &body, from: Wide(&capsule.Feet), move: Wide(&move)}
	s.begin()
	try := func(index int32) bool {
		var c contact
		if s.crosses(&v.bounds[index]) && !v.absent(index) && s.advance(&c, &v, index) {
			v.describe(&hit, &c, index, mul(s.share, s.move.Len()))
			ok = true
		}
		return true
	}
	for index := v.tree.count; int(index) < len(v.bounds) && !v.open.holds(&s.reach); index++ {
		try(index)
	}
	cell, short := v.grid.cell(&s.reach)
	if !short {
		v.tree.visit(s.crosses, try)
		return hit, ok
	}
	var buffer [mostInCell]int32
	for _, index := range v.filter(kernel.Best(), buffer[:0], cell, &s.reach) {
		try(index)
	}
	return hit, ok
}

type sweep struct {
	body       *Body
	from, move Vec
	perMetre   Vec     // 1 over each part of the move, or 0 for none
	reach      bounds  // of all of it
	share      float64 // of the move that is free so far
}

// begin works out the rest from the body, its place and its move.
func (s *sweep) begin() {
	inverse := func(metres float64) float64 {
		if metres == 0 {
			return 0
		}
		return 1 / metres
	}
	s.perMetre, s.share = Vec{inverse(s.move.X), inverse(s.move.Y), inverse(s.move.Z)}, 1
	s.body.along(&s.reach, s.from, s.move)
}

// crosses reports whether what is left of the sweep comes near a box.
func (s *sweep) crosses(b *bounds) bool {
	const margin = 1e-6 // m
	if !b.overlaps(&s.reach) {
		return false
	}
	enter, leave := 0.0, s.share
	slab := func(from, perMetre float64, axis int, below, above float64) {
		low, high := float64(b.min[axis])-below-margin-from, float64(b.max[axis])+above+margin-from
		switch {
		case perMetre > 0:
			enter, leave = most(enter, mul(low, perMetre)), least(leave, mul(high, perMetre))
		case perMetre < 0:
			enter, leave = most(enter, mul(high, perMetre)), least(leave, mul(low, perMetre))
		case low > 0 || high < 0:
			leave = -1
		}
	}
	slab(s.from.X, s.perMetre.X, 0, s.body.Radius, s.body.Radius)
	slab(s.from.Y, s.perMetre.Y, 1, s.body.Height, 0)
	slab(s.from.Z, s.perMetre.Z, 2, s.body.Radius, s.body.Radius)
	return enter <= leave
}

// advance shortens the sweep to where it meets a piece. The gap to a convex piece is a convex function
// of the share, so Newton's method closes in from the free side, and a gap that stops closing never will.
func (s *sweep) advance(c *contact, v *View, index int32) bool {
	const (
		mostSteps = 40
		near      = 1e-6 // m: where to stop, so that a ray's contact still has a side
		grazing   = 1e-4 // the least sine of an angle of approach
	)
	length := s.move.Len()
	for share, step := 0.0, 0; share <= s.share && step < mostSteps; step++ {
		if !v.touch(c, index, s.body, s.from.Along(s.move, share), math.Inf(1), nil) {
			return false
		}
		closing := -c.normal.Dot(s.move)
		if closing <= 0 || c.gap < 2*near && closing < grazing*length {
			return false
		}
		if c.gap < 2*near {
			s.share = share
			return true
		}
		share += (c.gap - near) / closing
	}
	return false
}
