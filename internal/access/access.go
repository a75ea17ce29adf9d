// Package access lets the engine's own packages reach what is behind a sim.World and a sim.Game, which users cannot.
package access

import (
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems"
	"github.com/riposte-sim/riposte/systems/state"
)

// Handle is what a world or a game embeds.
type Handle[T state.World | compiled.RuleSet] struct{ inner *T }

// HandleOf makes one.
func HandleOf[T state.World | compiled.RuleSet](inner *T) Handle[T] { return Handle[T]{inner} }

func (h Handle[T]) open() *T { return h.inner }

// State returns what is behind a world.
func State(world interface{ open() *state.World }) *state.World { return world.open() }

// Rules returns a game's compiled rules, which must not be written to.
func Rules(game interface{ open() *compiled.RuleSet }) *compiled.RuleSet { return game.open() }

// Schedule is the systems of a game's tick, in order. A game embeds it.
type Schedule []systems.System

func (s Schedule) systems() Schedule { return s }

// Systems returns a game's own schedule. A benchmark wraps each system in a stopwatch, before any world has stepped.
func Systems(game interface{ systems() Schedule }) Schedule { return game.systems() }
