package compiled

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/internal/span"
	"github.com/riposte-sim/riposte/rules"
)

// Targeting is how a skill is aimed.
type Targeting uint8

// The kinds of target.
const (
	NoTarget Targeting = iota
	SingleTarget
	PointTarget
)

// Skill is the parts of an [Action] that only combat has.
type Skill struct {
	// LevelSlot is -1 for an action that has no level of its own.
	LevelSlot int
	Cooldowns [components.MaxSkillLevel + 1]ecs.Tick
	Charges   ecs.Tick
	Range     rules.ByLevel[float32]
	Targeting Targeting
	// Allies says that its single target is an ally.
	Allies bool

	// A channel ends when its button is let go, and charges for at most MaxCharge ticks.
	Channel   bool
	MaxCharge components.LocalTick
	Pulse     float64 // in ticks, unrounded; 0 for none
	Then      *Action
	// TicksPerCharge and DamagePerCharge are for each tick of charge.
	TicksPerCharge  float64
	DamagePerCharge float32

	HomingSpeed  float32
	Tracking     float32 // share per tick
	GravityScale float32

	Blink *rules.Blink
	Path  *Path
	// Tracks says that the action turns during its wind-up, by at most Turn.
	Tracks bool
	Turn   Turn

	Hitboxes []Hitbox
	// Live holds the windows of all the hitboxes.
	Live Window
	// Extent is the farthest that any of their shapes reaches, in metres.
	Extent  float32
	Effects []uint16 // into [RuleSet.Effects]
	// Sheet has the formulas of those.
	Sheet Sheet
}

// PulsesAt reports whether the hitboxes count on a tick of the action. Without a pulse they always do.
// With one, the k-th time is on tick ceil(k × pulse) - 1.
func (s *Skill) PulsesAt(elapsed components.LocalTick) bool {
	pulses := func(ticks components.LocalTick) float64 { return math.Floor((float64(ticks) + span.Slack) / s.Pulse) }
	return s.Pulse <= 0 || pulses(elapsed+1) > pulses(elapsed)
}

// Hitbox is one compiled [rules.Hit].
type Hitbox struct {
	Window
	Shape  rules.Shape
	Offset mgl32.Vec3
	Radius rules.ByLevel[float32]
	Half   mgl32.Vec3 // of a box's size
	// Sin and Cos are of half a cone's Angle.
	Angle      float32
	Sin, Cos   float64
	Projectile *rules.Projectile

	// Homing is how a projectile turns.
	Homing Turn

	Tags Tags
	If   *facts.Formula
	// Allies says that it strikes those, in place of enemies.
	Allies                     bool
	Radial                     bool
	HangsAttacker, HangsTarget bool
	Damage, Chip, Heal         Amount
	// Gains are the attacker's, and Drains the target's.
	Gains, Drains []Gain
	Effects       []uint16 // into [RuleSet.Effects]
	// Sheet has the formulas of all the amounts.
	Sheet Sheet
	// Forces is by level.
	Forces [components.MaxSkillLevel + 1]Force
}

// Shoots reports whether the hit leaves its attacker once, as a projectile or a ray.
func (h *Hitbox) Shoots() bool { return h.Projectile != nil || h.Shape == rules.Ray }

// Force is how a hit holds and moves its target.
type Force struct {
	// Statuses is the ticks of each that it gives.
	Statuses [components.Statuses]components.LocalTick
	// Knockback counts only if it Knocks.
	Knockback mgl32.Vec3
	Knocks    bool
}
