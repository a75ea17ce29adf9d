package compiled

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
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

	// A channel ends when its button is let go, and charges for at most MaxCharge ticks.
	Channel   bool
	MaxCharge components.LocalTick
	Pulse     float64 // in ticks, unrounded; 0 for none
	Then      *Action
	// TicksPerCharge and DamagePerCharge are for each tick of charge.
	TicksPerCharge  float64
	DamagePerCharge float32

	HomingSpeed float32
	Tracking    float32 // share per tick
	// DashAims sends a dash along the action's direction, and not the stick's.
	DashAims     bool
	GravityScale float32

	Armor, Invulnerable Window
	Hitboxes            []Hitbox
	// Live holds the windows of all the hitboxes.
	Live Window
	// Extent is the farthest that any of their shapes reaches, in metres.
	Extent  float32
	Effects []uint16 // into [RuleSet.Effects]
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

	Damage rules.ByLevel[float32]
	// Statuses is the ticks of each that the hit gives.
	Statuses                   [components.Statuses]components.LocalTick
	Knockback                  *mgl32.Vec3
	Radial                     bool
	HangsAttacker, HangsTarget bool
	Gains                      []Cost
	Effects                    []uint16 // into [RuleSet.Effects]
}

// Effect is one compiled [rules.Effect].
type Effect struct {
	Name string
	// Action is the one that gives it.
	Action                      components.ActionID
	Ticks                       ecs.Tick
	Speed, Shield, Heal, Damage float32
}
