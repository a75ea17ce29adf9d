package netcode

import (
	"slices"

	"github.com/riposte-sim/riposte/sim"
)

// outageSeconds is how long a client may be out of touch before the events that wait for it are given up.
const outageSeconds = 10

// mailbox brings events to one client, once each.
type mailbox struct {
	// letters is the events that have numbers, from the oldest unacknowledged: at most eventWindow.
	letters []letter
	// own and others wait for room among the letters. Own events are those that name the client's actor.
	own, others waiting
	// posted counts the letters so far, and lost the events that were given up.
	posted, lost uint32
}

// letter is an event on its way.
type letter struct {
	record
	tick sim.Tick
	// packet carries it, or is 0 if it is to be sent.
	packet    uint32
	delivered bool
}

// backlogged reports whether any event waits for the peer.
func (p *peer) backlogged() bool { return p.connection != nil && p.own.len()+p.others.len() > 0 }

func (m *mailbox) addLetter(e *sim.Event) {
	m.letters = append(m.letters, letter{record: eventRecord(e), tick: e.Tick})
	m.posted++
}

// post sends one of the last step's events, or has it wait in a queue.
func (p *peer) post(events []sim.Event, index int, queue *waiting) {
	if len(p.letters) < eventWindow && !p.backlogged() {
		p.addLetter(&events[index])
	} else {
		queue.push(p.backlog.keep(events, index, p.rounds))
	}
}

// giveUp counts as lost the waiting events that the backlog has overwritten or, in a long outage, all of them.
func (p *peer) giveUp() {
	outage := p.rounds-p.lastInput > outageSeconds*p.tickRate
	for _, queue := range [...]*waiting{&p.own, &p.others} {
		for queue.len() > 0 && (outage || p.backlog.at(queue.first()) == nil) {
			queue.pop()
			p.lost++
			p.stats.LostEvents++
		}
	}
}

// refill makes letters of the waiting events, as far as there is room. They keep their order, except that
// own events wait for others' only for a second: the client's predictions are settled by them.
func (p *peer) refill() {
	p.giveUp()
	for p.backlogged() && len(p.letters) < eventWindow {
		queue := &p.own
		if p.own.len() == 0 {
			queue = &p.others
		} else if p.others.len() > 0 {
			own, other := p.backlog.at(p.own.first()), p.backlog.at(p.others.first())
			if other.before(own) && int32(p.rounds)-own.round <= int32(p.tickRate) {
				queue = &p.others
			}
		}
		p.addLetter(&p.backlog.at(queue.pop()).Event)
		p.giveUp()
	}
}

// settleLetters forgets the letters that have arrived, and has those that were lost sent again.
func (m *mailbox) settleLetters(newest uint32, arrived func(sequence uint32) bool) {
	done := 0
	for i := range m.letters {
		if l := &m.letters[i]; l.packet != 0 && l.packet <= newest && !l.delivered {
			l.delivered, l.packet = arrived(l.packet), 0
		}
		if done == i && m.letters[i].delivered {
			done++
		}
	}
	m.letters = slices.Delete(m.letters, 0, done)
}

// writePostmark writes how many letters there have been, whether they hold all own events, and how many were lost.
func (m *mailbox) writePostmark(w *writer) {
	w.put(m.posted, 32)
	w.flag(m.own.len() == 0)
	if w.flag(m.lost > 0) {
		w.number(m.lost)
	}
}

// writeLetters writes those that are to be sent, while the packet stays within room bytes.
func (p *peer) writeLetters(w *writer, room int) {
	var previous record
	for i := range p.letters {
		l := &p.letters[i]
		if l.packet != 0 || l.delivered {
			continue
		}
		mark := *w
		w.flag(true)
		w.number(uint32(len(p.letters) - 1 - i))
		w.number(uint32(p.world.Tick() - l.tick))
		w.delta(l.record[:], previous[:])
		if w.size() > room {
			*w = mark
			break
		}
		l.packet, previous = p.sequence, l.record
	}
	w.flag(false)
}
