package systems

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
)

// Snapshot is a copy of all of a world's state.
type Snapshot struct {
	store   ecs.Snapshot
	match   Match
	sales   []components.Sale
	struck  []StruckKey
	anyDead bool
	events  []components.Event // of changes made since the last step
}

// Size is about the number of bytes that the snapshot holds.
func (s *Snapshot) Size() int {
	return s.store.Size() + len(ecs.Bytes(s.events)) + len(ecs.Bytes(s.struck)) + len(ecs.Bytes(s.sales))
}

// Save copies the world into a snapshot, between steps.
func (w *World) Save(into *Snapshot) {
	w.Store.Save(&into.store)
	into.anyDead = w.anyDead.Load()
	into.struck, into.sales = append(into.struck[:0], w.combat.struck...), append(into.sales[:0], w.shop.sales...)
	into.match, into.events = w.Match, append(into.events[:0], w.Pending()...)
}

// Restore makes the world what a snapshot holds, between steps.
func (w *World) Restore(from *Snapshot) error {
	if err := w.Store.Restore(&from.store); err != nil {
		return err
	}
	w.combat.struck, w.shop.sales = append(w.combat.struck[:0], from.struck...), append(w.shop.sales[:0], from.sales...)
	w.anyDead.Store(from.anyDead)
	w.resume(from.match, from.events)
	return nil
}

// Reset empties the world and keeps its memory.
func (w *World) Reset(seed uint64) {
	w.Store.Reset()
	w.combat.struck, w.shop.sales = w.combat.struck[:0], w.shop.sales[:0]
	w.resume(Match{Seed: seed}, nil)
}

func (w *World) resume(match Match, events []components.Event) {
	w.Match, w.whole.coming, w.whole.events = match, match.Tick, append(w.whole.events[:w.reported], events...)
	w.shop.indexed = false
	w.Resumes++
	for table := range ecs.Table(Tables) {
		w.rebind(table)
	}
}

// Hash sums up all state that can change a result.
func (w *World) Hash() uint64 {
	match := [...]uint64{w.Seed, uint64(w.Tick)}
	sum := ecs.Mix(ecs.Mix(0, ecs.Bytes(match[:])), ecs.Bytes(w.Pending()))
	if w.Tally.Stocked > 0 {
		sum = ecs.Mix(ecs.Mix(sum, ecs.Bytes([]Tally{w.Tally})), ecs.Bytes(w.shop.sales))
	}
	for attacker, keys := range w.HitLists() {
		sum = ecs.Mix(sum+uint64(attacker), ecs.Bytes(keys))
	}
	return w.Store.Hash(sum)
}
