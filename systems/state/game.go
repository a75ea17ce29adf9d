package state

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/kernel"
	"github.com/riposte-sim/riposte/rules"
)

// Game is all that the worlds of one game share. It does not change once a world exists.
type Game struct {
	Rules compiled.RuleSet
	Level *collide.Geometry
	// Modes is those that the level has all that is needed for.
	Modes       compiled.Situation
	Shop        rules.Shop
	ProductBody collide.Body
	// Reach is more than any body reaches from its position along each axis, with a step down, in metres.
	Reach   mgl32.Vec3
	Layout  *Layout
	Kernels kernel.Set
	// WakeAll runs the rules in full, on every actor on every tick. It changes no result.
	WakeAll bool
	// NoFreeBounds sends every move through the level. It changes no result.
	NoFreeBounds bool
	// Stuns gives every world the state of combat, and Combat its systems too.
	Stuns, Combat bool
	// These say which of its hooks and handlers the [Host] has.
	HitHooks, DamageHooks, EventHandlers bool
}

// NewGame describes some characters in a level.
func NewGame(set *compiled.RuleSet, level *collide.Geometry, shop rules.Shop) *Game {
	const restingSlope = 35 // degrees: the steepest ground on which a product comes to rest
	modes := ^compiled.Situation(0)
	if !level.Climbable() {
		modes &^= compiled.InMode(components.Climb)
	}
	if !level.HasWater() {
		modes &^= compiled.InMode(components.Swim)
	}
	const spare = 0.1 // m
	side, height := max(set.Widest, shop.Radius), exact.Mul(3, shop.Radius)
	for i := range set.Characters {
		body := &set.Characters[i].Definition.Body
		height = max(height, body.Height+body.Step)
	}
	return &Game{
		Reach: mgl32.Vec3{side + spare, height + spare, side + spare},
		Rules: *set, Level: level, Modes: modes, Shop: shop,
		ProductBody: collide.NewBody(shop.Radius, 0, 0, restingSlope),
		Layout:      newLayout(set, level), Kernels: kernel.Best(),
	}
}

// Host runs the code that is not the engine's own: a step's input source, and extensions.
type Host interface {
	// Feed gives a chunk's actors their input.
	Feed(*Chunk)
	// RunSystem runs an extension's system, by number, on one chunk or on [World.Serial].
	RunSystem(number int, c *Chunk)
	// EnterMode reports whether an extension's mode begins for an actor.
	EnterMode(Actor, components.Mode) bool
	// DriveMode moves an actor in its extension's mode, and reports whether that goes on.
	DriveMode(Actor) bool
	// ExitMode says that an extension's mode has ended.
	ExitMode(Actor, components.Mode)
	// HookHit lets extensions change a hit's blow, and reports whether the hit stands. Workers may call it.
	HookHit(target Actor, ruling Ruling) (stands bool)
	// HookDamage returns what extensions make of damage that is no hit. The effect is a kind, or 0.
	HookDamage(target Actor, amount float32, source ecs.ID, effect uint16) float32
	// HandleEvents gives extensions some of the tick's, while no worker runs.
	HandleEvents([]components.Event)
}
