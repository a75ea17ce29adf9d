package collide

import (
	"math"
)

// rest is how a body, lowered straight down, comes to lie on one piece.
type rest struct {
	normal Vec
	height float64 // of the feet
	index  int32
	onFace bool // and not on an edge or a corner
}

// set copies field by field, since a wider load of what was just written stalls the processor.
func (r *rest) set(other *rest) {
	r.normal, r.height, r.index, r.onFace = other.normal, other.height, other.index, other.onFace
}

// pointHeight is the height at which the body touches the piece.
func (r *rest) pointHeight(body *Body) float64 { return r.height + mul(body.Radius, 1-r.normal.Y) }

// faceNormal is which way the top of a piece faces.
func (g *Geometry) faceNormal(index int32) Vec {
	if g.tags[index].kind == trianglePiece {
		return g.pieces[index].normal
	}
	return upward
}

// noFooting reports whether a piece plainly has nothing to stand on, in a rest within some metres of a body's feet: it
// is a wall to one side, or all of it that is near is higher. That is much quicker to tell than the rest.
func (g *Geometry) noFooting(index int32, body *Body, feet Vec, metres float64) bool {
	const spare = 0.01 // m
	if kind := g.tags[index].kind; kind != trianglePiece {
		return kind == boxPiece && float64(g.bounds[index].max[1]) > feet.Y+metres+spare
	}
	p := &g.pieces[index]
	n := p.normal
	over := n.Dot(feet.Sub(Wide(&p.corners[0])))
	if n.Y < body.cosSlope {
		return math.Abs(over) > body.sole+mul(n.Y, metres+body.Radius)+spare
	}
	over += mul(n.Y, metres+spare)
	return over < 0 && mul(over, over) > mul(mul(body.Radius, body.Radius), 1-mul(n.Y, n.Y))
}

// lower finds the rest on a piece that blocks, if it is higher than over.
func (m *Mover) lower(r *rest, index int32, radius float64, at Vec, over float64) (ok bool) {
	top := float64(m.bounds[index].max[1])
	if top <= over {
		return false
	}
	switch p := &m.pieces[index]; m.tags[index].kind {
	case trianglePiece:
		ok = lowerOnTriangle(r, p, radius, at, over)
	case boxPiece:
		box := &m.bounds[index]
		ok = lowerOnBox(r, Wide(&box.min), Wide(&box.max), radius, at)
	case platformPiece:
		pose := m.poses.of(&m.View, p.detail)
		ok = lowerOnBox(r, pose.low, pose.high, radius, pose.unturn(at))
		r.normal = pose.spin.Of(r.normal)
	}
	r.index, r.height = index, least(r.height, top) // rounding must not lift a body above a level top
	return ok && r.height > over
}

func lowerOnBox(r *rest, low, high Vec, radius float64, at Vec) bool {
	away := Vec{X: at.X - clamp(at.X, low.X, high.X), Z: at.Z - clamp(at.Z, low.Z, high.Z)}
	r.onFace = away == Vec{}
	if r.onFace {
		r.normal, r.height = upward, high.Y
		return true
	}
	square := mul(radius, radius) - away.dotXZ(away)
	if square <= 0 {
		return false
	}
	away.Y = math.Sqrt(square)
	r.normal, r.height, r.onFace = away.Scale(1/radius), high.Y-(radius-away.Y), false
	return true
}

func lowerOnTriangle(r *rest, p *piece, radius float64, at Vec, over float64) (ok bool) {
	const steepest = 1e-6 // the normal's Y below which a face is a wall
	origin, n := at.Flat(), p.normal
	a, b, c := Wide(&p.corners[0]).Sub(origin), Wide(&p.corners[1]).Sub(origin), Wide(&p.corners[2]).Sub(origin)
	beyondAB, beyondBC, beyondCA := true, true, true
	if n.Y > steepest {
		// No part of the triangle holds the body higher than its plane does.
		height := a.Y + (n.dotXZ(a)+mul(radius, 1-n.Y))/n.Y
		if height <= over {
			return false
		}
		toTouch := n.Scale(radius)
		ta, tb, tc := a.Add(toTouch), b.Add(toTouch), c.Add(toTouch)
		beyondAB, beyondBC, beyondCA = ta.crossXZ(tb) > 0, tb.crossXZ(tc) > 0, tc.crossXZ(ta) > 0
		if !beyondAB && !beyondBC && !beyondCA {
			r.normal, r.height, r.onFace = n, height, true
			return true
		}
	}
	r.height = over
	if beyondAB {
		lowerOnEdge(r, a, b, radius)
	}
	if beyondBC {
		lowerOnEdge(r, b, c, radius)
	}
	if beyondCA {
		lowerOnEdge(r, c, a, radius)
	}
	return r.height > over
}

// lowerOnEdge raises a rest to an edge, whose ends are horizontally relative to the body.
func lowerOnEdge(r *rest, a, b Vec, radius float64) {
	edge := b.Sub(a)
	flat, cross := edge.dotXZ(edge), a.crossXZ(edge)
	// In the edge's vertical plane the body is a circle; this is its radius² times flat.
	circle := mul(mul(radius, radius), flat) - mul(cross, cross)
	// The edge holds the body no higher than a level one through its top would.
	const spare = 1e-9 // m
	sunk := r.height - spare + radius - max(a.Y, b.Y)
	if circle <= 0 || mul(mul(sunk, math.Abs(sunk)), flat) >= circle {
		return
	}
	share := (mul(edge.Y, math.Sqrt(circle/(flat+mul(edge.Y, edge.Y)))) - a.dotXZ(edge)) / flat
	point := a.Along(edge, clamp(share, 0, 1))
	square := mul(radius, radius) - point.dotXZ(point)
	up := math.Sqrt(math.Abs(square))
	if height := point.Y - (radius - up); square > 0 && height > r.height {
		r.normal, r.height, r.onFace = Vec{0 - point.X, up, 0 - point.Z}.Scale(1/radius), height, false
	}
}
