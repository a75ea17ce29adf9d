package components

import (
	"fmt"
	"iter"
	"slices"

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

// Outcome numbers what reactions made of a [Hit] or a [Defended] hit, within a game. It is 0 for a plain hit.
func (e Event) Outcome() uint8 { return uint8(e.From) }

// Piece numbers the piece or the zone of an event of the level's, which carries it in From and To.
func (e Event) Piece() int { return int(e.From) | int(e.To)<<8 }

// SetPiece is the reverse of [Event.Piece].
func (e *Event) SetPiece(number int) { e.From, e.To = Mode(number), Mode(number>>8) }

// EventKind is a type of event. An extension's kinds follow the built-in ones.
type EventKind uint8

// The built-in kinds of event. Each has an entry in eventTable, below.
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
	// Hit has the attacker as Actor, and Target, Action, [Event.Outcome] and the damage as Value.
	Hit
	// Damaged is damage that is no hit. It has the sufferer as Actor, the amount as Value and, from an
	// effect, the source as Target and its Action.
	Damaged
	// Respawned has only the Actor.
	Respawned
	// Defended takes the place of a Hit that was blocked, parried or evaded. It has the defender as Actor, the
	// attacker as Target with its Action, [Event.Outcome], and any chip damage as Value.
	Defended
	// SummonArrived has the summoner as Actor, and the summon as Target.
	SummonArrived
	// ZoneEntered has the Actor, and the zone as [Event.Piece].
	ZoneEntered
	// ZoneLeft is as ZoneEntered. It also follows a death, a removal, and the disabling of the zone.
	ZoneLeft
	// PieceEnabled has [Event.Piece], and as Actor whoever set it off, if anybody did.
	PieceEnabled
	// PieceDisabled is as PieceEnabled. It also follows a PieceBroken.
	PieceDisabled
	// PieceHit has any attacker as Actor, and its Action, [Event.Piece], and the damage as Value.
	PieceHit
	// PieceBroken has [Event.Piece], and as Actor any attacker that broke it.
	PieceBroken
	// BuiltInEvents is the number of built-in kinds.
	BuiltInEvents
)

// eventDescriptor is all that outputs, expressions, netcode and files know of a kind of event.
type eventDescriptor struct {
	name     string
	audience Audience
	fields   []EventField // in the order of EventKeys
}

var eventTable = [BuiltInEvents]eventDescriptor{
	ActionStarted: {"action_start", NearActor, []EventField{
		{Key: "action", Part: ActionPart, Names: ActionWords, Match: 1},
		{Part: ButtonPart, Names: ButtonWords, Optional: true},
	}},
	ActionEnded: {"action_end", OwnPlayers, []EventField{
		{Key: "action", Part: ActionPart, Names: ActionWords, Match: 1},
		{Key: "reason", Part: ReasonPart, Names: ReasonWords, Match: 2, First: int(Finished), End: int(Expired)},
	}},
	PressDropped: {"press_dropped", OwnPlayers, []EventField{
		{Key: "button", Part: ButtonPart, Names: ButtonWords, Match: 1},
		{Key: "reason", Part: ReasonPart, Names: ReasonWords, Match: 2, First: int(Expired), End: int(Cleared) + 1},
		{Key: "why", Part: WhyPart, Names: WhyWords, Match: 2, First: int(WhyStunned), End: int(Whys)},
	}},
	ModeChanged: {"mode", OwnPlayers, []EventField{
		{Key: "from", Part: FromPart, Names: ModeWords, Match: 2},
		{Key: "to", Part: ToPart, Names: ModeWords, Match: 1},
	}},
	Died: {"death", NearActor, []EventField{
		{Key: "killer", Part: TargetPart, Match: 1, Optional: true},
	}},
	ProductChanged: {"product", ProductViewers, []EventField{
		{Key: "product", Part: TargetPart},
		{Key: "from", Part: FromPart, Names: PhaseWords, Match: 2},
		{Key: "to", Part: ToPart, Names: PhaseWords, Match: 1},
	}},
	Hit: {"hit", NearTarget, []EventField{
		{Key: "target", Part: TargetPart, Match: 2},
		{Key: "action", Part: ActionPart, Names: ActionWords, Match: 1},
		{Key: "damage", Part: ValuePart},
		{Key: "outcome", Part: FromPart, Names: OutcomeWords, Match: 1, Optional: true},
	}},
	Damaged: {"damage", NearActor, []EventField{
		{Key: "source", Part: TargetPart, Match: 2},
		{Key: "action", Part: ActionPart, Names: ActionWords, Match: 1, OfTarget: true},
		{Key: "damage", Part: ValuePart},
	}},
	Respawned: {"respawn", NearActor, nil},
	Defended: {"defended", NearActor, []EventField{
		{Key: "source", Part: TargetPart, Match: 2},
		{Key: "action", Part: ActionPart, Names: ActionWords, Match: 1, OfTarget: true},
		{Key: "damage", Part: ValuePart},
		{Key: "outcome", Part: FromPart, Names: OutcomeWords, Match: 1},
	}},
	SummonArrived: {"summon", NearActor, []EventField{{Key: "target", Part: TargetPart}}},

	ZoneEntered:   {"zone_enter", NearActor, []EventField{pieceField}},
	ZoneLeft:      {"zone_leave", NearActor, []EventField{pieceField}},
	PieceEnabled:  {"piece_enabled", Everybody, []EventField{pieceField}},
	PieceDisabled: {"piece_disabled", Everybody, []EventField{pieceField}},
	PieceHit: {"piece_hit", NearActor, []EventField{
		{Key: "action", Part: ActionPart, Names: ActionWords, Match: 2},
		{Key: "damage", Part: ValuePart},
		pieceField,
	}},
	PieceBroken: {"piece_broken", Everybody, []EventField{pieceField}},
}

var pieceField = EventField{Key: "piece", Part: PiecePart, Names: PieceWords, Match: 1}

// extensionEvent describes every kind that an extension adds. The game has their names.
var extensionEvent = eventDescriptor{audience: NearActor, fields: []EventField{
	{Key: "target", Part: TargetPart},
	{Key: "value", Part: ValuePart},
}}

// EventKeys returns the key of every field of any event, in the order of a table's columns.
func EventKeys() []string {
	return []string{
		"target", "source", "killer", "product", "action", "button", "reason", "why", "from", "to", "damage", "value",
		"outcome", "piece",
	}
}

// EventNames returns the names of the built-in kinds, by [EventKind].
func EventNames() []string {
	names := make([]string, len(eventTable))
	for kind := range eventTable {
		names[kind] = eventTable[kind].name
	}
	return names
}

func (k EventKind) descriptor() *eventDescriptor {
	if k >= BuiltInEvents {
		return &extensionEvent
	}
	return &eventTable[k]
}

// Audience says which players a server tells of an event of this kind.
func (k EventKind) Audience() Audience { return k.descriptor().audience }

// Fields goes through what an event of this kind has besides its tick and its actor.
func (k EventKind) Fields() iter.Seq[EventField] { return slices.Values(k.descriptor().fields) }

// Audience is the players whom a server tells of an event.
type Audience uint8

// The audiences.
const (
	// OwnPlayers is only the players of the event's Actor and Target.
	OwnPlayers Audience = 1 + iota
	// NearActor adds the players who are near the Actor.
	NearActor
	// NearTarget adds the players who are near the Target.
	NearTarget
	// ProductViewers is the players who see the product that is the Target. They are sent its new state
	// at once, and their own worlds make the event from that.
	ProductViewers
	// Everybody is all the players, wherever they are.
	Everybody
)

// EventField describes one field of a kind of event.
type EventField struct {
	// Key names the field in outputs. A field with no key is only in saves, recordings and packets.
	Key string
	// Part is where an [Event] holds the field.
	Part EventPart
	// Names is what the field's numbers stand for. It is empty for TargetPart and ValuePart.
	Names Vocabulary
	// Optional says that the field is left out when it holds no entity, [NoButton], or else zero.
	Optional bool
	// Match is 1 or 2 if count("type", "actor", first, second) compares that word with the field, and otherwise 0.
	// Fields may share a word, if no name is in both.
	Match int
	// First and End, if End is set, limit the numbers that can match to those from First and below End.
	First, End int
	// OfTarget says that the field's action or button is one of the Target's character, and not the Actor's.
	OfTarget bool
}

// LeftOut reports whether the field is optional, and an event lacks it.
func (f *EventField) LeftOut(e *Event) bool {
	switch {
	case !f.Optional:
		return false
	case f.Part == TargetPart:
		return e.Target == 0
	case f.Part == ValuePart:
		return e.Value == 0
	case f.Part == ButtonPart:
		return e.Button == NoButton
	}
	return f.Part.Number(e) == 0
}

// EventPart is a member of the struct [Event].
type EventPart uint8

// The parts that a field can be in.
const (
	TargetPart EventPart = 1 + iota
	ValuePart
	ActionPart
	ButtonPart
	ReasonPart
	WhyPart
	FromPart
	ToPart
	// PiecePart is both From and To.
	PiecePart
)

// Number reads a part that holds a number of a [Vocabulary]. It is 0 for TargetPart and ValuePart.
func (p EventPart) Number(e *Event) int {
	switch p {
	case ActionPart:
		return int(e.Action)
	case ButtonPart:
		return int(e.Button)
	case ReasonPart:
		return int(e.Reason)
	case WhyPart:
		return int(e.Why)
	case FromPart:
		return int(e.From)
	case ToPart:
		return int(e.To)
	case PiecePart:
		return e.Piece()
	}
	return 0
}

// Vocabulary is a list of names that numbers stand for. Its text is what saves and recordings call that list.
type Vocabulary string

// The vocabularies that events use.
const (
	ActionWords  Vocabulary = "action"
	ButtonWords  Vocabulary = "button"
	ModeWords    Vocabulary = "mode"
	ReasonWords  Vocabulary = "reason"
	WhyWords     Vocabulary = "why"
	PhaseWords   Vocabulary = "phase"
	OutcomeWords Vocabulary = "outcome"
	PieceWords   Vocabulary = "piece"
)

// GameNames gives the vocabularies that differ between games. A sim.Game does.
type GameNames interface {
	ActionNames() []string
	ButtonNames() []string
	ModeNames() []string
	OutcomeNames() []string
	PieceNames() []string
}

// Words lists the vocabulary's names in a game, by number. The game may be nil for one that is the same in all.
func (v Vocabulary) Words(game GameNames) []string {
	switch v {
	case ActionWords:
		return game.ActionNames()
	case ButtonWords:
		return game.ButtonNames()
	case ModeWords:
		return game.ModeNames()
	case OutcomeWords:
		return game.OutcomeNames()
	case PieceWords:
		return game.PieceNames()
	case ReasonWords:
		return namesBelow(Reasons)
	case WhyWords:
		return namesBelow(Whys)
	case PhaseWords:
		return namesBelow(ProductPhases)
	}
	return nil
}

// namesBelow lists the names of an enumeration's values, by value.
func namesBelow[E interface {
	~uint8
	fmt.Stringer
}](end E) (names []string) {
	for value := range end {
		names = append(names, value.String())
	}
	return names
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
	// Reasons is the number of reasons.
	Reasons
)

// String gives the reason's name, which is empty for NoReason.
func (r Reason) String() string {
	return nameOf(r, "", "finished", "cancelled", "landed", "blocked", "released", "interrupted",
		"target_lost", "expired", "replaced", "cleared")
}

// Why is what keeps an action from starting. Where several do, the first of stunned, busy, context, forbidden,
// cooldown, cost and no target is reported.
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
	// WhyForbidden is a requires or an if that does not hold, or an effect that forbids the action.
	WhyForbidden
	// Whys is the number of causes.
	Whys
)

// String gives the cause's name, which is empty for CanStart.
func (w Why) String() string {
	return nameOf(w, "", "stunned", "busy", "context", "cooldown", "cost", "no_target", "forbidden")
}

func nameOf[E ~uint8](value E, names ...string) string {
	if int(value) < len(names) {
		return names[value]
	}
	return fmt.Sprintf("unknown(%d)", uint8(value))
}
