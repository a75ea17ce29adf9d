package netcode

import (
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/kernel"
	"github.com/riposte-sim/riposte/internal/replication"
)

// updateWriter writes one packet's updates, while that stays within room bytes.
type updateWriter struct {
	*peer
	w    *writer
	sent *sentPacket
	room int
	// slot and index, in tracked, are those of the last update.
	slot  uint32
	index int
}

// writeUpdates sends what is urgent, and then what is due, from where the last full packet stopped.
func (p *peer) writeUpdates(w *writer, sent *sentPacket, room int) {
	u := updateWriter{peer: p, w: w, sent: sent, room: room}
	start, _ := p.find(p.resume)
	p.stretch = stretch{start, len(p.tracked)}
	if all := u.sendUrgent() && u.sendDue(start, len(p.tracked)) && u.sendDue(0, start); !all {
		p.stretch.count = (u.index + 1 - start + len(p.tracked)) % len(p.tracked)
	}
	sent.stretch = p.stretch
	w.flag(false)
}

func (u *updateWriter) sendUrgent() (fits bool) {
	if !u.anyUrgent {
		return true
	}
	left := false
	for index := range u.tracked {
		entity := &u.tracked[index]
		if entity.urgent && entity.due <= int32(u.rounds) && !u.send(index) {
			return false
		}
		left = left || entity.urgent
	}
	u.anyUrgent = left
	return true
}

// sendDue sends those of a run of the tracked that are due. It lists a few at a time, so that what their updates read
// can come from memory together.
func (u *updateWriter) sendDue(from, to int) (fits bool) {
	tracked, now := u.tracked[:to], int32(u.rounds)
	for from < to {
		var indices [dueBatch]int32
		count := 0
		for ; from < len(tracked) && count < dueBatch; from++ {
			indices[count] = int32(from)
			count += bit.Of(tracked[from].due <= now)
		}
		u.fetch(indices[:count])
		for _, index := range indices[:count] {
			if !u.send(int(index)) {
				return false
			}
		}
	}
	return true
}

const dueBatch = 32

// fetch brings some of the tracked's views into the CPU's cache. Among fighters, whose rests often change, it also
// brings the acknowledged rests that differ.
func (u *updateWriter) fetch(indices []int32) {
	var rows [dueBatch]int32
	views, count := u.views.views, 0
	for _, index := range indices {
		rows[count] = int32(u.tracked[index].id.Slot())
		count += bit.Of(int(rows[count]) < len(views))
	}
	if count == 0 {
		return
	}
	kernel.Prefetch(views, 1, rows[:count])
	if !u.views.world.Expanded() {
		return
	}
	stale := 0
	for i, slot := range rows[:count] { // the tracked are in the order of slots, so only the last were left out
		entity := &u.tracked[indices[i]]
		rows[stale] = entity.restAt
		stale += bit.Of(entity.restVersion != views[slot].restVersion)
	}
	const lineWords = cacheLine / wordSize
	for word := 0; stale > 0 && word < u.views.restSize+lineWords-1; word += lineWords {
		kernel.Prefetch(u.rests[min(word, u.views.restSize-1):], 1, rows[:stale])
	}
}

// send writes an update of an entity, unless the client has it as it is.
func (u *updateWriter) send(index int) (fits bool) {
	u.ahead.advance()
	entity := &u.tracked[index]
	view := u.views.get(entity.id)
	if view == nil {
		entity.leave()
	}
	if entity.forgotten || !entity.gone && view.version == entity.version && entity.acked >= entity.since {
		entity.due, entity.urgent = int32(u.rounds)+u.interval(view, true), false
		return true
	}
	w, slot := u.w, entity.id.Slot()
	length, tail := len(w.out), w.tail
	u.writeUpdate(entity, view)
	if w.size() > u.room {
		w.out, w.tail, u.resume = w.out[:length], tail, slot
		return false
	}
	u.noteSent(entity, view, int16(index-u.index))
	u.slot, u.index = slot, index
	return true
}

// writeUpdate writes an entity's removal, its whole view, or how that differs from the acknowledged one.
func (u *updateWriter) writeUpdate(entity *trackedEntity, view *cachedView) {
	w, step := u.w, folded(int32(entity.id.Slot()-u.slot))
	var head viewHead
	var rest []uint32 // nil if the client has the same
	switch {
	case entity.gone:
		w.entry(step, 0)
		w.number(0)
		return
	case entity.acked == 0 || entity.sends-entity.ackedSends >= sampleWindow-1:
		entity.acked = 0 // the client's window may have moved past it
		w.entry(step, 0)
		w.number(entity.id.Generation())
		rest = u.zeros
	default:
		w.entry(step, u.sequence-entity.acked)
		head = entity.head
		u.extrapolate(head[:], u.sent.tick-entity.ackedTick)
		if entity.restVersion != view.restVersion {
			rest = u.rests[entity.restAt:]
		}
	}
	w.hotDelta((*[hotWords]uint32)(view.head[:]), (*[hotWords]uint32)(head[:]))
	passed := w.coldDelta(view.head[hotWords:], head[hotWords:], 0)
	if rest != nil {
		w.coldDelta(u.views.restOf(entity.id), rest, passed)
	}
	w.endDelta()
}

func (u *updateWriter) noteSent(entity *trackedEntity, view *cachedView, step int16) {
	sent := u.sent
	entity.sends, entity.due = entity.sends+1, int32(u.rounds)+1
	sent.updates = append(sent.updates, sentUpdate{})
	update := &sent.updates[len(sent.updates)-1] // filled in place, which is quicker than a copy
	update.id, update.step, update.sends, update.gone = entity.id, step, entity.sends, entity.gone
	if entity.gone {
		return
	}
	update.head = view.head
	if view.restVersion != entity.restVersion {
		update.restVersion, sent.rests = view.restVersion, append(sent.rests, u.views.restOf(entity.id)...)
	}
	u.stats.Updates++
	if view.version != entity.version {
		entity.version, entity.since = view.version, u.sequence
	}
	if entity.urgent {
		return
	}
	if interval, turn := u.interval(view, false), entity.id.Slot()%turns; interval == u.usualInterval {
		entity.due = u.usualTurns[turn]
	} else {
		entity.due = u.nextTurn(turn, interval)
	}
}

// Each entity keeps to one of so many turns, so that they spread evenly over packets.
const turns = 64

// nextTurn is the next round on which a turn comes.
func (s *shared) nextTurn(turn uint32, interval int32) int32 {
	now := int32(s.rounds)
	return now + interval - (now+int32(turn)*int32(s.sendEvery))%interval
}

// interval is the ticks between two looks at an entity. A product at rest changes only with an event,
// or when a platform shoves it, and so is seldom looked at.
func (s *shared) interval(view *cachedView, unchanged bool) int32 {
	rate := 2
	if view != nil {
		head := replication.View(view.head[:])
		if !head.IsProduct() {
			return s.usualInterval
		}
		if !unchanged || head[3]|head[4]|head[5] != 0 {
			rate = head.Phase().UpdatesPerSecond()
		}
	}
	return ticksApart(rate, s.tickRate)
}

func ticksApart(perSecond, tickRate int) int32 { return int32(max(tickRate/max(perSecond, 1), 1)) }
