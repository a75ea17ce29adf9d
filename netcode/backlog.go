package netcode

import "github.com/riposte-sim/riposte/sim"

// backlogSize is the most events that a server keeps waiting: 40 MB of them. It divides 2^32, so positions may wrap.
const backlogSize = 1 << 20

// backlog holds the events that came faster than they could be sent, once for all peers. It is a ring that
// grows as needed, and then overwrites its oldest.
type backlog struct {
	ring []keptEvent
	// end is the position of the next event.
	end uint32
	// positions is one more than the position of each of the last step's events, or 0 if it is not kept.
	positions []uint32
}

type keptEvent struct {
	sim.Event
	// round and index, in that round's events, say when it happened.
	round, index int32
}

func (e *keptEvent) before(other *keptEvent) bool {
	return e.round-other.round < 0 || e.round == other.round && e.index < other.index
}

// beginStep must come before a step's events are kept. It starts the ring afresh if no peer has need of it.
func (b *backlog) beginStep(needed bool) {
	b.positions = b.positions[:0]
	if !needed {
		b.ring, b.end = b.ring[:0], 0
	}
}

// keep returns the position of one of the step's events, which it copies if it has not yet.
func (b *backlog) keep(events []sim.Event, index, round int) (position uint32) {
	for len(b.positions) <= index {
		b.positions = append(b.positions, 0)
	}
	if b.positions[index] == 0 {
		if len(b.ring) < backlogSize {
			b.ring = append(b.ring, keptEvent{})
		}
		b.ring[b.end%backlogSize] = keptEvent{events[index], int32(round), int32(index)}
		b.end++
		b.positions[index] = b.end
	}
	return b.positions[index] - 1
}

// at returns the event at a position, or nil if it has been overwritten.
func (b *backlog) at(position uint32) *keptEvent {
	if b.end-position > backlogSize {
		return nil
	}
	return &b.ring[position%backlogSize]
}

// eventQueue is a queue of positions in a backlog.
type eventQueue = queue[uint32]
