package collide

import (
	"math"
	"slices"
)

// Beside reports whether a body is within a step of any of some named pieces, whether they are there or not.
// Marked is by number.
func (m *Mover) Beside(feet Vec, marked []bool) bool {
	const margin = 0.05 // m
	var box bounds
	m.Body.around(&box, feet, margin, m.Body.rise+m.Body.Radius, margin)
	m.near = m.overlapping(m.Kernels, m.near[:0], &box)
	return slices.ContainsFunc(m.near, func(index int32) bool { return marked[m.tags[index].name] })
}

// Evict moves a body out of any pieces that have appeared round it, by the shortest way that crosses nothing else.
// Rest is the level without those pieces. It reports false if there is no such way.
func (m *Mover) Evict(feet Vec, rest View) (out Vec, ok bool) {
	piece, trapped := m.trap(feet)
	if !trapped {
		return feet, true
	}
	box := &m.bounds[piece]
	if p := m.tags[piece]; p.kind == trianglePiece && p.name != 0 {
		box = &m.Named(int(p.name)).solid
	}
	// The nearest way out may lead into a wall, so each side of the piece is tried too.
	middle, shortest, sides := Vec{Y: mul(m.Body.Height, 0.5)}, math.Inf(1), m.past(box, feet)
	for _, try := range [...]Vec{feet, sides[0], sides[1], sides[3], sides[4], sides[2]} {
		if m.Body.Planar && try.Z != feet.Z || !m.Place(try) || m.Feet.Sub(feet).Len() >= shortest {
			continue
		}
		if _, blocked := rest.Ray(feet.Add(middle).Vec3(), m.Feet.Add(middle).Vec3()); !blocked {
			out, shortest, ok = m.Feet, m.Feet.Sub(feet).Len(), true
		}
	}
	return out, ok
}

// trap finds a piece that a body is inside.
func (m *Mover) trap(feet Vec) (index int32, trapped bool) {
	var c contact
	m.gather(feet, 0, 0, 0)
	if index, inside := m.deepest(&c, feet, m.near); inside {
		return index, true
	}
	if _, buried := m.unbury(feet, false); !buried {
		return 0, false
	}
	return m.near[slices.IndexFunc(m.near, func(index int32) bool { return m.tags[index].kind == insidePiece })], true
}
