package systems

import (
	"fmt"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
)

// A world is loaded in three steps: [World.Begin] makes its rows, the caller fills their columns, and
// [World.Resume] readies it to go on.

// expandedName stands among the features for an actors' table that has been expanded.
const expandedName = "expanded"

// Start is what a saved world holds outside its columns.
type Start struct {
	Tick ecs.Tick
	// Features names the systems that have been turned on.
	Features []string
	IDs      [Tables][]ecs.ID
	Free     []ecs.ID
}

// Expanded reports whether the actors' table has the state of combat.
func (s *Start) Expanded() bool { return slices.Contains(s.Features, expandedName) }

// Start returns what [World.Begin] needs to make rows like this world's. The ids are the world's own memory.
func (w *World) Start() Start {
	start := Start{Tick: w.Tick, Free: w.Store.FreeIDs()}
	for i, name := range featureNames {
		if w.Features>>i&1 == 1 {
			start.Features = append(start.Features, name)
		}
	}
	if w.Store.Expanded(actorTable) {
		start.Features = append(start.Features, expandedName)
	}
	for table := range start.IDs {
		start.IDs[table] = w.Store.IDs(ecs.Table(table))
	}
	return start
}

// Begin gives a new world zeroed rows.
func (w *World) Begin(start Start) error {
	match := Match{Seed: w.Seed, Tick: start.Tick}
	for i, name := range featureNames {
		if slices.Contains(start.Features, name) {
			match.Features |= 1 << i
		}
	}
	if start.Expanded() || match.Features&(hasCombat|hasProducts) != 0 {
		w.Expand()
	}
	if err := w.Store.Populate(start.IDs[:], start.Free); err != nil {
		return err
	}
	w.resume(match, nil)
	return nil
}

// AdmitActors gives the table the columns that its actors' characters need. It comes once their identities are in.
func (w *World) AdmitActors() {
	for row := range w.Identities {
		if character := int(w.Identities[row].Character); character < len(w.Characters) {
			w.Admit(&w.Characters[character])
		}
	}
}

// SetSales replaces the ledger's list of purchases, and keeps the slice.
func (w *World) SetSales(sales []components.Sale) { w.shop.sales = sales }

// Resume checks the state that was filled in, ends what this game cannot go on with, and derives all that is cached.
// After an error the world must not be used.
func (w *World) Resume(pending []components.Event, former *Former) error {
	w.whole.events = append(w.whole.events, pending...)
	if len(w.Characters) == 0 && len(w.IDs) > 0 {
		return fmt.Errorf("it has %d actors, and the game has no character", len(w.IDs))
	}
	w.AdmitActors()
	r := refitter{&w.whole, former}
	for row := range int32(len(w.IDs)) {
		r.forgetNames(row)
	}
	r.forgetProjectiles()
	for table := range ecs.Table(Tables) {
		for row, id := range w.Store.IDs(table) {
			if err := w.checkEntity(table, int32(row)); err != nil {
				return fmt.Errorf("entity %v: %w", id, err)
			}
		}
	}
	r.refitAllResources() // before a new rate of theirs takes effect
	for table := range ecs.Table(Tables) {
		for row := range w.Store.IDs(table) {
			w.SetRole(table, int32(row), min(w.RolesOf(table)[row], components.Proxy))
		}
	}
	r.refit()
	w.whole.applyRemovals()
	return nil
}
