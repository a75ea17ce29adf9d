package rules

// Movement is how a character gets about. Speeds are m/s, and accelerations m/s².
type Movement struct {
	// GroundSpeed is the speed at full stick on the ground. Default 6.
	GroundSpeed float32 `yaml:"ground_speed" min:"0" max:"10000"`
	// GroundAcceleration gives the actor momentum on the ground. At 0, the default, it has none.
	GroundAcceleration float32 `yaml:"ground_acceleration" min:"0" max:"1e6"`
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

	// A mode that is nil is one that the character does not have.
	Glide *Glide `yaml:"glide"`
	Climb *Climb `yaml:"climb"`
	Swim  *Swim  `yaml:"swim"`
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
	// Drain is points per second, by resource. When one runs dry the climb needs a new press.
	Drain map[string]float64 `yaml:"drain" min:"0" max:"1e6"`
}

// Swim is how a character moves in water.
type Swim struct {
	// Speed at full stick. Default 3.
	Speed float32 `yaml:"speed" above:"0" max:"10000"`
}
