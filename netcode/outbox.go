package netcode

import (
	"math"
	"slices"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/sim"
)

// longestHeader is the most bytes of a snapshot that are neither a row, an event nor a view.
const longestHeader = 80

// outbox is what a server remembers of what it has sent to one client.
type outbox struct {
	// sequence numbers the last packet, from 1, and acked the newest that the client has.
	sequence, acked uint32
	// epoch is the last packet before the world last jumped to another tick or seed, or 0.
	epoch    uint32
	inFlight []*sentPacket // the packets after acked, in order
	spare    []*sentPacket

	row      []uint32 // the client's own actor, as packet rowAcked had it
	rowAcked uint32

	// unsent is the words of the world's own state that have changed, or were lost, since they were last sent.
	unsent wordQueue

	tracked   []trackedEntity // by slot
	bases     []uint32
	freeBases []int32
	// resume is the slot from which updates go on, after a packet that was full.
	resume uint32
}

// sentPacket is what one packet carried.
type sentPacket struct {
	tick    sim.Tick
	row     []uint32
	updates []sentUpdate
	views   []uint32 // of the updates that are no removals
	// words is those of the world's that it took from the queue. WholeWorld says that it repeated all others in flight.
	words      []int32
	wholeWorld bool
}

type sentUpdate struct {
	id    sim.ID
	index int32 // in tracked, unless that has changed since
	sends uint8
	gone  bool
}

// acknowledge takes the newest packet that the client has, and a bit for each of the 64 before it.
// A client takes packets only in order, so any other up to the newest is lost.
func (p *peer) acknowledge(newest uint32, earlier uint64) {
	if newest <= p.acked {
		return
	}
	arrived := func(sequence uint32) bool { return sequence == newest || earlier>>(newest-sequence-1)&1 == 1 }
	settled := max(len(p.inFlight)-int(p.sequence-newest), 0)
	for i, sent := range p.inFlight[:settled] {
		if sequence := newest - uint32(settled-1-i); arrived(sequence) {
			p.updateBases(sent, sequence)
		} else if !p.inFlight[settled-1].wholeWorld {
			p.queueWords(sent.words)
		}
	}
	p.retire(settled)
	p.acked = newest
	p.acknowledgeEvents(newest, arrived)
}

func (o *outbox) retire(count int) {
	o.spare = append(o.spare, o.inFlight[:count]...)
	o.inFlight = slices.Delete(o.inFlight, 0, count)
}

// updateBases makes what a packet carried the base of later deltas.
func (p *peer) updateBases(sent *sentPacket, sequence uint32) {
	if len(sent.row) > 0 {
		p.row, p.rowAcked = append(p.row[:0], sent.row...), sequence
	}
	views, size := sent.views, p.cache.viewSize
	for _, u := range sent.updates {
		var view []uint32
		if !u.gone {
			view, views = views[:size], views[size:]
		}
		index := int(u.index)
		if index >= len(p.tracked) || p.tracked[index].id != u.id {
			index, _ = p.find(u.id.Slot())
			if index == len(p.tracked) {
				continue
			}
		}
		if entity := &p.tracked[index]; entity.id == u.id && sequence >= entity.floor {
			copy(p.bases[entity.base:], view)
			entity.acked, entity.ackedTick, entity.ackedSends, entity.forgotten = sequence, sent.tick, u.sends, u.gone
			entity.urgent = entity.urgent && sequence < entity.changedIn
		}
	}
}

func (p *peer) newSentPacket() *sentPacket {
	if len(p.inFlight) == packetWindow-1 {
		p.queueWords(p.inFlight[0].words)
		p.retire(1)
	}
	var next *sentPacket
	if last := len(p.spare) - 1; last >= 0 {
		next, p.spare = p.spare[last], p.spare[:last]
	} else {
		next = &sentPacket{}
	}
	*next = sentPacket{
		tick: p.world.Tick(), row: next.row[:0], updates: next.updates[:0], views: next.views[:0], words: next.words[:0],
	}
	p.inFlight = append(p.inFlight, next)
	p.sequence++
	return next
}

// snapshot writes the next packet: the client's own actor exactly, then the world's own state, events and views.
func (p *peer) snapshot() []byte {
	if (p.cache.sends+p.phase)%p.cache.scanEvery == 0 || p.sequence == p.epoch {
		p.updateInterest()
	}
	if p.sequence == p.epoch {
		p.startWorld()
	}
	p.refillEvents()
	kind := snapshotPacket
	if p.acked == p.epoch {
		kind = startPacket
	}
	sent, w := p.newSentPacket(), begin(p.packet, kind)
	if kind == startPacket {
		p.writeStart(&w)
	}
	p.writeTimes(&w)
	p.writeRow(&w, sent)
	p.writeEventHeader(&w)
	// The world has a third of the room, and events and views each half of the rest. All may use what others leave.
	room := p.PacketSize - checksumSize - 1 - longestWorldEnd*min(len(p.feed.words), 1)
	p.writeWorld(&w, sent, w.size()+(room-w.size())/3)
	p.writeEvents(&w, (w.size()+room)/2)
	p.writeUpdates(&w, sent, room)
	p.writeEvents(&w, room)
	p.writeWorld(&w, sent, room)
	p.writeWorldEnd(&w, sent)
	return seal(&w, saltOf(kind, p.client, p.key))
}

func (p *peer) writeStart(w *writer) {
	w.put(p.number, 32)
	w.put(p.key, 32)
	w.put(p.epoch, 32)
	w.put64(uint64(p.actor))
	w.put(p.clock+uint32(p.rounds-p.lastHello), 32)
}

// writeTimes writes where the server is, and how the client's input keeps up with that.
func (p *peer) writeTimes(w *writer) {
	q, now := &p.inputs, p.world.Tick()
	w.put(p.sequence, 32)
	w.put(uint32(now), 32)
	w.signed(int32(q.have - now))
	w.flag(p.paused)
	w.flag(p.rounds-p.lastInput > roundTripSeconds*p.tickRate)
	if w.flag(q.slack != math.MaxInt32) {
		w.signed(int32(q.slack))
		q.slack = math.MaxInt32
	}
}

func (p *peer) writeRow(w *writer, sent *sentPacket) {
	_, present := actorState(p.world, p.actor)
	if !w.flag(present) {
		w.flag(p.orphaned)
		return
	}
	words := rowWords(p.world.Game())
	sent.row = append(sent.row, make([]uint32, words)...)
	p.fullRow, _ = p.world.AppendRow(p.fullRow[:0], p.actor) // it is there
	copy(ecs.Bytes(sent.row), p.fullRow[:p.world.Game().OwnerRowSize()])
	base, age := p.row, p.sequence-p.rowAcked
	if p.rowAcked == 0 || age >= packetWindow {
		base, age = p.base[:words], 0
		clear(base)
	}
	w.number(age)
	w.delta(sent.row, base)
}
