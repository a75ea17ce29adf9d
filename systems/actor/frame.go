package actor

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/systems/state"
)

// An actor's velocity is relative to its frame: the platform that it rides or, in the air, the one that
// it left. So control, dashes and knockback act on a steady platform as they do on the ground.

// FrameVelocity is the velocity of an actor's frame on this tick.
func FrameVelocity(a state.Actor) mgl32.Vec3 {
	if a.Is(components.Carried) {
		return a.Chunk.Actors.Carries.Get(a.Row).Vec3
	}
	return PlatformVelocity(a.World(), PlatformOf(a), *a.Position())
}

// PlatformOf numbers the platform that an actor rides, or is 0.
func PlatformOf(a state.Actor) uint16 {
	if a.Is(components.Riding) {
		return a.Footing().Platform
	}
	return 0
}

// PlatformVelocity is that of a point that moves with a platform, over this tick. It is zero for number 0.
func PlatformVelocity(w *state.World, platform uint16, point mgl32.Vec3) mgl32.Vec3 {
	if platform == 0 {
		return mgl32.Vec3{}
	}
	from, to := w.LevelAt(w.Match.Tick).Pose(int(platform)), w.LevelAt(w.Match.Tick+1).Pose(int(platform))
	move := from.Carries(collide.Wide(&point), &to)
	return exact.PlainZeros(move.Scale(float64(w.Game.Rules.TickRate)).Vec3())
}

// SetCarry makes a velocity an actor's frame, in place of any platform. Zero is the level's own frame.
func SetCarry(a state.Actor, carry mgl32.Vec3) {
	a.Chunk.Actors.Carries.Set(a.Row, components.Carry{Vec3: exact.PlainZeros(carry)})
	a.Clear(components.Riding)
	a.SetIf(components.Carried, carry != mgl32.Vec3{})
}

// ChangeFrame puts an actor on a platform, or with 0 in the level's own frame, at the same velocity in the world.
func ChangeFrame(a state.Actor, platform uint16) {
	if platform == PlatformOf(a) && !a.Is(components.Carried) {
		return
	}
	*a.Velocity() = a.Velocity().Add(FrameVelocity(a).Sub(PlatformVelocity(a.World(), platform, *a.Position())))
	SetCarry(a, mgl32.Vec3{})
	if platform != 0 {
		a.Set(components.Riding)
		a.Footing().Platform = platform
	}
}

// PlatformUnder numbers the platform that a point is on or just over, or is 0.
func PlatformUnder(level collide.View, point mgl32.Vec3) uint16 {
	const above, below = 0.1, 4 // m: as high as one jumps
	if !level.HasPlatforms() {
		return 0
	}
	ground, _ := level.Ray(point.Add(mgl32.Vec3{0, above, 0}), point.Sub(mgl32.Vec3{0, below, 0}))
	return ground.Platform
}

// Pin returns where a point that moves with a platform would be at that platform's start.
func Pin(c *state.Chunk, point mgl32.Vec3, platform uint16) mgl32.Vec3 {
	if platform == 0 {
		return point
	}
	return c.Level().Pose(int(platform)).Pin(collide.Wide(&point)).Vec3()
}

// Pinned is the reverse of [Pin]: where such a point is now.
func Pinned(c *state.Chunk, point mgl32.Vec3, platform uint16) mgl32.Vec3 {
	if platform == 0 {
		return point
	}
	return c.Level().Pose(int(platform)).Pinned(collide.Wide(&point)).Vec3()
}
