package netcode

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/replication"
	"github.com/riposte-sim/riposte/internal/spatial"
	"github.com/riposte-sim/riposte/sim"
)

// scansPerSecond is how often a server looks at who is near whom.
const scansPerSecond = 15

// worldCache is what a server works out once for all its clients: where entities are, and their views.
type worldCache struct {
	world    *sim.World
	viewSize int
	sends    int // counts the rounds of packets
	// scanEvery and nextScan are in such rounds.
	scanEvery, nextScan int

	grid    spatial.Grid
	scanned []sim.ID // by the grid's rows
	near    []sim.ID
	// listed is where each slot is in the list of the peer whose interest is being updated. Other entries are left over.
	listed []int32
	// lastPlaces is by slot, and outlasts the entities.
	lastPlaces []entityPlace

	states     []cachedState // by slot
	views      []uint32      // by slot
	fresh      replication.View
	broadcasts []broadcast
}

// cachedState says how recent the cached view of an entity is.
type cachedState struct {
	id sim.ID
	// version changes whenever the view has.
	version uint32
	sends   int32
}

// broadcast is an event that those nearby are told of, and where it happened.
type broadcast struct {
	x, z  float32
	index int32
	// unplaced says that everyone is told: the event is for all, or its actor came and went between two scans.
	unplaced bool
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
	c.scanned = c.scanned[:0]
	for id, place := range c.world.Places() {
		c.grid.Add(&place, int32(len(c.scanned)))
		c.scanned = append(c.scanned, id)
		for int(id.Slot()) >= len(c.listed) {
			c.listed, c.lastPlaces = append(c.listed, 0), append(c.lastPlaces, entityPlace{})
		}
		c.lastPlaces[id.Slot()] = entityPlace{id, place[0], place[2]}
	}
	c.grid.Build(radius / 4)
}

// around visits the entities that were within a radius at the last scan, with their squared distances.
func (c *worldCache) around(centre mgl32.Vec3, radius float32, visit func(id sim.ID, square float32)) {
	c.grid.Near(centre[0], centre[2], radius, func(p *spatial.Point) bool {
		dx, dz := p.X-centre[0], p.Z-centre[2]
		if square := float32(dx*dx) + float32(dz*dz); square <= float32(radius*radius) {
			visit(c.scanned[p.Row], square)
		}
		return true
	})
}

// view returns an entity's view and its version, or nil if the entity is gone.
func (c *worldCache) view(id sim.ID) (replication.View, uint32) {
	slot := int(id.Slot())
	if missing := slot + 1 - len(c.states); missing > 0 {
		c.states = append(c.states, make([]cachedState, missing)...)
		c.views = append(c.views, make([]uint32, missing*c.viewSize)...)
		c.fresh = slices.Grow(c.fresh[:0], c.viewSize)[:c.viewSize]
	}
	p, view := &c.states[slot], replication.View(c.views[slot*c.viewSize:][:c.viewSize])
	if p.id == id && p.sends == int32(c.sends) {
		return view, p.version
	}
	if !c.world.Has(id) || c.world.View(id, c.fresh) != nil {
		return nil, 0
	}
	p.sends = int32(c.sends)
	if p.id != id || !slices.Equal(view, c.fresh) {
		p.id, p.version = id, p.version+1
		copy(view, c.fresh)
	}
	return view, p.version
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
		if found || audience != components.ProductViewers { // a product that is gone has no state to send
			c.broadcasts = append(c.broadcasts, broadcast{x: place.x, z: place.z, index: int32(i), unplaced: !found})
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
