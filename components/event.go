package components

import (
	"fmt"

	"github.com/riposte-sim/riposte/ecs"
)

// Event is something that happened on a tick. Its [EventKind] says which fields are set.
type Event struct {
	Actor  ecs.ID
	Target ecs.ID
	Tick   ecs.Tick
	Value  float32
	Action ActionID
	Kind   EventKind
	Reason Reason
	Why    Why
	Button Button
	From   Mode
	To     Mode
}

// Phases returns the change that a [ProductChanged] event carries in From and To.
func (e Event) Phases() (from, to ProductPhase) { return ProductPhase(e.From), ProductPhase(e.To) }

// EventKind is a type of event. An extension's kinds follow the built-in ones.
type EventKind uint8

// The built-in kinds of event.
const (
	// ActionStarted has Action, the Button whose press started it or [NoButton], and as Value its
	// length in seconds.
	ActionStarted EventKind = iota
	// ActionEnded has Action and Reason.
	ActionEnded
	// PressDropped has Button, Reason and Why.
	PressDropped
	// ModeChanged has From and To.
	ModeChanged
	// Died has the killer, if there is one, as Target.
	Died
	// ProductChanged has the product as Target, who gains or loses it as Actor, and [Event.Phases].
	ProductChanged
	// Hit has the attacker as Actor, and Target, Action and the damage as Value.
	Hit
	// Damaged is damage that is no hit. It has the sufferer as Actor, the amount as Value and, from an
	// effect, the source as Target and its Action.
	Damaged
	// Respawned has only the Actor.
	Respawned
	// BuiltInEvents is how many there are.
	BuiltInEvents
)

// EventNames returns the names of the built-in kinds, by [EventKind].
func EventNames() []string {
	return []string{"action_start", "action_end", "press_dropped", "mode", "death", "product", "hit", "damage", "respawn"}
}

// Reason is how an action ended or a press was dropped.
type Reason uint8

// How an action ends, from Finished to TargetLost, and how a press is dropped, from Expired to Cleared.
const (
	NoReason Reason = iota
	Finished
	Cancelled
	Landed
	Blocked
	Released
	Interrupted
	TargetLost
	Expired
	Replaced
	Cleared
	// Reasons is how many there are.
	Reasons
)

// String gives the reason's name, which is empty for NoReason.
func (r Reason) String() string {
	return nameOf(r, "", "finished", "cancelled", "landed", "blocked", "released", "interrupted",
		"target_lost", "expired", "replaced", "cleared")
}

// Why is what keeps an action from starting. Where several do, the lowest is reported.
type Why uint8

// What can keep an action from starting.
const (
	CanStart Why = iota
	WhyStunned
	WhyBusy
	WhyContext
	WhyCooldown
	WhyCost
	WhyNoTarget
	// Whys is how many there are.
	Whys
)

// String gives the cause's name, which is empty for CanStart.
func (w Why) String() string {
	return nameOf(w, "", "stunned", "busy", "context", "cooldown", "cost", "no_target")
}

func nameOf[E ~uint8](value E, names ...string) string {
	if int(value) < len(names) {
		return names[value]
	}
	return fmt.Sprintf("unknown(%d)", uint8(value))
}
