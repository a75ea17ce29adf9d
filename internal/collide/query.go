package collide

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/kernel"
)

// Capsule has the fields of level.Capsule, and is documented there.
type Capsule struct {
	Feet           mgl32.Vec3
	Radius, Height float32
}

// body reports whether a capsule can be queried with.
func (c *Capsule) body(into *Body) bool {
	into.Radius = float64(c.Radius)
	into.Height = most(float64(c.Height), 2*into.Radius)
	into.spine = into.Height - 2*into.Radius
	return into.Radius >= 0 && reachable(&c.Feet) && reachable(&mgl32.Vec3{c.Radius, c.Height})
}

// reachable reports whether a vector is numbers small enough to query with.
func reachable(v *mgl32.Vec3) bool {
	const far = 1e9 // m
	return Wide(v).Dot(Wide(v)) < far*far
}

// Hit has the fields of level.Hit, and is documented there.
type Hit struct {
	Point, Normal     mgl32.Vec3
	Distance          float32
	Climbable, OnFace bool
	Platform, Piece   uint16
}

func (g *Geometry) describe(hit *Hit, c *contact, index int32, distance float64) {
	piece := g.tags[index]
	c.point.Store(&hit.Point)
	c.normal.Store(&hit.Normal)
	hit.Distance, hit.Climbable, hit.OnFace = float32(distance), piece.climbable, c.onFace
	hit.Piece, hit.Platform = piece.name, 0
	if piece.kind == platformPiece {
		hit.Platform = uint16(g.pieces[index].detail + 1)
	}
}

// Nearest finds the nearest surface within some reach of a capsule.
func (v View) Nearest(
	capsule Capsule, reach float32, filter func(normal mgl32.Vec3, climbable bool) bool,
) (hit Hit, ok bool) {
	var body Body
	if !capsule.body(&body) || !reachable(&mgl32.Vec3{reach}) {
		return Hit{}, false
	}
	var box bounds
	var buffer [mostInCell]int32
	feet, gap := Wide(&capsule.Feet), float64(reach)
	body.around(&box, feet, most(gap, 0), most(gap, 0), most(gap, 0))
	ok = v.nearest(&hit, v.find(buffer[:0], &box), &body, feet, gap, nil, func(normal Vec, index int32) bool {
		return filter == nil || filter(normal.Vec3(), v.tags[index].climbable)
	})
	return hit, ok
}

// nearest finds, of some pieces, the nearest that is within reach and is wanted.
func (v *View) nearest(
	hit *Hit, pieces []int32, body *Body, feet Vec, reach float64, known *poses, wanted func(normal Vec, index int32) bool,
) (ok bool) {
	var c contact
	for _, index := range pieces {
		if v.touch(&c, index, body, feet, reach, known) && (!ok || c.gap < reach) && wanted(c.normal, index) {
			v.describe(hit, &c, index, c.gap)
			reach, ok = c.gap, true
		}
	}
	return ok
}

// NearestHold is [View.Nearest] for the mover's body, among climbable surfaces whose normals have a Y within a range.
// The range leaves out its top.
func (m *Mover) NearestHold(hit *Hit, feet Vec, reach float32, lowest, top float64) bool {
	gap := float64(reach)
	m.gather(feet, gap, gap, gap)
	holds := 0
	for _, index := range m.near {
		m.near[holds] = index
		holds += bit.Of(m.tags[index].climbable)
	}
	return m.nearest(hit, m.near[:holds], m.Body, feet, gap, &m.poses, func(normal Vec, _ int32) bool {
		up := float64(float32(normal.Y))
		return up >= lowest && up < top
	})
}

// Water returns the height of the surface of the water that a point is in.
func (v *View) Water(x, y, z float32) (surface float32, ok bool) {
	const few = 8 // volumes, which are quicker to try one by one
	pieces := v.waters
	if len(pieces) > few {
		var buffer [mostInCell]int32
		pieces = v.overlapping(kernel.Best(), buffer[:0], &bounds{mgl32.Vec3{x, y, z}, mgl32.Vec3{x, Edge, z}})
	}
	// Volumes may be stacked, so look again from each surface found.
	for again := true; again; {
		again = false
		for _, index := range pieces {
			b := &v.bounds[index]
			if y < b.max[1] && y >= b.min[1] && x >= b.min[0] && x <= b.max[0] && z >= b.min[2] && z <= b.max[2] &&
				v.tags[index].kind == waterPiece && !v.absent(index) {
				y, again, ok = b.max[1], len(pieces) > 1, true
			}
		}
	}
	return y, ok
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
