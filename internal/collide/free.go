package collide

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// freeMargin keeps free bounds clear of their surroundings, by more than rounding at the world's edge, in metres.
const freeMargin = 0.004

// MayBeFree reports whether [Mover.FreeBounds] may be called. It is false by a wall or a platform, and on a slope.
func (m *Mover) MayBeFree() bool {
	level := m.floor.onFace && m.floor.normal.Y == 1 && m.floor.index != wedged
	return m.Walls.count == 0 && (level || !m.Grounded) && m.Platform == 0 && (!m.Lively || !m.NearPlatform())
}

// FreeBounds finds a box in which the feet of the body that last moved can go with no test: there, any
// move does just what adding it would. For a body that stands, the box's bottom is level ground, all
// over. It reports false where there is no such box.
// Water counts as in the way only where it is deeper than wading, in metres.
func (m *Mover) FreeBounds(low, high *mgl32.Vec3, wading float32) (ok bool) {
	r := freeBox{side: float32(m.Body.Radius) + freeMargin, above: float32(m.Body.Height) + freeMargin}
	m.Feet.Store(&r.feet)
	Vec{-Edge, float64(m.killHeight), -Edge}.Store(&r.free.min)
	Vec{Edge, Edge, Edge}.Store(&r.free.max)
	if m.Grounded && !m.patch(&r) {
		return false
	}
	// What the move came near is the likeliest to leave no free box, and shrinks the search the most.
	for _, index := range m.near {
		if !m.keepClear(&r, index) {
			return false
		}
	}
	for index := m.tree.count; int(index) < len(m.bounds); index++ {
		if !r.avoid(&m.bounds[index], true) {
			return false
		}
	}
	ok = true
	try := func(index int32) bool {
		// A piece that appears takes away the free bounds that it touches.
		if box := &m.bounds[index]; r.touches(box) && !m.absent(index) {
			switch m.tags[index].kind {
			case waterPiece:
				deep := *box
				deep.max[1] -= wading
				ok = r.avoid(&deep, false)
			case platformPiece:
				ok = r.avoid(box, false)
			case trianglePiece, boxPiece:
				ok = m.keepClear(&r, index)
			}
		}
		return ok
	}
	if cell := m.confine(&r); cell != nil {
		for _, index := range cell {
			if !try(index) {
				break
			}
		}
	} else {
		m.tree.visit(r.worthEntering, try)
	}
	*low, *high = r.free.min, r.free.max
	return ok && r.feet[1] >= r.free.min[1]
}

// keepClear shrinks a free box away from a piece that blocks. In the air it may reach right up to a box's side, as it
// does to the ground, so that a climber has one.
func (m *Mover) keepClear(r *freeBox, index int32) (ok bool) {
	b, body := &m.bounds[index], m.Body
	if r.avoid(b, true) {
		return true
	}
	// A body that is as deep in the side as it may be must not find the top's edge level enough to land on.
	if r.grounded || m.tags[index].kind != boxPiece ||
		mul(4, tolerance(m.Feet)) > mul(body.Radius, mul(body.cosSlope, body.cosSlope)) {
		return false
	}
	const give = 1e-5 // m: with all rounding, this is within a body's tolerance
	switch axis, upper, _ := r.widestGap(b); {
	case axis == 1:
		return false
	case upper:
		r.free.max[axis] = least(r.free.max[axis], float32(float64(b.min[axis])-body.Radius+give))
		return r.feet[axis] <= r.free.max[axis]
	default:
		r.free.min[axis] = most(r.free.min[axis], float32(float64(b.max[axis])+body.Radius-give))
		return r.feet[axis] >= r.free.min[axis]
	}
}

// confine keeps a free box to the body's cell of the grid, and returns its pieces, if they are many. A larger box would
// then be small all the same, and not worth the walk down the tree.
func (m *Mover) confine(r *freeBox) []int32 {
	const many = 8
	var body, space bounds
	m.Body.around(&body, m.Feet, 2*freeMargin, 2*freeMargin, 2*freeMargin)
	cell, _ := m.grid.cell(&body)
	if len(cell) < many {
		return nil
	}
	m.grid.covered(&space, &body)
	for axis := 0; axis < 3; axis += 2 {
		r.limit(axis, false, r.feet[axis]-r.side-space.min[axis])
		r.limit(axis, true, space.max[axis]-r.side-r.feet[axis])
	}
	r.free.min[1], r.free.max[1] = most(r.free.min[1], space.min[1]+freeMargin), least(r.free.max[1], space.max[1]-r.above)
	return cell
}

type freeBox struct {
	feet        mgl32.Vec3
	side, above float32 // how far the body reaches from its feet
	free        bounds
	grounded    bool
}

// patch limits a free box to the level face that the body stands on.
func (m *Mover) patch(r *freeBox) (ok bool) {
	p, b, triangle := &m.pieces[m.floor.index], &m.bounds[m.floor.index], m.tags[m.floor.index].kind == trianglePiece
	if triangle && b.min[1] != b.max[1] || b.max[1] < r.free.min[1] {
		return false
	}
	r.grounded, r.free.min[1] = true, b.max[1]
	for axis := 0; axis < 3; axis += 2 {
		r.free.min[axis], r.free.max[axis] = most(r.free.min[axis], b.min[axis]), least(r.free.max[axis], b.max[axis])
	}
	if !triangle {
		return true
	}
	// Keep each edge's nearest corner of the free box inside it.
	for i, next := range [3]int{1, 2, 0} {
		a, b := Wide(&p.corners[i]).Sub(m.Feet), Wide(&p.corners[next]).Sub(m.Feet)
		edge := b.Sub(a)
		reach := float32(-a.crossXZ(b)/(math.Abs(edge.X)+math.Abs(edge.Z))) - freeMargin
		if reach <= 0 {
			return false
		}
		if edge.X != 0 && edge.Z != 0 { // the others lie along the triangle's bounds
			r.limit(0, edge.Z < 0, reach)
			r.limit(2, edge.X > 0, reach)
		}
	}
	return true
}

func (r *freeBox) limit(axis int, upper bool, reach float32) {
	if upper {
		r.free.max[axis] = least(r.free.max[axis], r.feet[axis]+reach)
	} else {
		r.free.min[axis] = most(r.free.min[axis], r.feet[axis]-reach)
	}
}

// touches reports whether the body can touch a box from anywhere in the free box. A top that is level
// with the free box's bottom is only ever stood on.
func (r *freeBox) touches(b *bounds) bool {
	free := &r.free
	return b.min[0]-r.side < free.max[0] && b.max[0]+r.side > free.min[0] &&
		b.min[2]-r.side < free.max[2] && b.max[2]+r.side > free.min[2] &&
		b.min[1]-r.above < free.max[1] && b.max[1] > free.min[1]
}

// farEnough is the distance, in metres, at which a whole branch of the tree is avoided as one box.
const farEnough = 4

func (r *freeBox) worthEntering(b *bounds) bool {
	if !r.touches(b) {
		return false
	}
	_, _, gap := r.widestGap(b)
	if gap >= farEnough {
		r.avoid(b, false)
	}
	return gap < farEnough
}

// avoid shrinks the free box away from a box, on the side where the body is farthest from it.
// It reports false if the body is too near for any.
func (r *freeBox) avoid(b *bounds, solid bool) (ok bool) {
	if !r.touches(b) {
		return true
	}
	axis, upper, gap := r.widestGap(b)
	switch {
	case gap < 0 || axis == 1 && !upper && (r.grounded || !solid && gap < freeMargin):
		return false
	case axis == 1 && !upper && solid:
		r.free.min[1] = b.max[1] // exactly, since landing there must leave the free box
	case axis == 1 && !upper:
		r.free.min[1] = b.max[1] + freeMargin
	default:
		r.limit(axis, upper, gap)
	}
	return true
}

func (r *freeBox) widestGap(b *bounds) (axis int, upper bool, gap float32) {
	axis, gap = 1, r.feet[1]-b.max[1]
	widen := func(a int, isUpper bool, other float32) {
		if other > gap {
			axis, upper, gap = a, isUpper, other
		}
	}
	widen(1, true, b.min[1]-r.above-r.feet[1])
	widen(0, true, b.min[0]-r.side-r.feet[0])
	widen(0, false, r.feet[0]-r.side-b.max[0])
	widen(2, true, b.min[2]-r.side-r.feet[2])
	widen(2, false, r.feet[2]-r.side-b.max[2])
	return axis, upper, gap
}
