package netcode

import (
	"math/bits"
	"slices"

	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/sim"
)

// keepRadius is how many radii away an entity is forgotten. It is above 1, so that one on the edge does not flicker.
const keepRadius = 1.1

// surroundings has a bit for each of 64 slots, for one peer.
type surroundings struct {
	// near is the entities within its radius. Kept is some of those within the keepRadius, which have surely had their
	// slots since its last look.
	near, kept uint64
}

// trackedEntity is an entity that a client has, or is being told of.
type trackedEntity struct {
	id sim.ID
	// due is the round from which it is next looked at.
	due int32
	// Packet acked carried the acknowledged view at tick ackedTick. Its rest is at restAt in outbox.rests.
	acked       uint32
	ackedTick   sim.Tick
	restAt      int32
	restVersion uint32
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
	// head is that of the acknowledged view.
	head viewHead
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
	*entity = trackedEntity{id: id, restAt: entity.restAt, floor: o.sequence + 1}
}

func (p *peer) newTracked(id sim.ID) trackedEntity {
	entity := trackedEntity{restAt: int32(len(p.rests))}
	if last := len(p.freeRests) - 1; last >= 0 {
		entity.restAt, p.freeRests = p.freeRests[last], p.freeRests[:last]
	} else {
		p.rests = append(p.rests, make([]uint32, p.views.restSize)...)
	}
	p.renew(&entity, id)
	return entity
}

// scansInterest reports whether this round's packet starts with [peer.updateInterest].
func (p *peer) scansInterest() bool {
	return (p.cache.sends+p.phase)%p.cache.scanEvery == 0 || p.sequence == p.epoch
}

// updateInterest brings the entities near the peer's actor into its interest, and lets the far ones go.
func (p *peer) updateInterest() {
	p.locate()
	p.lookAround()
	p.letGo()
	p.addTracked(slices.DeleteFunc(p.findArrivals(), func(id sim.ID) bool {
		if id == p.actor || !p.world.Has(id) {
			return true
		}
		index, found := p.find(id.Slot())
		if found {
			p.renew(&p.tracked[index], id)
		}
		return found
	}))
	p.tracked, p.rests = roomy(p.tracked, &p.peaks.tracked), roomy(p.rests, &p.peaks.rests)
	p.freeRests = roomy(p.freeRests, &p.peaks.tracked) // all may leave at once
}

// lookAround fills in the surroundings from the last scan, with no branch for each point.
func (p *peer) lookAround() {
	c := &p.cache
	p.around = reaching(p.around, len(c.scanned))
	clear(p.around)
	around, x, z, radius := p.around, p.centre[0], p.centre[2], p.Radius
	// An entity that the peer's last look did not see may have taken the slot of one that it tracks.
	trusted := uint64(bit.Of(p.scan+1 >= c.scans))
	for points := range c.grid.Runs(x, z, radius*keepRadius) {
		for i := range points {
			at := &points[i]
			word, dx, dz := &around[uint32(at.Row)/64], at.X-x, at.Z-z
			word.near |= uint64(bit.Of(within(dx, dz, radius))) << (at.Row & 63)
			word.kept |= uint64(bit.Of(within(dx, dz, radius*keepRadius))) & trusted << (at.Row & 63)
		}
	}
	for i, word := range c.steady {
		around[i].kept &= word
	}
	p.scan = c.scans
}

// findArrivals lists the entities that are still marked as near, by slot.
func (p *peer) findArrivals() []sim.ID {
	p.arrivals = p.arrivals[:0]
	for i, word := range p.around {
		for slots := word.near; slots != 0; slots &= slots - 1 {
			p.arrivals = append(p.arrivals, p.cache.lastPlaces[64*i+bits.TrailingZeros64(slots)].id)
		}
	}
	return p.arrivals
}

// letGo has the entities leave that are far or gone, and drops those that the client has forgotten. It unmarks as near
// those that stay, and that the last scan found.
func (p *peer) letGo() {
	kept, from := 0, 0 // the entities before from have been moved up or dropped
	for i := range p.tracked {
		entity := &p.tracked[i]
		switch slot := entity.id.Slot(); {
		case entity.forgotten:
			p.freeRests = append(p.freeRests, entity.restAt)
			kept, from = kept+copy(p.tracked[kept:], p.tracked[from:i]), i+1
		case entity.gone:
		case int(slot/64) < len(p.around) && p.around[slot/64].kept>>(slot%64)&1 != 0 || p.scannedNear(entity.id):
			p.around[slot/64].near &^= 1 << (slot % 64)
		case !p.stillNear(entity.id):
			entity.leave()
		}
	}
	p.tracked = p.tracked[:kept+copy(p.tracked[kept:], p.tracked[from:])]
}

func (p *peer) scannedNear(id sim.ID) bool {
	at := p.cache.scannedPlace(id)
	return at != nil && p.within(at.x, at.z, p.Radius*keepRadius)
}

// stillNear reports whether an entity is near after all: the scan may be older than it is.
func (p *peer) stillNear(id sim.ID) bool {
	if !p.world.Has(id) {
		return false
	}
	place, _ := p.world.Place(id)
	return p.within(place[0], place[2], p.Radius*keepRadius)
}

func (p *peer) within(x, z, radius float32) bool { return within(x-p.centre[0], z-p.centre[2], radius) }

func within(dx, dz, radius float32) bool {
	return float32(dx*dx)+float32(dz*dz) <= float32(radius*radius)
}

func (entity *trackedEntity) leave() {
	if !entity.gone {
		entity.gone, entity.urgent, entity.due = true, false, 0
	}
}

// addTracked merges new entities into the list. Both are in the order of slots.
func (p *peer) addTracked(arrivals []sim.ID) {
	old := p.tracked
	p.tracked = slices.Grow(old, len(arrivals))[:len(old)+len(arrivals)]
	for left, end := len(arrivals), len(old); left > 0; left-- {
		at := end
		for at > 0 && p.tracked[at-1].id > arrivals[left-1] {
			at--
		}
		copy(p.tracked[at+left:], p.tracked[at:end])
		p.tracked[at+left-1], end = p.newTracked(arrivals[left-1]), at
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
	p.anyUrgent = true
}
