package stored

import (
	"fmt"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/systems"
	"github.com/riposte-sim/riposte/systems/state"
)

// expandedName stands among the features for an actors' table that has been expanded.
const expandedName = "expanded"

// start is what a saved world holds outside its columns.
type start struct {
	Tick ecs.Tick
	// Features names the systems that have been turned on.
	Features []string
	IDs      [state.Tables][]ecs.ID
	Free     []ecs.ID
}

// startOf shares the world's own lists of ids.
func startOf(w *state.World) start {
	s := start{Tick: w.Match.Tick, Free: w.Store.FreeIDs()}
	for i, name := range state.FeatureNames() {
		if w.Match.Features>>i&1 == 1 {
			s.Features = append(s.Features, name)
		}
	}
	if w.Expanded() {
		s.Features = append(s.Features, expandedName)
	}
	if len(savedGlobals(w)) > 0 {
		s.Features = append(s.Features, globalsName)
	}
	for table := range s.IDs {
		s.IDs[table] = w.Store.IDs(ecs.Table(table))
	}
	return s
}

// enable gives a new world the saved one's systems and columns.
func (s *start) enable(w *state.World) {
	for i, name := range state.FeatureNames() {
		if slices.Contains(s.Features, name) {
			w.Enable(1 << i)
		}
	}
	if slices.Contains(s.Features, expandedName) {
		w.Expand()
	}
}

// admitActors gives the table the columns that its actors' characters need. It comes once their identities are in.
func admitActors(w *state.World) {
	characters := w.Game.Rules.Characters
	for row := range w.Actors.IDs {
		if character := int(w.Actors.Identities[row].Character); character < len(characters) {
			w.Admit(&characters[character])
		}
	}
}

// resume checks the state that was filled in, ends what this game cannot go on with, and derives all that is cached.
// After an error the world must not be used.
func resume(w *state.World, was *former) error {
	if len(w.Game.Rules.Characters) == 0 && len(w.Actors.IDs) > 0 {
		return fmt.Errorf("it has %d actors, and the game has no character", len(w.Actors.IDs))
	}
	admitActors(w)
	for row := range int32(len(w.Actors.IDs)) {
		a := w.Serial.Actor(row)
		forgetCharacter(a)
		was.refitResources(a) // before the end of a mode gives them a new rate
		forgetNames(a)
	}
	was.forgetProjectiles(w)
	for table := range ecs.Table(state.Tables) {
		for row, id := range w.Store.IDs(table) {
			if err := w.Check(table, int32(row)); err != nil {
				return fmt.Errorf("entity %v: %w", id, err)
			}
		}
	}
	for table := range ecs.Table(state.Tables) {
		for row := range w.Store.IDs(table) {
			systems.SetRole(w, table, int32(row), min(w.RolesOf(table)[row], components.Proxy))
		}
	}
	was.refit(w)
	systems.ApplyRemovals(&w.Serial)
	systems.WorldStateWritten(w)
	w.Serial.Requests.Reactions.Forget() // nothing reacts to being loaded
	return nil
}
