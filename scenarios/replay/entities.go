package replay

import (
	"cmp"
	"iter"

	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

// entities is a replay's world, and who is who in it. Under other rules a spawn can get another id.
type entities struct {
	world *sim.World
	// toHere and toRecorded hold only the ids that differ.
	toHere, toRecorded map[sim.ID]sim.ID
	names              map[sim.ID]string // by the id here
	actors             []sim.ID          // those with names
}

func newEntities(world *sim.World) entities {
	return entities{world: world, toHere: map[sim.ID]sim.ID{}, toRecorded: map[sim.ID]sim.ID{}, names: map[sim.ID]string{}}
}

// pair notes a spawn's two ids. The one here is 0 if the spawn failed.
func (e *entities) pair(recorded, here sim.ID) {
	if recorded != here {
		if e.toHere[recorded] = here; here != 0 {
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

func (e *entities) rename(recorded sim.ID, name string) {
	id := e.here(recorded)
	if name == "" || !e.world.Has(id) {
		return
	}
	if _, err := e.world.Input(id); err == nil && e.names[id] == "" {
		e.actors = append(e.actors, id)
	}
	e.names[id] = name
}

// nameRestocks gives a product that has just appeared the name of the first in its place.
func (e *entities) nameRestocks(events []sim.Event) {
	for i := range events {
		if event := &events[i]; event.Kind == sim.ProductChanged && e.names[event.Target] == "" {
			if product, err := e.world.Product(event.Target); err == nil && e.names[product.Origin] != "" {
				e.names[product.ID] = e.names[product.Origin]
			}
		}
	}
}

// World is the replay's world. Read it freely, but leave changing it to the player.
func (e *entities) World() *sim.World { return e.world }

// Name names an entity. It is empty for the zero id, and [id] for one that was given no name.
func (e *entities) Name(id sim.ID) string {
	if name, named := e.names[id]; named || id == 0 {
		return name
	}
	return "[" + cmp.Or(e.recorded(id), id).String() + "]"
}

// Actors goes through the actors that have been named so far, in that order.
func (e *entities) Actors() iter.Seq2[sim.ID, string] {
	return func(yield func(sim.ID, string) bool) {
		for _, id := range e.actors {
			if !yield(id, e.names[id]) {
				return
			}
		}
	}
}

// Actor reads one actor, unless it has been removed.
func (e *entities) Actor(id sim.ID) (state scenarios.ActorState, ok bool) {
	s, err := e.world.State(id)
	var zero [3]float32 // adding it turns -0 into 0
	return scenarios.ActorState{
		Position: s.Position.Add(zero), Velocity: s.Velocity.Add(zero), Mode: s.Mode, Action: s.Action, Health: s.Health, Score: float32(s.Score),
	}, err == nil
}
