package mesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
)

// segments is how many sides a round collider has. Its faces then lie within 1% of its radius from the true surface.
const segments = 32

// boxPoints, cylinderPoints and capsulePoints give points whose hull is a primitive, upright about the origin.
func boxPoints(size collide.Vec) (points []mgl32.Vec3) {
	for _, x := range []float64{-size.X, size.X} {
		for _, y := range []float64{-size.Y, size.Y} {
			for _, z := range []float64{-size.Z, size.Z} {
				points = append(points, collide.Vec{X: x, Y: y, Z: z}.Scale(0.5).Vec3())
			}
		}
	}
	return points
}

func cylinderPoints(height, bottomRadius, topRadius float64) []mgl32.Vec3 {
	return appendRing(appendRing(nil, -height/2, bottomRadius), height/2, topRadius)
}

// The height of a capsule is between the centres of its spheres.
func capsulePoints(height, bottomRadius, topRadius float64) (points []mgl32.Vec3) {
	half := exact.Mul(height, 0.5)
	for step := -segments / 4; step <= segments/4; step++ {
		sin, cos := exact.SinCos(float64(step*360) / segments)
		points = appendRing(points, exact.Mul(bottomRadius, sin)-half, exact.Mul(bottomRadius, cos))
		points = appendRing(points, exact.Mul(topRadius, sin)+half, exact.Mul(topRadius, cos))
	}
	return points
}

func appendRing(points []mgl32.Vec3, y, radius float64) []mgl32.Vec3 {
	for step := range segments {
		sin, cos := exact.SinCos(float64(step*360) / segments)
		points = append(points, collide.Vec{X: exact.Mul(radius, cos), Y: y, Z: exact.Mul(radius, sin)}.Vec3())
	}
	return points
}

// rounded gives the points of the sphere or capsule on which a coarse mesh's vertices lie, as Unreal makes one of a
// USP_ or UCP_ mesh. Vertices that lie on neither, such as those of a squashed sphere, are returned as they are.
func rounded(vertices []mgl32.Vec3) []mgl32.Vec3 {
	const tolerance = 0.05 // of the radius
	var centre, pole collide.Vec
	for i := range vertices {
		centre = centre.Along(collide.Wide(&vertices[i]), 1/float64(len(vertices)))
	}
	offsets := make([]collide.Vec, len(vertices))
	for i := range vertices {
		offsets[i] = collide.Wide(&vertices[i]).Sub(centre)
		if offsets[i].Len() > pole.Len() {
			pole = offsets[i]
		}
	}
	axis, girth := pole.Unit(), 0.0
	for _, offset := range offsets {
		girth = max(girth, offset.Cross(axis).Len())
	}
	fits := func(radius float64) bool {
		half := pole.Len() - radius
		for _, offset := range offsets {
			nearest := min(max(offset.Dot(axis), -half), half)
			if math.Abs(offset.Along(axis, -nearest).Len()-radius) > exact.Mul(tolerance, radius) {
				return false
			}
		}
		return radius > 0
	}
	place, radius := identity, pole.Len()
	if !fits(radius) {
		radius = girth
		if !fits(radius) {
			return vertices
		}
		side := identity.x
		if math.Abs(axis.X) > 0.5 {
			side = identity.y
		}
		place.y, place.z = axis, side.Cross(axis).Unit()
		place.x = place.y.Cross(place.z)
	}
	place.origin = centre
	points := capsulePoints(exact.Mul(2, pole.Len()-radius), radius, radius)
	for i := range points {
		place.point(collide.Wide(&points[i])).Store(&points[i])
	}
	return points
}
