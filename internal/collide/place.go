package collide

import "math"

// Place puts a body at a position or, if that is inside something, at the nearest that is free. It
// reports false if the space there is too small. A body within 5 mm of the ground stands on it.
func (m *Mover) Place(feet Vec) (ok bool) {
	ok = m.place(feet)
	if !m.Body.Planar || ok && m.Feet.Z == feet.Z && m.Feet.Sub(feet).Len() <= m.Body.Radius {
		return ok
	}
	first, kept := m.Feet, ok && m.Feet.Z == feet.Z
	if out, free := m.escapeInPlane(feet); free && (!kept || out.Sub(feet).Len() < first.Sub(feet).Len()) {
		return m.place(out) && m.Feet.Z == feet.Z
	}
	return kept
}

// escapeInPlane takes a body past one piece after another until it is free: to the left, the right or the top,
// whichever is nearest.
func (m *Mover) escapeInPlane(feet Vec) (out Vec, free bool) {
	const mostPieces = 64
	for way := range 3 {
		at := feet
		for range mostPieces {
			index, trapped := m.trap(at)
			if !trapped {
				if !free || at.Sub(feet).Len() < out.Sub(feet).Len() {
					out, free = at, true
				}
				break
			}
			at = m.past(&m.bounds[index], at)[way]
		}
	}
	return out, free
}

// past lists the places just clear of a box that a body comes to by going straight: along -X, +X, +Y, -Z and +Z.
func (m *Mover) past(box *bounds, feet Vec) [5]Vec {
	low, high, side := Wide(&box.min), Wide(&box.max), m.Body.Radius
	return [...]Vec{
		{low.X - side, feet.Y, feet.Z}, {high.X + side, feet.Y, feet.Z}, {feet.X, high.Y, feet.Z},
		{feet.X, feet.Y, low.Z - side}, {feet.X, feet.Y, high.Z + side},
	}
}

func (m *Mover) place(feet Vec) (ok bool) {
	// The way out of a box is never down from inside it, which would put a body on top of the world's lid.
	feet.Y = min(feet.Y, Edge-m.Body.Height)
	m.begin(feet)
	for _, upOnly := range [...]bool{false, true} {
		if at, free := m.escape(feet, upOnly); free && at.Y < Edge {
			m.Feet = at
			m.gather(at, 0, m.Body.rise+m.Body.Radius, 0)
			if m.supported(at) {
				m.Feet.Y = m.floor.height
			}
			return true
		}
	}
	return false
}

// escape pushes a body out of all that it is inside. With upOnly it first rises out of whatever it is buried in.
func (m *Mover) escape(feet Vec, upOnly bool) (at Vec, free bool) {
	const mostEscapes = 32
	var walls Planes
	var c contact
	at = feet
	for range mostEscapes {
		if lifted, buried := m.unbury(at, upOnly); buried {
			at, feet, walls.count = lifted, lifted, 0
			continue
		}
		m.gather(at, 0, 0, 0)
		index, inside := m.deepest(&c, at, m.near)
		if !inside {
			return at, true
		}
		var r rest
		if m.Body.Walkable(c.normal) && walls.count == 0 &&
			m.lower(&r, index, m.Body.Radius, at, at.Y) && m.Body.Walkable(r.normal) {
			c.normal, c.gap = upward, at.Y-r.height // onto a slope, straight up
		}
		walls.add(c.normal, c.normal.Dot(at)-c.gap)
		next, ok := walls.nearest(feet)
		// Sliding far along a wedge of space is no way out of it.
		if !ok || walls.count > 1 && next.Sub(at).Len() > 2*m.Body.Height-c.gap {
			break
		}
		at = next
	}
	return at, false
}

// unbury moves a body whose lower centre is inside a solid to its nearest face that is not its
// underside or, with upOnly, to its top. Touching handles boxes along the axes, but for upOnly.
func (m *Mover) unbury(feet Vec, upOnly bool) (lifted Vec, buried bool) {
	if !upOnly && len(m.solids) == 0 {
		return feet, false
	}
	centre := feet.up(m.Body.Radius)
	point := bounds{centre.Vec3(), centre.Vec3()}
	m.near = m.find(m.near[:0], &point)
	for _, index := range m.near {
		switch p := m.tags[index]; {
		case p.kind == boxPiece && upOnly && index < m.tree.count:
			return Vec{feet.X, float64(m.bounds[index].max[1]), feet.Z}, true
		case p.kind == insidePiece:
			if out, ok := m.wayOut(m.solids[m.pieces[index].detail], centre, upOnly); ok {
				return feet.Add(out), true
			}
		}
	}
	return feet, false
}

func (m *Mover) wayOut(outside []plane, centre Vec, upOnly bool) (out Vec, inside bool) {
	shortest := math.Inf(1)
	for _, face := range outside {
		depth := -face.height(centre)
		if depth <= 0 {
			return Vec{}, false
		}
		way, length := face.normal, depth+m.Body.Radius
		if upOnly || m.Body.Walkable(way) {
			way, length = upward, length/most(way.Y, 1e-9)
		}
		if face.normal.Y > -0.5 && length < shortest {
			out, shortest, inside = way.Scale(length), length, true
		}
	}
	return out, inside
}
