// Package compiled is a game's characters as the systems read them: numbers in place of names, and ticks in
// place of spans. [Compile] makes a [RuleSet], and [Match] is the one test of whether a press fits a binding.
package compiled

import (
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/rules"
)

// RuleSet is all of a game's characters. It is immutable.
type RuleSet struct {
	TickRate int
	// Dt is the length of a tick in seconds.
	Dt float32
	// Characters is sorted by name.
	Characters []Character
	// Actions is every action of every character, by [components.ActionID].
	Actions []Action
	// Effects is by [components.Effect.Kind].
	Effects []Effect
	// Buttons and ModeNames are by [components.Button] and [components.Mode].
	Buttons, ModeNames []string
	// Buffered and Holding are those of all the characters.
	Buffered, Holding components.Buttons
	// ExtensionButtons is the buttons that extensions read.
	ExtensionButtons components.Buttons
	// Widest is the largest radius of any character, in metres.
	Widest float32
	// The slots are the most that any one character needs.
	CooldownSlots, ResourceSlots, AirSlots, SkillSlots, EffectSlots, ReactionSlots int
	// EquipmentSlots is those of EffectSlots that are for effects which last for ever.
	EquipmentSlots int
	// SettableStats is those that any character lets a host set, by slot.
	SettableStats []uint16

	Level Level
	// Names numbers the tags, stats and the like. Only its lists may be read.
	Names *facts.Names
	// Triggers is all that any reaction has.
	Triggers Triggers
	// SharedReactions is the cooldowns of all effects' reactions, which any actor may need a slot for.
	SharedReactions []ReactionCooldown
	// Touched has a bit for each of the engine's stats that anything makes other than 1.
	Touched uint8
	// LastingGuards says that some character or effect has the tag super_armor or invulnerable.
	LastingGuards bool
	// Judges says that formulas, stats or reactions can have a say in some hit.
	Judges bool
	// These say that some character has a posture, summons, scores, or has an effect with stacks or levels.
	Postures, Summons, Scores, Stacking bool
	// These say that some character is Modified, some effect forbids a tag, and some projectile clashes.
	Modified, Forbids, Clashes bool
}

// Units converts points to the units of [components.Resource].
func (s *RuleSet) Units(points float64) int64 { return thousandths(points) * int64(s.TickRate) }

// Points converts the units of [components.Resource] to points.
func (s *RuleSet) Points(units int64) float64 { return float64(units) / float64(1000*s.TickRate) }

// IsProjectile reports whether some numbers name a hitbox that is a projectile.
func (s *RuleSet) IsProjectile(action components.ActionID, hitbox uint8) bool {
	if int(action) >= len(s.Actions) {
		return false
	}
	skill := s.Actions[action].Skill
	return skill != nil && int(hitbox) < len(skill.Hitboxes) && skill.Hitboxes[hitbox].Projectile != nil
}

// HitboxOf returns a projectile's.
func (s *RuleSet) HitboxOf(p *components.Projectile) *Hitbox {
	return &s.Actions[p.Action].Skill.Hitboxes[p.Entry]
}

// Character is one compiled [rules.Character].
type Character struct {
	// Buffered buttons start actions, and Holding buttons keep up a mode.
	Buffered, Holding components.Buttons
	// Instant buttons start only actions that are never buffered.
	Instant components.Buttons
	// Channels start a channel, and so their presses wait for as long as they are held.
	Channels components.Buttons
	// Breakers can start an action in a stun, and LateBreakers can even after their presses have waited.
	Breakers, LateBreakers components.Buttons
	// Modifiable buttons remember the modifiers of their last press: all, if the character HasModifiers.
	Modifiable components.Buttons
	// Chorded is the buttons that are part of some chord.
	Chorded components.Buttons
	// Run is empty for a character that cannot.
	Run components.Buttons
	// Buffer is the ticks after a press on which it can still fire, and Slots how many presses wait at once.
	Buffer components.LocalTick
	Slots  uint32
	// Fights says that the character needs [components.Fighter].
	Fights bool
	// HasModifiers says that some binding depends on more than its button.
	HasModifiers bool
	// Guarded says that some binding has a requires or an if, and Modified that an engine's stat is not 1.
	Guarded, Modified bool
	// Planar and Turns are the [Posture]'s, if there is one.
	Planar, Turns bool
	// SpecialStick says that setting the stick takes more than storing it and facing along it.
	SpecialStick bool
	Resources    []Resource
	// Modes is those that the character can be in, in a level that has what they need.
	Modes Situation
	// AlwaysFlies says that it flies with no button.
	AlwaysFlies bool
	// Dive is for swimming, and Rise and Sink for flying.
	Dive, Rise, Sink components.Buttons
	// Holds is by mode.
	Holds      [components.BuiltInModes]Hold
	params     [modeSlots]MoveParams
	links      [][]Link        // see bindingOf
	pressTable []pressOutcomes // likewise
	// PressOrder lists the buffered buttons, from the one whose best action ranks lowest.
	PressOrder []components.Button
	// Cooldowns, Skills and AirSlots are how many slots the character uses.
	Cooldowns, Skills, AirSlots int

	// Chords is from the largest.
	Chords      []Chord
	ChordWindow components.LocalTick
	Motions     []Motion
	Respawn     ecs.Tick
	// Crouched is the same as Body for a character that cannot.
	Body, Crouched collide.Body
	Posture        *Posture

	Tags        Tags
	engineStats [facts.EngineStats]float64
	stats       []Stat
	Reactions   Reactions
	// OwnReactions is the cooldowns of the character's reactions, and of its actions'.
	OwnReactions []ReactionCooldown
	ForHost      ForHost

	Name string
	// Mark stands for the name in seeded rolls. Unlike a number, it stays when other characters are added.
	Mark uint32
	// Actions is the character's part of [RuleSet.Actions], best first.
	Actions    []Action
	Definition rules.Character
}

// bindingOf indexes a character's tables by the place of the running action, or 0 for none, and a button.
func bindingOf(place int, button components.Button) int {
	return place*components.MaxButtons + int(button%components.MaxButtons)
}

// Links lists what a button can start while an action runs, from the worst.
func (c *Character) Links(running *Action, button components.Button) []Link {
	return c.links[bindingOf(running.place, button)]
}

// Owns reports whether an action is one of the character's.
func (c *Character) Owns(action components.ActionID) bool {
	return len(c.Actions) > 0 && int(action-c.Actions[0].ID) < len(c.Actions)
}

// ResourceSlot finds a resource by name, or returns -1.
func (c *Character) ResourceSlot(name string) int {
	for slot := range c.Resources {
		if c.Resources[slot].Name == name {
			return slot
		}
	}
	return -1
}

// BodyUnder is the capsule of an actor under some conditions.
func (c *Character) BodyUnder(conditions components.Conditions) *collide.Body {
	if conditions&components.Crouching != 0 {
		return &c.Crouched
	}
	return &c.Body
}

// SlotOf finds a resource by its number in [facts.Names], or returns -1.
func (c *Character) SlotOf(resource uint16) int {
	for slot := range c.Resources {
		if c.Resources[slot].Number == resource {
			return slot
		}
	}
	return -1
}

// ActionNumbered finds an action by the number of its name in [facts.Names], or returns nil.
func (c *Character) ActionNumbered(name int) *Action {
	for i := range c.Actions {
		if c.Actions[i].NameNumber == uint16(name) {
			return &c.Actions[i]
		}
	}
	return nil
}

// BaseStat is a stat before any effect. One that the character lacks is 0.
func (c *Character) BaseStat(stat uint16) float64 {
	if stat < facts.EngineStats {
		return c.engineStats[stat]
	}
	for _, own := range c.stats {
		if own.Number == stat {
			return own.Value
		}
	}
	return 0
}

// HasStat reports whether a stat is the engine's or the character's own.
func (c *Character) HasStat(stat uint16) bool {
	return stat < facts.EngineStats || slices.ContainsFunc(c.stats, func(own Stat) bool { return own.Number == stat })
}

// modeSlots sizes tables by mode. Indexing them modulo this needs no check of bounds.
const modeSlots = 32

// ParamsIn returns the character's movement parameters in a mode.
func (c *Character) ParamsIn(mode components.Mode) *MoveParams { return &c.params[mode%modeSlots] }

// MoveParams is how the bulk passes move an actor that runs no action.
type MoveParams struct {
	Steering components.Steering
	Falling  components.Falling
	// Watched says that any change to the actor may change its mode. So may one while it holds any of Entering.
	Watched  bool
	Entering components.Buttons
}

// Hold is a mode that lasts while a button is down and the resources that it drains last.
type Hold struct {
	// Button is empty for a character that lacks the mode.
	Button components.Buttons
	Drains []int // slots
}

// Resource is one compiled [rules.Resource]. Amounts are in the units of [components.Resource].
type Resource struct {
	Max, Start int64
	Name       string
	Number     uint16 // in [facts.Names]
	// Regen is units per tick.
	Regen int32
	// Plain says that it has no delay, and that nothing in the game reacts to any being empty or full.
	Plain bool
	// Delay is the ticks for which regen pauses.
	Delay   ecs.Tick
	running int32               // the rate of a run that drains it
	rates   [modeSlots][2]int32 // by mode and support
}

// Rate is the units per tick for an actor that moves so.
func (r *Resource) Rate(m components.MovementMode) int32 {
	if m.Is(components.Sprinting) && r.running != 0 {
		return r.running
	}
	return r.rates[m.Mode%modeSlots][support(m)]
}

// support indexes a table by whether ground is underfoot.
func support(m components.MovementMode) int {
	if m.Grounded {
		return 1
	}
	return 0
}

// Action is one compiled [rules.Action]. That of [components.NoAction] never ends and changes nothing.
type Action struct {
	// ID also ranks the actions of one character: by priority, then by name.
	ID        components.ActionID
	Buffered  bool
	EndOnLand bool
	// Motion says that a stick motion starts the action, and is used up by that.
	Motion bool
	// Gated actions need more than a plain cooldown.
	Gated bool
	// Varies says that a charge or an action_speed can change its length.
	Varies bool
	When   Situation
	Ticks  components.LocalTick
	// SpeedScale and ChangeScale multiply the steering of [MoveParams].
	SpeedScale, ChangeScale float32
	// DashSpeed is in m/s, and 0 for an action that is no dash.
	DashSpeed float32
	Launch    *rules.Launch
	Grab      *rules.Grab
	// CutButton is empty for a launch that nothing cuts.
	CutButton  components.Buttons
	ReleaseCut float32
	Coyote     components.LocalTick
	PerAir     components.AirUses
	AirSlot    int

	Cooldown          ecs.Tick
	CooldownFromStart bool
	CooldownSlot      int
	Costs             []Cost
	place             int // among its character's actions, from 1

	// Skill is nil for an action that has no part in combat.
	Skill *Skill

	// Seconds is the unrounded length.
	Seconds    float32
	Name, Clip string

	Dash       *rules.Dash
	Tags       []TagWindow
	Requires   Tags
	If         *facts.Formula
	Reactions  Reactions
	NameNumber uint16 // in [facts.Names]
	// Mark is as a character's.
	Mark    uint32
	buttons components.Buttons
}

// HasHitboxes reports whether the action can hit anybody.
func (a *Action) HasHitboxes() bool { return a.Skill != nil && len(a.Skill.Hitboxes) > 0 }

// HasAnyTag reports whether the action has any of some tags, for however long.
func (a *Action) HasAnyTag(tags Tags) bool {
	return slices.ContainsFunc(a.Tags, func(own TagWindow) bool { return tags.Has(own.Tag) })
}

// Window is a run of ticks since an action's start, both ends included.
type Window struct{ From, To components.LocalTick }

// Holds reports whether the window is open that many ticks after the start.
func (w Window) Holds(elapsed components.LocalTick) bool { return elapsed >= w.From && elapsed <= w.To }

// ByStick reports whether the action goes where the stick points, and not where the player aims.
func (a *Action) ByStick() bool {
	if a.Dash != nil {
		return a.Dash.ByStick()
	}
	return a.Skill != nil && a.Skill.Blink != nil && a.Skill.Blink.ByStick()
}

// Shot is the hitbox that a character shoots next: the running action's, or else that of an action which one of some
// buttons starts, or else any. It is nil for a character that never shoots.
func (c *Character) Shot(running *Action, buttons components.Buttons) (shot *Hitbox) {
	best := 0
	for i := range c.Actions {
		action := &c.Actions[i]
		rank := 1 + bit.Of(action.buttons&buttons != 0) + 2*bit.Of(action == running)
		for j := 0; action.Skill != nil && j < len(action.Skill.Hitboxes) && rank > best; j++ {
			if hitbox := &action.Skill.Hitboxes[j]; hitbox.Shoots() {
				shot, best = hitbox, rank
			}
		}
	}
	return shot
}

// Button is the first of the action's own, or [components.NoButton].
func (a *Action) Button() components.Button {
	if a.buttons == 0 {
		return components.NoButton
	}
	return a.buttons.First()
}
