package netcode

import (
	"github.com/riposte-sim/riposte/internal/replication"
	"github.com/riposte-sim/riposte/sim"
)

// writeUpdates sends what is urgent, and then what is due, from where the last full packet stopped.
func (p *peer) writeUpdates(w *writer, parcel *parcel, room int) {
	slot, now := uint32(0), int32(p.rounds)
	start, _ := p.find(p.resume)
	send := func(index int) (fits bool) {
		mark, k := *w, &p.known[index]
		view, version := p.scene.view(k.id)
		if view == nil {
			k.leave()
		}
		if k.forgotten || !k.gone && version == k.version && k.acked >= k.since {
			k.due, k.urgent = now+p.interval(view, true), false
			return true
		}
		w.flag(true)
		w.signed(int32(k.id.Slot() - slot))
		p.writeUpdate(w, k, view, parcel.tick)
		if w.size() > room {
			*w, p.resume = mark, k.id.Slot()
			return false
		}
		slot = k.id.Slot()
		p.sent(parcel, index, view, version)
		return true
	}
	fits := true
	for index := 0; index < len(p.known) && fits; index++ {
		if k := &p.known[index]; k.urgent && k.due <= now {
			fits = send(index)
		}
	}
	for i, index := 0, start; i < len(p.known) && fits; i, index = i+1, index+1 {
		if index == len(p.known) {
			index = 0
		}
		if p.known[index].due <= now {
			fits = send(index)
		}
	}
	w.flag(false)
}

// writeUpdate writes an entity's removal, its whole view, or how that differs from the acknowledged one.
func (p *peer) writeUpdate(w *writer, k *known, view replication.View, now sim.Tick) {
	base := p.base[:p.scene.viewSize]
	switch {
	case k.gone:
		w.number(0)
		w.number(0)
		return
	case k.acked == 0 || k.sends-k.ackedSends >= sampleWindow-1:
		k.acked = 0 // the client's window may have moved past it
		w.number(0)
		w.number(k.id.Generation())
		clear(base)
	default:
		w.number(p.sequence - k.acked)
		copy(base, p.bases[k.base:])
		extrapolate(base, now-k.ackedTick, p.tickRate)
	}
	w.delta(view, base)
}

func (p *peer) sent(parcel *parcel, index int, view replication.View, version uint32) {
	k := &p.known[index]
	k.sends++
	parcel.updates = append(parcel.updates, update{id: k.id, index: int32(index), sends: k.sends, gone: k.gone})
	k.due = int32(p.rounds) + 1
	if k.gone {
		return
	}
	parcel.views = append(parcel.views, view...)
	p.stats.Updates++
	if version != k.version {
		k.version, k.since = version, p.sequence
	}
	if !k.urgent {
		// Entities keep to their own turns, so that they spread evenly over packets.
		interval := p.interval(view, false)
		k.due = int32(p.rounds) + interval - (int32(p.rounds)+int32(k.id.Slot()%64)*int32(p.sendEvery))%interval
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
