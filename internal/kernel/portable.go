package kernel

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/bit"
)

// tameSquare bounds a move's squared length, well short of overflow.
const tameSquare = 1e30

// restingSquare is the squared length up to which a stick is too short to give a direction.
const restingSquare = 1e-12

// Tame reports whether a move is a number that can be squared.
func Tame(x, z float32) bool { return float32(x*x)+float32(z*z) <= tameSquare }

// Points reports whether a stick is long enough to give a direction.
func Points(x, z float32) bool { return float32(x*x)+float32(z*z) > restingSquare }

// SetStick is [Set.Sticks] for one tame move.
func SetStick(x, z float32, stick *components.Stick, facing *components.Facing) {
	square := float32(x*x) + float32(z*z)
	if square > 1 {
		length := exact.Sqrt(square)
		x, z = x/length, z/length
	}
	x, z = x+0, z+0 // turns -0 into 0
	stick.Vec2[0], stick.Vec2[1] = x, z
	if square > restingSquare {
		facing.Vec2[0], facing.Vec2[1] = x, z
	}
}

func fall(vertical float32, f components.Falling) float32 {
	vertical += f.Change
	if vertical > f.Least {
		return vertical
	}
	return f.Least
}

// SteerOne is [Set.Steer] for one actor.
func SteerOne(velocity *components.Velocity, stick *components.Stick, s components.Steering) {
	v := &velocity.Vec3
	x, z := float32(stick.Vec2[0]*s.Speed), float32(stick.Vec2[1]*s.Speed)
	dx, dz := x-v[0], z-v[2]
	gap := exact.Sqrt(float32(dx*dx) + float32(dz*dz))
	share := s.Change / gap // 0/0 is never chosen
	// Whether it gets there is a toss-up, so the outcome is looked up and not branched on.
	outcomes := [2][2]float32{{x, z}, {v[0] + float32(dx*share), v[2] + float32(dz*share)}}
	outcome := &outcomes[bit.Of(gap > s.Change)]
	v[0], v[2] = outcome[0], outcome[1]
}

// Step is how far one body moves in a tick. Height changes by the mean of the vertical velocity
// before and after gravity, which makes a jump the same parabola at any tick rate.
func Step(velocity *components.Velocity, before float32, seconds components.TimeStep) (x, y, z float32) {
	v, half := &velocity.Vec3, float32(seconds)*0.5
	return float32((v[0] + v[0]) * half), float32((v[1] + before) * half), float32((v[2] + v[2]) * half)
}

// within reports whether a coordinate is in its bounds, and not moving down to within slack of the lower one.
// The way that it moves, which no predictor could guess, is asked only near that bound.
func within(at, step, low, high, slack float32) bool {
	return (at-slack >= low || !(step < 0) && at >= low) && at <= high
}

// withinHeights is within with no branch, since those who stand are always at their lower bound.
func withinHeights(at, step, low, high, slack float32) bool {
	return (bit.Of(at-slack >= low)|bit.Of(!(step < 0)))&bit.Of(at >= low)&bit.Of(at <= high) != 0
}

// meet reports whether two boxes do. It has no branch, since each test alone is a toss-up.
func meet(low, high, otherLow, otherHigh *mgl32.Vec3) bool {
	along := func(axis int) int { return bit.Of(low[axis] <= otherHigh[axis]) & bit.Of(high[axis] >= otherLow[axis]) }
	return along(0)&along(1)&along(2) != 0
}

func fingerprint(v mgl32.Vec3) uint32 {
	// The high bits also go lower down, or two changes of sign would cancel.
	mix := func(x float32) uint32 { return math.Float32bits(x+0) + math.Float32bits(x+0)>>15 }
	return mix(v[0])*0x9e3779b1 + mix(v[1])*0x85ebca77 + mix(v[2])*0xc2b2ae3d
}
