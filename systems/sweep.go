package systems

import (
	"math"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
)

// Within a tick each thing is taken to go straight, from its origin to where it is. Two meet if they
// touch at any moment of that, so that the tick rate does not decide it.

// shift is how an actor has moved on this tick.
func (w *World) shift(row int32) collide.Vec {
	return collide.Wide(&w.Positions[row].Vec3).Sub(collide.Wide(&w.origins[row].Vec3))
}

// stride is the farthest that it has moved along X or Z, in metres.
func (w *World) stride(row int32) float32 {
	to, from := &w.Positions[row].Vec3, &w.origins[row].Vec3
	// Sizes compare as their bits do, which spares the tests for NaN in a max of floats.
	const size = 1<<31 - 1
	return math.Float32frombits(max(math.Float32bits(to[0]-from[0])&size, math.Float32bits(to[2]-from[2])&size))
}

// touching is the gap that counts as none, in metres.
const touching = 1e-6

// firstContact returns the share of a path of some length at which a gap between two convex shapes closes.
// Such a gap is convex in the share, so secants close in from the free side, and one that stops closing never will.
func firstContact(length float64, gapAt func(share float64) float64) (share float64, met bool) {
	const mostSteps = 32
	gap := gapAt(0)
	if gap <= touching || gap > length+touching {
		return 0, gap <= touching
	}
	for step, rate := 0, length; step < mostSteps && share < 1 && rate > 0; step++ {
		next := min(share+gap/rate, 1)
		left := gapAt(next)
		if left <= touching {
			return next, true
		}
		share, gap, rate = next, left, (gap-left)/(next-share)
	}
	return 0, false
}

// square is x², rounded alike on every processor.
func square(x float64) float64 { return exact.Mul(x, x) }
