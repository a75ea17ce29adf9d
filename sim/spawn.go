package sim

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/systems"
	"github.com/riposte-sim/riposte/systems/state"
)

// Actor is how an actor starts.
type Actor struct {
	// Character names its rules. Empty means "default".
	Character string
	// Position is its feet. A body inside the level is moved clear; where it cannot fit, that is an error.
	Position mgl32.Vec3
	// Facing is a direction along X and Z. Zero means +Z.
	Facing mgl32.Vec2
	Team   Team
	// Health, if not 0, takes the place of its character's, up to that.
	Health float32
}

// Spawn adds an actor.
//
// In a system, calls on the new id and [Component.Of] work at once, so the actor can be set up. It joins the others
// at the end of the tick: until then no list, query, hit or parallel system has it.
//
// In a system of a replica, such as a client's world, Spawn adds nothing and returns the zero id. Until the system
// returns, that names a stand-in for the last actor that was asked for, so the same code runs there too.
func (w *World) Spawn(start Actor) (ID, error) {
	var request systems.SpawnRequest
	if err := w.fillRequest(&request, &start); err != nil {
		return 0, err
	}
	if err := w.serial("spawn"); err != nil {
		return 0, err
	}
	if w.core.Stepping {
		id, err := w.runner.SpawnLater(request)
		if w.core.Replica {
			id = 0
		}
		return id, err
	}
	counted := w.counted()
	row, err := systems.Spawn(w.core, request)
	if err != nil {
		return 0, err
	}
	w.strayed(w.core.Serial.Actor(row), counted)
	id := w.core.Actors.IDs[row]
	if w.journal != nil {
		w.report(spawnCall(id, &start))
	}
	return id, nil
}

// SpawnAll adds many actors, or none, between steps. It is quicker than one by one.
func (w *World) SpawnAll(actors []Actor) ([]ID, error) {
	if err := w.between("spawn all"); err != nil {
		return nil, err
	}
	requests := make([]systems.SpawnRequest, len(actors))
	for i := range actors {
		if err := w.fillRequest(&requests[i], &actors[i]); err != nil {
			return nil, fmt.Errorf("actor at index %d: %w", i, err)
		}
	}
	first, err := systems.Spawn(w.core, requests...)
	if err != nil {
		return nil, err
	}
	ids := slices.Clone(w.core.Actors.IDs[first:])
	for i := 0; i < len(ids) && w.journal != nil; i++ {
		w.report(spawnCall(ids[i], &actors[i]))
	}
	return ids, nil
}

// CheckSpawn returns the error, if any, that [World.Spawn] would give for an actor, short of a full world.
func (w *World) CheckSpawn(start Actor) error {
	return w.fillRequest(new(systems.SpawnRequest), &start)
}

func (w *World) fillRequest(request *systems.SpawnRequest, start *Actor) error {
	character, err := w.game.characterIndex(start.Character)
	switch {
	case err != nil:
		return err
	case !(start.Health >= 0):
		return fmt.Errorf("the health is %v, but must be above 0", start.Health)
	case !exact.Finite(start.Facing[:]...):
		return fmt.Errorf("the facing %v is not finite", start.Facing)
	}
	if err := checkPosition(start.Position); err != nil {
		return err
	}
	request.Identity = components.Identity{Character: character, Team: start.Team}
	request.Health, request.Facing = start.Health, mgl32.Vec2{0, 1}
	if start.Facing != (mgl32.Vec2{}) {
		request.Facing = exact.PlainZeros(exact.Unit2(start.Facing))
	}
	request.Spot, err = findSpot(w.chunk(), &w.core.Game.Rules.Characters[character].Body, start.Position)
	return err
}

func checkPosition(position mgl32.Vec3) error {
	if !state.Within(position, level.Edge) {
		return fmt.Errorf("the position %v is not within %d m of the origin on every axis", position, level.Edge)
	}
	return nil
}

// Remove takes an actor or a product out of the world, and gives its row to the last one. An actor's
// action ends and its presses are cleared, with events. Inside a system, that happens at the end of the tick.
// In a system of a replica, such as a client's world, it removes nothing.
func (w *World) Remove(id ID) error {
	if err := w.writable("remove"); err != nil {
		return err
	}
	if w.scope != nil {
		_, err := w.locate(id)
		if err == nil && !w.core.Replica {
			if w.core.Stepping {
				w.note(Call{Kind: CallRemove, ID: id})
			}
			w.scope.RemoveLater(id)
		}
		return err
	}
	if _, isNew := w.newborn(id); !isNew && !w.Has(id) {
		return fmt.Errorf("%v: %w", id, ErrNoEntity)
	}
	if !w.core.Stepping {
		w.note(Call{Kind: CallRemove, ID: id})
		systems.Remove(w.core, id)
		w.settle()
	} else if !w.core.Replica {
		w.core.Serial.RemoveLater(id)
	}
	return nil
}

// Has reports whether an id names an actor or a product that is in the world, or that a system has spawned.
func (w *World) Has(id ID) bool {
	_, ok := w.core.Store.TableOf(id)
	if !ok && id != 0 {
		_, ok = w.newborn(id)
	}
	return ok
}

// newborn finds an actor that a system has spawned on this tick, or a replica's stand-in.
func (w *World) newborn(id ID) (a state.Actor, found bool) {
	switch {
	case w.scope != nil || w.core.Replica && id != 0:
		return a, false
	case w.core.Replica:
		return w.runner.Youngest()
	}
	return w.runner.Newborn(id)
}

// hearNewborns comes before anything else can add an event. Those of a stand-in are never heard.
func (w *World) hearNewborns() {
	if w.scope == nil && !w.core.Replica {
		w.runner.HearNewborns()
	}
}
