// Package access lets the engine's own packages reach the state behind a sim.World, which its users cannot.
package access

import (
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems"
)

// Handle is what a world embeds.
type Handle struct{ world *systems.World }

// HandleOf makes one.
func HandleOf(world *systems.World) Handle { return Handle{world} }

func (h Handle) state() *systems.World { return h.world }

// State returns what is behind a world.
func State(world interface{ state() *systems.World }) *systems.World { return world.state() }

// GameHandle is what a game embeds.
type GameHandle struct{ rules *compiled.RuleSet }

// GameHandleOf makes one.
func GameHandleOf(rules *compiled.RuleSet) GameHandle { return GameHandle{rules} }

func (h GameHandle) ruleSet() *compiled.RuleSet { return h.rules }

// Rules returns a game's compiled rules, which must not be written to.
func Rules(game interface{ ruleSet() *compiled.RuleSet }) *compiled.RuleSet { return game.ruleSet() }
