// Package exact is arithmetic and randomness that give the same bits on every platform.
//
// Go may fuse a*b + c into one instruction that rounds once, and does so on arm64 and at
// GOAMD64=v3, also across inlined calls. So mgl32's Mul, Dot, Len and the like differ between
// machines. Sums and differences (mgl32's Add and Sub) are safe; take every product from here.
//
//   - Products: [Mul], [Scale], [Scale2], [AddScaled], [Dot], [Dot2].
//   - Lengths and directions: [Sqrt], [Len], [Len2], [Unit], [Unit2], [Hypot].
//   - Angles and powers: [SinCos], [Atan2], [Turn], [Power].
//   - Checks: [Finite].
//   - Randomness: [NewStream], [Stream.At], [Random].
package exact

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Mul returns a*b, rounded so that it cannot fuse with a later sum.
func Mul[F float32 | float64](a, b F) F { return F(a * b) } //nolint:unconvert // the conversion rounds

// Sqrt returns the correctly rounded square root of x.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Finite reports whether no value is a NaN or an infinity.
func Finite(values ...float32) bool {
	const exponent = 0x7f800000
	for _, v := range values {
		if math.Float32bits(v)&exponent == exponent {
			return false
		}
	}
	return true
}

// Scale returns v times s.
func Scale(v mgl32.Vec3, s float32) mgl32.Vec3 {
	return mgl32.Vec3{float32(v[0] * s), float32(v[1] * s), float32(v[2] * s)}
}

// Scale2 returns v times s.
func Scale2(v mgl32.Vec2, s float32) mgl32.Vec2 {
	return mgl32.Vec2{float32(v[0] * s), float32(v[1] * s)}
}

// AddScaled returns a plus b times s.
func AddScaled(a, b mgl32.Vec3, s float32) mgl32.Vec3 {
	return mgl32.Vec3{a[0] + float32(b[0]*s), a[1] + float32(b[1]*s), a[2] + float32(b[2]*s)}
}

// Dot returns the dot product of a and b.
func Dot(a, b mgl32.Vec3) float32 {
	return float32(a[0]*b[0]) + float32(a[1]*b[1]) + float32(a[2]*b[2])
}

// Dot2 returns the dot product of a and b.
func Dot2(a, b mgl32.Vec2) float32 { return float32(a[0]*b[0]) + float32(a[1]*b[1]) }

// Len returns the length of v.
func Len(v mgl32.Vec3) float32 { return Sqrt(Dot(v, v)) }

// Len2 returns the length of v.
func Len2(v mgl32.Vec2) float32 { return Hypot(v[0], v[1]) }

// Unit returns v at length 1, or zero for zero. No finite v is too long or too short for it.
func Unit(v mgl32.Vec3) mgl32.Vec3 {
	x, y, z := float64(v[0]), float64(v[1]), float64(v[2])
	length := math.Sqrt(float64(x*x) + float64(y*y) + float64(z*z))
	if length == 0 {
		return mgl32.Vec3{}
	}
	return mgl32.Vec3{float32(x / length), float32(y / length), float32(z / length)}
}

// Unit2 returns v at length 1, or zero for zero. No finite v is too long or too short for it.
func Unit2(v mgl32.Vec2) mgl32.Vec2 { return Unit(v.Vec3(0)).Vec2() }

// Hypot is [Len2] on loose coordinates, which Go keeps in registers as it does not arrays.
func Hypot(x, z float32) float32 { return Sqrt(float32(x*x) + float32(z*z)) }

// PlainZeros turns each -0 of a vector into 0. The two are equal, but their bits would hash differently.
func PlainZeros[V ~[2]float32 | ~[3]float32](v V) V {
	for i := range len(v) {
		v[i] += 0
	}
	return v
}
