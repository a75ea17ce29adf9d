package rules

import (
	"cmp"

	"github.com/riposte-sim/riposte/components"
)

// Movement is how a character gets about. Speeds are m/s, and accelerations m/s².
type Movement struct {
	// GroundSpeed is the speed at full stick on the ground. Default 6.
	GroundSpeed float32 `yaml:"ground_speed" min:"0" max:"10000"`
	// GroundAcceleration gives the actor momentum on the ground. At 0, the default, it has none.
	GroundAcceleration float32 `yaml:"ground_acceleration" min:"0" max:"1e6"`
	// RunSpeed takes the place of GroundSpeed while RunButton is held. At 0, the default, the actor cannot run.
	RunSpeed float32 `yaml:"run_speed" min:"0" max:"10000"`
	// RunButton defaults to run.
	RunButton string `yaml:"run_button"`
	// RunDrain is points per second, by resource. When one runs dry the run needs a new press.
	RunDrain map[string]float64 `yaml:"run_drain" min:"0" max:"1e6"`
	// AirSpeed is the speed that the stick steers toward in the air. Default 5.
	AirSpeed float32 `yaml:"air_speed" min:"0" max:"10000"`
	// AirAcceleration is how hard the stick steers in the air. At 0 a jump cannot be steered. Default 18.
	AirAcceleration float32 `yaml:"air_acceleration" min:"0" max:"1e6"`
	// Gravity is negative, since Y is up. Default -25.
	Gravity float32 `yaml:"gravity" min:"-10000" max:"0"`
	// MaxFallSpeed caps a fall. Default 50.
	MaxFallSpeed float32 `yaml:"max_fall_speed" above:"0" max:"10000"`
	// StunFriction slows a stunned actor on the ground. Default 12.
	StunFriction float32 `yaml:"stun_friction" min:"0" max:"1e6"`

	// Plane makes a 2D game: with xy, Z never changes, and the stick's second axis is up and down.
	Plane string `yaml:"plane" oneof:"xy"`
	// Face is what the actor turns to: the stick, which is the default; the aim; or a target, for lock-on.
	Face string `yaml:"face" oneof:"stick,aim,target"`
	// LockRange is how near an enemy must be to become the target when the input names none, in metres. Default 20.
	LockRange *float32 `yaml:"lock_range" min:"0" max:"1000"`
	// TurnSpeed is in degrees per second. At 0, the default, the actor turns at once.
	TurnSpeed float32 `yaml:"turn_speed" min:"0" max:"100000"`

	// FallGravityScale multiplies gravity on the way down. Default 1.
	FallGravityScale *float32   `yaml:"fall_gravity_scale" min:"0" max:"100"`
	Apex             *Apex      `yaml:"apex"`
	FastFall         *FastFall  `yaml:"fast_fall"`
	WallSlide        *WallSlide `yaml:"wall_slide"`
	Crouch           *Crouch    `yaml:"crouch"`

	// A mode that is nil is one that the character does not have.
	Glide *Glide `yaml:"glide"`
	Climb *Climb `yaml:"climb"`
	Swim  *Swim  `yaml:"swim"`
	Fly   *Fly   `yaml:"fly"`
}

// Apex lets the actor hang at the top of a jump.
type Apex struct {
	// Speed is the vertical speed, up or down, under which the actor is at the apex.
	Speed float32 `yaml:"speed" above:"0" max:"10000"`
	// GravityScale multiplies gravity there.
	GravityScale float32 `yaml:"gravity_scale" above:"0" max:"100"`
	// Button must be held for it. Left out, none must.
	Button string `yaml:"button"`
}

// FastFall drops an actor that is not rising, while its button is held.
type FastFall struct {
	// Speed is that of the fall.
	Speed float32 `yaml:"speed" above:"0" max:"10000"`
	// GravityScale multiplies gravity until that speed is reached. At 0, the default, it is reached at once.
	GravityScale float32 `yaml:"gravity_scale" min:"0" max:"100"`
	// Button may be left out in a plane, where it is then the stick held down.
	Button string `yaml:"button"`
}

// WallSlide slows the fall of an actor that steers into a wall.
type WallSlide struct {
	// Speed caps the fall.
	Speed float32 `yaml:"speed" min:"0" max:"10000"`
}

// Crouch shortens an actor on the ground while its button is held. It stands up only where there is room.
type Crouch struct {
	// Button may be left out in a plane, where it is then the stick held down.
	Button string `yaml:"button"`
	// Height of the capsule in metres: at least twice its radius.
	Height float32 `yaml:"height" min:"0.02" max:"200"`
	// Speed takes the place of the ground speed. At 0 the actor cannot walk.
	Speed float32 `yaml:"speed" min:"0" max:"10000"`
}

// Glide slows a fall while its button is held.
type Glide struct {
	Button string `yaml:"button"`
	// GravityScale multiplies gravity. At 0 an actor that glides from the apex never comes down. Default 0.25.
	GravityScale float32 `yaml:"gravity_scale" min:"0" max:"100"`
	// AirControl multiplies air acceleration. Default 0.8.
	AirControl float32 `yaml:"air_control" min:"0" max:"100"`
	// MaxFallSpeed takes the place of the usual one. Default 3.
	MaxFallSpeed float32 `yaml:"max_fall_speed" min:"0" max:"10000"`
	// Drain is points per second, by resource. When one runs dry the glide needs a new press.
	Drain map[string]float64 `yaml:"drain" min:"0" max:"1e6"`
}

// Climb holds a climbable wall while its button is held.
type Climb struct {
	Button string `yaml:"button"`
	// Speed along the wall. Default 2.
	Speed float32 `yaml:"speed" above:"0" max:"10000"`
	// PushOff is the speed away from the wall with which a jump leaves it. Default 4.
	PushOff float32 `yaml:"push_off" min:"0" max:"10000"`
	// Drain is points per second, by resource. When one runs dry the climb needs a new press.
	Drain map[string]float64 `yaml:"drain" min:"0" max:"1e6"`
}

// Swim is how a character moves in water.
type Swim struct {
	// Speed at full stick. Default 3.
	Speed float32 `yaml:"speed" above:"0" max:"10000"`
	// Acceleration is how hard the actor steers, and the water brakes a fall. Default 30.
	Acceleration float32 `yaml:"acceleration" above:"0" max:"1e6"`
	// Depth is the share of its height that is under water when the actor floats. It wades in less. Default 0.7.
	Depth float32 `yaml:"depth" min:"0.2" max:"2"`
	// Dive is the button that swims down. Default dive.
	Dive string `yaml:"dive"`
}

// Fly moves in three dimensions with no gravity.
type Fly struct {
	// Button flies while it is held. Left out, the actor always flies.
	Button string `yaml:"button"`
	// Speed at full stick.
	Speed float32 `yaml:"speed" above:"0" max:"10000"`
	// Acceleration gives the actor momentum. At 0, the default, it has none.
	Acceleration float32 `yaml:"acceleration" min:"0" max:"1e6"`
	// Up is the button that rises. Default jump.
	Up string `yaml:"up"`
	// Down is the button that sinks. Default dive.
	Down string `yaml:"down"`
	// Drain is points per second, by resource, and needs a Button. When one runs dry the flight needs a new press.
	Drain map[string]float64 `yaml:"drain" min:"0" max:"1e6"`
}

// RunsWith is [Movement.RunButton] or its default. It is empty for a character that cannot run.
func (m Movement) RunsWith() string {
	if m.RunSpeed == 0 {
		return ""
	}
	return cmp.Or(m.RunButton, "run")
}

// PostureButtons lists those of the apex, the fast fall and the crouch, some of which may be empty.
func (m Movement) PostureButtons() (apex, fastFall, crouch string) {
	if m.Apex != nil {
		apex = m.Apex.Button
	}
	if m.FastFall != nil {
		fastFall = m.FastFall.Button
	}
	if m.Crouch != nil {
		crouch = m.Crouch.Button
	}
	return apex, fastFall, crouch
}

// RisesWith is [Fly.Up] or its default.
func (f *Fly) RisesWith() string { return cmp.Or(f.Up, "jump") }

// SinksWith is [Fly.Down] or its default.
func (f *Fly) SinksWith() string { return cmp.Or(f.Down, "dive") }

// HeldMode is a mode that lasts while a button is down and the resources that it drains last.
type HeldMode struct {
	Mode   components.Mode
	Button string
	Drain  map[string]float64
}

// HeldModes lists those that the character has. Validation, the list of buttons and the compiler all read this.
func (m Movement) HeldModes() (modes []HeldMode) {
	if glide := m.Glide; glide != nil {
		modes = append(modes, HeldMode{components.Glide, glide.Button, glide.Drain})
	}
	if climb := m.Climb; climb != nil {
		modes = append(modes, HeldMode{components.Climb, climb.Button, climb.Drain})
	}
	if fly := m.Fly; fly != nil && (fly.Button != "" || len(fly.Drain) > 0) { // otherwise it always flies
		modes = append(modes, HeldMode{components.Fly, fly.Button, fly.Drain})
	}
	return modes
}
