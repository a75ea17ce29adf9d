package rules

// Action is anything that a press starts: a jump, a dash, an attack. One mechanism buffers, gates,
// cancels and cools them all.
type Action struct {
	// Button starts the action. With none, only a cancel leads to it.
	Button string `yaml:"button"`
	// When lists the situations in which the action can start: ground, air (gliding too), or any
	// other mode. A dash also counts as ground or air. Left out, it can start in any.
	When Names `yaml:"when"`
	// Priority settles a tie between actions that could start on one tick: the higher does.
	Priority int `yaml:"priority" min:"-1000000" max:"1000000"`
	// Buffered, if false, lets the action start only on the tick of its press. Default true.
	Buffered *bool `yaml:"buffered"`
	// Duration is how long the actor is busy. With none, the action ends on the tick it starts.
	Duration Span `yaml:"duration" min:"0" max:"86400"`
	// Coyote lets a ground action start this long after walking off an edge.
	Coyote Span `yaml:"coyote" min:"0" max:"60"`
	// PerAir limits how often the action starts in the air between two landings. At 0 there is no limit.
	PerAir int `yaml:"per_air" min:"0" max:"255"`
	// ReleaseCut multiplies the upward speed of a launch when its button is let go. Left out, nothing does.
	ReleaseCut *float32 `yaml:"release_cut" min:"0" max:"1"`
	// OnLand is "continue" for an air action that landing does not end.
	OnLand string `yaml:"on_land" oneof:"end,continue"`

	Launch *Launch  `yaml:"launch"`
	Dash   *Dash    `yaml:"dash"`
	Steer  Steer    `yaml:"steer"`
	Cancel []Cancel `yaml:"cancel"`

	// Cooldown is the wait before the action can start again.
	Cooldown Span `yaml:"cooldown" min:"0" max:"86400"`
	// CooldownFrom is "end", the default, or "start".
	CooldownFrom string `yaml:"cooldown_from" oneof:"end,start"`
	// Cost is points paid at the start, by resource.
	Cost map[string]float64 `yaml:"cost" min:"0" max:"1e9"`
}

// Launch sets the actor's velocity when the action starts.
type Launch struct {
	// Up is the vertical velocity, m/s. A jump peaks at Up²/(2·gravity). At 0 the actor keeps the one it has.
	Up float32 `yaml:"up" min:"-10000" max:"10000"`
	// Forward is the speed along the action's direction, m/s. At 0 the actor keeps the speed it has.
	// On the ground, control takes over after a tick, unless the action steers with an acceleration of 0.
	Forward float32 `yaml:"forward" min:"-10000" max:"10000"`
}

// Dash moves the actor level, at one speed, for the action's duration.
type Dash struct {
	// Distance in metres, at any tick rate.
	Distance float32 `yaml:"distance" above:"0" max:"10000"`
}

// Steer scales the player's control while the action runs. Both default to 1.
type Steer struct {
	// Speed at 0 roots the actor.
	Speed *float32 `yaml:"speed" min:"0" max:"100"`
	// Acceleration at 0 keeps the velocity that the actor has.
	Acceleration *float32 `yaml:"acceleration" min:"0" max:"100"`
}

// Cancel lets another action cut this one short.
type Cancel struct {
	// Into names the other action. Its own When, cooldown and cost still apply.
	Into string `yaml:"into"`
	// Button asks for the cancel. Left out, it is the other action's own.
	Button string `yaml:"button"`
	// From opens the window, counted from this action's start. Either end may be a [Percent].
	From Span `yaml:"from" min:"0" max:"86400"`
	// To closes the window. Left out, it is open to the end.
	To *Span `yaml:"to" min:"0" max:"86400"`
}
