package rules

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/internal/facts"
)

// Reaction is a rule that an event sets off. It goes on a character, an effect, an action, or a zone or a piece
// of a level.
type Reaction struct {
	// Name is its key, where a file gives reactions as a mapping.
	Name string `yaml:"-"`
	// Event is what sets it off. A hit that is about to land is the attacker's strike, and then the target's struck.
	// A zone has enter, leave, inside, occupied and vacated, and a piece with health has hurt and broken.
	Event string `yaml:"event" oneof:"strike,struck,hit,hurt,dying,kill,death,start,end,finish,land,wall,empty,full,spawn,tick,enter,leave,inside,occupied,vacated,broken" means:"exit=leave,stay=inside,destroyed=broken,break=broken"` //nolint:lll // a tag cannot wrap
	// Resource is the one that is empty or full.
	Resource string `yaml:"resource"`
	// From opens the window in which an action's reaction counts. Either end may be a [Percent].
	From Span `yaml:"from" min:"0" max:"86400"`
	// To closes the window. Left out, it is open while the action runs.
	To *Span `yaml:"to" min:"0" max:"86400"`
	// Every is the time in a zone from one inside to the next, and before the first. Default: a tick.
	Every Span `yaml:"every" min:"0" max:"86400"`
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
	Switches
}

// Switches is what a reaction does to the level.
type Switches struct {
	// Enable names the pieces and zones that appear. One that had broken is whole again.
	Enable Names `yaml:"enable"`
	// Disable names those that vanish.
	Disable Names `yaml:"disable"`
	// Start names the platforms that set off.
	Start Names `yaml:"start"`
	// Stop names the platforms that halt.
	Stop Names `yaml:"stop"`
	// For undoes all four after this long. Left out, they last.
	For Span `yaml:"for" min:"0" max:"86400"`
}

// Any reports whether it names any piece.
func (s *Switches) Any() bool { return len(s.Enable)+len(s.Disable)+len(s.Start)+len(s.Stop) > 0 }

// Reactions is a list of them. A file may also give a mapping by name, which merges through extends as a list does
// not. Those go in the order of their names.
type Reactions []Reaction

// UnmarshalNode reads a list or a mapping.
func (r *Reactions) UnmarshalNode(node *document.Node) Problems {
	if node.Kind() != document.Mapping {
		return document.Decode(node, (*[]Reaction)(r))
	}
	if node.Get("event").Kind() == document.Scalar {
		return Problems{{Message: "this is one reaction, where a list is needed: put it in [ ], or start it with a -"}}
	}
	var byName map[string]Reaction
	problems := document.Decode(node, &byName)
	*r = nil
	for _, name := range sortedKeys(byName) {
		reaction := byName[name]
		reaction.Name = name
		*r = append(*r, reaction)
	}
	return problems
}

// MarshalNode is the reverse of [Reactions.UnmarshalNode].
func (r Reactions) MarshalNode() *document.Node {
	byName := map[string]Reaction{}
	for _, reaction := range r {
		byName[reaction.Name] = reaction
	}
	inOrder := slices.IsSortedFunc(r, func(a, b Reaction) int { return strings.Compare(a.Name, b.Name) })
	if _, unnamed := byName[""]; len(r) == 0 || unnamed || len(byName) < len(r) || !inOrder {
		return document.Encode([]Reaction(r))
	}
	return document.Encode(byName)
}

// Key is what a path calls the reaction at an index.
func (r Reactions) Key(index int) string { return cmp.Or(r[index].Name, strconv.Itoa(index)) }

// Change is new values for a hit that is about to land. What is left out, or has no value, stays.
type Change struct {
	Damage Amount `yaml:"damage" min:"0" max:"1e9"`
	// Stun is a span, or a formula in seconds.
	Stun Amount `yaml:"stun"`
	// Hitstop is a span, or a formula in seconds.
	Hitstop Amount `yaml:"hitstop"`
	// Knockback is left, up and forward, in m/s.
	Knockback *[3]Formula `yaml:"knockback" min:"-5000" max:"5000"`
	// KnockbackScale multiplies the knockback, after that.
	KnockbackScale Amount `yaml:"knockback_scale" min:"0" max:"1000"`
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
	// Velocity sets it along the world's axes, in m/s.
	Velocity *mgl32.Vec3 `yaml:"velocity" min:"-5000" max:"5000"`
	// Teleport puts the actor at a point, at rest, if it fits there.
	Teleport *mgl32.Vec3 `yaml:"teleport" min:"-8192" max:"8192"`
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
	// Count is how many come, with the offset turned evenly about the summoner. Default 1.
	Count int `yaml:"count" min:"0" max:"100"`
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
	return slices.Contains([]string{"strike", "struck", "hit", "hurt", "dying", "kill", "death"}, r.Event)
}

// HasOther reports whether the reaction has another party, on an effect or elsewhere. An effect's is its source,
// and that of a spawn the summoner.
func (r Reaction) HasOther(onEffect bool) bool {
	ofEffect := slices.Contains([]string{"start", "end", "finish", "tick"}, r.Event)
	return r.HasHit() && r.Event != "dying" || r.Event == "spawn" || onEffect && ofEffect
}

// ScopeOn is what the reaction's formulas can read. Own is the names of the character that it is written in.
func (r Reaction) ScopeOn(holder Holder, own *facts.Own) facts.Scope {
	switch {
	case holder.InLevel():
		return facts.Scope{Other: true, NoSelf: true}
	case holder == OnEffect: // anybody may bear it
		own = nil
	}
	return facts.Scope{Own: own, Other: r.HasOther(holder == OnEffect), Hit: r.HasHit()}
}
