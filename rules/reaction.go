package rules

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/document"
)

// Reaction is a rule that an event sets off. It goes on a character, an effect or an action.
type Reaction struct {
	// Event is what sets it off. A hit that is about to land is the attacker's strike, and then the target's struck.
	Event string `yaml:"event" oneof:"strike,struck,hit,hurt,kill,death,start,end,land,wall,empty,full,spawn,tick"`
	// Resource is the one that is empty or full.
	Resource string `yaml:"resource"`
	// From opens the window in which an action's reaction counts. Either end may be a [Percent].
	From Span `yaml:"from" min:"0" max:"86400"`
	// To closes the window. Left out, it is open while the action runs.
	To *Span `yaml:"to" min:"0" max:"86400"`
	// If is a formula that must hold.
	If Formula `yaml:"if"`
	// Cooldown is the wait before it reacts again.
	Cooldown Span `yaml:"cooldown" min:"0" max:"86400"`

	// Change alters the hit of a strike or a struck.
	Change *Change `yaml:"change"`
	// Outcome is blocked, parried or evaded, which keep that hit from landing, or any other name for its event.
	Outcome string `yaml:"outcome"`
	// Self is what happens to the actor whose reaction it is, and Other to the other party.
	Self  *Response `yaml:"self"`
	Other *Response `yaml:"other"`
}

// Change is new values for a hit that is about to land. What is left out, or has no value, stays.
type Change struct {
	Damage Amount `yaml:"damage" min:"0" max:"1e9"`
	// Stun is a span, or a formula in seconds.
	Stun Amount `yaml:"stun"`
	// Hitstop is a span, or a formula in seconds.
	Hitstop Amount `yaml:"hitstop"`
	// Knockback is left, up and forward, in m/s.
	Knockback *[3]Formula `yaml:"knockback" min:"-5000" max:"5000"`
}

// Response is what a reaction does to one actor.
type Response struct {
	// Become turns the actor into another character, until it respawns.
	Become string `yaml:"become"`
	// Remove ends the actor's effects that have any of these names or tags.
	Remove Names `yaml:"remove"`
	// Effects are put on the actor.
	Effects []Effect `yaml:"effects"`
	Heal    Amount   `yaml:"heal" min:"0" max:"1e9"`
	Damage  Amount   `yaml:"damage" min:"0" max:"1e9"`
	// Gain is points by resource. Below 0 it takes them.
	Gain map[string]Amount `yaml:"gain" min:"-1e9" max:"1e9"`
	// Drain takes points, by resource.
	Drain map[string]Amount `yaml:"drain" min:"0" max:"1e9"`
	// Stun is a span, or a formula in seconds.
	Stun Amount `yaml:"stun"`
	// Launch sets the actor's velocity.
	Launch *Launch `yaml:"launch"`
	// Start names an action that starts on the actor's next tick, if its when, cooldown and cost allow.
	Start string `yaml:"start"`
	// Spawn summons another actor to this one's side.
	Spawn *Summon `yaml:"spawn"`
	// Score adds to the actor's.
	Score Amount `yaml:"score" min:"-1e9" max:"1e9"`
}

// Summon is an actor that a reaction spawns. It leaves the world when it dies. In a file, a name may stand alone.
type Summon struct {
	Character string `yaml:"character"`
	// Offset is from the summoner's feet: left, up, forward.
	Offset mgl32.Vec3 `yaml:"offset" min:"-1000" max:"1000"`
	// Duration is how long it stays. Left out, it stays until it dies.
	Duration Span `yaml:"duration" min:"0" max:"86400"`
}

// UnmarshalNode reads a character's name, or all the keys.
func (s *Summon) UnmarshalNode(node *document.Node) Problems {
	if node.Kind() == document.Scalar {
		return document.Decode(node, &s.Character)
	}
	type plain Summon
	return document.Decode(node, (*plain)(s))
}

// HasHit reports whether the reaction's formulas can read hit.
func (r Reaction) HasHit() bool {
	return slices.Contains([]string{"strike", "struck", "hit", "hurt", "kill", "death"}, r.Event)
}

// HasOther reports whether the reaction has another party, on an effect or elsewhere. An effect's is its source,
// and that of a spawn the summoner.
func (r Reaction) HasOther(onEffect bool) bool {
	return r.HasHit() || r.Event == "spawn" || onEffect && (r.Event == "start" || r.Event == "end" || r.Event == "tick")
}
