package systems

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/rules"
)

// Columns is the state of a world by row. The slices last until an entity is spawned or removed.
type Columns struct {
	IDs        []ecs.ID
	Identities []components.Identity
	Positions  []components.Position
	Velocities []components.Velocity
	Facings    []components.Facing
	Sticks     []components.Stick
	Modes      []components.MovementMode
	Footings   []components.Footing
	AirUses    []components.AirUses // Book.AirSlots for each actor
	Controls   []components.Controls
	Latches    []components.Latch
	Buffers    []components.InputBuffer
	Combos     []components.ComboState
	Healths    []components.Health
	Cooldowns  []components.Cooldown // Book.CooldownSlots for each actor
	Resources  []components.Resource // Book.ResourceSlots for each actor
	Roles      []components.Role

	// Derived from the above: see Settle and findRoom.
	Wakes
	Steerings []components.Steering
	Fallings  []components.Falling
	Paces     []components.Pace
	Low, High []components.Bound
	Floored   []bool // the bottom of the room is level ground

	Products ProductColumns
}

// ProductColumns is the state of the products by row.
type ProductColumns struct {
	IDs       []ecs.ID
	Positions []components.Position
	States    []components.ProductState
	Prices    []components.Price
	Roles     []components.Role
}

// Layout is the tables of a game's worlds. Extensions add columns to its schema.
type Layout struct {
	Schema           ecs.Schema
	Actors, Products ecs.Table

	binders []func(*Columns, *ecs.Store)
}

// NewLayout declares the built-in columns.
func NewLayout(book *rules.Book) *Layout {
	l := &Layout{}
	l.Actors, l.Products = l.Schema.AddTable("actors"), l.Schema.AddTable("products")

	a := l.Actors
	state(l, a, "Identity", 1, func(c *Columns) *[]components.Identity { return &c.Identities })
	state(l, a, "Position", 1, func(c *Columns) *[]components.Position { return &c.Positions })
	state(l, a, "Velocity", 1, func(c *Columns) *[]components.Velocity { return &c.Velocities })
	state(l, a, "Facing", 1, func(c *Columns) *[]components.Facing { return &c.Facings })
	state(l, a, "Stick", 1, func(c *Columns) *[]components.Stick { return &c.Sticks })
	state(l, a, "MovementMode", 1, func(c *Columns) *[]components.MovementMode { return &c.Modes })
	state(l, a, "Footing", 1, func(c *Columns) *[]components.Footing { return &c.Footings })
	state(l, a, "AirUses", book.AirSlots, func(c *Columns) *[]components.AirUses { return &c.AirUses })
	state(l, a, "Controls", 1, func(c *Columns) *[]components.Controls { return &c.Controls })
	state(l, a, "Latch", 1, func(c *Columns) *[]components.Latch { return &c.Latches })
	state(l, a, "InputBuffer", 1, func(c *Columns) *[]components.InputBuffer { return &c.Buffers })
	state(l, a, "ComboState", 1, func(c *Columns) *[]components.ComboState { return &c.Combos })
	state(l, a, "Health", 1, func(c *Columns) *[]components.Health { return &c.Healths })
	state(l, a, "Cooldown", book.CooldownSlots, func(c *Columns) *[]components.Cooldown { return &c.Cooldowns })
	state(l, a, "Resource", book.ResourceSlots, func(c *Columns) *[]components.Resource { return &c.Resources })
	cache(l, a, "Role", func(c *Columns) *[]components.Role { return &c.Roles })
	cache(l, a, "Ends", func(c *Columns) *[]ecs.Tick { return &c.Ends })
	cache(l, a, "Expiries", func(c *Columns) *[]ecs.Tick { return &c.Expiries })
	cache(l, a, "Retries", func(c *Columns) *[]ecs.Tick { return &c.Retries })
	cache(l, a, "Transitions", func(c *Columns) *[]ecs.Tick { return &c.Transitions })
	cache(l, a, "Steering", func(c *Columns) *[]components.Steering { return &c.Steerings })
	cache(l, a, "Falling", func(c *Columns) *[]components.Falling { return &c.Fallings })
	cache(l, a, "Pace", func(c *Columns) *[]components.Pace { return &c.Paces })
	cache(l, a, "Low", func(c *Columns) *[]components.Bound { return &c.Low })
	cache(l, a, "High", func(c *Columns) *[]components.Bound { return &c.High })
	cache(l, a, "Floored", func(c *Columns) *[]bool { return &c.Floored })

	p := l.Products
	state(l, p, "Position", 1, func(c *Columns) *[]components.Position { return &c.Products.Positions })
	state(l, p, "ProductState", 1, func(c *Columns) *[]components.ProductState { return &c.Products.States })
	state(l, p, "Price", 1, func(c *Columns) *[]components.Price { return &c.Products.Prices })
	cache(l, p, "Role", func(c *Columns) *[]components.Role { return &c.Products.Roles })
	return l
}

func state[T comparable](l *Layout, table ecs.Table, name string, width int, slice func(*Columns) *[]T) {
	if width > 0 {
		bindTo(l, ecs.AddColumn[T](&l.Schema, table, name, width), slice)
	}
}

func cache[T comparable](l *Layout, table ecs.Table, name string, slice func(*Columns) *[]T) {
	bindTo(l, ecs.AddCache[T](&l.Schema, table, name), slice)
}

func bindTo[T comparable](l *Layout, column ecs.Column[T], slice func(*Columns) *[]T) {
	l.binders = append(l.binders, func(c *Columns, s *ecs.Store) { *slice(c) = column.Of(s) })
}

func (l *Layout) bind(c *Columns, s *ecs.Store) {
	c.IDs, c.Products.IDs = s.IDs(l.Actors), s.IDs(l.Products)
	for _, bind := range l.binders {
		bind(c, s)
	}
}
