package kernel

import (
	"math"
	"math/bits"
	"unsafe"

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

// SetStick is [Set.Sticks] for one move. It stores nothing unless that is [Tame].
func SetStick(x, z float32, stick *components.Stick, facing *components.Facing) (tame bool) {
	square := float32(x*x) + float32(z*z)
	if !(square <= 1) {
		if !(square <= tameSquare) {
			return false
		}
		length := exact.Sqrt(square)
		x /= length
		z /= length
	}
	stick.Vec2 = mgl32.Vec2{x + 0, z + 0} // turns -0 into 0
	if square > restingSquare {
		facing.Vec2 = mgl32.Vec2{x + 0, z + 0}
	}
	return true
}

// copySticks stores the moves that [SetStick] would store unchanged, as most are, up to the first other.
// It returns how many it stored.
func copySticks(moves []mgl32.Vec2, sticks []components.Stick, facings []components.Facing) int {
	const minusZero = 1 << 31
	sticks, facings = sticks[:len(moves)], facings[:len(moves)]
	least, most := math.Float32bits(restingSquare)+1, math.Float32bits(1) // squares are in the order of their bits
	for i := range moves {
		x, z := moves[i][0], moves[i][1]
		square, both := math.Float32bits(float32(x*x)+float32(z*z)), *(*uint64)(unsafe.Pointer(&moves[i]))
		if square-least > most-least || uint32(both) == minusZero || both>>32 == minusZero {
			return i
		}
		*(*uint64)(unsafe.Pointer(&sticks[i])), *(*uint64)(unsafe.Pointer(&facings[i])) = both, both
	}
	return len(moves)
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
	v[0], v[2] = approach(v[0], v[2], float32(stick.Vec2[0]*s.Speed), float32(stick.Vec2[1]*s.Speed), s.Change)
}

// approach moves one velocity straight toward another, by at most some change.
func approach(fromX, fromZ, x, z, change float32) (float32, float32) {
	dx, dz := x-fromX, z-fromZ
	if gap := exact.Hypot(dx, dz); gap > change {
		return fromX + float32(dx*(change/gap)), fromZ + float32(dz*(change/gap))
	}
	return x, z
}

// pairs is a block of rows of two floats, which Go indexes in a third of the instructions that it takes for the rows.
type pairs [2 * blockRows]float32

func firstPairs[T components.Stick | components.Steering](rows []T) *pairs {
	return (*pairs)(unsafe.Pointer((*[blockRows]T)(rows)))
}

// steerBlock is [Set.Steer] for a block. Whether an actor gets what it asks for is a toss-up, so all are given that,
// with no branch and no square root, and then those for whom it may be too far are done again.
func steerBlock(velocities *[blockRows]components.Velocity, sticks, steering *pairs) {
	var near uint64 // has the first row in its top bit
	before := *velocities
	_, _ = sticks[0], steering[0] // keeps the tests for nil out of the loops
	for i := 0; i <= len(sticks)-2; i += 2 {
		v, speed, change := &velocities[i>>1].Vec3, steering[i], steering[i+1]
		x, z := float32(sticks[i]*speed), float32(sticks[i+1]*speed)
		dx, dz := v[0]-x, v[2]-z
		v[0], v[2] = x, z
		near += near + uint64(bit.Of(float32(dx*dx)+float32(dz*dz) < change*change))
	}
	for others := ^near; others != 0; others &= others - 1 {
		i := ^bits.TrailingZeros64(others) & (blockRows - 1)
		v := &velocities[i].Vec3
		v[0], v[2] = approach(before[i].Vec3[0], before[i].Vec3[2], v[0], v[2], steering[2*i+1])
	}
}

// Step is how far one body moves in a tick. Height changes by the mean of the vertical velocity
// before and after gravity, which makes a jump the same parabola at any tick rate.
func Step(velocity *components.Velocity, before float32, seconds components.TimeStep) (x, y, z float32) {
	v, half := &velocity.Vec3, float32(seconds)*0.5
	return float32(v[0] * float32(seconds)), float32((v[1] + before) * half), float32(v[2] * float32(seconds))
}

// moveFree is [Set.Move] from a row on. It returns the row of the first body that stays put, or else the count.
func (b *Bodies) moveFree(from int, slack float32) int {
	positions := b.Positions
	count := len(positions)
	velocities, before, steps := b.Velocities[:count], b.Before[:count], b.TimeSteps[:count]
	low, high := b.Low[:count], b.High[:count]
	slackBits := math.Float32bits(slack)
	for i := uint(from); i < uint(count); i++ {
		at, lo, hi := &positions[i].Vec3, &low[i].Vec3, &high[i].Vec3
		dx, dy, dz := Step(&velocities[i], before[i], steps[i])
		x, y, z := at[0]+dx, at[1]+dy, at[2]+dz
		// Those who stand are always at the bottom of their bounds, so the height is tested with no branch on its step.
		if !(x <= hi[0] && y <= hi[1] && z <= hi[2] && probe(y, dy, slackBits) >= lo[1]) {
			return int(i)
		}
		// The way that a body moves sideways is asked only near a lower bound.
		if !(x > lo[0]+slack && z > lo[2]+slack) {
			dx, _, dz := Step(&b.Velocities[i], 0, b.TimeSteps[i]) // again, so that the usual case need not keep them
			if !(probe(x, dx, slackBits) >= lo[0] && probe(z, dz, slackBits) >= lo[2]) {
				return int(i)
			}
		}
		at[0], at[1], at[2] = x, y, z
	}
	return count
}

// probe is a coordinate less some slack if its step was downward. The slack is given as its bits.
func probe(at, step float32, slack uint32) float32 {
	sign := int32(math.Float32bits(step))
	down := uint32(sign & (sign - 1) >> 31) // all ones below -0
	return at - math.Float32frombits(slack&down)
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
