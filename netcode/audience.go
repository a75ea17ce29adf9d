package netcode

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/sim"
)

// sentAsState reports whether a client makes an event itself, from the new state of a product.
func sentAsState(e *sim.Event) bool { return e.Kind.Audience() == components.ProductViewers }

// findOwnEvents lists, for each peer, the events of a step that name its actor.
func (s *Server[P]) findOwnEvents(events []sim.Event) {
	clear(s.played)
	for _, p := range s.joined {
		s.played.add(p.actor.Slot())
		p.ownEvents = roomy(p.ownEvents, &s.peaks.ownEvents)[:0]
	}
	for i := range events {
		e := &events[i]
		if s.played.has(e.Actor.Slot()) {
			s.players[e.Actor].noteOwnEvent(e, i)
		}
		if e.Target != 0 && e.Target != e.Actor && s.played.has(e.Target.Slot()) {
			s.players[e.Target].noteOwnEvent(e, i)
		}
	}
}

// noteOwnEvent does nothing for a nil peer.
func (p *peer) noteOwnEvent(e *sim.Event, index int) {
	if p != nil && !sentAsState(e) {
		p.ownEvents = append(p.ownEvents, int32(index))
	}
}

// queueEvents picks out the events of a step that the client is told of.
func (p *peer) queueEvents(events []sim.Event) {
	if p.connection == nil {
		return
	}
	p.locate()
	own := p.ownEvents
	sendOwn := func(before int32) { // so that all go in the order in which they happened
		for ; len(own) > 0 && own[0] < before; own = own[1:] {
			p.sendEvent(events, int(own[0]), &p.own)
		}
	}
	for _, b := range p.cache.broadcasts {
		nearby := b.unplaced || p.within(b.x, b.z, p.Radius)
		if b.asState {
			p.markUrgent(events[b.index].Target, nearby)
		} else if e := &events[b.index]; nearby && e.Actor != p.actor && e.Target != p.actor {
			sendOwn(b.index)
			p.sendEvent(events, int(b.index), &p.others)
		}
	}
	sendOwn(int32(len(events)))
	p.unacked.items = roomy(p.unacked.items, &p.peaks.events)
	p.dropLostEvents()
}
