package mesh

import (
	"cmp"

	"github.com/qmuntal/gltf"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
)

// An affine transform is where it takes the three axes and the origin. Every product in it is rounded.
type affine struct{ x, y, z, origin collide.Vec }

var identity = affine{x: collide.Vec{X: 1}, y: collide.Vec{Y: 1}, z: collide.Vec{Z: 1}}

func vector(v []float64) collide.Vec { return collide.Vec{X: v[0], Y: v[1], Z: v[2]} }

func (a *affine) direction(v collide.Vec) collide.Vec {
	return a.x.Scale(v.X).Along(a.y, v.Y).Along(a.z, v.Z)
}

func (a *affine) point(v collide.Vec) collide.Vec { return a.direction(v).Add(a.origin) }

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
func compose(translation collide.Vec, quaternion [4]float64, scale collide.Vec) affine {
	axis, w := vector(quaternion[:]), quaternion[3]
	squared := axis.Dot(axis) + exact.Mul(w, w)
	turn := func(v collide.Vec) collide.Vec {
		if squared == 0 {
			return v
		}
		return v.Along(axis.Cross(axis.Cross(v).Along(v, w)), 2/squared)
	}
	return affine{
		turn(identity.x).Scale(scale.X), turn(identity.y).Scale(scale.Y), turn(identity.z).Scale(scale.Z), translation,
	}
}
