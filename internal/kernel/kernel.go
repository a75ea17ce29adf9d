// Package kernel is the branch-free arithmetic that runs over every actor on every tick.
//
// Each pass has a portable form, which defines it, and generated vector forms that give the same bits.
// A vector form does whole groups of rows, and the portable one does the rest.
package kernel

//go:generate go run -C gen . -out ../vector_amd64.s

import (
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/bit"
)

// blockRows is how many rows the portable form does at once, with a bit for each in one word.
const blockRows = 64

// Set is one form of the kernels.
type Set struct{ *form }

type form struct {
	name  string
	lanes int // rows in a group, or 0 for the portable form

	due     func(count int, deadlines *ecs.Tick, now ecs.Tick, first int32, out *int32) int
	pressed func(count int, latches *components.Latch, first int32, out *int32) int
	sticks  func(count int, moves *mgl32.Vec2, sticks *components.Stick, facings *components.Facing) int
	gravity func(count int, velocities *components.Velocity, falling *components.Falling, before *float32)
	steer   func(count int, velocities *components.Velocity, sticks *components.Stick, steering *components.Steering)
	move    func(count int, positions *components.Position, velocities *components.Velocity, before *float32,
		steps *components.TimeStep, low, high *components.Bound, slack float32, first int32, out *int32) int
	outside func(count int, positions *components.Position, low, high *components.Bound, first int32, out *int32) int
	meeting func(count int, low, high, boxLow, boxHigh *mgl32.Vec3, first int32, out *int32) int

	fingerprints func(count int, vectors *mgl32.Vec3, out *uint32)
}

var (
	portable = Set{&form{name: "portable"}}
	best     = Available()[0]
)

// Best returns the fastest form that this CPU runs.
func Best() Set { return best }

// Portable returns the form in plain Go.
func Portable() Set { return portable }

// String names the form.
func (s Set) String() string { return s.name }

// split returns how many of count rows the vector form does.
func (s Set) split(count int) int { return count & -s.lanes }

// Due lists first+i for each deadlines[i] that is now or earlier. The list overwrites out,
// whose capacity must be at least the number of deadlines.
func (s Set) Due(deadlines []ecs.Tick, now ecs.Tick, first int32, out []int32) []int32 {
	out = out[:len(deadlines)]
	bulk, found := s.split(len(deadlines)), 0
	if bulk > 0 {
		found = s.due(bulk, &deadlines[0], now, first, &out[0])
	} else if len(deadlines) >= blockRows && now >= 0 {
		bulk, found = scanBlocks(deadlines, int32(now), math.MaxUint64, first, out)
	}
	for i := bulk; i < len(deadlines); i++ {
		out[found] = first + int32(i)
		found += bit.Of(deadlines[i] <= now)
	}
	return out[:found]
}

// Pressed lists the latches that are not empty, as [Set.Due] does.
func (s Set) Pressed(latches []components.Latch, first int32, out []int32) []int32 {
	out = out[:len(latches)]
	bulk, found := s.split(len(latches)), 0
	if bulk > 0 {
		found = s.pressed(bulk, &latches[0], first, &out[0])
	} else if len(latches) >= blockRows {
		bulk, found = scanBlocks(latches, 0, 0, first, out)
	}
	for i := bulk; i < len(latches); i++ {
		out[found] = first + int32(i)
		found += bit.Of(latches[i] != 0)
	}
	return out[:found]
}

// Sticks stores each move as a stick, with no negative zero, and as a facing unless it is next to zero.
// It stops at the first move that is not [Tame], and returns how many it stored.
func (s Set) Sticks(moves []mgl32.Vec2, sticks []components.Stick, facings []components.Facing) int {
	sticks, facings = sticks[:len(moves)], facings[:len(moves)]
	done := 0
	if bulk := s.split(len(moves)); bulk > 0 {
		done = s.sticks(bulk, &moves[0], &sticks[0], &facings[0])
	}
	for ; done < len(moves); done++ {
		done += copySticks(moves[done:], sticks[done:], facings[done:])
		if done == len(moves) || !SetStick(moves[done][0], moves[done][1], &sticks[done], &facings[done]) {
			break
		}
	}
	return done
}

// Gravity changes each vertical velocity, and leaves what it was in before.
func (s Set) Gravity(velocities []components.Velocity, falling []components.Falling, before []float32) {
	falling, before = falling[:len(velocities)], before[:len(velocities)]
	bulk := s.split(len(velocities))
	if bulk > 0 {
		s.gravity(bulk, &velocities[0], &falling[0], &before[0])
	}
	for i := bulk; i < len(velocities); i++ {
		before[i] = velocities[i].Vec3[1]
		velocities[i].Vec3[1] = fall(before[i], falling[i])
	}
}

// Steer moves each horizontal velocity straight toward what its stick asks for.
func (s Set) Steer(velocities []components.Velocity, sticks []components.Stick, steering []components.Steering) {
	sticks, steering = sticks[:len(velocities)], steering[:len(velocities)]
	bulk := s.split(len(velocities))
	if bulk > 0 {
		s.steer(bulk, &velocities[0], &sticks[0], &steering[0])
	}
	for ; bulk+blockRows <= len(velocities); bulk += blockRows {
		steerBlock((*[blockRows]components.Velocity)(velocities[bulk:]),
			firstPairs(sticks[bulk:]), firstPairs(steering[bulk:]))
	}
	for i := bulk; i < len(velocities); i++ {
		SteerOne(&velocities[i], &sticks[i], steering[i])
	}
}

// Bodies is the columns that [Set.Move] works on, all of one length.
type Bodies struct {
	Positions  []components.Position
	Velocities []components.Velocity
	Before     []float32 // vertical velocity before gravity
	TimeSteps  []components.TimeStep
	Low, High  []components.Bound
}

// Move advances each body that stays within its bounds, and that does not come within slack of a
// lower bound while moving toward it. The others stay put, and are listed as for [Set.Due].
func (s Set) Move(b *Bodies, slack float32, first int32, out []int32) []int32 {
	count := len(b.Positions)
	velocities, before, steps := b.Velocities[:count], b.Before[:count], b.TimeSteps[:count]
	low, high := b.Low[:count], b.High[:count]
	out = out[:count]
	bulk, found := s.split(count), 0
	if bulk > 0 {
		found = s.move(bulk, &b.Positions[0], &velocities[0], &before[0], &steps[0], &low[0], &high[0],
			slack, first, &out[0])
	}
	for i := b.moveFree(bulk, slack); i < count; i = b.moveFree(i+1, slack) {
		out[found] = first + int32(i)
		found++
	}
	return out[:found]
}

// Outside lists the positions that are not within their bounds, as [Set.Due] does.
func (s Set) Outside(positions []components.Position, low, high []components.Bound, first int32, out []int32) []int32 {
	low, high, out = low[:len(positions)], high[:len(positions)], out[:len(positions)]
	bulk, found := s.split(len(positions)), 0
	if bulk > 0 {
		found = s.outside(bulk, &positions[0], &low[0], &high[0], first, &out[0])
	}
	for i := bulk; i < len(positions); i++ {
		if at := &positions[i].Vec3; !meet(&low[i].Vec3, &high[i].Vec3, at, at) {
			out[found] = first + int32(i)
			found++
		}
	}
	return out[:found]
}

// Box is one along the axes, with each corner repeated for the widest group of rows.
type Box struct{ low, high [16]mgl32.Vec3 }

// Set gives it its corners.
func (b *Box) Set(low, high mgl32.Vec3) {
	for i := range b.low {
		b.low[i], b.high[i] = low, high
	}
}

// Meeting lists the rows whose own boxes meet one, as [Set.Due] does. For points, give them as both corners.
func Meeting[V ~struct{ mgl32.Vec3 }](s Set, low, high []V, box *Box, first int32, out []int32) []int32 {
	corner := func(v *V) *mgl32.Vec3 { return (*mgl32.Vec3)(unsafe.Pointer(v)) }
	high, out = high[:len(low)], out[:len(low)]
	bulk, found := s.split(len(low)), 0
	if bulk > 0 {
		found = s.meeting(bulk, corner(&low[0]), corner(&high[0]), &box.low[0], &box.high[0], first, &out[0])
	}
	for i := bulk; i < len(low); i++ {
		if meet(corner(&low[i]), corner(&high[i]), &box.low[0], &box.high[0]) {
			out[found] = first + int32(i)
			found++
		}
	}
	return out[:found]
}

// Fingerprints hashes each vector into out, with -0 as 0. The high bits are the good ones.
func Fingerprints[V ~struct{ mgl32.Vec3 }](s Set, vectors []V, out []uint32) {
	out = out[:len(vectors)]
	bulk := s.split(len(vectors))
	if bulk > 0 {
		s.fingerprints(bulk, (*mgl32.Vec3)(unsafe.Pointer(&vectors[0])), &out[0])
	}
	for i := bulk; i < len(vectors); i++ {
		out[i] = fingerprint(struct{ mgl32.Vec3 }(vectors[i]).Vec3)
	}
}
