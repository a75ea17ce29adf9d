package level

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
)

// rotation returns the turn by some degrees about X, then Y, then Z.
func rotation(degrees mgl32.Vec3) func(Vec) Vec {
	var sin, cos [3]float64
	for axis, angle := range degrees {
		sin[axis], cos[axis] = exact.SinCos(float64(angle))
	}
	turn := func(axis int, a, b float64) (float64, float64) {
		return mul(a, cos[axis]) - mul(b, sin[axis]), mul(a, sin[axis]) + mul(b, cos[axis])
	}
	return func(v Vec) Vec {
		v.Y, v.Z = turn(0, v.Y, v.Z)
		v.Z, v.X = turn(1, v.Z, v.X)
		v.X, v.Y = turn(2, v.X, v.Y)
		return v
	}
}

func newTriangle(a, b, c mgl32.Vec3, climbable bool) (p piece, box bounds, ok bool) {
	const leastArea = 1e-14 // m², doubled
	cross := Wide(&b).Sub(Wide(&a)).Cross(Wide(&c).Sub(Wide(&a)))
	if cross.Y < 0 {
		b, c, cross = c, b, Vec{}.Sub(cross)
	}
	box = bounds{a, a}
	box.includePoint(b)
	box.includePoint(c)
	return piece{normal: cross.Unit(), corners: [3]mgl32.Vec3{a, b, c}, climbable: climbable}, box, cross.Len() > leastArea
}

// A box's corner is numbered by the axes along which it is at the max.
const (
	alongX = 1 << iota
	alongY
	alongZ
)

func corners(box Box) (all [8]mgl32.Vec3) {
	turn, centre := rotation(box.Rotation), Wide(&box.Min).Add(Wide(&box.Max)).Scale(0.5)
	for number := range all {
		corner := box.Min
		for axis := range corner {
			if number>>axis&1 == 1 {
				corner[axis] = box.Max[axis]
			}
		}
		all[number] = turn(Wide(&corner).Sub(centre)).Add(centre).Vec3()
	}
	return all
}

func (b *builder) addBox(box Box) {
	if box.Rotation == (mgl32.Vec3{}) {
		b.add(piece{kind: boxPiece, climbable: box.Climbable}, bounds{box.Min, box.Max})
		return
	}
	b.addSolid(corners(box), box.Climbable)
}

// addRamp adds a box whose top edge at the low end is lowered to the bottom.
func (b *builder) addRamp(ramp Ramp) {
	along, lowEnd := alongX, 0
	if ramp.Rises == "+z" || ramp.Rises == "-z" {
		along = alongZ
	}
	if ramp.Rises == "-x" || ramp.Rises == "-z" {
		lowEnd = along
	}
	all := corners(ramp.Box)
	for number := range all {
		if number&along == lowEnd {
			all[number] = all[number&^alongY]
		}
	}
	b.addSolid(all, ramp.Climbable)
}

// addSolid adds the faces of a convex solid with the corners of a box, and its inside.
func (b *builder) addSolid(all [8]mgl32.Vec3, climbable bool) {
	centre, extent := Vec{}, noBounds()
	for _, corner := range all {
		centre = centre.Along(Wide(&corner), 1.0/8)
		extent.includePoint(corner)
	}
	var outside []plane
	for _, face := range [...][4]int{{0, 2, 6, 4}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 5, 7, 6}} {
		for half := range 2 {
			triangle, box, ok := newTriangle(all[face[0]], all[face[half+1]], all[face[half+2]], climbable)
			if !ok {
				continue
			}
			b.add(triangle, box)
			normal, corner := triangle.normal, Wide(&all[face[0]])
			if normal.Dot(corner.Sub(centre)) < 0 {
				normal = Vec{}.Sub(normal)
			}
			outside = append(outside, plane{normal, normal.Dot(corner)})
		}
	}
	if len(outside) > 2*2 { // not a sheet, which has no inside
		b.add(piece{kind: insidePiece, detail: uint32(len(b.solids))}, extent)
		b.solids = append(b.solids, outside)
	}
}
