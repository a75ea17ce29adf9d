package components

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/ecs"
)

// Position is where an actor's feet are, or a product's centre, in metres. Y is up.
type Position struct{ mgl32.Vec3 }

// Velocity is in metres per second. An actor's is relative to the platform that it rides, or to its [Carry].
type Velocity struct{ mgl32.Vec3 }

// Carry is the velocity of the platform that an actor left, which it keeps until it lands. It is zero otherwise.
type Carry struct{ mgl32.Vec3 }

// Facing is where the stick last pointed while the actor had control, along X and Z.
// It is never zero, and at most 1 long.
type Facing struct{ mgl32.Vec2 }

// Footing is the details of an actor's [Conditions]. Each field means something only under its own.
type Footing struct {
	WalkedOff LocalTick
	Jump      ActionID
	Platform  uint16 // numbered from 1
}

// AirUses is how often an action with a per_air limit has been used since the actor last landed.
type AirUses uint8

// Steering is how control changes horizontal velocity on the coming tick.
type Steering struct {
	Speed  float32 // m/s at full stick
	Change float32 // the most m/s gained or lost in a tick
}

// Falling is how gravity changes vertical velocity on the coming tick.
type Falling struct {
	Change float32 // m/s per tick
	Least  float32 // the lowest vertical velocity, m/s
}

// TimeStep is the seconds for which an actor moves in a tick: the tick's length, or 0 to hold it still.
type TimeStep float32

// Bound is a corner of an actor's free bounds: the box in which its feet can move with no collision test.
type Bound struct{ mgl32.Vec3 }

// Posture is the state of an actor that turns by rule, keeps to a plane, shapes its jumps or uses walls.
type Posture struct {
	// Lock is the enemy that it faces.
	Lock ecs.ID
	// Stick is the player's own in a plane, where the [Stick] keeps only its first axis.
	Stick mgl32.Vec2
	// Wall points away from the wall that an [OnWall] actor touches, along X and Z.
	Wall  mgl32.Vec2
	Fall  Fall
	spare uint32 //nolint:unused // a component may have no padding
}

// Fall is the part of a jump that an actor is in, where its character tells that from the rest.
type Fall uint32

// The parts. Saves hold these numbers.
const (
	PlainFall Fall = iota
	Descending
	AtApex
	FastFalling
	WallSliding
)
