package state

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
)

// Snapshot is a copy of all of a world's state.
type Snapshot struct {
	store         ecs.Snapshot
	match         Match
	specialSticks bool
	events        []components.Event // of changes made since the last step
}

// Size is about the number of bytes that the snapshot holds.
func (s *Snapshot) Size() int {
	lists := len(ecs.Bytes(s.events)) + len(ecs.Bytes(s.match.HitKeys)) + len(ecs.Bytes(s.match.Sales))
	return s.store.Size() + lists
}

// copyFrom keeps the memory of the lists.
func (m *Match) copyFrom(other *Match) {
	sales, keys := append(m.Sales[:0], other.Sales...), append(m.HitKeys[:0], other.HitKeys...)
	*m = *other
	m.Sales, m.HitKeys = sales, keys
}

// Save copies a world in which no actor is stale into a snapshot, between steps.
func (w *World) Save(into *Snapshot) {
	w.Store.Save(&into.store)
	into.match.copyFrom(&w.Match)
	into.specialSticks, into.events = w.SpecialSticks(), append(into.events[:0], w.Pending()...)
}

// Restore makes the world what a snapshot holds, between steps.
func (w *World) Restore(from *Snapshot) error {
	if err := w.Store.Restore(&from.store); err != nil {
		return err
	}
	w.Match.copyFrom(&from.match)
	w.specialSticks.Store(from.specialSticks)
	w.resume(from.events)
	return nil
}

// Reset empties the world and keeps its memory.
func (w *World) Reset(seed uint64) {
	w.Store.Reset()
	w.Match.copyFrom(&Match{Seed: seed})
	w.specialSticks.Store(false)
	w.resume(nil)
}

// resume follows a replacement of all the rows.
func (w *World) resume(pending []components.Event) {
	w.Serial.TakeStale()
	w.Serial.Requests.Reactions.Forget()
	w.Serial.Coming, w.Serial.events = w.Match.Tick, append(w.Serial.events[:w.reported], pending...)
	w.Products.Indexed, w.Level.Switched, w.Level.Departed = false, w.Level.Switched[:0], w.Level.Departed[:0]
	w.Resumes++
	w.Perception.NoteMove()
}

// Hash sums up all state that can change a result.
func (w *World) Hash() uint64 {
	m := &w.Match
	sum := ecs.Mix(ecs.Mix(0, ecs.Bytes([]uint64{m.Seed, uint64(m.Tick)})), ecs.Bytes(w.Pending()))
	if m.Tally.Stocked > 0 {
		sum = ecs.Mix(ecs.Mix(sum, ecs.Bytes([]Tally{m.Tally})), ecs.Bytes(m.Sales))
	}
	for attacker, keys := range w.HitLists() {
		sum = ecs.Mix(sum+uint64(attacker), ecs.Bytes(keys))
	}
	return w.Store.Hash(sum)
}
