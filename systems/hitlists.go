package systems

import (
	"iter"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
)

// A live attack or projectile has a hit list: whom it has struck, so that it strikes nobody twice.

// StruckKey is an entry of an action's hits, above the id of the target.
type StruckKey uint64

const entryShift = 56

// KeyOf makes a key.
func KeyOf(entry int, target ecs.ID) StruckKey {
	return StruckKey(entry)<<entryShift | StruckKey(target)
}

// Split is the reverse of [KeyOf].
func (k StruckKey) Split() (entry int, target ecs.ID) {
	return int(k >> entryShift), ecs.ID(k & (1<<entryShift - 1))
}

// HitLists goes through the actors and projectiles that have struck anybody, with their sorted lists.
func (w *World) HitLists() iter.Seq2[ecs.ID, []StruckKey] {
	return func(yield func(ecs.ID, []StruckKey) bool) {
		if len(w.combat.struck) == 0 {
			return
		}
		for row, run := range w.Struck {
			if run.From != run.To && !yield(w.IDs[row], w.struckBy(run)) {
				return
			}
		}
		for row, run := range w.Projectiles.Struck {
			if run.From != run.To && !yield(w.Projectiles.IDs[row], w.struckBy(run)) {
				return
			}
		}
	}
}

// SetHitList gives an actor or a projectile a copy of a list, and reports whether it can have one.
func (w *World) SetHitList(id ecs.ID, keys []StruckKey) (ok bool) {
	table, lives := w.Store.TableOf(id)
	runs := [Tables][]components.HitList{actorTable: w.Struck, projectileTable: w.Projectiles.Struck}
	if !lives || len(runs[table]) == 0 || !slices.IsSorted(keys) {
		return false
	}
	from := int32(len(w.combat.struck))
	w.combat.struck = append(w.combat.struck, keys...)
	runs[table][w.Store.RowOf(id.Slot())] = components.HitList{From: from, To: from + int32(len(keys))}
	return true
}

func (w *World) struckBy(run components.HitList) []StruckKey {
	if run.From == run.To {
		return nil
	}
	return w.combat.struck[run.From:run.To]
}

// dropStaleHitList forgets whom an actor has struck, unless the hits system is about to carry that list on.
func (w *World) dropStaleHitList(row int32) {
	skill := w.Move(row).Skill
	if w.Roles[row] != components.Authority || skill == nil || !skill.Live.Holds(w.Clock(row)-w.Combos[row].Start) {
		w.Struck[row] = components.HitList{}
	}
}

// keepStruck makes one list of the chunks' lists.
func (w *World) keepStruck() {
	all := w.combat.spare[:0]
	shift := func(run *components.HitList) { run.From, run.To = run.From+int32(len(all)), run.To+int32(len(all)) }
	for _, c := range w.chunks {
		for _, row := range c.rows {
			shift(&w.Struck[row])
		}
		all, c.struck = append(all, c.struck...), c.struck[:0]
	}
	for row := range w.Projectiles.Struck {
		shift(&w.Projectiles.Struck[row])
	}
	all, w.whole.struck = append(all, w.whole.struck...), w.whole.struck[:0]
	w.combat.struck, w.combat.spare = all, w.combat.struck
}
