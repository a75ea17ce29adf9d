package kernel

import (
	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/sys/cpu"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
)

// Available lists the forms that this CPU runs, from the fastest.
func Available() []Set {
	var sets []Set
	// VBMI2 is not used, but marks the CPUs that do not lower their clock for AVX-512.
	if x := &cpu.X86; x.HasAVX512F && x.HasAVX512VBMI2 && x.HasBMI2 {
		sets = append(sets, Set{&form{
			"avx512", 16, dueAVX512, pressedAVX512, sticksAVX512, gravityAVX512, steerAVX512, moveAVX512,
			outsideAVX512, meetingAVX512, fingerprintsAVX512,
		}})
	}
	if cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT {
		sets = append(sets, Set{&form{
			"avx2", 8, dueAVX2, pressedAVX2, sticksAVX2, gravityAVX2, steerAVX2, moveAVX2,
			outsideAVX2, meetingAVX2, fingerprintsAVX2,
		}})
	}
	return append(sets, Portable())
}

func dueAVX2(count int, deadlines *ecs.Tick, now ecs.Tick, first int32, out *int32) int

func dueAVX512(count int, deadlines *ecs.Tick, now ecs.Tick, first int32, out *int32) int

func pressedAVX2(count int, latches *components.Latch, first int32, out *int32) int

func pressedAVX512(count int, latches *components.Latch, first int32, out *int32) int

func sticksAVX2(count int, moves *mgl32.Vec2, sticks *components.Stick, facings *components.Facing) int

func sticksAVX512(count int, moves *mgl32.Vec2, sticks *components.Stick, facings *components.Facing) int

func gravityAVX2(count int, velocities *components.Velocity, falling *components.Falling, before *float32)

func gravityAVX512(count int, velocities *components.Velocity, falling *components.Falling, before *float32)

func steerAVX2(count int, velocities *components.Velocity, sticks *components.Stick, steering *components.Steering)

func steerAVX512(count int, velocities *components.Velocity, sticks *components.Stick, steering *components.Steering)

func moveAVX2(count int, positions *components.Position, velocities *components.Velocity, before *float32,
	paces *components.TimeStep, low, high *components.Bound, slack float32, first int32, out *int32) int

func moveAVX512(count int, positions *components.Position, velocities *components.Velocity, before *float32,
	paces *components.TimeStep, low, high *components.Bound, slack float32, first int32, out *int32) int

func outsideAVX2(count int, positions *components.Position, low, high *components.Bound, first int32, out *int32) int

func outsideAVX512(count int, positions *components.Position, low, high *components.Bound, first int32, out *int32) int

func meetingAVX2(count int, low, high, boxLow, boxHigh *mgl32.Vec3, first int32, out *int32) int

func meetingAVX512(count int, low, high, boxLow, boxHigh *mgl32.Vec3, first int32, out *int32) int

func fingerprintsAVX2(count int, vectors *mgl32.Vec3, out *uint32)

func fingerprintsAVX512(count int, vectors *mgl32.Vec3, out *uint32)

//go:noescape
func withinAVX2(table *Table, sieve *Sieve, out *int32, room int) int

//go:noescape
func closestAVX2(table *Table, sieve *Sieve, budget int) (square uint32, place int32, left int)

//go:noescape
func slotsAVX2(count int, positions *components.Position, table *Table, out *int32)

//go:noescape
func underAVX2(count int, modes *components.MovementMode, some components.Conditions, first int32, out *int32) int

//go:noescape
func fartherAVX2(count int, from, to *components.Position, metres float32, first int32, out *int32) int

//go:noescape
func prefetch(column *byte, stride int, rows []int32)

//go:noescape
func prefetchAll(from *byte, size int)

// culls reports whether the kernels for a level's pieces run in their vector form.
func (s Set) culls() bool { return s != portable && best != portable }

//go:noescape
func overlappingPaired(count int, candidates *int32, boxes, box *Corners, out *int32) int

//go:noescape
func reachingPaired(count int, candidates *int32, prisms *Prism, capsule *Capsule, out *int32) int
