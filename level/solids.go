package level

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
)

// rotation returns the turn by some degrees about X, then Y, then Z.
func rotation(degrees mgl32.Vec3) func(collide.Vec) collide.Vec {
	var sin, cos [3]float64
	for axis, angle := range degrees {
		sin[axis], cos[axis] = exact.SinCos(float64(angle))
	}
	turn := func(axis int, a, b float64) (float64, float64) {
		return exact.Mul(a, cos[axis]) - exact.Mul(b, sin[axis]), exact.Mul(a, sin[axis]) + exact.Mul(b, cos[axis])
	}
	return func(v collide.Vec) collide.Vec {
		v.Y, v.Z = turn(0, v.Y, v.Z)
		v.Z, v.X = turn(1, v.Z, v.X)
		v.X, v.Y = turn(2, v.X, v.Y)
		return v
	}
}

// A box's corner is numbered by the axes along which it is at the max.
const (
	alongX = 1 << iota
	alongY
	alongZ
)

// Corners returns the box's corners, turned. The bits of an index say whether it is at the max along X, Y and Z.
func (box Box) Corners() (all [8]mgl32.Vec3) {
	turn, centre := rotation(box.Rotation), collide.Wide(&box.Min).Add(collide.Wide(&box.Max)).Scale(0.5)
	for number := range all {
		corner := box.Min
		for axis := range corner {
			if number>>axis&1 == 1 {
				corner[axis] = box.Max[axis]
			}
		}
		all[number] = turn(collide.Wide(&corner).Sub(centre)).Add(centre).Vec3()
	}
	return all
}

func addBox(b *collide.Builder, box Box, s collide.Surface) {
	if box.Rotation == (mgl32.Vec3{}) {
		b.AddBox(box.Min, box.Max, s)
		return
	}
	b.AddSolid(box.Corners(), s)
}

// Corners returns those of the ramp's box, with the top edge at the low end lowered to the bottom.
func (ramp Ramp) Corners() [8]mgl32.Vec3 {
	along, lowEnd := alongX, 0
	if ramp.Rises == "+z" || ramp.Rises == "-z" {
		along = alongZ
	}
	if ramp.Rises == "-x" || ramp.Rises == "-z" {
		lowEnd = along
	}
	all := ramp.Box.Corners()
	for number := range all {
		if number&along == lowEnd {
			all[number] = all[number&^alongY]
		}
	}
	return all
}
