package netcode

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/spatial"
	"github.com/riposte-sim/riposte/sim"
)

// scansPerSecond is how often a server looks at who is near whom.
const scansPerSecond = 15

// worldCache is what a server works out once for all its clients: where entities are, and where events happened.
type worldCache struct {
	world *sim.World
	sends int // counts the rounds of packets
	// scanEvery and nextScan are in such rounds.
	scanEvery, nextScan int

	grid spatial.Grid // whose rows are slots
	// lastPlaces is by slot, and outlasts the entities. Those of the last scan are in scanned.
	lastPlaces []entityPlace
	scanned    bitSet
	// scans counts them, and steady has the slots in which the last found the same entity as an earlier one did.
	scans  int
	steady bitSet

	broadcasts []broadcast
}

// broadcast is an event that those nearby are told of, and where it happened.
type broadcast struct {
	x, z  float32
	index int32
	// unplaced says that everyone is told: the event is for all, or its actor came and went between two scans.
	unplaced bool
	// asState is the event's sentAsState.
	asState bool
}

// entityPlace is where a scan found an entity, along X and Z.
type entityPlace struct {
	id   sim.ID
	x, z float32
}

func (c *worldCache) refresh(radius float32) {
	c.sends++
	if c.sends < c.nextScan {
		return
	}
	c.nextScan = c.sends + c.scanEvery
	c.grid.Reset()
	c.scans++
	clear(c.scanned)
	clear(c.steady)
	for id, place := range c.world.Places() {
		c.grid.Add(&place, int32(id.Slot()))
		c.scanned.add(id.Slot())
		c.lastPlaces = reaching(c.lastPlaces, int(id.Slot()))
		last := &c.lastPlaces[id.Slot()]
		if last.id == id {
			c.steady.add(id.Slot())
		}
		*last = entityPlace{id, place[0], place[2]}
	}
	c.steady = reaching(c.steady, len(c.scanned)-1)
	c.grid.Build(radius / 4)
}

// scannedPlace is where the last scan found an entity, or nil.
func (c *worldCache) scannedPlace(id sim.ID) *entityPlace {
	if slot := id.Slot(); c.scanned.has(slot) && c.lastPlaces[slot].id == id {
		return &c.lastPlaces[slot]
	}
	return nil
}

// findBroadcasts finds the events of a step that nearby players are told of.
func (c *worldCache) findBroadcasts(events []sim.Event) {
	c.broadcasts = c.broadcasts[:0]
	for i := range events {
		audience, subject := events[i].Kind.Audience(), events[i].Actor
		switch audience {
		case components.OwnPlayers:
			continue
		case components.NearTarget, components.ProductViewers:
			subject = events[i].Target
		}
		place, found := c.lastPlace(subject)
		found = found && audience != components.Everybody
		if asState := sentAsState(&events[i]); found || !asState { // a product that is gone has no state to send
			c.broadcasts = append(c.broadcasts, broadcast{place.x, place.z, int32(i), !found, asState})
		}
	}
}

// lastPlace is where an entity is or, if it has been removed, where it was last scanned.
func (c *worldCache) lastPlace(id sim.ID) (place entityPlace, found bool) {
	if c.world.Has(id) {
		position, _ := c.world.Place(id)
		return entityPlace{id, position[0], position[2]}, true
	}
	if slot := int(id.Slot()); slot < len(c.lastPlaces) && c.lastPlaces[slot].id == id {
		return c.lastPlaces[slot], true
	}
	return place, false
}
