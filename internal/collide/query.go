package collide

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/kernel"
)

// Capsule has the fields of level.Capsule, and is documented there.
type Capsule struct {
	Feet           mgl32.Vec3
	Radius, Height float32
}

func (c Capsule) body() (body Body, ok bool) {
	radius := float64(c.Radius)
	height := most(float64(c.Height), 2*radius)
	ok = radius >= 0 && reachable(c.Feet, mgl32.Vec3{c.Radius, c.Height})
	return Body{Radius: radius, Height: height, spine: height - 2*radius}, ok
}

// reachable reports whether vectors are numbers small enough to query with.
func reachable(vectors ...mgl32.Vec3) bool {
	for _, v := range vectors {
		if !(exact.Len(v) < 1e9) {
			return false
		}
	}
	return true
}

// Hit has the fields of level.Hit, and is documented there.
type Hit struct {
	Point, Normal     mgl32.Vec3
	Distance          float32
	Climbable, OnFace bool
	Platform, Piece   uint16
}

func (g *Geometry) hit(c *contact, index int32, distance float64) Hit {
	piece := g.tags[index]
	hit := Hit{
		Point: c.point.Vec3(), Normal: c.normal.Vec3(), Distance: float32(distance),
		Climbable: piece.climbable, OnFace: c.onFace, Piece: piece.name,
	}
	if piece.kind == platformPiece {
		hit.Platform = uint16(g.pieces[index].detail + 1)
	}
	return hit
}

// Nearest finds the nearest surface within some reach of a capsule.
func (v View) Nearest(
	capsule Capsule, reach float32, filter func(normal mgl32.Vec3, climbable bool) bool,
) (hit Hit, ok bool) {
	body, valid := capsule.body()
	if !valid || !reachable(mgl32.Vec3{reach}) {
		return Hit{}, false
	}
	var box bounds
	var buffer [4 * mostInCell]int32
	var c contact
	feet, gap := Wide(&capsule.Feet), float64(reach)
	body.around(&box, feet, most(gap, 0), most(gap, 0), most(gap, 0))
	for _, index := range v.find(buffer[:0], &box) {
		nearer := v.touch(&c, index, &body, feet, gap) && (!ok || c.gap < gap)
		if nearer && (filter == nil || filter(c.normal.Vec3(), v.tags[index].climbable)) {
			hit, gap, ok = v.hit(&c, index, c.gap), c.gap, true
		}
	}
	return hit, ok
}

// Ray finds the first surface on the way from one point to another.
func (v View) Ray(from, to mgl32.Vec3) (Hit, bool) { return v.Sweep(Capsule{Feet: from}, to.Sub(from)) }

// Sweep finds the first surface that a capsule meets as it moves. One that it only grazes or leaves is not met.
func (v View) Sweep(capsule Capsule, move mgl32.Vec3) (hit Hit, ok bool) {
	body, valid := capsule.body()
	if !valid || !reachable(move) {
		return Hit{}, false
	}
	s := sweep{body: &body, from: Wide(&capsule.Feet), move: Wide(&move), share: 1}
	body.along(&s.reach, s.from, s.move)
	try := func(index int32) bool {
		var c contact
		if s.crosses(&v.bounds[index]) && !v.absent(index) && s.advance(&c, &v, index) {
			hit, ok = v.hit(&c, index, mul(s.share, s.move.Len())), true
		}
		return true
	}
	for index := v.tree.count; int(index) < len(v.bounds) && !v.open.holds(&s.reach); index++ {
		try(index)
	}
	v.tree.visit(s.crosses, try)
	return hit, ok
}

type sweep struct {
	body       *Body
	from, move Vec
	reach      bounds  // of all of it
	share      float64 // of the move that is free so far
}

// crosses reports whether what is left of the sweep comes near a box.
func (s *sweep) crosses(b *bounds) bool {
	const margin = 1e-6 // m
	if !b.overlaps(&s.reach) {
		return false
	}
	enter, leave := 0.0, s.share
	slab := func(from, move float64, axis int, below, above float64) {
		low, high := float64(b.min[axis])-below-margin-from, float64(b.max[axis])+above+margin-from
		if move != 0 {
			low, high = low/move, high/move
			enter, leave = most(enter, least(low, high)), least(leave, most(low, high))
		} else if low > 0 || high < 0 {
			leave = -1
		}
	}
	slab(s.from.X, s.move.X, 0, s.body.Radius, s.body.Radius)
	slab(s.from.Y, s.move.Y, 1, s.body.Height, 0)
	slab(s.from.Z, s.move.Z, 2, s.body.Radius, s.body.Radius)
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
		if !v.touch(c, index, s.body, s.from.Along(s.move, share), math.Inf(1)) {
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

// Water returns the height of the surface of the water that a point is in.
func (v View) Water(point mgl32.Vec3) (surface float32, ok bool) {
	var buffer [mostInCell]int32
	// Volumes may be stacked, so look again from each surface found.
	for risen := true; risen; {
		risen = false
		for _, index := range v.find(buffer[:0], &bounds{point, point}) {
			if top := v.bounds[index].max[1]; v.tags[index].kind == waterPiece && top > point[1] {
				point[1], risen, ok = top, true, true
			}
		}
	}
	return point[1], ok
}

// Checkout returns the index of the first checkout that holds a point, or that meets the box round several.
func (g *Geometry) Checkout(point mgl32.Vec3, more ...mgl32.Vec3) (index int, ok bool) {
	const few = 8 // checkouts, which are quicker to try one by one
	at := bounds{point, point}
	for _, other := range more {
		at.includePoint(other)
	}
	if len(g.checkouts) <= few {
		index = slices.IndexFunc(g.checkouts, func(box bounds) bool { return at.overlaps(&box) })
		return max(index, 0), index >= 0
	}
	var buffer [mostInCell]int32
	for _, found := range g.overlapping(kernel.Best(), buffer[:0], &at) {
		if p := &g.pieces[found]; g.tags[found].kind == checkoutPiece && (!ok || int(p.detail) < index) {
			index, ok = int(p.detail), true
		}
	}
	return index, ok
}
