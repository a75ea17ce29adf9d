package collide

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Vec is a point or a direction at the precision in which collisions are worked out.
// It is a struct because Go keeps those in registers, as it does not arrays.
type Vec struct{ X, Y, Z float64 }

// Wide converts from the precision of the state.
func Wide(v *mgl32.Vec3) Vec { return Vec{float64(v[0]), float64(v[1]), float64(v[2])} }

// Store rounds to the precision of the state.
func (a Vec) Store(into *mgl32.Vec3) {
	into[0], into[1], into[2] = float32(a.X), float32(a.Y), float32(a.Z)
}

// Vec3 rounds to the precision of the state.
func (a Vec) Vec3() mgl32.Vec3 { return mgl32.Vec3{float32(a.X), float32(a.Y), float32(a.Z)} }

// RoundsTo reports whether [Vec.Store] would leave a vector as it is.
func (a Vec) RoundsTo(v *mgl32.Vec3) bool {
	return float32(a.X) == v[0] && float32(a.Y) == v[1] && float32(a.Z) == v[2]
}

// Add returns a+b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a-b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Scale returns a times s.
func (a Vec) Scale(s float64) Vec { return Vec{float64(a.X * s), float64(a.Y * s), float64(a.Z * s)} }

// Along returns a plus b times s.
func (a Vec) Along(b Vec, s float64) Vec {
	return Vec{a.X + float64(b.X*s), a.Y + float64(b.Y*s), a.Z + float64(b.Z*s)}
}

// Dot returns the dot product.
func (a Vec) Dot(b Vec) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) + float64(a.Z*b.Z) }

// Cross returns the cross product.
func (a Vec) Cross(b Vec) Vec {
	return Vec{
		float64(a.Y*b.Z) - float64(a.Z*b.Y),
		float64(a.Z*b.X) - float64(a.X*b.Z),
		float64(a.X*b.Y) - float64(a.Y*b.X),
	}
}

// Len returns the length.
func (a Vec) Len() float64 { return math.Sqrt(a.Dot(a)) }

// Unit returns a at length 1, or zero for zero.
func (a Vec) Unit() Vec {
	square := a.Dot(a)
	if square == 1 { // as a box's normals are
		return a
	}
	length := math.Sqrt(square)
	if length == 0 {
		return Vec{}
	}
	return Vec{a.X / length, a.Y / length, a.Z / length}
}

// AtMost shortens a to a length above 0, if it is longer. A full stick makes that a toss-up, so it does not branch.
func (a Vec) AtMost(length float64) Vec {
	return a.Scale(length / math.Float64frombits(max(math.Float64bits(a.Len()), math.Float64bits(length))))
}

// Least returns the lower of each coordinate.
func (a Vec) Least(b Vec) Vec { return Vec{least(a.X, b.X), least(a.Y, b.Y), least(a.Z, b.Z)} }

// Most returns the higher of each coordinate.
func (a Vec) Most(b Vec) Vec { return Vec{most(a.X, b.X), most(a.Y, b.Y), most(a.Z, b.Z)} }

// Flat returns the horizontal part.
func (a Vec) Flat() Vec { return Vec{a.X, 0, a.Z} }

func (a Vec) up(by float64) Vec { return Vec{a.X, a.Y + by, a.Z} }

// alongOneAxis reports whether at least two coordinates are zero.
func (a Vec) alongOneAxis() bool { return a.X == 0 && (a.Y == 0 || a.Z == 0) || a.Y == 0 && a.Z == 0 }

// dotXZ and crossXZ are the products of the horizontal parts.
func (a Vec) dotXZ(b Vec) float64   { return float64(a.X*b.X) + float64(a.Z*b.Z) }
func (a Vec) crossXZ(b Vec) float64 { return float64(a.X*b.Z) - float64(a.Z*b.X) }

var upward = Vec{Y: 1}

func mul(a, b float64) float64 { return float64(a * b) }

// The built-in min and max take several instructions on floats, to order NaNs and zeros.

func least[F float32 | float64](a, b F) F {
	if b < a {
		return b
	}
	return a
}

func most[F float32 | float64](a, b F) F {
	if b > a {
		return b
	}
	return a
}

func clamp(x, low, high float64) float64 { return least(most(x, low), high) }

// Clamp is quicker than the built-in min and max.
func Clamp(x, low, high float64) float64 { return clamp(x, low, high) }

// bounds is a box along the axes.
type bounds struct{ min, max mgl32.Vec3 }

func noBounds() bounds {
	const far = math.MaxFloat32
	return bounds{min: mgl32.Vec3{far, far, far}, max: mgl32.Vec3{-far, -far, -far}}
}

func (b *bounds) include(other *bounds) {
	for axis := range 3 {
		b.min[axis], b.max[axis] = least(b.min[axis], other.min[axis]), most(b.max[axis], other.max[axis])
	}
}

func (b *bounds) includePoint(point mgl32.Vec3) { b.include(&bounds{point, point}) }

func (b *bounds) holds(o *bounds) bool {
	return o.min[0] > b.min[0] && o.max[0] < b.max[0] && o.min[1] > b.min[1] && o.max[1] < b.max[1] &&
		o.min[2] > b.min[2] && o.max[2] < b.max[2]
}

func (b *bounds) overlaps(o *bounds) bool {
	return b.min[0] <= o.max[0] && b.max[0] >= o.min[0] && b.min[1] <= o.max[1] && b.max[1] >= o.min[1] &&
		b.min[2] <= o.max[2] && b.max[2] >= o.min[2]
}
