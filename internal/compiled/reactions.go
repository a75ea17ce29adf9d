package compiled

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/rules"
)

// Triggers is a set of the events of [rules.Reaction].
type Triggers uint32

// The triggers, in the order of triggerNames.
const (
	OnStrike Triggers = 1 << iota
	OnStruck
	OnHit
	OnHurt
	OnKill
	OnDeath
	OnStart
	OnEnd
	OnLand
	OnWall
	OnEmpty
	OnFull
	OnSpawn
	OnTick
	OnFinish
	OnDying
	OnEnter
	OnLeave
	OnInside
	OnOccupied
	OnVacated
	OnBroken
	// InLevel stands in [RuleSet.Triggers] for all those of zones and pieces.
	InLevel
)

// TriggerNamed is the trigger of a checked [rules.Reaction.Event].
func TriggerNamed(event string) Triggers {
	triggerNames := []string{
		"strike", "struck", "hit", "hurt", "kill", "death", "start", "end", "land", "wall", "empty", "full", "spawn", "tick",
		"finish", "dying", "enter", "leave", "inside", "occupied", "vacated", "broken",
	}
	return 1 << slices.Index(triggerNames, event)
}

// Reactions is those of one character, action or effect, as they were written.
type Reactions struct {
	Triggers Triggers
	List     []Reaction
}

// Reaction is one compiled [rules.Reaction].
type Reaction struct {
	Trigger Triggers
	// Resource is a number of [facts.Names].
	Resource uint16
	// Window counts on an action.
	Window Window
	If     *facts.Formula
	// HasOther says that it has another party, and so waits until no worker runs.
	HasOther bool
	// Number orders all of a game's reactions: by character, and then as they were written.
	Number int

	Cooldown ecs.Tick
	// CooldownSlot counts within [RuleSet.SharedReactions] for an effect's, and else within [Character.OwnReactions].
	CooldownSlot int
	OnEffect     bool
	// Character numbers the one that it was written in.
	Character uint16
	// Piece numbers the zone or the piece that it is on, or is 0. Its cooldown is then one of [Level.Cooldowns].
	Piece uint16
	// Place is its index among the piece's reactions, which all have the Number of the first.
	Place int
	// Every is the ticks between the events of an inside.
	Every ecs.Tick

	// Switches is nil for a reaction that leaves the level alone.
	Switches *Switches
	Change   *Change
	// Outcome is a number of [facts.Names].
	Outcome     uint8
	Self, Other *Response
	// Sheet has the formulas of both responses.
	Sheet Sheet
}

// ReactionCooldown is what has a slot in an actor's column of them. Saves know it by its reaction's path.
type ReactionCooldown struct {
	Path  string
	Ticks ecs.Tick
}

// ReactionCooldowns lists a character's slots.
func (s *RuleSet) ReactionCooldowns(c *Character) []ReactionCooldown {
	return slices.Concat(s.SharedReactions, c.OwnReactions)
}

// Change is one compiled [rules.Change]. What it leaves as it is is nil. Times are in seconds.
type Change struct {
	Damage, Stun, Hitstop, KnockbackScale *Quantity
	Knockback                             *[3]Quantity
}

// Response is one compiled [rules.Response]. Names are numbers of [facts.Names], and -1 for none.
type Response struct {
	Become, Start int
	// RemovesNames and RemovesTags pick the effects that end.
	RemovesNames []uint16
	RemovesTags  Tags
	Effects      []uint16 // into [RuleSet.Effects]
	// Stun is in seconds.
	Heal, Damage, Stun, Score Amount
	Gains                     []Gain
	Launch                    *rules.Launch
	Velocity, Teleport        *mgl32.Vec3
	Spawn                     *Summon
}

// Summon is one compiled [rules.Summon].
type Summon struct {
	Character uint16
	// Offsets has one for each that comes, and InLine the same for a summoner in a plane.
	Offsets, InLine []mgl32.Vec3
	// Ticks is 0 for one that stays.
	Ticks ecs.Tick
}

// Tags is some numbers of [facts.Names]. There are seldom more than two, so a list serves better than a set.
type Tags []uint16

// Has reports whether one is among them.
func (t Tags) Has(tag uint16) bool { return slices.Contains(t, tag) }

// HasAny reports whether any of some others is.
func (t Tags) HasAny(others Tags) bool { return slices.ContainsFunc(others, t.Has) }

// TagWindow is a tag that an action gives its actor for a part of its time.
type TagWindow struct {
	Window
	Tag uint16
}

// Effect is one compiled [rules.Effect].
type Effect struct {
	Name string
	// Family is the number of its name in [facts.Names]. Effects of one Likeness differ in nothing but duration.
	Family, Likeness uint16
	// Action is the one that gives it, or none for a character's reaction.
	Action components.ActionID
	// Ticks is [ecs.Never] for one that lasts for ever.
	Ticks         ecs.Tick
	Stacks        uint16
	Tags, Forbids Tags
	Modifiers     []Modifier
	// The formulas of these are in the sheet of whatever gives the effect. Sheet is that, as far as they go.
	Shield, Heal, Damage Amount
	Sheet                Sheet
	Reactions            Reactions
	// Levelled says that the level of the skill that gives it matters, and Varies that this or a formula does.
	Levelled, Varies bool
}

// Computed reports whether any of the effect's amounts is a formula.
func (e *Effect) Computed() bool {
	return e.Shield.Computed() || e.Heal.Computed() || e.Damage.Computed()
}

// Forever reports whether the effect is equipment, which does not end by itself.
func (e *Effect) Forever() bool { return e.Ticks == ecs.Never }

// Modifier is what an effect does to one stat.
type Modifier struct {
	Stat       uint16
	Add, Scale rules.ByLevel[float64]
}

// ModifierOf returns what the effect adds to a stat, and the factor by which it scales that, for each stack.
func (e *Effect) ModifierOf(stat uint16, level components.SkillLevel) (add, scale float64) {
	for i := range e.Modifiers {
		if m := &e.Modifiers[i]; m.Stat == stat {
			return m.Add.At(level), m.Scale.At(level)
		}
	}
	return 0, 1
}

// Stat is a character's base value of one.
type Stat struct {
	Number uint16
	Value  float64
}
