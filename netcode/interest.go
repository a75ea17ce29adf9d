package netcode

import (
	"cmp"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/sim"
)

// keepRadius is how many radii away an entity is forgotten. It is above 1, so that one on the edge does not flicker.
const keepRadius = 1.1

// trackedEntity is an entity that a client has, or is being told of.
type trackedEntity struct {
	id sim.ID
	// due is the round from which it is next looked at.
	due int32
	// base is where in outbox.bases the acknowledged view is, which packet acked carried at tick ackedTick.
	base      int32
	acked     uint32
	ackedTick sim.Tick
	// version is the view last sent, first in the packet since. Acknowledgements before floor are of an earlier life.
	version, since, floor uint32
	// changedIn is the first packet after an urgent change.
	changedIn uint32
	// sends counts its updates, and ackedSends those up to the acknowledged one.
	sends, ackedSends uint8
	// urgent marks a product whose state has changed, until the client is known to have it.
	urgent bool
	// gone says that the entity is being taken from the client, and forgotten that the client has acknowledged that.
	gone, forgotten bool
	seen            bool
}

func (o *outbox) find(slot uint32) (index int, found bool) {
	low, high := 0, len(o.tracked)
	for low < high {
		if middle := int(uint(low+high) >> 1); o.tracked[middle].id.Slot() < slot {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, low < len(o.tracked) && o.tracked[low].id.Slot() == slot
}

// renew starts an entity afresh in its slot: the client gets all of it.
func (o *outbox) renew(entity *trackedEntity, id sim.ID) {
	*entity = trackedEntity{id: id, base: entity.base, floor: o.sequence + 1}
}

func (p *peer) newTracked(id sim.ID) trackedEntity {
	entity := trackedEntity{base: int32(len(p.bases))}
	if last := len(p.freeBases) - 1; last >= 0 {
		entity.base, p.freeBases = p.freeBases[last], p.freeBases[:last]
	} else {
		p.bases = append(p.bases, make([]uint32, p.cache.viewSize)...)
	}
	p.renew(&entity, id)
	return entity
}

// updateInterest brings the entities near the peer's actor into its interest, and lets the far ones go.
func (p *peer) updateInterest() {
	p.locate()
	arrivals, inner := p.cache.near[:0], float32(p.Radius*p.Radius)
	listed := p.cache.listed // saves a search for each entity
	for i := range p.tracked {
		if slot := int(p.tracked[i].id.Slot()); slot < len(listed) {
			listed[slot] = int32(i)
		}
	}
	p.cache.around(p.centre, p.Radius*keepRadius, func(id sim.ID, square float32) {
		index := int(listed[id.Slot()])
		found := index < len(p.tracked) && p.tracked[index].id.Slot() == id.Slot()
		switch {
		case id == p.actor:
		case found && p.tracked[index].id == id && !p.tracked[index].gone:
			p.tracked[index].seen = true
		case square > inner || !p.world.Has(id):
		case found:
			p.renew(&p.tracked[index], id)
			p.tracked[index].seen = true
		default:
			arrivals = append(arrivals, id)
		}
	})
	kept := p.tracked[:0]
	for _, entity := range p.tracked {
		if entity.forgotten {
			p.freeBases = append(p.freeBases, entity.base)
			continue
		}
		if !entity.seen && !entity.gone && !p.stillNear(entity.id) {
			entity.leave()
		}
		entity.seen = false
		kept = append(kept, entity)
	}
	p.tracked, p.cache.near = kept, arrivals
	p.addTracked(arrivals)
}

// stillNear reports whether an entity is near after all: the scan may be older than it is.
func (p *peer) stillNear(id sim.ID) bool {
	if !p.world.Has(id) {
		return false
	}
	place, _ := p.world.Place(id)
	return p.within(place[0], place[2], p.Radius*keepRadius)
}

func (p *peer) within(x, z, radius float32) bool {
	dx, dz := x-p.centre[0], z-p.centre[2]
	return float32(dx*dx)+float32(dz*dz) <= float32(radius*radius)
}

func (entity *trackedEntity) leave() {
	if !entity.gone {
		entity.gone, entity.urgent, entity.due = true, false, 0
	}
}

// addTracked merges new entities into the list, which is in the order of slots.
func (p *peer) addTracked(arrivals []sim.ID) {
	slices.Sort(arrivals)
	old := len(p.tracked)
	p.tracked = slices.Grow(p.tracked, len(arrivals))[:old+len(arrivals)]
	for left := len(arrivals); left > 0; {
		if last := &p.tracked[old+left-1]; old > 0 && cmp.Less(arrivals[left-1], p.tracked[old-1].id) {
			old--
			*last = p.tracked[old]
		} else {
			left--
			*last = p.newTracked(arrivals[left])
		}
	}
}

// markUrgent sends a product's new state with the next packet, whatever its rate.
func (p *peer) markUrgent(product sim.ID, nearby bool) {
	index, found := p.find(product.Slot())
	switch {
	case found && p.tracked[index].id == product && !p.tracked[index].gone:
	case !nearby:
		return
	case found:
		p.renew(&p.tracked[index], product)
	default:
		p.tracked = slices.Insert(p.tracked, index, p.newTracked(product))
	}
	entity := &p.tracked[index]
	entity.urgent, entity.due, entity.changedIn = true, 0, p.sequence+1
}

// sentAsState reports whether a client makes an event itself, from the new state of a product.
func sentAsState(e *sim.Event) bool { return e.Kind.Audience() == components.ProductViewers }

// queueEvents picks out the events of a step that the client is told of.
func (p *peer) queueEvents(events []sim.Event) {
	if p.connection == nil {
		return
	}
	p.locate()
	next := 0
	own := func(upTo int) { // in the order in which they happened
		for ; next < upTo; next++ {
			if e := &events[next]; (e.Actor == p.actor || e.Target == p.actor) && !sentAsState(e) {
				p.sendEvent(events, next, &p.own)
			}
		}
	}
	for _, b := range p.cache.broadcasts {
		nearby, e := b.unplaced || p.within(b.x, b.z, p.Radius), &events[b.index]
		if sentAsState(e) {
			p.markUrgent(e.Target, nearby)
		} else if nearby && e.Actor != p.actor && e.Target != p.actor {
			own(int(b.index))
			p.sendEvent(events, int(b.index), &p.others)
		}
	}
	own(len(events))
	p.dropLostEvents()
}
