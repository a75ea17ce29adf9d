package mesh

import (
	"cmp"

	"github.com/qmuntal/gltf"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/level"
)

// An affine transform is where it takes the three axes and the origin. Every product in it is rounded.
type affine struct{ x, y, z, origin level.Vec }

var identity = affine{x: level.Vec{X: 1}, y: level.Vec{Y: 1}, z: level.Vec{Z: 1}}

func vector(v []float64) level.Vec { return level.Vec{X: v[0], Y: v[1], Z: v[2]} }

func (a *affine) direction(v level.Vec) level.Vec {
	return a.x.Scale(v.X).Along(a.y, v.Y).Along(a.z, v.Z)
}

func (a *affine) point(v level.Vec) level.Vec { return a.direction(v).Add(a.origin) }

func (a *affine) after(first affine) affine {
	return affine{a.direction(first.x), a.direction(first.y), a.direction(first.z), a.point(first.origin)}
}

func localTransform(node *modelNode) affine {
	if m := node.Matrix; m != [16]float64{} && m != gltf.DefaultMatrix {
		return affine{vector(m[0:]), vector(m[4:]), vector(m[8:]), vector(m[12:])}
	}
	scale := cmp.Or(node.Scale, &gltf.DefaultScale)
	return compose(vector(node.Translation[:]), node.Rotation, vector(scale[:]))
}

// compose scales, turns and moves. The quaternion may have any length, as rounding leaves it.
func compose(translation level.Vec, quaternion [4]float64, scale level.Vec) affine {
	axis, w := vector(quaternion[:]), quaternion[3]
	squared := axis.Dot(axis) + exact.Mul(w, w)
	turn := func(v level.Vec) level.Vec {
		if squared == 0 {
			return v
		}
		return v.Along(axis.Cross(axis.Cross(v).Along(v, w)), 2/squared)
	}
	return affine{turn(identity.x).Scale(scale.X), turn(identity.y).Scale(scale.Y), turn(identity.z).Scale(scale.Z), translation}
}
