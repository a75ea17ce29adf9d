package collide

import "math"

// Part is one convex part of a level, such as a box or a triangle.
type Part int32

// Breakables appends the parts, of pieces that have health and are there, whose bounds meet a box.
func (v *View) Breakables(parts []Part, low, high Vec) []Part {
	box := bounds{low.Vec3(), high.Vec3()}
	v.tree.visit(box.overlaps, func(index int32) bool {
		p := v.tags[index]
		if v.Breaks(int(p.name)) && p.kind <= platformPiece && v.bounds[index].overlaps(&box) && !v.absent(index) {
			parts = append(parts, Part(index))
		}
		return true
	})
	return parts
}

// Breaks reports whether a number is that of a piece with health.
func (g *Geometry) Breaks(number int) bool { return number != 0 && g.Named(number).Health > 0 }

// PieceOf numbers the named piece that a part belongs to.
func (g *Geometry) PieceOf(part Part) int { return int(g.tags[part].name) }

// NearestOn is the point of a part that is nearest to another.
func (v *View) NearestOn(part Part, to Vec) Vec {
	var c contact
	v.touch(&c, int32(part), &point, to, math.Inf(1), nil)
	return c.point
}
