package collide

import "github.com/go-gl/mathgl/mgl32"

// Touching is the gap that counts as none, in metres.
const Touching = 1e-6

// FirstContact returns the share of a path of some length at which a gap between two convex shapes closes.
// Such a gap is convex in the share, so secants close in from the free side, and one that stops closing never will.
func FirstContact(length float64, gapAt func(share float64) float64) (share float64, met bool) {
	const mostSteps = 32
	gap := gapAt(0)
	if gap <= Touching || gap > length+Touching {
		return 0, gap <= Touching
	}
	for step, rate := 0, length; step < mostSteps && share < 1 && rate > 0; step++ {
		next := min(share+gap/rate, 1)
		left := gapAt(next)
		if left <= Touching {
			return next, true
		}
		share, gap, rate = next, left, (gap-left)/(next-share)
	}
	return 0, false
}

// Level returns a direction along X and Z.
func Level(direction mgl32.Vec2) Vec { return Vec{X: float64(direction[0]), Z: float64(direction[1])} }

// Left is the horizontal direction to the left of one.
func (a Vec) Left() Vec { return Vec{X: a.Z, Z: -a.X} }

// InFrame turns a vector of left, up and forward into the world's axes.
func InFrame(v *mgl32.Vec3, direction mgl32.Vec2) Vec {
	forward := Level(direction)
	return Vec{Y: float64(v[1])}.Along(forward.Left(), float64(v[0])).Along(forward, float64(v[2]))
}
