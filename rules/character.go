package rules

// Character is everything that makes one kind of actor. Start from [Default]: the zero value is
// not valid. Units are metres and seconds.
type Character struct {
	Body Body `yaml:"body"`
	// Health is the damage that kills the actor. Default 100.
	Health float32 `yaml:"health" above:"0" max:"1e9"`
	// Respawn is the wait before a dead actor comes back where it started. Left out, it does not.
	Respawn Span `yaml:"respawn" min:"0" max:"86400"`
	// Capacity is how many products the actor can grab and carry, reserved ones included.
	Capacity int `yaml:"capacity" min:"0" max:"1000"`
	// SpillSpeed is the closing speed, in m/s, above which a collision with a wall or a solid actor spills
	// products. At 0 none does.
	SpillSpeed float32 `yaml:"spill_speed" min:"0" max:"10000"`
	// Spill is how many products such a collision drops.
	Spill     int                 `yaml:"spill" min:"0" max:"1000"`
	Resources map[string]Resource `yaml:"resources"`
	// Tags are the actor's for as long as it is this character.
	Tags Names `yaml:"tags"`
	// Stats are named numbers, which formulas read and effects change. The engine reads move_speed, jump_speed,
	// action_speed, cooldown_speed, gravity, damage_out and damage_in, which are 1 by default.
	Stats map[string]float64 `yaml:"stats" min:"-1e9" max:"1e9"`
	// SettableStats are those that a game's Go code can set for one actor, with World.SetStat.
	SettableStats Names `yaml:"settable_stats"`
	// Effects are those that a game's Go code can put on any actor, by name, with World.AddEffect.
	Effects map[string]Effect `yaml:"effects"`
	// StrikeTags are the tags that a game's Go code gives to hits with World.Strike, and that no rule gives.
	StrikeTags Names `yaml:"strike_tags"`
	// Reactions always count.
	Reactions Reactions         `yaml:"reactions"`
	Input     Input             `yaml:"input"`
	Movement  Movement          `yaml:"movement"`
	Actions   map[string]Action `yaml:"actions"`
	// Sections holds the settings of extensions. See [Section].
	Sections Sections `yaml:"-"`
}

// Names is a list of names. In a file, one name may stand without brackets.
type Names []string

// Body is the upright capsule that collides with the level.
type Body struct {
	// Radius in metres. Default 0.4.
	Radius float32 `yaml:"radius" min:"0.01" max:"100"`
	// Height in metres, from feet to head, and at least twice the radius. Default 1.8.
	Height float32 `yaml:"height" min:"0.02" max:"200"`
	// Step is the highest ledge that the actor walks up, in metres. Default 0.4.
	Step float32 `yaml:"step" min:"0" max:"100"`
	// MaxSlope is the steepest ground that the actor stands on, in degrees. Default 45.
	MaxSlope float32 `yaml:"max_slope" min:"0" max:"85"`
	// Solid actors push each other apart.
	Solid bool `yaml:"solid"`
	// Mass is how hard a solid actor is to push, against others. At 0, the default, it is 1.
	Mass float32 `yaml:"mass" min:"0" max:"1e6"`
	// Bounce gives a solid actor momentum in collisions with others: at 0 they move on together, and at 1
	// they lose no speed. Left out, a collision only pushes it aside.
	Bounce *float32 `yaml:"bounce" min:"0" max:"1"`
}

// Resource is an amount that actions cost and modes drain, such as stamina. It is exact to 0.001.
type Resource struct {
	// Max is the most points that an actor holds.
	Max float64 `yaml:"max" min:"0.001" max:"1e9"`
	// Start is the points that an actor spawns with. Left out, it is Max.
	Start *float64 `yaml:"start" min:"0" max:"1e9"`
	// Regen is points gained per second; below 0 the resource decays.
	Regen float64 `yaml:"regen" min:"-1e6" max:"1e6"`
	// RegenWhen limits Regen to some situations, named as in [Action.When]. Left out, it always runs.
	RegenWhen Names `yaml:"regen_when"`
	// RegenDelay pauses Regen for this long after a change the other way, such as a cost or a drain.
	RegenDelay Span `yaml:"regen_delay" min:"0" max:"3600"`
}

// Input is how presses wait for their actions.
type Input struct {
	// Buffer is how long a press waits. Too short, and early presses are lost; too long, and actions
	// start after the player has changed their mind. Default 0.15s.
	Buffer Span `yaml:"buffer" min:"0" max:"60"`
	// Slots is how many presses wait at once. Default 4.
	Slots int `yaml:"slots" min:"1" max:"8"`
	// ChordWindow is how far apart the buttons of a chord may be pressed. Default 3f.
	ChordWindow Span `yaml:"chord_window" min:"0" max:"1"`
}
