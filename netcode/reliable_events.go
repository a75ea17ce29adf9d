package netcode

import "github.com/riposte-sim/riposte/sim"

// outageSeconds is how long a client may be out of touch before the events that wait for it are given up.
const outageSeconds = 10

// eventChannel brings events to one client, once each.
type eventChannel struct {
	// unacked is the events that have numbers, from the oldest unacknowledged: at most eventWindow.
	unacked queue[reliableEvent]
	// unsentFrom is the index in unacked before which none is to be sent.
	unsentFrom int
	// own and others wait for room in unacked. Own events are those that name the client's actor.
	own, others eventQueue
	// eventCount counts the events that have had numbers, and lost the events that were given up.
	eventCount, lost uint32
}

// reliableEvent is an event that is sent again until the client acknowledges it.
type reliableEvent struct {
	record
	tick sim.Tick
	// packet is the one that carries the event, or 0 if it is still to be sent.
	packet            uint32
	delivered, resent bool
}

// backlogged reports whether any event waits for the peer.
func (p *peer) backlogged() bool { return p.connection != nil && p.own.len()+p.others.len() > 0 }

func (c *eventChannel) addEvent(e *sim.Event) {
	c.unacked.push(reliableEvent{record: eventRecord(e), tick: e.Tick})
	c.eventCount++
}

// sendEvent sends one of the last step's events, or has it wait in a queue.
func (p *peer) sendEvent(events []sim.Event, index int, queue *eventQueue) {
	if p.unacked.len() < eventWindow && !p.backlogged() {
		p.addEvent(&events[index])
	} else {
		queue.push(p.backlog.keep(events, index, p.rounds))
	}
}

// dropLostEvents counts as lost the waiting events that the backlog has overwritten or, in a long outage, all of them.
func (p *peer) dropLostEvents() {
	outage := p.rounds-p.lastInput > outageSeconds*p.tickRate
	for _, queue := range [...]*eventQueue{&p.own, &p.others} {
		for queue.len() > 0 && (outage || p.backlog.at(queue.first()) == nil) {
			queue.pop()
			p.lost++
			p.stats.LostEvents++
		}
	}
}

// refillEvents numbers the waiting events, as far as there is room. They keep their order, except that
// own events wait for others' only for a second: the client's predictions are settled by them.
func (p *peer) refillEvents() {
	p.dropLostEvents()
	for p.backlogged() && p.unacked.len() < eventWindow {
		queue := &p.own
		if p.own.len() == 0 {
			queue = &p.others
		} else if p.others.len() > 0 {
			own, other := p.backlog.at(p.own.first()), p.backlog.at(p.others.first())
			if other.before(own) && int32(p.rounds)-own.round <= int32(p.tickRate) {
				queue = &p.others
			}
		}
		p.addEvent(&p.backlog.at(queue.pop()).Event)
		p.dropLostEvents()
	}
}

// acknowledgeEvents forgets the events that have arrived, and has those that were lost sent again.
func (c *eventChannel) acknowledgeEvents(newest uint32, arrived func(sequence uint32) bool) {
	done, events := 0, c.unacked.all()
	for i := range events {
		e := &events[i]
		if e.packet > newest && !e.resent { // events are first sent in their order, so none of the rest is settled
			break
		}
		if e.packet != 0 && e.packet <= newest {
			e.delivered, e.packet = arrived(e.packet), 0
			if !e.delivered {
				e.resent, c.unsentFrom = true, min(c.unsentFrom, i)
			}
		}
		if done == i && e.delivered {
			done++
		}
	}
	c.unacked.drop(done)
	c.unsentFrom = max(c.unsentFrom-done, 0)
}

// writeEventHeader writes how many events have numbers, whether all own events do, and how many were lost.
func (c *eventChannel) writeEventHeader(w *writer) {
	w.put(c.eventCount, 32)
	w.flag(c.own.len() == 0)
	if w.flag(c.lost > 0) {
		w.number(c.lost)
	}
}

// writeEvents writes the events that are to be sent, while the packet stays within room bytes.
func (p *peer) writeEvents(w *writer, room int) {
	previous := new(record)
	for events := p.unacked.all(); p.unsentFrom < len(events); p.unsentFrom++ {
		e := &events[p.unsentFrom]
		if e.packet != 0 || e.delivered {
			continue
		}
		mark := *w
		w.entry(uint32(len(events)-1-p.unsentFrom), uint32(p.world.Tick()-e.tick))
		w.delta(e.record[:], previous[:])
		if w.size() > room {
			*w = mark
			break
		}
		e.packet, previous = p.sequence, &e.record
	}
	w.flag(false)
}
