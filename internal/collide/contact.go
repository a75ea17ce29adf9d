package collide

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/kernel"
)

// contact is where a piece comes nearest to a body.
type contact struct {
	normal Vec // from the piece to the body
	point  Vec
	gap    float64 // negative inside
	onFace bool    // and not on an edge or a corner
}

// touch finds the contact with a piece that blocks, unless the gap is plainly more than reach.
// It may have no poses.
func (v *View) touch(c *contact, index int32, body *Body, feet Vec, reach float64, known *poses) (ok bool) {
	centre, p := feet.up(body.Radius), &v.pieces[index]
	switch v.tags[index].kind {
	case trianglePiece:
		ok = touchTriangle(c, p, &v.prisms[index], centre, body.spine, body.Radius+reach)
	case boxPiece:
		box := &v.bounds[index]
		touchBox(c, Wide(&box.min), Wide(&box.max), centre, body.spine)
		ok = true
	case platformPiece:
		if known != nil {
			touchPlatform(c, known.of(v, p.detail), centre, body.spine)
		} else {
			touchPlatform(c, new(v.Pose(int(p.detail)+1)), centre, body.spine)
		}
		ok = true
	}
	c.gap -= body.Radius
	return ok && c.gap <= reach
}

func (m *Mover) touch(c *contact, index int32, feet Vec, reach float64) bool {
	return m.View.touch(c, index, m.Body, feet, reach, &m.poses)
}

func touchPlatform(c *contact, pose *Pose, from Vec, spine float64) {
	touchBox(c, pose.low, pose.high, pose.unturn(from), spine)
	c.point, c.normal = pose.turn(c.point), pose.spin.Of(c.normal)
}

// touchBox finds a box's contact with a spine: a line up from a point.
func touchBox(c *contact, low, high, from Vec, spine float64) {
	on := Vec{from.X, clamp(low.Y, from.Y, from.Y+spine), from.Z}
	c.point = Vec{clamp(on.X, low.X, high.X), clamp(on.Y, low.Y, high.Y), clamp(on.Z, low.Z, high.Z)}
	away := on.Sub(c.point)
	c.onFace = away.alongOneAxis()
	c.gap = away.Len()
	if c.gap > 0 {
		c.normal = Vec{away.X / c.gap, away.Y / c.gap, away.Z / c.gap}
		return
	}
	// Inside, the way out is the shortest: down only from under the box, and up only from above its base.
	vertical := contact{normal: upward, gap: from.Y - high.Y}
	if from.Y < low.Y {
		vertical = contact{normal: Vec{Y: -1}, gap: low.Y - from.Y - spine}
	}
	c.normal, c.gap = vertical.normal, vertical.gap
	for _, side := range [...]contact{
		{normal: Vec{X: -1}, gap: low.X - from.X}, {normal: Vec{X: 1}, gap: from.X - high.X},
		{normal: Vec{Z: -1}, gap: low.Z - from.Z}, {normal: Vec{Z: 1}, gap: from.Z - high.Z},
	} {
		if side.gap > c.gap {
			c.normal, c.gap = side.normal, side.gap
		}
	}
}

// touchTriangle is touchBox for a triangle. It may give up if that is farther than reach.
func touchTriangle(c *contact, p *piece, prism *kernel.Prism, from Vec, spine, reach float64) bool {
	first, n := Wide(&p.corners[0]), p.normal
	bottom := n.Dot(from.Sub(first)) // over the plane; the top is no lower
	top := bottom + mul(n.Y, spine)
	if bottom > reach || top < -reach {
		return false
	}
	lower, upper := edgesBeyond(prism, from, spine)
	if bottom <= 0 && top >= 0 && n.Y > 0 && lower&upper&plainly == 0 {
		if crossing := from.up(-bottom / n.Y); p.covers(crossing) {
			// The spine passes through. The way out is to the side that holds more of it.
			c.normal, c.point, c.gap, c.onFace = n, crossing, bottom, false
			if top < -bottom {
				c.normal, c.gap = Vec{}.Sub(n), -top
			}
			return true
		}
	}
	// The nearer end of the spine may face the triangle itself.
	end, over, beyond := from, bottom, lower
	if top < 0 {
		end, over, beyond = from.up(spine), top, upper
	}
	if (bottom > 0 || top < 0) && beyond&plainly == 0 && (beyond == 0 || p.covers(end)) {
		c.normal, c.point, c.gap, c.onFace = n.Scale(math.Copysign(1, over)), end.Along(n, -over), math.Abs(over), true
		return true
	}
	// Otherwise the nearest point is on an edge that some of the spine is beyond.
	away, square := Vec{}, math.Inf(1)
	for edges := cmp.Or((lower|upper)&perhaps, perhaps); edges != 0; edges &= edges - 1 {
		i := bits.TrailingZeros(edges)
		point, onSpine := nearestOnEdge(Wide(&p.corners[i]), Wide(&p.corners[[...]int{1, 2, 0}[i]]), from, spine)
		if d := onSpine.Sub(point); d.Dot(d) < square {
			away, square, c.point = d, d.Dot(d), point
		}
	}
	if farthest := reach + 1e-9; square > mul(farthest, farthest) { // which spares the root
		return false
	}
	c.normal, c.gap, c.onFace = n, math.Sqrt(square), false
	if c.gap > 0 {
		c.normal = away.Scale(1 / c.gap)
	}
	return true
}

// A set of edges has a bit for each that a point is perhaps beyond, and one for each that it plainly is.
const perhaps, plainly uint = 0b000111, 0b111000

// edgesBeyond finds, in single precision, the edges of a triangle that the two ends of a spine are beyond.
func edgesBeyond(prism *kernel.Prism, from Vec, spine float64) (lower, upper uint) {
	x, y, z := float32(from.X), float32(from.Y), float32(from.Z)
	length, spare := float32(spine), float32(roughness(from, spine))
	for i := 2; i >= 0; i-- {
		out := prism.Height(i, x, y, z)
		lower = lower<<1 | uint(bit.Of(out > -spare)|bit.Of(out > spare)<<3)
		out += float32(prism.Y[i] * length)
		upper = upper<<1 | uint(bit.Of(out > -spare)|bit.Of(out > spare)<<3)
	}
	return lower, upper
}

// covers reports whether a point is over or under a triangle, along its normal.
func (p *piece) covers(point Vec) bool {
	a, b, c := Wide(&p.corners[0]).Sub(point), Wide(&p.corners[1]).Sub(point), Wide(&p.corners[2]).Sub(point)
	n := p.normal
	return bit.Of(a.Cross(b).Dot(n) >= 0)&bit.Of(b.Cross(c).Dot(n) >= 0)&bit.Of(c.Cross(a).Dot(n) >= 0) != 0
}

// nearestOnEdge returns the nearest points of an edge and a spine.
func nearestOnEdge(a, b, from Vec, spine float64) (onEdge, onSpine Vec) {
	edge, to, share := b.Sub(a), from.Sub(a), 0.0
	if flat := edge.dotXZ(edge); flat > 0 {
		share = clamp(to.dotXZ(edge)/flat, 0, 1)
	}
	height := a.Y + mul(edge.Y, share) - from.Y
	if held := clamp(height, 0, spine); held != height {
		share = clamp(to.up(held).Dot(edge)/edge.Dot(edge), 0, 1)
	}
	onEdge = a.Along(edge, share)
	return onEdge, Vec{from.X, clamp(onEdge.Y, from.Y, from.Y+spine), from.Z}
}
