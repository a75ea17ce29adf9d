package scenarios

import (
	"maps"
	"slices"

	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/bots"
	"github.com/riposte-sim/riposte/sim"
)

// Unusual lists a character's values that are outside their usual ranges, and the windows that the tick
// rate spoils. Unlike [Scenario.Warnings], it also speaks of inherited values. Paths start at the character.
func Unusual(game *sim.Game, name string) Problems {
	l, ruleSet := &loader{clock: bots.Clock{TickRate: game.TickRate()}}, access.Rules(game)
	for i := range ruleSet.Characters {
		if character := &ruleSet.Characters[i]; character.Name == name {
			a := adviser{loader: l, ruleSet: ruleSet, character: character}
			a.feel(character.Definition)
			for _, action := range slices.Sorted(maps.Keys(character.Definition.Actions)) {
				a.windows(action)
			}
		}
	}
	return l.warnings
}
