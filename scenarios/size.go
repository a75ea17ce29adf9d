package scenarios

import (
	"slices"
	"strconv"

	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/sim"
)

// mostCombatants bounds the actors of a scenario in which any fights or carries. All then have the state of
// combat, and with their bots, projectiles and events they take up to 2 KB each.
const mostCombatants = 500_000

// Size is the share that a run takes of the memory that the largest may, from 0 to 1.
func (s *Scenario) Size() float64 {
	size := float64(s.Entities()) / sim.MaxEntities
	if s.combat {
		return max(size, float64(s.actors.Total)/mostCombatants)
	}
	return size
}

// hasCombat reports whether any actor fights or carries.
func (s *Scenario) hasCombat() bool {
	combative := map[string]bool{}
	characters := access.Rules(s.Game).Characters
	for i := range characters {
		combative[characters[i].Name] = characters[i].Fights || characters[i].Definition.Capacity > 0
	}
	return slices.ContainsFunc(s.groups, func(g group) bool { return combative[g.actor.Character] })
}

// checkSize refuses the entry that takes a scenario over that limit.
func (l *loader) checkSize() {
	s := l.scenario
	s.combat = s.hasCombat()
	if !s.combat || s.actors.Total <= mostCombatants || s.Entities() > sim.MaxEntities {
		return
	}
	l.problems.Add("actors."+strconv.Itoa(s.actors.EntryOf(mostCombatants))+".count",
		"this takes the scenario over the limit of 500,000 actors, which holds if any of them fights or carries")
}
