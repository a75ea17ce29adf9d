package netcode

import (
	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/replication"
	"github.com/riposte-sim/riposte/sim"
)

// receivedUpdate is one entity's in a snapshot.
type receivedUpdate struct {
	// id has the generation 0 for a removal.
	id sim.ID
	// age is how many packets ago the view came that this one differs from, or 0 for none. That is the proxy's update
	// of the number base.
	age   uint32
	proxy *proxy
	base  int
}

// parseUpdates reads each view as if its base were zero. Those that have one lack their generations too.
func (c *Client) parseUpdates(r *reader) {
	p, size, slot := &c.inbox.parsed, c.interpolator.viewSize, uint32(0)
	p.updates, p.views = p.updates[:0], p.views[:0]
	for r.flag() {
		slot += uint32(r.signed())
		u := receivedUpdate{id: idOf(slot, 0), age: r.number()}
		if u.age == 0 {
			u.id = idOf(slot, r.number())
		}
		p.updates, p.views = append(p.updates, u), append(p.views, make([]uint32, size)...)
		if u.age != 0 || u.id.Generation() != 0 {
			r.delta(p.views[len(p.views)-size:])
		}
	}
}

// completeUpdates adds their bases to the views, and checks them.
func (c *Client) completeUpdates(world *sim.World) (ok bool) {
	p, size := &c.inbox.parsed, c.interpolator.viewSize
	if !c.findBases() {
		return false
	}
	for i := range p.updates {
		u, view := &p.updates[i], p.views[i*size:][:size]
		if u.age != 0 {
			base := u.proxy.view(u.base)
			motion := [motionWords]uint32(base)
			c.interpolator.extrapolate(motion[:], p.tick-u.proxy.sample(u.base).tick)
			addWords(view, motion[:])
			addWords(view[motionWords:], base[motionWords:])
			u.id = u.proxy.id
		}
		if u.id.Generation() == 0 {
			continue
		}
		if u.id.Slot() >= sim.MaxEntities || replication.CheckView(access.State(world), view) != nil {
			return false
		}
	}
	return true
}

// findBases follows the way from a slot to a base one step at a time for all updates, so that their loads overlap.
func (c *Client) findBases() (found bool) {
	p, ip := &c.inbox.parsed, &c.interpolator
	for i := range p.updates {
		u := &p.updates[i]
		u.proxy = ip.holder(u.id.Slot())
		if u.age != 0 && u.proxy == nil {
			return false
		}
	}
	sum := ip.warmed
	for i := range p.updates {
		if proxy := p.updates[i].proxy; proxy != nil {
			next := proxy.view(proxy.end)
			sum += proxy.sample(proxy.end-1).sequence + proxy.sample(proxy.end-3).sequence + next[0] + next[len(next)-1]
		}
	}
	for i := range p.updates {
		if u := &p.updates[i]; u.age != 0 {
			u.base, found = u.proxy.carriedBy(p.sequence - u.age)
			if !found {
				return false
			}
			base := u.proxy.view(u.base)
			sum += base[0] + base[len(base)-1]
		}
	}
	ip.warmed = sum
	return true
}

func addWords(to, words []uint32) {
	to = to[:len(words)]
	for i, word := range words {
		to[i] += word
	}
}
