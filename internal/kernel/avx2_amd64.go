package kernel

import (
	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/sys/cpu"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
)

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT

//go:noescape
func dueAVX2(count int, deadlines *ecs.Tick, now ecs.Tick, first int32, out *int32) int

//go:noescape
func sticksAVX2(count int, moves *mgl32.Vec2, sticks *components.Stick, facings *components.Facing) int

//go:noescape
func gravityAVX2(count int, velocities *components.Velocity, falling *components.Falling, before *float32)

//go:noescape
func steerAVX2(count int, velocities *components.Velocity, sticks *components.Stick, steering *components.Steering)

//go:noescape
func moveAVX2(count int, positions *components.Position, velocities *components.Velocity, before *float32,
	paces *components.Pace, low, high *components.Bound, slack float32, first int32, out *int32) int
