package scenarios

import (
	"maps"
	"slices"

	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/scenarios/bots"
	"github.com/riposte-sim/riposte/sim"
)

// Unusual lists a character's values that are outside their usual ranges, and the windows that the tick
// rate spoils. Unlike [Scenario.Warnings], it also speaks of inherited values. Paths start at the character.
func Unusual(game *sim.Game, character string) Problems {
	l, book := &loader{clock: bots.Clock{TickRate: game.TickRate()}}, access.Rules(game)
	for i := range book.Characters {
		if kind := &book.Characters[i]; kind.Name == character {
			a := adviser{loader: l, book: book, kind: kind}
			a.feel(kind.Definition)
			for _, name := range slices.Sorted(maps.Keys(kind.Definition.Actions)) {
				a.windows(name)
			}
		}
	}
	return l.warnings
}
