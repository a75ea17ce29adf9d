package components

import "github.com/go-gl/mathgl/mgl32"

// Position is where an actor's feet are, or a product's centre, in metres. Y is up.
type Position struct{ mgl32.Vec3 }

// Velocity is in metres per second. An actor's is relative to the platform that it rides, or to its [Carry].
type Velocity struct{ mgl32.Vec3 }

// Carry is the velocity of the platform that an actor left, which it keeps until it lands. It is zero otherwise.
type Carry struct{ mgl32.Vec3 }

// Facing is where the stick last pointed while the actor had control, along X and Z. It is never zero, and at most 1 long.
type Facing struct{ mgl32.Vec2 }

// Mode is a way of moving. An extension's modes follow the built-in ones.
type Mode uint8

// The built-in modes.
const (
	Ground Mode = iota
	Air
	Dash
	Glide
	Climb
	Swim
	Fly
	BuiltInModes // how many there are
)

// ModeNames returns the names of the built-in modes, by [Mode].
func ModeNames() []string {
	return []string{"ground", "air", "dash", "glide", "climb", "swim", "fly"}
}

// MovementMode is how an actor moves now.
type MovementMode struct {
	Mode Mode
	// Grounded says that walkable ground is underfoot, which for a dash the mode does not tell.
	Grounded   bool
	Conditions Conditions
}

// Is reports whether any of some conditions holds.
func (m MovementMode) Is(conditions Conditions) bool { return m.Conditions&conditions != 0 }

// Conditions is a set of things that are seldom true of an actor, so that one test rules them all out.
type Conditions uint16

// The conditions.
const (
	// Afloat swimmers are at the surface, from where they can jump.
	Afloat Conditions = 1 << iota
	// Dead actors have no control and start nothing.
	Dead
	// Lost actors fell out of the world, and move no more.
	Lost
	// Pushed spares a velocity set from outside from control, until it has moved the actor once.
	Pushed
	// Coyote actors are in the air because they walked off an edge: see [Footing].
	Coyote
	// Rising actors are in a jump that letting go of its button shortens: see [Footing].
	Rising
	// Riding actors stand on a moving platform: see [Footing].
	Riding
	// AirUsed actors have counted some [AirUses].
	AirUsed
	// Stunned actors have no control, and start only what is for that.
	Stunned
	// Frozen actors are in hit-stop.
	Frozen
	// Hanging actors are held in the air without gravity.
	Hanging
	// Affected actors have some [Effect].
	Affected
	// Aiming actors have an [Aim].
	Aiming
	// Chorded actors have presses in their [Chording].
	Chorded
	// Jolted carts collided hard on this tick, and are about to spill.
	Jolted
	// Carried actors are in the air with the velocity of a platform that they left: see [Carry].
	Carried
)

// ConditionNames returns the names of the conditions, from the lowest bit.
func ConditionNames() []string {
	return []string{
		"afloat", "dead", "lost", "pushed", "coyote", "rising", "riding", "air_used", "stunned", "frozen", "hanging",
		"affected", "aiming", "chorded", "jolted", "carried",
	}
}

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

// Bound is a corner of the box in which an actor's feet can move with no collision test.
type Bound struct{ mgl32.Vec3 }
