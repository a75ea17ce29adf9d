package state

import (
	"math/bits"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
)

// The tables of a world.
const (
	ActorTable ecs.Table = iota
	ProductTable
	ProjectileTable
	// Tables is how many there are.
	Tables = iota
)

// LeanSlots is the cooldowns and the resources that an actor has until the table is expanded.
const LeanSlots = 1

// Layout is the tables of a game's worlds. Extensions add columns to its schema.
type Layout struct {
	Schema ecs.Schema
	extensions
	binders       []func(*World)
	globalBinders []func(*World)
}

// newLayout declares the built-in columns. Saves hold those of state under these names.
func newLayout(set *compiled.RuleSet, level *collide.Geometry) *Layout {
	l := &Layout{}
	for _, name := range [Tables]string{"actors", "products", "projectiles"} {
		l.Schema.AddTable(name)
	}
	l.declareActors(set, level.HasPlatforms())
	l.declareLevel(set, level)
	l.endBuiltIns()

	saved, cached := declarer{l, ProductTable, false}, declarer{l, ProductTable, true}
	plain(saved, "Position", func(w *World) *[]components.Position { return &w.Products.Positions })
	plain(saved, "ProductState", func(w *World) *[]components.ProductState { return &w.Products.States })
	plain(saved, "Price", func(w *World) *[]components.Price { return &w.Products.Prices })
	plain(saved, "Goods", func(w *World) *[]components.Goods { return &w.Products.Goods })
	plain(saved, "Due", func(w *World) *[]ecs.Tick { return &w.Products.Due })
	plain(cached, "Role", func(w *World) *[]components.Role { return &w.Products.Roles })

	saved.table, cached.table = ProjectileTable, ProjectileTable
	plain(saved, "Position", func(w *World) *[]components.Position { return &w.Projectiles.Positions })
	plain(saved, "Projectile", func(w *World) *[]components.Projectile { return &w.Projectiles.States })
	plain(cached, "HitList", func(w *World) *[]components.HitList { return &w.Projectiles.HitLists })
	plain(cached, "Role", func(w *World) *[]components.Role { return &w.Projectiles.Roles })
	return l
}

func (l *Layout) declareActors(set *compiled.RuleSet, hasPlatforms bool) {
	var carries, chords, samples, modifiers, sticks ecs.Width
	if hasPlatforms {
		carries = ecs.Width{Lean: 1, Full: 1}
	}
	for i := range set.Characters {
		character := &set.Characters[i]
		modifiable := bits.OnesCount32(uint32(character.Modifiable))
		modifiers.Full, sticks.Full = max(modifiers.Full, modifiable), max(sticks.Full, modifiable*bit.Of(character.Guarded))
		if len(character.Chords) > 0 {
			chords.Full = 1
		}
		if len(character.Motions) > 0 {
			samples.Full = components.MotionLength
		}
	}
	cooldowns := ecs.Width{Lean: LeanSlots, Full: set.CooldownSlots}
	resources := ecs.Width{Lean: LeanSlots, Full: set.ResourceSlots}
	airUses, levels := ecs.Width{Full: set.AirSlots}, ecs.Width{Full: set.SkillSlots}
	effects, expanded := ecs.Width{Full: set.EffectSlots}, ecs.Width{Full: 1}

	d := declarer{l, ActorTable, false}
	plain(d, "Identity", func(w *World) *[]components.Identity { return &w.Actors.Identities })
	plain(d, "Position", func(w *World) *[]components.Position { return &w.Actors.Positions })
	plain(d, "Velocity", func(w *World) *[]components.Velocity { return &w.Actors.Velocities })
	optional(d, "Carry", carries, func(a *Actors) *Optional[components.Carry] { return &a.Carries })
	plain(d, "Facing", func(w *World) *[]components.Facing { return &w.Actors.Facings })
	plain(d, "Stick", func(w *World) *[]components.Stick { return &w.Actors.Sticks })
	plain(d, "MovementMode", func(w *World) *[]components.MovementMode { return &w.Actors.Modes })
	plain(d, "Footing", func(w *World) *[]components.Footing { return &w.Actors.Footings })
	slots(d, "AirUses", airUses, func(a *Actors) *Slots[components.AirUses] { return &a.AirUses })
	plain(d, "Controls", func(w *World) *[]components.Controls { return &w.Actors.Controls })
	plain(d, "Latch", func(w *World) *[]components.Latch { return &w.Actors.Latches })
	plain(d, "InputBuffer", func(w *World) *[]components.InputBuffer { return &w.Actors.Buffers })
	plain(d, "ComboState", func(w *World) *[]components.ComboState { return &w.Actors.Combos })
	plain(d, "Health", func(w *World) *[]components.Health { return &w.Actors.Healths })
	plain(d, "HealthRest", func(w *World) *[]components.HealthRest { return &w.Actors.HealthRests })
	slots(d, "Cooldown", cooldowns, func(a *Actors) *Slots[components.Cooldown] { return &a.Cooldowns })
	slots(d, "Resource", resources, func(a *Actors) *Slots[components.Resource] { return &a.Resources })
	plain(d, "Aim", func(w *World) *[]components.Aim { return &w.Actors.Aims })
	optional(d, "Fighter", expanded, func(a *Actors) *Optional[components.Fighter] { return &a.Fighters })
	slots(d, "SkillLevel", levels, func(a *Actors) *Slots[components.SkillLevel] { return &a.Levels })
	slots(d, "Effect", effects, func(a *Actors) *Slots[components.Effect] { return &a.Effects })
	optional(d, "Chording", chords, func(a *Actors) *Optional[components.Chording] { return &a.Chordings })
	slots(d, "Sweep", samples, func(a *Actors) *Slots[components.StickSample] { return &a.StickSamples })
	slots(d, "Grip", modifiers, func(a *Actors) *Slots[components.Modifiers] { return &a.Modifiers })
	slots(d, "PressStick", sticks, func(a *Actors) *Slots[components.PressStick] { return &a.PressSticks })
	optional(d, "Basket", expanded, func(a *Actors) *Optional[components.Basket] { return &a.Baskets })
	postures, summonses := ecs.Width{Full: bit.Of(set.Postures)}, ecs.Width{Full: bit.Of(set.Summons)}
	optional(d, "Posture", postures, func(a *Actors) *Optional[components.Posture] { return &a.Postures })
	optional(d, "Summons", summonses, func(a *Actors) *Optional[components.Summons] { return &a.Summonses })
	reactions := ecs.Width{Full: set.ReactionSlots}
	slots(d, "Reaction", reactions, func(a *Actors) *Slots[components.ReactionReady] { return &a.Reactions })
	if stats := (ecs.Width{Full: len(set.SettableStats)}); stats.Full > 0 {
		slots(d, "OwnStat", stats, func(a *Actors) *Slots[components.OwnStat] { return &a.OwnStats })
	}

	d.cache = true
	optional(d, "HitList", expanded, func(a *Actors) *Optional[components.HitList] { return &a.HitLists })
	plain(d, "Role", func(w *World) *[]components.Role { return &w.Actors.Roles })
	plain(d, "Timers", func(w *World) *[]ecs.Tick { return &w.Actors.Wakes.Timers })
	plain(d, "Expiries", func(w *World) *[]ecs.Tick { return &w.Actors.Wakes.Expiries })
	plain(d, "Retries", func(w *World) *[]ecs.Tick { return &w.Actors.Wakes.Retries })
	plain(d, "Transitions", func(w *World) *[]ecs.Tick { return &w.Actors.Wakes.Transitions })
	declare(d, "Hits", expanded, func(w *World) (*[]ecs.Tick, *int) { return &w.Actors.Wakes.Hits, nil })
	plain(d, "Steering", func(w *World) *[]components.Steering { return &w.Actors.Steerings })
	plain(d, "Falling", func(w *World) *[]components.Falling { return &w.Actors.Fallings })
	plain(d, "TimeStep", func(w *World) *[]components.TimeStep { return &w.Actors.TimeSteps })
	plain(d, "Low", func(w *World) *[]components.Bound { return &w.Actors.Low })
	plain(d, "High", func(w *World) *[]components.Bound { return &w.Actors.High })
	plain(d, "Floored", func(w *World) *[]bool { return &w.Actors.Floored })
}

// A declarer adds columns to one table: of state, or else caches.
type declarer struct {
	layout *Layout
	table  ecs.Table
	cache  bool
}

// declare adds a column. Field is where a world has its values, and perhaps its width, which the store keeps current.
func declare[T comparable](d declarer, name string, width ecs.Width, field func(*World) (*[]T, *int)) {
	add := ecs.AddColumn[T]
	if d.cache {
		add = ecs.AddCache[T]
	}
	column := add(&d.layout.Schema, d.table, name, width)
	d.layout.binders = append(d.layout.binders, func(w *World) {
		values, width := field(w)
		column.Bind(w.Store, values, width)
	})
}

func plain[T comparable](d declarer, name string, field func(*World) *[]T) {
	declare(d, name, ecs.Width{Lean: 1, Full: 1}, func(w *World) (*[]T, *int) { return field(w), nil })
}

func optional[T comparable](d declarer, name string, width ecs.Width, field func(*Actors) *Optional[T]) {
	declare(d, name, width, func(w *World) (*[]T, *int) { return &field(&w.Actors).all, nil })
}

func slots[T comparable](d declarer, name string, width ecs.Width, field func(*Actors) *Slots[T]) {
	declare(d, name, width, func(w *World) (*[]T, *int) { return &field(&w.Actors).all, &field(&w.Actors).width })
}

// bind points a new world's slices at its store.
func (l *Layout) bind(w *World) {
	for table, ids := range [Tables]*[]ecs.ID{&w.Actors.IDs, &w.Products.IDs, &w.Projectiles.IDs} {
		ecs.IDColumn(ecs.Table(table)).Bind(w.Store, ids, nil)
	}
	for _, bind := range l.binders {
		bind(w)
	}
	l.bindGlobals(w)
}

func (l *Layout) bindGlobals(w *World) {
	for _, bind := range l.globalBinders {
		bind(w)
	}
}
