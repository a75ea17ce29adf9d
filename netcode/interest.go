package netcode

import (
	"cmp"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/sim"
)

// keepRadius is how many radii away an entity is forgotten. It is above 1, so that one on the edge does not flicker.
const keepRadius = 1.1

// known is an entity that a client has, or is being told of.
type known struct {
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
	// urgent is a product whose state has changed, until the client is known to have it.
	urgent bool
	// gone is being taken from the client, and forgotten has been.
	gone, forgotten bool
	seen            bool
}

func (o *outbox) find(slot uint32) (index int, found bool) {
	low, high := 0, len(o.known)
	for low < high {
		if middle := int(uint(low+high) >> 1); o.known[middle].id.Slot() < slot {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, low < len(o.known) && o.known[low].id.Slot() == slot
}

// renew starts an entity afresh in its slot: the client gets all of it.
func (o *outbox) renew(k *known, id sim.ID) { *k = known{id: id, base: k.base, floor: o.sequence + 1} }

func (p *peer) newKnown(id sim.ID) known {
	k := known{base: int32(len(p.bases))}
	if last := len(p.freeBases) - 1; last >= 0 {
		k.base, p.freeBases = p.freeBases[last], p.freeBases[:last]
	} else {
		p.bases = append(p.bases, make([]uint32, p.scene.viewSize)...)
	}
	p.renew(&k, id)
	return k
}

// lookAround brings the entities near the peer's actor into its interest, and lets the far ones go.
func (p *peer) lookAround() {
	p.locate()
	arrivals, inner := p.scene.near[:0], float32(p.Radius*p.Radius)
	listed := p.scene.listed // saves a search for each entity
	for i := range p.known {
		if slot := int(p.known[i].id.Slot()); slot < len(listed) {
			listed[slot] = int32(i)
		}
	}
	p.scene.around(p.centre, p.Radius*keepRadius, func(id sim.ID, square float32) {
		index := int(listed[id.Slot()])
		found := index < len(p.known) && p.known[index].id.Slot() == id.Slot()
		switch {
		case id == p.actor:
		case found && p.known[index].id == id && !p.known[index].gone:
			p.known[index].seen = true
		case square > inner || !p.world.Has(id):
		case found:
			p.renew(&p.known[index], id)
			p.known[index].seen = true
		default:
			arrivals = append(arrivals, id)
		}
	})
	kept := p.known[:0]
	for _, k := range p.known {
		if k.forgotten {
			p.freeBases = append(p.freeBases, k.base)
			continue
		}
		if !k.seen && !k.gone && !p.keeps(k.id) {
			k.leave()
		}
		k.seen = false
		kept = append(kept, k)
	}
	p.known, p.scene.near = kept, arrivals
	p.admit(arrivals)
}

// keeps reports whether an entity is near after all: the survey may be older than it is.
func (p *peer) keeps(id sim.ID) bool {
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

func (k *known) leave() {
	if !k.gone {
		k.gone, k.urgent, k.due = true, false, 0
	}
}

// admit merges new entities into the list, which is in the order of slots.
func (p *peer) admit(arrivals []sim.ID) {
	slices.Sort(arrivals)
	old := len(p.known)
	p.known = slices.Grow(p.known, len(arrivals))[:old+len(arrivals)]
	for left := len(arrivals); left > 0; {
		if last := &p.known[old+left-1]; old > 0 && cmp.Less(arrivals[left-1], p.known[old-1].id) {
			old--
			*last = p.known[old]
		} else {
			left--
			*last = p.newKnown(arrivals[left])
		}
	}
}

// hurry sends a product's new state with the next packet, whatever its rate.
func (p *peer) hurry(product sim.ID, nearby bool) {
	index, found := p.find(product.Slot())
	switch {
	case found && p.known[index].id == product && !p.known[index].gone:
	case !nearby:
		return
	case found:
		p.renew(&p.known[index], product)
	default:
		p.known = slices.Insert(p.known, index, p.newKnown(product))
	}
	k := &p.known[index]
	k.urgent, k.due, k.changedIn = true, 0, p.sequence+1
}

// sentAsState reports whether a client makes an event itself, from the new state of a product.
func sentAsState(e *sim.Event) bool { return e.Kind.Audience() == components.ProductViewers }

// notice picks out the events of a step that the client is told of.
func (p *peer) notice(events []sim.Event) {
	if p.connection == nil {
		return
	}
	p.locate()
	next := 0
	own := func(upTo int) { // in the order in which they happened
		for ; next < upTo; next++ {
			if e := &events[next]; (e.Actor == p.actor || e.Target == p.actor) && !sentAsState(e) {
				p.post(events, next, &p.own)
			}
		}
	}
	for _, n := range p.scene.news {
		nearby, e := n.unplaced || p.within(n.x, n.z, p.Radius), &events[n.index]
		if sentAsState(e) {
			p.hurry(e.Target, nearby)
		} else if nearby && e.Actor != p.actor && e.Target != p.actor {
			own(int(n.index))
			p.post(events, int(n.index), &p.others)
		}
	}
	own(len(events))
	p.giveUp()
}
