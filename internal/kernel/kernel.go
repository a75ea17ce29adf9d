// Package kernel is the branch-free arithmetic that runs over every actor on every tick.
//
// Each pass has a portable form, which defines it, and an AVX2 form that gives the same bits.
// The AVX2 form does whole groups of eight rows and the portable one does the rest.
package kernel

//go:generate go run -C gen . -out ../avx2_amd64.s

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
)

// Set is a choice between the two forms.
type Set struct{ vector bool }

// Best returns the fastest form that this CPU runs.
func Best() Set { return Set{vector: hasAVX2} }

// Portable returns the form in plain Go.
func Portable() Set { return Set{} }

// String names the form.
func (s Set) String() string {
	if s.vector {
		return "avx2"
	}
	return "portable"
}

const lanes = 8

// split returns how many of count rows the vector form does.
func (s Set) split(count int) int {
	if !s.vector {
		return 0
	}
	return count &^ (lanes - 1)
}

// Due lists first+i for each deadlines[i] that is now or earlier. The list overwrites out,
// whose capacity must be at least the number of deadlines.
func (s Set) Due(deadlines []ecs.Tick, now ecs.Tick, first int32, out []int32) []int32 {
	out = out[:len(deadlines)]
	bulk, found := s.split(len(deadlines)), 0
	if bulk > 0 {
		found = dueAVX2(bulk, &deadlines[0], now, first, &out[0])
	}
	for i := bulk; i < len(deadlines); i++ {
		out[found] = first + int32(i)
		if deadlines[i] <= now {
			found++
		}
	}
	return out[:found]
}

// Sticks stores each move as a stick, and as a facing unless it is zero. It stops at the first
// move that is not [Tame], and returns how many it stored.
func (s Set) Sticks(moves []mgl32.Vec2, sticks []components.Stick, facings []components.Facing) int {
	sticks, facings = sticks[:len(moves)], facings[:len(moves)]
	done := 0
	if bulk := s.split(len(moves)); bulk > 0 {
		done = sticksAVX2(bulk, &moves[0], &sticks[0], &facings[0])
	}
	for ; done < len(moves) && Tame(moves[done][0], moves[done][1]); done++ {
		SetStick(moves[done][0], moves[done][1], &sticks[done], &facings[done])
	}
	return done
}

// Gravity changes each vertical velocity, and leaves what it was in before.
func (s Set) Gravity(velocities []components.Velocity, falling []components.Falling, before []float32) {
	falling, before = falling[:len(velocities)], before[:len(velocities)]
	bulk := s.split(len(velocities))
	if bulk > 0 {
		gravityAVX2(bulk, &velocities[0], &falling[0], &before[0])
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
		steerAVX2(bulk, &velocities[0], &sticks[0], &steering[0])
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
	Paces      []components.Pace
	Low, High  []components.Bound
}

// Move advances each body that stays within its bounds, and that does not come within slack of a
// lower bound while moving toward it. The others stay put, and are listed as for [Set.Due].
func (s Set) Move(b *Bodies, slack float32, first int32, out []int32) []int32 {
	count := len(b.Positions)
	velocities, before, paces := b.Velocities[:count], b.Before[:count], b.Paces[:count]
	low, high := b.Low[:count], b.High[:count]
	out = out[:count]
	bulk, found := s.split(count), 0
	if bulk > 0 {
		found = moveAVX2(bulk, &b.Positions[0], &velocities[0], &before[0], &paces[0], &low[0], &high[0],
			slack, first, &out[0])
	}
	for i := bulk; i < count; i++ {
		at, lo, hi := &b.Positions[i].Vec3, &low[i].Vec3, &high[i].Vec3
		dx, dy, dz := Step(&velocities[i], before[i], paces[i])
		x, y, z := at[0]+dx, at[1]+dy, at[2]+dz
		if within(x, dx, lo[0], hi[0], slack) && within(y, dy, lo[1], hi[1], slack) && within(z, dz, lo[2], hi[2], slack) {
			at[0], at[1], at[2] = x, y, z
		} else {
			out[found] = first + int32(i)
			found++
		}
	}
	return out[:found]
}
