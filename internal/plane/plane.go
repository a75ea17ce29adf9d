// Package plane is vectors along X and Z, for the code that steers. They give the same bits as package exact does.
// Go keeps such a struct in registers, where each step on one of mgl32's arrays waits for memory.
package plane

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
)

// Vec is one.
type Vec struct{ X, Z float32 }

// Of leaves out a vector's height.
func Of(v *mgl32.Vec3) Vec { return Vec{v[0], v[2]} }

// Between leads from one place to another.
func Between(from, to *mgl32.Vec3) Vec { return Vec{to[0] - from[0], to[2] - from[2]} }

// Vec2 is the vector as the API has it.
func (a Vec) Vec2() mgl32.Vec2 { return mgl32.Vec2{a.X, a.Z} }

// Store writes it as one.
func (a Vec) Store(into *mgl32.Vec2) { into[0], into[1] = a.X, a.Z }

// Add returns a + b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Z + b.Z} }

// Sub returns a - b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Z - b.Z} }

// Scale returns a times s.
func (a Vec) Scale(s float32) Vec { return Vec{float32(a.X * s), float32(a.Z * s)} }

// Dot returns the dot product.
func (a Vec) Dot(b Vec) float32 { return float32(a.X*b.X) + float32(a.Z*b.Z) }

// Len returns the length.
func (a Vec) Len() float32 { return exact.Hypot(a.X, a.Z) }

// Unit returns a at length 1, or zero for zero.
func (a Vec) Unit() Vec {
	x, z := float64(a.X), float64(a.Z)
	length := math.Sqrt(float64(x*x) + float64(z*z))
	if length == 0 {
		return Vec{}
	}
	return Vec{float32(x / length), float32(z / length)}
}
