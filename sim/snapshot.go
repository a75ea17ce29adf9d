package sim

import (
	"errors"
	"fmt"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// Snapshot is a copy of all of a world's state, its extensions' too. It lives in memory: for a file,
// see [World.WriteSave]. The zero value is ready for [World.Save], and saving into one again reuses its memory.
type Snapshot struct {
	game    *Game
	state   state.Snapshot
	watched bool
}

// Size is about the number of bytes that the snapshot holds.
func (s *Snapshot) Size() int { return s.state.Size() }

// Save copies the world into a snapshot. Inside a system there is no whole state to save, and it
// leaves a snapshot that [World.Restore] refuses.
func (w *World) Save(into *Snapshot) {
	if into == nil {
		return
	}
	into.game = nil
	if !w.busy() {
		into.game, into.watched = w.game, w.watched
		actor.Refresh(&w.core.Serial)
		w.core.Save(&into.state)
	}
}

// Restore makes the world what was saved, from any world of a game with the same [Game.Digest].
func (w *World) Restore(from *Snapshot) error {
	switch {
	case from == nil || from.game == nil:
		return errors.New("restore: nothing was saved in this snapshot between steps")
	case from.game != w.game && from.game.Digest() != w.game.Digest():
		return errors.New("restore: the snapshot is of another game; World.Reload takes a world to other rules")
	}
	if err := w.between("restore"); err != nil {
		return err
	}
	if err := w.core.Restore(&from.state); err != nil {
		return err
	}
	w.watched = from.watched
	w.noteReplaced("World.Restore")
	return nil
}

// Hash sums up all the state that can change a result. Worlds with the same rules, level, seed and
// inputs have the same hash, on any machine and with any number of workers. Call it between steps.
func (w *World) Hash() uint64 { return w.core.Hash() }

// Reset makes the world as new, and keeps its memory. Inside a system it does nothing.
func (w *World) Reset(seed uint64) {
	if !w.busy() {
		w.watched = false
		w.core.Reset(seed)
		w.noteReplaced("World.Reset")
	}
}

// SetSeed gives the rest of the match other random numbers, and changes nothing else. Inside a system it does nothing.
func (w *World) SetSeed(seed uint64) {
	if !w.busy() {
		w.core.Match.Seed = seed
		w.noteOverwritten("World.SetSeed")
	}
}

// Difference is the first entity and field in which two worlds differ.
type Difference = ecs.Difference

// Diff says why two worlds, of games with the same rules, have different hashes. Call it between steps.
func Diff(a, b *World) (d Difference, differs bool) {
	if a == nil || b == nil {
		return Difference{Field: "whether there is a world", A: fmt.Sprint(a != nil), B: fmt.Sprint(b != nil)}, a != b
	}
	if a.Hash() == b.Hash() {
		return Difference{}, false
	}
	if !a.core.Game.Layout.Schema.SameColumns(&b.core.Game.Layout.Schema) {
		return Difference{Field: "the set of components", A: "one", B: "another"}, true
	}
	if first, found := ecs.Diff(a.core.Store, b.core.Store); found {
		return first, true
	}
	describe := func(w *World) string { return fmt.Sprintf("tick %d of seed %d (%016x)", w.Tick(), w.Seed(), w.Hash()) }
	return Difference{Field: "the state outside entities", A: describe(a), B: describe(b)}, true
}
