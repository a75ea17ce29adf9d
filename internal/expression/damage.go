package expression

import (
	"cmp"

	"github.com/riposte-sim/riposte/sim"
	"github.com/riposte-sim/riposte/systems/actor"
)

// combatStats is what one actor has done and suffered.
type combatStats struct {
	dealt, taken, longestCombo float64
	// streak is its hits_taken, if it is still held on the coming tick. Death clears the world's own count.
	streak int64
}

// statsOf returns nil for nobody, for a summon, and for an actor that an extension spawned.
func (w *Watcher) statsOf(id sim.ID) *combatStats {
	if number, ours := w.ids.Number(id); ours {
		return &w.combatStats[number]
	}
	return nil
}

// creditOf is the stats in which an actor's deeds count: its own, or its summoner's.
func (w *Watcher) creditOf(id sim.ID) *combatStats {
	return w.statsOf(cmp.Or(w.Summons.Summoner(id), id))
}

func (w *Watcher) updateCombatStats(events []sim.Event) {
	for i := range events {
		switch e := &events[i]; e.Kind {
		case sim.ActionStarted: // such as a burst out of a stun
			if stats := w.statsOf(e.Actor); stats != nil {
				stats.streak = 0
			}
		case sim.Damaged, sim.Defended:
			w.creditOf(e.Target).addDamage(w.statsOf(e.Actor), e.Value)
		case sim.Hit:
			w.creditOf(e.Actor).addDamage(w.statsOf(e.Target), e.Value)
			if skill := w.scope.rules.Actions[e.Action].Skill; skill == nil || !skill.Allies {
				w.extendCombo(e)
			}
		}
	}
	for i := range w.combatStats {
		if stats := &w.combatStats[i]; stats.streak > 0 && !w.stunned(i) {
			stats.streak = 0
		}
	}
}

// extendCombo goes by the target's hits_taken. A hit that leaves its target free is a combo of one.
func (w *Watcher) extendCombo(hit *sim.Event) {
	var length int64
	if target, there := w.core.Serial.Find(hit.Target); there {
		length = int64(actor.HitsTaken(target))
	}
	if victim := w.statsOf(hit.Target); victim != nil {
		if number, _ := w.ids.Number(hit.Target); w.dead(number) {
			length = victim.streak + 1
		}
		victim.streak = length
	}
	if attacker := w.creditOf(hit.Actor); attacker != nil {
		attacker.longestCombo = max(attacker.longestCombo, float64(length), 1)
	}
}

func (stats *combatStats) addDamage(victim *combatStats, damage float32) {
	if stats != nil {
		stats.dealt += float64(damage)
	}
	if victim != nil {
		victim.taken += float64(damage)
	}
}
