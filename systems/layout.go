package systems

import (
	"math/bits"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/compiled"
)

// Columns is the state of a world by row. The slices last until an entity is spawned or removed.
type Columns struct {
	IDs         []ecs.ID
	Identities  []components.Identity
	Positions   []components.Position
	Velocities  []components.Velocity
	Carries     []components.Carry // empty in a level with no platform
	Facings     []components.Facing
	Sticks      []components.Stick
	Modes       []components.MovementMode
	Footings    []components.Footing
	AirUses     []components.AirUses // Book.AirSlots for each actor
	Controls    []components.Controls
	Latches     []components.Latch
	Buffers     []components.InputBuffer
	Combos      []components.ComboState
	Healths     []components.Health
	HealthRests []components.HealthRest
	Cooldowns   []components.Cooldown
	Resources   []components.Resource
	Aims        []components.Aim
	// These are empty until the table is expanded.
	Fighters   []components.Fighter
	Levels     []components.SkillLevel // Book.SkillSlots for each actor
	Affections []components.Effect     // Book.EffectSlots for each actor
	Chordings  []components.Chording
	Sweeps     []components.StickSample // components.MotionLength for each actor
	Grips      []components.Modifiers  // as many for each actor as any kind has Gripped buttons
	Baskets    []components.Basket
	Struck     []components.HitList
	Roles      []components.Role

	// Derived from the above: see Settle and findRoom.
	Wakes
	Steerings []components.Steering
	Fallings  []components.Falling
	Paces     []components.TimeStep
	Low, High []components.Bound
	Floored   []bool // the bottom of the room is level ground

	Products    ProductColumns
	Projectiles ProjectileColumns

	cooldownSlots, resourceSlots int // for each actor, as the table is now
}

// ProjectileColumns is the state of the projectiles by row.
type ProjectileColumns struct {
	IDs       []ecs.ID
	Positions []components.Position
	States    []components.Projectile
	Struck    []components.HitList
	Roles     []components.Role
}

// ProductColumns is the state of the products by row.
type ProductColumns struct {
	IDs       []ecs.ID
	Positions []components.Position
	States    []components.ProductState
	Goods     []components.Goods
	Due       []ecs.Tick // when each must next be looked at
	Prices    []components.Price
	Roles     []components.Role
}

// Tables is how many tables a world has.
const Tables = 3

const (
	actorTable ecs.Table = iota
	productTable
	projectileTable
)

// Layout is the tables of a game's worlds. Extensions add columns to its schema.
type Layout struct {
	Schema                        ecs.Schema
	Actors, Products, Projectiles ecs.Table

	// The actors' table has this many columns and bytes before the extensions'.
	builtInColumns, builtInBytes int
	grips                        int // for each actor
	binders                      [Tables][]func(*Columns, *ecs.Store)
}

// NewLayout declares the built-in columns. Saves hold those of state under these names.
func NewLayout(book *compiled.RuleSet, platforms bool) *Layout {
	l := &Layout{}
	l.Actors, l.Products, l.Projectiles = l.Schema.AddTable("actors"), l.Schema.AddTable("products"), l.Schema.AddTable("projectiles")
	each, fighters := ecs.Width{Lean: 1, Full: 1}, ecs.Width{Full: 1}
	var chords, sweeps, carries ecs.Width
	if platforms {
		carries = each
	}
	for i := range book.Characters {
		l.grips = max(l.grips, bits.OnesCount32(uint32(book.Characters[i].Modifiable)))
		chords.Full = max(chords.Full, min(len(book.Characters[i].Chords), 1))
		sweeps.Full = max(sweeps.Full, min(len(book.Characters[i].Motions), 1)*components.MotionLength)
	}

	a := l.Actors
	state(l, a, "Identity", each, func(c *Columns) *[]components.Identity { return &c.Identities })
	state(l, a, "Position", each, func(c *Columns) *[]components.Position { return &c.Positions })
	state(l, a, "Velocity", each, func(c *Columns) *[]components.Velocity { return &c.Velocities })
	state(l, a, "Carry", carries, func(c *Columns) *[]components.Carry { return &c.Carries })
	state(l, a, "Facing", each, func(c *Columns) *[]components.Facing { return &c.Facings })
	state(l, a, "Stick", each, func(c *Columns) *[]components.Stick { return &c.Sticks })
	state(l, a, "MovementMode", each, func(c *Columns) *[]components.MovementMode { return &c.Modes })
	state(l, a, "Footing", each, func(c *Columns) *[]components.Footing { return &c.Footings })
	state(l, a, "AirUses", ecs.Width{Full: book.AirSlots}, func(c *Columns) *[]components.AirUses { return &c.AirUses })
	state(l, a, "Controls", each, func(c *Columns) *[]components.Controls { return &c.Controls })
	state(l, a, "Latch", each, func(c *Columns) *[]components.Latch { return &c.Latches })
	state(l, a, "InputBuffer", each, func(c *Columns) *[]components.InputBuffer { return &c.Buffers })
	state(l, a, "ComboState", each, func(c *Columns) *[]components.ComboState { return &c.Combos })
	state(l, a, "Health", each, func(c *Columns) *[]components.Health { return &c.Healths })
	state(l, a, "HealthRest", each, func(c *Columns) *[]components.HealthRest { return &c.HealthRests })
	state(l, a, "Cooldown", ecs.Width{Lean: leanSlots, Full: book.CooldownSlots}, func(c *Columns) *[]components.Cooldown { return &c.Cooldowns })
	state(l, a, "Resource", ecs.Width{Lean: leanSlots, Full: book.ResourceSlots}, func(c *Columns) *[]components.Resource { return &c.Resources })
	state(l, a, "Aim", each, func(c *Columns) *[]components.Aim { return &c.Aims })
	state(l, a, "Fighter", fighters, func(c *Columns) *[]components.Fighter { return &c.Fighters })
	state(l, a, "SkillLevel", ecs.Width{Full: book.SkillSlots}, func(c *Columns) *[]components.SkillLevel { return &c.Levels })
	state(l, a, "Effect", ecs.Width{Full: book.EffectSlots}, func(c *Columns) *[]components.Effect { return &c.Affections })
	state(l, a, "Chording", chords, func(c *Columns) *[]components.Chording { return &c.Chordings })
	state(l, a, "Sweep", sweeps, func(c *Columns) *[]components.StickSample { return &c.Sweeps })
	state(l, a, "Grip", ecs.Width{Full: l.grips}, func(c *Columns) *[]components.Modifiers { return &c.Grips })
	state(l, a, "Basket", fighters, func(c *Columns) *[]components.Basket { return &c.Baskets })
	cache(l, a, "Struck", fighters, func(c *Columns) *[]components.HitList { return &c.Struck })
	cache(l, a, "Strikes", fighters, func(c *Columns) *[]ecs.Tick { return &c.Strikes })
	cache(l, a, "Role", each, func(c *Columns) *[]components.Role { return &c.Roles })
	cache(l, a, "Ends", each, func(c *Columns) *[]ecs.Tick { return &c.Ends })
	cache(l, a, "Expiries", each, func(c *Columns) *[]ecs.Tick { return &c.Expiries })
	cache(l, a, "Retries", each, func(c *Columns) *[]ecs.Tick { return &c.Retries })
	cache(l, a, "Transitions", each, func(c *Columns) *[]ecs.Tick { return &c.Transitions })
	cache(l, a, "Steering", each, func(c *Columns) *[]components.Steering { return &c.Steerings })
	cache(l, a, "Falling", each, func(c *Columns) *[]components.Falling { return &c.Fallings })
	cache(l, a, "Pace", each, func(c *Columns) *[]components.TimeStep { return &c.Paces })
	cache(l, a, "Low", each, func(c *Columns) *[]components.Bound { return &c.Low })
	cache(l, a, "High", each, func(c *Columns) *[]components.Bound { return &c.High })
	cache(l, a, "Floored", each, func(c *Columns) *[]bool { return &c.Floored })

	p := l.Products
	state(l, p, "Position", each, func(c *Columns) *[]components.Position { return &c.Products.Positions })
	state(l, p, "ProductState", each, func(c *Columns) *[]components.ProductState { return &c.Products.States })
	state(l, p, "Price", each, func(c *Columns) *[]components.Price { return &c.Products.Prices })
	state(l, p, "Goods", each, func(c *Columns) *[]components.Goods { return &c.Products.Goods })
	state(l, p, "Due", each, func(c *Columns) *[]ecs.Tick { return &c.Products.Due })
	cache(l, p, "Role", each, func(c *Columns) *[]components.Role { return &c.Products.Roles })

	s := l.Projectiles
	state(l, s, "Position", each, func(c *Columns) *[]components.Position { return &c.Projectiles.Positions })
	state(l, s, "Projectile", each, func(c *Columns) *[]components.Projectile { return &c.Projectiles.States })
	cache(l, s, "Struck", each, func(c *Columns) *[]components.HitList { return &c.Projectiles.Struck })
	cache(l, s, "Role", each, func(c *Columns) *[]components.Role { return &c.Projectiles.Roles })
	l.builtInColumns, l.builtInBytes = l.Schema.Columns(a), l.Schema.RowSize(a)
	return l
}

func (l *Layout) extensionBytes() int { return l.Schema.RowSize(l.Actors) - l.builtInBytes }

// ExtensionColumns lists the components that extensions give actors.
func (w *World) ExtensionColumns() []ecs.RawColumn {
	return w.Store.RawColumns(actorTable, w.Layout.builtInColumns)
}

// leanSlots is the cooldowns and the resources that an actor has until the table is expanded.
const leanSlots = 1

func state[T comparable](l *Layout, table ecs.Table, name string, width ecs.Width, slice func(*Columns) *[]T) {
	bindTo(l, table, ecs.AddColumn[T](&l.Schema, table, name, width), slice)
}

func cache[T comparable](l *Layout, table ecs.Table, name string, width ecs.Width, slice func(*Columns) *[]T) {
	bindTo(l, table, ecs.AddCache[T](&l.Schema, table, name, width), slice)
}

func bindTo[T comparable](l *Layout, table ecs.Table, column ecs.Column[T], slice func(*Columns) *[]T) {
	l.binders[table] = append(l.binders[table], func(c *Columns, s *ecs.Store) { *slice(c) = column.Of(s) })
}

// rebind renews a table's columns after its rows have come or gone.
func (w *World) rebind(table ecs.Table) {
	l := w.Layout
	for _, bind := range l.binders[table] {
		bind(&w.Columns, w.Store)
	}
	w.IDs, w.Products.IDs, w.Projectiles.IDs = w.Store.IDs(l.Actors), w.Store.IDs(l.Products), w.Store.IDs(l.Projectiles)
	if table == l.Actors {
		w.cooldownSlots, w.resourceSlots = w.CooldownSlots, w.ResourceSlots
		if !w.Store.Expanded(table) {
			w.cooldownSlots, w.resourceSlots = leanSlots, min(leanSlots, w.ResourceSlots)
		}
		w.sights.forget()
	}
}
