package netcode

import (
	"github.com/riposte-sim/riposte/internal/replication"
	"github.com/riposte-sim/riposte/sim"
)

// writeUpdates sends what is urgent, and then what is due, from where the last full packet stopped.
func (p *peer) writeUpdates(w *writer, sent *sentPacket, room int) {
	slot, now := uint32(0), int32(p.rounds)
	start, _ := p.find(p.resume)
	send := func(index int) (fits bool) {
		mark, entity := *w, &p.tracked[index]
		view, version := p.cache.view(entity.id)
		if view == nil {
			entity.leave()
		}
		if entity.forgotten || !entity.gone && version == entity.version && entity.acked >= entity.since {
			entity.due, entity.urgent = now+p.interval(view, true), false
			return true
		}
		w.flag(true)
		w.signed(int32(entity.id.Slot() - slot))
		p.writeUpdate(w, entity, view, sent.tick)
		if w.size() > room {
			*w, p.resume = mark, entity.id.Slot()
			return false
		}
		slot = entity.id.Slot()
		p.noteSent(sent, index, view, version)
		return true
	}
	fits := true
	for index := 0; index < len(p.tracked) && fits; index++ {
		if entity := &p.tracked[index]; entity.urgent && entity.due <= now {
			fits = send(index)
		}
	}
	for i, index := 0, start; i < len(p.tracked) && fits; i, index = i+1, index+1 {
		if index == len(p.tracked) {
			index = 0
		}
		if p.tracked[index].due <= now {
			fits = send(index)
		}
	}
	w.flag(false)
}

// writeUpdate writes an entity's removal, its whole view, or how that differs from the acknowledged one.
func (p *peer) writeUpdate(w *writer, entity *trackedEntity, view replication.View, now sim.Tick) {
	base := p.base[:p.cache.viewSize]
	switch {
	case entity.gone:
		w.number(0)
		w.number(0)
		return
	case entity.acked == 0 || entity.sends-entity.ackedSends >= sampleWindow-1:
		entity.acked = 0 // the client's window may have moved past it
		w.number(0)
		w.number(entity.id.Generation())
		clear(base)
	default:
		w.number(p.sequence - entity.acked)
		copy(base, p.bases[entity.base:])
		extrapolate(base, now-entity.ackedTick, p.tickRate)
	}
	w.delta(view, base)
}

func (p *peer) noteSent(sent *sentPacket, index int, view replication.View, version uint32) {
	entity := &p.tracked[index]
	entity.sends++
	update := sentUpdate{id: entity.id, index: int32(index), sends: entity.sends, gone: entity.gone}
	sent.updates = append(sent.updates, update)
	entity.due = int32(p.rounds) + 1
	if entity.gone {
		return
	}
	sent.views = append(sent.views, view...)
	p.stats.Updates++
	if version != entity.version {
		entity.version, entity.since = version, p.sequence
	}
	if !entity.urgent {
		// Entities keep to their own turns, so that they spread evenly over packets.
		interval := p.interval(view, false)
		entity.due = int32(p.rounds) + interval - (int32(p.rounds)+int32(entity.id.Slot()%64)*int32(p.sendEvery))%interval
	}
}

// interval is the ticks between two looks at an entity. A product at rest changes only with an event,
// or when a platform shoves it, and so is seldom looked at.
func (p *peer) interval(view replication.View, unchanged bool) int32 {
	rate := p.UpdatesPerSecond
	if view == nil || view.IsProduct() && unchanged && view[3]|view[4]|view[5] == 0 {
		rate = 2
	} else if view.IsProduct() {
		rate = max(view.Phase().UpdatesPerSecond(), 1)
	}
	return int32(max(p.tickRate/rate, 1))
}
