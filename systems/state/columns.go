package state

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/spatial"
)

// Actors is the state of the actors by row. The slices last until one is spawned or removed.
//
// The table starts lean, and is expanded for the first character that needs more. Its [Slots] and [Optional]
// columns read as zero until then, so no rule has to ask which shape it has.
type Actors struct {
	IDs         []ecs.ID
	Identities  []components.Identity
	Positions   []components.Position
	Velocities  []components.Velocity
	Facings     []components.Facing
	Sticks      []components.Stick
	Aims        []components.Aim
	Modes       []components.MovementMode
	Footings    []components.Footing
	Controls    []components.Controls
	Latches     []components.Latch
	Buffers     []components.InputBuffer
	Combos      []components.ComboState
	Healths     []components.Health
	HealthRests []components.HealthRest
	Roles       []components.Role

	Cooldowns    Slots[components.Cooldown]
	Resources    Slots[components.Resource]
	AirUses      Slots[components.AirUses]
	Levels       Slots[components.SkillLevel]
	Effects      Slots[components.Effect]
	StickSamples Slots[components.StickSample]
	Modifiers    Slots[components.Modifiers]
	PressSticks  Slots[components.PressStick]
	Reactions    Slots[components.ReactionReady]
	OwnStats     Slots[components.OwnStat]
	CustomInputs Slots[uint8]

	// The rest, down to the optional columns, is derived from the above: see actor.Refresh.
	Wakes     Wakes
	Steerings []components.Steering
	Fallings  []components.Falling
	TimeSteps []components.TimeStep
	// Low and High are the free bounds, and Floored says that their bottom is level ground.
	Low, High []components.Bound
	Floored   []bool

	Fighters  Optional[components.Fighter]
	Carries   Optional[components.Carry]
	Chordings Optional[components.Chording]
	Baskets   Optional[components.Basket]
	HitLists  Optional[components.HitList]
	Postures  Optional[components.Posture]
	Summonses Optional[components.Summons]
}

// Projectiles is the state of the projectiles by row.
type Projectiles struct {
	IDs       []ecs.ID
	Positions []components.Position
	States    []components.Projectile
	HitLists  []components.HitList
	Roles     []components.Role
}

// Products is the state of the products by row.
type Products struct {
	IDs       []ecs.ID
	Positions []components.Position
	States    []components.ProductState
	Goods     []components.Goods
	Due       []ecs.Tick // when each must next be looked at
	Prices    []components.Price
	Roles     []components.Role

	// Index holds those that can be grabbed, by slot. It is a cache, and counts only while Indexed.
	Index   spatial.Index
	Indexed bool
}

// Slots is a column in which each actor has several values, or perhaps none.
type Slots[T comparable] struct {
	all   []T
	width int
}

// Of returns an actor's values.
func (s *Slots[T]) Of(row int32) []T { return s.all[int(row)*s.width:][:s.width] }

// Width is how many each actor has.
func (s *Slots[T]) Width() int { return s.width }

// At returns one of them.
func (s *Slots[T]) At(row int32, slot int) *T { return &s.all[int(row)*s.width+slot] }

// Optional is a column that a world has only once some actor needs it.
type Optional[T comparable] struct {
	all  []T
	zero T
}

// Get returns an actor's value, which must not be written to. It is zero in a world without the column.
func (o *Optional[T]) Get(row int32) *T {
	if all, i := o.all, uint(row); i < uint(len(all)) {
		return &all[i]
	}
	return &o.zero
}

// Edit returns the value of an actor that needs the column, to write to.
func (o *Optional[T]) Edit(row int32) *T { return &o.all[row] }

// Set writes an actor's value. Only one that needs the column may have any but zero.
func (o *Optional[T]) Set(row int32, value T) {
	if *o.Get(row) != value {
		o.all[row] = value
	}
}
