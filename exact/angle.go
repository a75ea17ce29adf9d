package exact

import "math"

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
