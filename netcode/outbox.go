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
	epoch  uint32
	flight []*parcel // the packets after acked, in order
	spare  []*parcel

	row      []uint32 // the client's own actor, as packet rowAcked had it
	rowAcked uint32

	known     []known // by slot
	bases     []uint32
	freeBases []int32
	// resume is the slot from which updates go on, after a packet that was full.
	resume uint32
}

// parcel is what one packet carried.
type parcel struct {
	tick    sim.Tick
	row     []uint32
	updates []update
	views   []uint32 // of the updates that are no removals
}

type update struct {
	id    sim.ID
	index int32 // in known, unless that has changed since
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
	settled := max(len(p.flight)-int(p.sequence-newest), 0)
	for i, parcel := range p.flight[:settled] {
		if sequence := newest - uint32(settled-1-i); arrived(sequence) {
			p.adopt(parcel, sequence)
		}
	}
	p.land(settled)
	p.acked = newest
	p.settleLetters(newest, arrived)
}

func (o *outbox) land(count int) {
	o.spare = append(o.spare, o.flight[:count]...)
	o.flight = slices.Delete(o.flight, 0, count)
}

// adopt makes what a packet carried the base of later deltas.
func (p *peer) adopt(parcel *parcel, sequence uint32) {
	if len(parcel.row) > 0 {
		p.row, p.rowAcked = append(p.row[:0], parcel.row...), sequence
	}
	views, size := parcel.views, p.scene.viewSize
	for _, u := range parcel.updates {
		var view []uint32
		if !u.gone {
			view, views = views[:size], views[size:]
		}
		index := int(u.index)
		if index >= len(p.known) || p.known[index].id != u.id {
			index, _ = p.find(u.id.Slot())
			if index == len(p.known) {
				continue
			}
		}
		if k := &p.known[index]; k.id == u.id && sequence >= k.floor {
			copy(p.bases[k.base:], view)
			k.acked, k.ackedTick, k.ackedSends, k.forgotten = sequence, parcel.tick, u.sends, u.gone
			k.urgent = k.urgent && sequence < k.changedIn
		}
	}
}

func (p *peer) newParcel() *parcel {
	if len(p.flight) == packetWindow-1 {
		p.land(1)
	}
	var next *parcel
	if last := len(p.spare) - 1; last >= 0 {
		next, p.spare = p.spare[last], p.spare[:last]
	} else {
		next = &parcel{}
	}
	*next = parcel{tick: p.world.Tick(), row: next.row[:0], updates: next.updates[:0], views: next.views[:0]}
	p.flight = append(p.flight, next)
	p.sequence++
	return next
}

// snapshot writes the next packet: the client's own actor exactly, then events, then views of the others.
func (p *peer) snapshot() []byte {
	if (p.scene.sends+p.phase)%p.scene.surveyEvery == 0 || p.sequence == p.epoch {
		p.lookAround()
	}
	p.refill()
	kind := snapshotPacket
	if p.acked == p.epoch {
		kind = startPacket
	}
	parcel, w := p.newParcel(), begin(p.packet, kind)
	if kind == startPacket {
		p.writeStart(&w)
	}
	p.writeTimes(&w)
	p.writeRow(&w, parcel)
	p.writePostmark(&w)
	// Events and views each have half of the room, and whatever the other leaves.
	room := p.PacketSize - checksumSize - 1
	p.writeLetters(&w, (w.size()+room)/2)
	p.writeUpdates(&w, parcel, room)
	p.writeLetters(&w, room)
	return seal(&w, saltOf(kind, p.client, p.key))
}

func (p *peer) writeStart(w *writer) {
	w.put(p.number, 32)
	w.put(p.key, 32)
	w.put(p.epoch, 32)
	w.put64(uint64(p.actor))
	w.put(p.clock+uint32(p.rounds-p.greeted), 32)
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

func (p *peer) writeRow(w *writer, parcel *parcel) {
	_, present := actorState(p.world, p.actor)
	if !w.flag(present) {
		w.flag(p.orphaned)
		return
	}
	words := rowWords(p.world.Game())
	parcel.row = append(parcel.row, make([]uint32, words)...)
	_, _ = p.world.AppendRow(ecs.Bytes(parcel.row)[:0], p.actor) // it is there, and has room
	base, age := p.row, p.sequence-p.rowAcked
	if p.rowAcked == 0 || age >= packetWindow {
		base, age = p.base[:words], 0
		clear(base)
	}
	w.number(age)
	w.delta(parcel.row, base)
}
