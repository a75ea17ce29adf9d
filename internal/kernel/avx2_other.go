//go:build !amd64

package kernel

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
)

const hasAVX2 = false

// Without AVX2, Set.split gives these no rows, so they are never called.
var (
	dueAVX2     func(int, *ecs.Tick, ecs.Tick, int32, *int32) int
	sticksAVX2  func(int, *mgl32.Vec2, *components.Stick, *components.Facing) int
	gravityAVX2 func(int, *components.Velocity, *components.Falling, *float32)
	steerAVX2   func(int, *components.Velocity, *components.Stick, *components.Steering)
	moveAVX2    func(int, *components.Position, *components.Velocity, *float32, *components.Pace,
		*components.Bound, *components.Bound, float32, int32, *int32) int
)
