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
	// arrived is the packets that the client has acknowledged since the last was written. They are dealt with just before
	// the next, so that the lists that both read come from memory once.
	arrived []*sentPacket

	row      []uint32 // the client's own actor, as packet rowAcked had it
	rowAcked uint32

	// unsent is the words of the world's own state that have changed, or were lost, since they were last sent.
	unsent wordQueue

	tracked   []trackedEntity // by slot
	rests     []uint32
	freeRests []int32
	// anyUrgent is false if none of the tracked is.
	anyUrgent bool
	// resume is the slot from which updates go on, after a packet that was full.
	resume uint32
	// scan is the one that the tracked were last checked against.
	scan int
	// stretch is that of the last packet.
	stretch stretch
}

// A stretch is the run of the tracked that one packet went through, which may wrap round. It is only a hint.
type stretch struct{ first, count int }

// sentPacket is what one packet carried.
type sentPacket struct {
	sequence uint32
	tick     sim.Tick
	row      []uint32
	updates  []sentUpdate
	stretch  stretch
	rests    []uint32 // of the updates that have a restVersion
	// words is those of the world's that it took from the queue. WholeWorld says that it repeated all others in flight.
	words      []int32
	wholeWorld bool
}

type sentUpdate struct {
	id sim.ID
	// restVersion is 0 if the client had acknowledged the view's rest already.
	restVersion uint32
	// step is how far on in tracked the entity was from the last update's. It is only a hint.
	step  int16
	sends uint8
	gone  bool
	head  viewHead
}

// acknowledge takes the newest packet that the client has, and a bit for each of the 64 before it.
// A client takes packets only in order, so any other up to the newest is lost.
func (p *peer) acknowledge(newest uint32, earlier uint64) {
	if newest <= p.acked {
		return
	}
	arrived := func(sequence uint32) bool { return sequence == newest || earlier>>(newest-sequence-1)&1 == 1 }
	settled := max(len(p.inFlight)-int(p.sequence-newest), 0)
	for _, sent := range p.inFlight[:settled] {
		if arrived(sent.sequence) {
			p.arrived = append(p.arrived, sent)
			continue
		}
		if !p.inFlight[settled-1].wholeWorld {
			p.queueWords(sent.words)
		}
		p.spare = append(p.spare, sent)
	}
	p.inFlight, p.acked = slices.Delete(p.inFlight, 0, settled), newest
	p.acknowledgeEvents(newest, arrived)
}

// updateBases makes what a packet carried the base of later deltas.
func (p *peer) updateBases(sent *sentPacket) {
	sequence := sent.sequence
	if len(sent.row) > 0 {
		p.row, p.rowAcked = append(p.row[:0], sent.row...), sequence
	}
	rests, tracked, index := sent.rests, p.tracked, 0
	for i := 0; i < len(sent.updates) && len(tracked) > 0; i++ {
		u := &sent.updates[i]
		var rest []uint32
		if u.restVersion != 0 {
			rest, rests = rests[:p.views.restSize], rests[p.views.restSize:]
		}
		index = max(min(index+int(u.step), len(tracked)-1), 0)
		for index > 0 && tracked[index].id > u.id {
			index--
		}
		for index < len(tracked)-1 && tracked[index].id < u.id {
			index++
		}
		entity := &tracked[index]
		if entity.id != u.id || sequence < entity.floor {
			continue
		}
		if u.restVersion != 0 {
			entity.restVersion = u.restVersion
			copy(p.rests[entity.restAt:], rest)
		}
		entity.acked, entity.ackedTick, entity.ackedSends, entity.forgotten = sequence, sent.tick, u.sends, u.gone
		entity.head, entity.urgent = u.head, entity.urgent && sequence < entity.changedIn
	}
}

func (p *peer) newSentPacket() *sentPacket {
	if len(p.inFlight) == packetWindow-1 {
		p.queueWords(p.inFlight[0].words)
		p.spare = append(p.spare, p.inFlight[0])
		p.inFlight = slices.Delete(p.inFlight, 0, 1)
	}
	var next *sentPacket
	if last := len(p.spare) - 1; last >= 0 {
		next, p.spare = p.spare[last], p.spare[:last]
	} else {
		next = &sentPacket{}
	}
	p.sequence++
	const usualUpdate = 10 // bytes; the first packets have whole views, and so far fewer than later ones
	p.peaks.updates = max(p.peaks.updates, min(p.peaks.tracked, peak(p.PacketSize/usualUpdate)))
	*next = sentPacket{
		sequence: p.sequence, tick: p.world.Tick(), row: next.row[:0], words: roomy(next.words, &p.peaks.words)[:0],
		updates: roomy(next.updates, &p.peaks.updates)[:0], rests: roomy(next.rests, &p.peaks.sentRests)[:0],
	}
	p.inFlight = append(p.inFlight, next)
	return next
}

// snapshot writes the next packet: the client's own actor exactly, then the world's own state, events and views.
func (p *peer) snapshot() []byte {
	for _, sent := range p.arrived {
		p.updateBases(sent)
	}
	p.spare, p.arrived = append(p.spare, p.arrived...), p.arrived[:0]
	if p.scansInterest() {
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
	if !w.flag(hasActor(p.world, p.actor)) {
		w.flag(p.orphaned)
		return
	}
	words := rowWords(p.world.Game())
	sent.row = append(sent.row, make([]uint32, words)...)
	p.fullRow, _ = p.world.AppendRow(p.fullRow[:0], p.actor) // it is there
	copy(ecs.Bytes(sent.row), p.fullRow[:p.world.Game().OwnerRowSize()])
	base, age := p.row, p.sequence-p.rowAcked
	if p.rowAcked == 0 || age >= packetWindow {
		base, age = p.zeros, 0
	}
	w.number(age)
	w.delta(sent.row, base)
}
