package replay

import (
	"iter"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/summons"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

// entities is a replay's world, and who is who in it. Under other rules a spawn can get another id.
type entities struct {
	world *sim.World
	// toHere and toRecorded hold only the ids that differ.
	toHere, toRecorded map[sim.ID]sim.ID
	// names and actors, which lists those that have one, go by the recorded ids.
	names  map[sim.ID]string
	actors []sim.ID
	// summons goes by the ids here.
	summons summons.Book
}

func newEntities(world *sim.World) entities {
	return entities{
		world: world, toHere: map[sim.ID]sim.ID{}, toRecorded: map[sim.ID]sim.ID{}, names: map[sim.ID]string{},
	}
}

func isActor(world *sim.World, id sim.ID) bool {
	core := access.State(world)
	_, ok := core.Locate(id)
	return ok
}

// forgetPairs must be called when a saved world is taken up, since its ids are the recorded ones.
func (e *entities) forgetPairs() {
	clear(e.toHere)
	clear(e.toRecorded)
	for _, product := range e.world.ProductIDs() {
		e.nameRestock(product)
	}
	for _, id := range e.world.IDs() {
		e.summons.Note(e.world, id)
	}
}

// pair notes a spawn's two ids. The one here is 0 if the spawn failed.
func (e *entities) pair(recorded, here sim.ID) {
	if recorded != here {
		e.toHere[recorded] = here
		if here != 0 {
			e.toRecorded[here] = recorded
		}
	}
}

func (e *entities) here(recorded sim.ID) sim.ID { return across(recorded, e.toHere, e.toRecorded) }

func (e *entities) recorded(here sim.ID) sim.ID { return across(here, e.toRecorded, e.toHere) }

// across finds an entity's id on the other side, or 0 if its own id is another's there.
func across(id sim.ID, there, back map[sim.ID]sim.ID) sim.ID {
	if other, differs := there[id]; differs {
		return other
	}
	if _, taken := back[id]; taken {
		return 0
	}
	return id
}

func (e *entities) rename(n named) {
	if n.name == "" {
		return
	}
	if n.actor && e.names[n.id] == "" {
		e.actors = append(e.actors, n.id)
	}
	e.names[n.id] = n.name
}

// nameRestock gives a product the name of the first in its place, unless it has one.
func (e *entities) nameRestock(id sim.ID) {
	if e.names[e.recorded(id)] != "" {
		return
	}
	if product, err := e.world.Product(id); err == nil && e.recorded(id) != 0 {
		e.rename(named{id: e.recorded(id), name: e.names[e.recorded(product.Origin)]})
	}
}

// World is the replay's world. Read it freely, but leave changing it to the player.
func (e *entities) World() *sim.World { return e.world }

// Name names an entity. It is empty for the zero id, and [id] for one that was given no name and is no summon.
func (e *entities) Name(id sim.ID) string {
	if e.summons.Summoner(id) != 0 && e.names[e.recorded(id)] == "" {
		return e.summons.Name(id, e.Name)
	}
	if recorded := e.recorded(id); recorded != 0 || id == 0 {
		return e.recordedName(recorded)
	}
	return "[" + id.String() + "]"
}

func (e *entities) recordedName(id sim.ID) string {
	if name, named := e.names[id]; named || id == 0 {
		return name
	}
	return "[" + id.String() + "]"
}

// Actors goes through the actors that have been named so far, in that order.
func (e *entities) Actors() iter.Seq2[sim.ID, string] {
	return func(yield func(sim.ID, string) bool) {
		for _, recorded := range e.actors {
			if id := e.here(recorded); id != 0 && !yield(id, e.names[recorded]) {
				return
			}
		}
	}
}

// Actor reads one actor, unless it has been removed.
func (e *entities) Actor(id sim.ID) (state scenarios.ActorState, ok bool) {
	s, err := e.world.State(id)
	return scenarios.ActorState{
		Position: exact.PlainZeros(s.Position), Velocity: exact.PlainZeros(s.Velocity),
		Mode: s.Mode, Action: s.Action, Health: s.Health, Score: float32(s.Score),
	}, err == nil
}
