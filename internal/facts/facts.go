// Package facts is what the formulas in a character's rules can read: self, other, hit, target, level, rolls,
// and the pieces and zones of the level.
//
//   - A game's names, and the numbers that stand for them: [Names].
//   - Check or compile a formula: [Names.Compile].
//   - Add a field: a constant here, its name in scope.go, and its value in systems/actor/facts.go.
package facts

import "github.com/riposte-sim/riposte/internal/formula"

// Formula is a compiled one.
type Formula = formula.Formula[Source]

// Source answers for the actors and the hit that a formula is about. A number with no value is a NaN.
type Source interface {
	// Number reads a field. Which is an axis, a status, or the number of a name, for a field that has several.
	Number(of Party, field Field, which int) float64
	Word(of Party, field Field) string
	// Roll is at least 0 and below 1. The site tells one call in the rules from the others.
	Roll(site uint64) float64
}

// Party is whose field is read.
type Party uint8

// The parties.
const (
	Self Party = iota
	Other
	Hit
	// Target is whom an action would take, as far as perception knows it. It has Exists and Distance too.
	Target
	// OfLevel is a piece or a zone, by its number.
	OfLevel
)

// Field is one thing that can be read.
type Field uint8

// An actor's fields.
const (
	Position Field = iota
	Velocity
	Facing
	Speed
	Health
	MaxHealth
	Score
	Carrying
	Dead
	Grounded
	Crouching
	Stunned
	Status
	ActionTicks
	Combo
	Connected
	Blocked
	HitsTaken
	StickForward
	StickUp
	Has
	Stat
	Stacks
	Resource
	ResourceMax
	Cooldown
	Charges
	SkillLevel
	Action
	Mode
	Character
	Exists
	Distance

	// A hit has these, and Has and Action.

	Damage
	Angle
	Height
	Stun
	Hitstop
	Knockback
	Outcome

	// A piece has these, and Health and MaxHealth.

	Enabled
	Moving
	Count

	// Level is the rule's own, whatever the party.
	Level
)
