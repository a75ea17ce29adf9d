package state

import (
	"github.com/riposte-sim/riposte/components"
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
	Layout      *Layout
	Kernels     kernel.Set
	// WakeAll runs the rules in full, on every actor on every tick. It changes no result.
	WakeAll bool
	// NoFreeBounds sends every move through the level. It changes no result.
	NoFreeBounds bool
	// Stuns gives every world the state of combat.
	Stuns bool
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
	return &Game{
		Rules: *set, Level: level, Modes: modes, Shop: shop,
		ProductBody: collide.NewBody(shop.Radius, 0, 0, restingSlope),
		Layout:      newLayout(set, level.HasPlatforms()), Kernels: kernel.Best(),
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
}
