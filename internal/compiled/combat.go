package compiled

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/rules"
)

// Needs is a set of things that a [Link] can ask for beyond its situation. The low half is held buttons.
type Needs uint64

// What a link can need.
const (
	NeedsMove Needs = 1 << (32 + iota)
	NeedsHit
	firstMotion // and one bit for each of a kind's motions
)

// Motion is one compiled [rules.Motion].
type Motion struct {
	Bit Needs
	// Paths is the directions, and with Mirror their mirror image too.
	Paths  [][]components.Direction
	Within components.LocalTick
}

// Chord is buttons that make one press, of a button of its own.
type Chord struct {
	Parts  components.Buttons
	Button components.Button
}

// Targeting is how a skill is aimed.
type Targeting uint8

// The kinds of target.
const (
	NoTarget Targeting = iota
	SingleTarget
	PointTarget
)

// Skill is the parts of a [Move] that only combat has.
type Skill struct {
	// LevelSlot is -1 for a move that has no level of its own.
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
	Hitboxes             []Hitbox
	// Live holds the windows of all the strikes.
	Live Window
	// Extent is the farthest that any of their shapes reaches, in metres.
	Extent  float32
	Effects []uint16 // into [Book.Effects]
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

	Damage                     rules.ByLevel[float32]
	Stun, Hitstop, Hang        components.LocalTick
	Knockback                  *mgl32.Vec3
	Radial                     bool
	HangsAttacker, HangsTarget bool
	Gains                      []Cost
	Effects                    []uint16 // into [Book.Effects]
}

// Effect is one compiled [rules.Effect].
type Effect struct {
	Name string
	// Action is the one that gives it.
	Action                      components.ActionID
	Ticks                       ecs.Tick
	Speed, Shield, Heal, Damage float32
}
