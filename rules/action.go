package rules

import "github.com/go-gl/mathgl/mgl32"

// Action is anything that a press starts: a jump, a dash, an attack. One mechanism buffers, gates,
// cancels and cools them all.
type Action struct {
	// Button starts the action; a list of them is a chord. With none, only a cancel or a follow-up leads to it.
	Button Names `yaml:"button"`
	// Held is a button that must be down as well, or "move" for the stick. It adds no delay.
	Held string `yaml:"held"`
	// Motion is stick directions that must come before the press.
	Motion *Motion `yaml:"motion"`
	// When lists the situations in which the action can start: ground, run, crouch, air (gliding too), wall,
	// any other mode, or stunned. A dash also counts as ground or air. Left out, it is any but stunned.
	When Names `yaml:"when"`
	// Tags are the actor's while the action runs, and its hits'. An effect can forbid them.
	Tags Names `yaml:"tags"`
	// Requires lists tags that the actor must all have for the action to start.
	Requires Names `yaml:"requires"`
	// If is a formula that must hold for the action to start.
	If Formula `yaml:"if"`
	// Priority settles a tie between actions that could start on one tick: the higher does.
	Priority int `yaml:"priority" min:"-1000000" max:"1000000"`
	// Buffered, if false, lets the action start only on the tick of its press. Default true.
	Buffered *bool `yaml:"buffered"`
	// Duration is how long the actor is busy. With none, the action ends on the tick it starts.
	Duration Span `yaml:"duration" min:"0" max:"86400"`
	// Speed plays the action faster: it divides the duration and the windows. Default 1.
	Speed *float32 `yaml:"speed" min:"0.01" max:"100"`
	// Clip names the animation that a renderer plays. Left out, it is the action's name.
	Clip string `yaml:"clip"`
	// Coyote lets a ground action start this long after walking off an edge.
	Coyote Span `yaml:"coyote" min:"0" max:"60"`
	// PerAir limits how often the action starts in the air between two landings. At 0 there is no limit.
	PerAir int `yaml:"per_air" min:"0" max:"255"`
	// ReleaseCut multiplies the upward speed of a launch when its button is let go. Left out, nothing does.
	ReleaseCut *float32 `yaml:"release_cut" min:"0" max:"1"`
	// OnLand says whether landing ends the action. Unset, it ends only those that start in the air alone.
	OnLand string `yaml:"on_land" oneof:"end,continue"`

	Launch *Launch `yaml:"launch"`
	Dash   *Dash   `yaml:"dash"`
	Blink  *Blink  `yaml:"blink"`
	// Path is root motion: where the actor is at some times, from where the action started. It collides.
	Path []Keyframe `yaml:"path"`
	// TurnSpeed lets the action track until its first hit is out, in degrees per second. At 0 its direction is fixed.
	TurnSpeed float32  `yaml:"turn_speed" min:"0" max:"100000"`
	Steer     Steer    `yaml:"steer"`
	Cancel    []Cancel `yaml:"cancel"`

	// Cooldown is the wait before the action can start again.
	Cooldown ByLevel[Span] `yaml:"cooldown" min:"0" max:"86400"`
	// CooldownFrom is "end", the default, or "start".
	CooldownFrom string `yaml:"cooldown_from" oneof:"end,start"`
	// Charges is how many uses can be stored. They come back one by one. Default 1.
	Charges int `yaml:"charges" min:"0" max:"20"`
	// Cost is points paid at the start, by resource.
	Cost map[string]Amount `yaml:"cost" min:"0" max:"1e9"`

	Grab *Grab `yaml:"grab"`
	Hits []Hit `yaml:"hits"`
	// Effects are put on the actor itself when the action starts.
	Effects []Effect `yaml:"effects"`
	// Self is what happens to the actor when the action starts. It is short for a reaction to start.
	Self *Response `yaml:"self"`
	// Reactions count while the action runs, and for its hits.
	Reactions Reactions `yaml:"reactions"`
	// Armor is when a stun does not touch the actor.
	Armor *Period `yaml:"armor"`
	// Invulnerable is when no hit does.
	Invulnerable *Period `yaml:"invulnerable"`
	// GravityScale multiplies gravity while the action runs. Default 1.
	GravityScale *float32 `yaml:"gravity_scale" min:"0" max:"100"`

	// Target makes the action a skill, which has a level: aimed at nothing, at one enemy, at a point, or at
	// an ally, whom its hits then strike in place of enemies.
	Target string `yaml:"target" oneof:"none,single,point,ally"`
	// Range is how far the skill reaches, in metres.
	Range   ByLevel[float32] `yaml:"range" above:"0" max:"1000"`
	Channel *Channel         `yaml:"channel"`
	Homing  *Homing          `yaml:"homing"`
	// Then names an action that follows when this one finishes, is released or is blocked.
	Then string `yaml:"then"`
	// PerCharge is what this action gains, as a follow-up, from the channel before it.
	PerCharge Growth `yaml:"per_charge"`
}

// OnStart is the reaction that [Action.Self] is short for.
func (a Action) OnStart() Reaction { return Reaction{Name: "self", Event: "start", Self: a.Self} }

// Launch sets the actor's velocity when the action starts.
type Launch struct {
	// Up is the vertical velocity, m/s. A jump peaks at Up²/(2·gravity). At 0 the actor keeps the one it has.
	Up float32 `yaml:"up" min:"-10000" max:"10000"`
	// Forward is the speed along the action's direction, m/s. At 0 the actor keeps the speed it has.
	// On the ground, control takes over after a tick, unless the action steers with an acceleration of 0.
	Forward float32 `yaml:"forward" min:"-10000" max:"10000"`
	// Away is the speed away from the wall that the actor touches or, in a reaction, from the other party, m/s.
	Away float32 `yaml:"away" min:"-10000" max:"10000"`
}

// Dash moves the actor straight, at one speed, for the action's duration.
type Dash struct {
	// Distance in metres, at any tick rate.
	Distance float32 `yaml:"distance" min:"0" max:"10000"`
	// Speed, in m/s, takes the place of Distance in a dash whose duration varies.
	Speed   float32 `yaml:"speed" min:"0" max:"10000"`
	Heading `yaml:",inline"`
	// ExitSpeed is the most that the actor keeps at the end, in m/s. Left out, it keeps what it could reach by itself,
	// and nothing up or down.
	ExitSpeed *float32 `yaml:"exit_speed" min:"0" max:"10000"`
}

// Heading is which way a dash or a blink goes.
type Heading struct {
	// Along is "stick", the default; "aim" for the action's own direction; or "point" to stop at the aimed point.
	Along string `yaml:"along" oneof:"stick,aim,point"`
	// Vertical also goes up and down: by the stick in a plane, and otherwise by the pitch.
	Vertical bool `yaml:"vertical"`
	// EightWay snaps the stick to the nearest of eight directions.
	EightWay bool `yaml:"eight_way"`
}

// ByStick reports whether it is along the stick.
func (h Heading) ByStick() bool { return h.Along == "" || h.Along == "stick" }

// Blink moves the actor at once, as the action starts, past anybody in the way.
type Blink struct {
	// Distance in metres.
	Distance float32 `yaml:"distance" above:"0" max:"1000"`
	Heading  `yaml:",inline"`
	// ThroughWalls passes the level too, if there is room at the far end. Otherwise it stops at a wall.
	ThroughWalls bool `yaml:"through_walls"`
}

// Keyframe is one point of a path. The actor goes straight from each to the next.
type Keyframe struct {
	// At is the time from the action's start. It may be a [Percent].
	At Span `yaml:"at" min:"0" max:"86400"`
	// Offset is left, up and forward, in metres.
	Offset mgl32.Vec3 `yaml:"offset" min:"-1000" max:"1000"`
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
	// Button asks for the cancel. Left out, it is the other action's own, with its held and motion.
	Button Names `yaml:"button"`
	// Held is as for an action.
	Held string `yaml:"held"`
	// OnHit allows the cancel only once this action has hit.
	OnHit bool `yaml:"on_hit"`
	// If is a formula that must hold for the cancel.
	If Formula `yaml:"if"`
	// From opens the window, counted from this action's start. Either end may be a [Percent].
	From Span `yaml:"from" min:"0" max:"86400"`
	// To closes the window. Left out, it is open to the end.
	To *Span `yaml:"to" min:"0" max:"86400"`
}
