package collide

import "github.com/go-gl/mathgl/mgl32"

// Vacant is a quick test that no piece is ever near the line between two places. False means only that one may be.
// It settles short lines in levels of few pieces, and those over or beside all the pieces of any level.
func (g *Geometry) Vacant(from, to *mgl32.Vec3) bool {
	const (
		margin    = 0.01 // m
		fewPieces = 8
	)
	var box bounds
	for axis, start := range from {
		box.min[axis], box.max[axis] = min(start, to[axis])-margin, max(start, to[axis])+margin
	}
	if !g.open.holds(&box) {
		return false
	}
	if g.tree.count > fewPieces {
		return !g.tree.nodes[0].overlaps(&box)
	}
	for index := range g.tree.count {
		if g.bounds[index].overlaps(&box) {
			return false
		}
	}
	return true
}
