// Package access lets the engine's own packages reach what is behind a sim.World and a sim.Game, which users cannot.
package access

import (
	"github.com/riposte-sim/riposte/internal/compiled"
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
