package systems

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
)

// An actor's velocity is relative to its frame: the platform that it rides or, in the air, the one that
// it left. So control, dashes and knockback act on a steady platform as they do on the ground.

// FrameVelocity is the velocity of an actor's frame on this tick.
func (w *World) FrameVelocity(row int32) mgl32.Vec3 {
	switch mode := w.Modes[row]; {
	case mode.Is(components.Carried):
		return w.Carries[row].Vec3
	case mode.Is(components.Riding):
		return w.platformVelocity(w.Footings[row].Platform)
	}
	return mgl32.Vec3{}
}

// platformVelocity is that of a platform over this tick, or zero for number 0.
func (w *World) platformVelocity(platform uint16) mgl32.Vec3 {
	if platform == 0 {
		return mgl32.Vec3{}
	}
	at := func(tick int32) collide.Vec { return w.Level.At(tick, w.TickRate).PlatformOffset(int(platform)) }
	return exact.PlainZeros(at(int32(w.Tick) + 1).Sub(at(int32(w.Tick))).Scale(float64(w.TickRate)).Vec3())
}

// setCarry makes a velocity an actor's frame, in place of any platform. Zero is the level's own frame.
func (w *World) setCarry(row int32, carry mgl32.Vec3) {
	if len(w.Carries) == 0 {
		return
	}
	mode := &w.Modes[row]
	mode.Conditions &^= components.Riding | components.Carried
	if w.Carries[row].Vec3 = exact.PlainZeros(carry); carry != (mgl32.Vec3{}) {
		mode.Conditions |= components.Carried
		w.dropRoom(row)
	}
}

// leavePlatform keeps the velocity of the platform that an actor rides.
func (w *World) leavePlatform(row int32) { w.setCarry(row, w.FrameVelocity(row)) }

// changeFrame puts an actor on a platform, or with 0 in the level's own frame, at the same velocity in the world.
func (w *World) changeFrame(row int32, platform uint16) {
	mode := &w.Modes[row]
	if platform == w.platformOf(row) && !mode.Is(components.Carried) {
		return
	}
	w.Velocities[row].Vec3 = w.Velocities[row].Add(w.FrameVelocity(row).Sub(w.platformVelocity(platform)))
	if w.setCarry(row, mgl32.Vec3{}); platform != 0 {
		mode.Conditions |= components.Riding
		w.Footings[row].Platform = platform
	}
}

// platformOf numbers the platform that an actor rides, or is 0.
func (w *World) platformOf(row int32) uint16 {
	if w.Modes[row].Is(components.Riding) {
		return w.Footings[row].Platform
	}
	return 0
}

// ride moves an actor with its frame, and out of the way of platforms. It needs the mover readied.
func (c *Chunk) ride(row int32) (feet collide.Vec, crushed bool) {
	passenger := collide.Passenger{Platform: c.platformOf(row), Grounded: c.Modes[row].Grounded, Carry: collide.Wide(&c.Carries[row].Vec3)}
	feet, crushed = c.mover.Ride(collide.Wide(&c.Positions[row].Vec3), &passenger)
	if c.Modes[row].Is(components.Carried) {
		c.setCarry(row, passenger.Carry.Vec3())
	}
	return feet, crushed
}

// clearLift makes the vertical part of a carry the actor's own, once it is no longer over a lift of that speed.
// Gravity then wears it off, and a fall or a glide has its usual cap.
func (c *Chunk) clearLift(row int32) {
	const steady = 0.01 // m/s
	mode, carry, lift := c.Modes[row], c.Carries[row].Vec3, c.Footings[row].Platform
	if carry[1] == 0 || mode.Mode == components.Dash || mode.Is(components.Frozen|components.Hanging) ||
		c.View().OverPlatform(int(lift), c.Capsule(row)) && mgl32.Abs(c.platformVelocity(lift)[1]-carry[1]) < steady {
		return
	}
	c.Velocities[row].Vec3[1] += carry[1]
	c.setCarry(row, mgl32.Vec3{carry[0], 0, carry[2]})
	c.Transitions[row] = asSoonAsPossible
}

// Goal is the point that an actor's action is cast at, or homes in on.
func (c *Chunk) Goal(row int32) mgl32.Vec3 {
	return c.placeOn(c.Fighters[row].Goal, c.Fighters[row].GoalOn)
}

func (c *Chunk) placeOn(point mgl32.Vec3, platform uint16) mgl32.Vec3 {
	if platform == 0 {
		return point
	}
	return collide.Wide(&point).Add(c.View().PlatformOffset(int(platform))).Vec3()
}

// fixOn is the reverse of placeOn: where a point that moves with a platform would be at that platform's start.
func (c *Chunk) fixOn(point mgl32.Vec3, platform uint16) mgl32.Vec3 {
	if platform == 0 {
		return point
	}
	return collide.Wide(&point).Sub(c.View().PlatformOffset(int(platform))).Vec3()
}

// setGoal makes a point the goal, which then moves with a platform unless that is 0.
func (c *Chunk) setGoal(row int32, point mgl32.Vec3, platform uint16) {
	c.Fighters[row].Goal, c.Fighters[row].GoalOn = c.fixOn(point, platform), platform
}

// setHome makes an actor come back where and facing as it is now, and so on any platform that is under it.
func (c *Chunk) setHome(row int32) {
	f, feet := &c.Fighters[row], c.Positions[row].Vec3
	f.HomeOn, f.HomeFacing = c.platformUnder(c.View(), feet), c.Facings[row].Vec2
	f.Home = c.fixOn(feet, f.HomeOn)
}

func (c *Chunk) homeOf(row int32) mgl32.Vec3 {
	return c.placeOn(c.Fighters[row].Home, c.Fighters[row].HomeOn)
}

// platformUnder numbers the platform that a point is on or just over, or is 0.
func (c *Chunk) platformUnder(view collide.View, point mgl32.Vec3) uint16 {
	const above, below = 0.1, 4 // m: as high as one jumps
	if !c.Level.HasPlatforms() {
		return 0
	}
	ground, _ := view.Ray(point.Add(mgl32.Vec3{0, above, 0}), point.Sub(mgl32.Vec3{0, below, 0}))
	return ground.Platform
}
