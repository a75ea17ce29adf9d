package exact

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// SinCos returns the sine and cosine of a finite angle in degrees, to within 1e-15.
// Multiples of 90 give exactly 0, 1 or -1.
func SinCos(degrees float64) (sin, cos float64) {
	degrees = math.Mod(degrees, 360)
	quarters := math.Round(degrees / 90)
	x := float64((degrees - float64(quarters*90)) * (math.Pi / 180))

	// Taylor series in nested form; at 45 degrees the first term left out is under 1e-17.
	square := float64(x * x)
	sin, cos = 1, 1
	for n := 16.0; n > 0; n -= 2 {
		sin = 1 - float64(sin*square)/(n*(n+1))
		cos = 1 - float64(cos*square)/(n*(n-1))
	}
	sin = float64(sin * x)

	for range int(quarters) & 3 {
		sin, cos = cos, 0-sin
	}
	return sin, cos
}

// Atan2 returns the angle of the point (x, y) from the X axis, in degrees from -180 to 180, to within 1e-12.
// Multiples of 90 come out exactly, and the origin gives 0.
func Atan2(y, x float64) (degrees float64) {
	run, rise := math.Abs(x), math.Abs(y)
	if rise > 0 && run > 0 {
		degrees = arctangent(min(rise, run) / max(rise, run))
	}
	if rise > run {
		degrees = 90 - degrees
	}
	if x < 0 {
		degrees = 180 - degrees
	}
	if y < 0 {
		return 0 - degrees
	}
	return degrees
}

// arctangent is in degrees, for a tangent from 0 to 1.
func arctangent(tangent float64) float64 {
	if tangent == 1 {
		return 45
	}
	// Halved twice, the angle's series leaves out less than 1e-15 after ten terms.
	for range 2 {
		tangent /= 1 + math.Sqrt(1+float64(tangent*tangent))
	}
	square, sum := float64(tangent*tangent), 0.0
	for n := 19.0; n > 0; n -= 2 {
		sum = 1/n - float64(sum*square)
	}
	return float64(float64(sum*tangent) * (4 * 180 / math.Pi))
}

// Turn returns a unit vector turned toward another, by at most an angle with this sine and cosine.
// From the very opposite it turns about the Y axis, to its left.
func Turn(from, to mgl32.Vec3, sin, cos float32) mgl32.Vec3 {
	along := Dot(from, to)
	if along >= cos {
		return to
	}
	const opposite = 1e-6
	side := AddScaled(to, from, -along)
	if Len(side) < opposite {
		side = cmp.Or(mgl32.Vec3{from[2], 0, -from[0]}, mgl32.Vec3{1, 0, 0})
	}
	return Unit(AddScaled(Scale(from, cos), Unit(side), sin))
}
