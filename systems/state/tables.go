package state

import (
	"sync/atomic"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/compiled"
)

// Features is a set of things that a world may have, so that one without them pays nothing for their systems.
// It gains each with the first entity that needs it.
type Features uint32

// The features.
const (
	HasSolids Features = 1 << iota
	HasPerception
	HasCombat
	HasProducts
	HasPostures
	// HasPieces is the level's, and so is only ever in [World.Running].
	HasPieces
)

// FeatureNames returns the names that saves know the features by, from the lowest bit.
func FeatureNames() []string { return []string{"solids", "sights", "combat", "products", "postures"} }

// Enable turns on some features, with the columns that they need, between steps.
// In a table that is expanded, workers may call it too, for the next step.
func (w *World) Enable(features Features) {
	if features&HasCombat != 0 {
		features |= HasPerception
	}
	if all := (*uint32)(&w.Match.Features); uint32(features)&^atomic.LoadUint32(all) != 0 {
		atomic.OrUint32(all, uint32(features))
	}
	if features&(HasCombat|HasProducts) != 0 {
		w.Expand()
	}
}

// Admit turns on the systems and the columns that a character needs, before it is spawned and between steps.
func (w *World) Admit(character *compiled.Character) {
	if character.Definition.Body.Solid {
		w.Enable(HasSolids)
	}
	if character.Fights || w.Game.Combat || w.Game.Rules.Level.Fights {
		w.Enable(HasCombat)
	}
	if character.Posture != nil {
		w.Enable(HasPostures)
	}
	manySlots := max(character.Cooldowns, len(character.Resources)) > LeanSlots
	if w.Game.Stuns || character.Definition.Capacity > 0 || character.AirSlots > 0 || manySlots {
		w.Expand()
	}
}

// Expanded reports whether the actors have the state of combat.
func (w *World) Expanded() bool { return w.Store.Expanded(ActorTable) }

// Expand gives them that, between steps.
func (w *World) Expand() {
	if !w.Expanded() {
		w.Store.Expand(ActorTable)
		w.expanded()
	}
}

func (w *World) expanded() {
	w.rowsChanged(ActorTable)
	for row := range w.Actors.Wakes.Hits {
		w.Actors.Wakes.Hits[row] = ecs.Never
	}
}

// Grow adds zeroed rows to a table, and returns the first.
func (w *World) Grow(table ecs.Table, count int) (first int32, err error) {
	row, err := w.Store.Spawn(table, count)
	w.rowsChanged(table)
	return int32(row), err
}

// GrowAs adds a zeroed row under an id that another world gave out.
func (w *World) GrowAs(table ecs.Table, id ecs.ID) (int32, error) {
	row, err := w.Store.SpawnAs(table, id)
	w.rowsChanged(table)
	return int32(row), err
}

// Delete drops a row, and moves the table's last into its place.
func (w *World) Delete(table ecs.Table, row int32) {
	w.Store.Remove(table, int(row))
	w.rowsChanged(table)
}

// WriteRow replaces an entity's state with what [ecs.Store.AppendRow] gave, and expands the table if that needs it.
func (w *World) WriteRow(table ecs.Table, row int32, state []byte) error {
	lean := !w.Expanded()
	err := w.Store.WriteRow(table, int(row), state)
	if lean && w.Expanded() {
		w.expanded()
	}
	return err
}

// Populate gives a new world zeroed rows, as [ecs.Store.Populate] does, and the tick to go on from.
func (w *World) Populate(ids [Tables][]ecs.ID, free []ecs.ID, tick ecs.Tick) error {
	if err := w.Store.Populate(ids[:], free); err != nil {
		return err
	}
	w.Match.Tick = tick
	w.resume(nil)
	return nil
}

// rowsChanged follows the coming or going of a table's rows.
func (w *World) rowsChanged(table ecs.Table) {
	if table == ActorTable {
		w.Perception.NoteMove()
	}
}
