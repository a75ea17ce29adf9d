package facts

import (
	"fmt"
	"slices"

	"github.com/riposte-sim/riposte/internal/formula"
)

// The tags that the engine reads or gives, by number.
const (
	// Mobility is on the built-in jump, dash and dodge.
	Mobility = iota
	// SuperArmor keeps stuns off an actor.
	SuperArmor
	// Invulnerable lets hits pass through it.
	Invulnerable
)

// The stats that the engine reads, by number. Each is 1 by default.
const (
	MoveSpeed = iota
	JumpSpeed
	ActionSpeed
	CooldownSpeed
	Gravity
	DamageOut
	DamageIn
	EngineStats // how many there are
)

// The outcomes that the engine knows, by number. A hit with any other lands.
const (
	NoOutcome = iota
	OutcomeBlocked
	OutcomeParried
	OutcomeEvaded
)

// Names is all that a game's characters name between them. It is for one goroutine while formulas are compiled.
type Names struct {
	Tags, Stats, Outcomes, Effects, Resources, Actions, Characters, Modes List
	// TagsRead and StatsRead are those that the engine reads, and the formulas so far.
	TagsRead, StatsRead List
	// Pieces is the level's, from number 1: see [Names.SetPieces].
	Pieces List
	// Open says that only one character is known, so a name that is not here is no mistake.
	Open bool

	pieces     []Piece
	pieceNames [pieceKinds][]string
	knowsLevel bool
	speller    formula.Speller
	actors     map[actorKey]term
}

// NewNames returns the engine's own.
func NewNames() *Names {
	n := &Names{actors: map[actorKey]term{}}
	n.Tags.Add("mobility", "super_armor", "invulnerable")
	n.Stats.Add("move_speed", "jump_speed", "action_speed", "cooldown_speed", "gravity", "damage_out", "damage_in")
	n.TagsRead.Add(n.Tags.Words...)
	n.StatsRead.Add(n.Stats.Words...)
	n.Outcomes.Add("", "blocked", "parried", "evaded")
	return n
}

// List numbers some names in the order in which they came.
type List struct {
	Words   []string
	numbers map[string]int
}

// Add appends those that are new.
func (l *List) Add(words ...string) {
	if l.numbers == nil {
		l.numbers = map[string]int{}
	}
	for _, word := range words {
		if _, known := l.numbers[word]; !known {
			l.numbers[word], l.Words = len(l.Words), append(l.Words, word)
		}
	}
}

// Find returns a name's number.
func (l *List) Find(word string) (number int, found bool) {
	number, found = l.numbers[word]
	return number, found
}

// Number is [List.Find] for a name that has been checked.
func (l *List) Number(word string) uint16 { return uint16(l.numbers[word]) }

// Check refuses a name that is in none of some lists, with the nearest that is.
func (n *Names) Check(noun, word string, lists ...*List) error {
	has := func(l *List) bool {
		_, found := l.Find(word)
		return found
	}
	if n.Open || slices.ContainsFunc(lists, has) {
		return nil
	}
	choices := lists[0].Words
	for _, l := range lists[1:] {
		choices = slices.Concat(choices, l.Words)
	}
	err := n.speller.Unknown(noun, word, choices)
	if lists[0] == &n.Tags {
		return fmt.Errorf("%w (a tag exists once it is in the tags of a character, an action, an effect or a hit)", err)
	}
	return err
}
