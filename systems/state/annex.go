package state

import "github.com/riposte-sim/riposte/components"

// NewAnnex returns an empty world for actors that are not in this one yet. The two share all state that belongs to
// no entity, and so the level as it stands. Its table is expanded, so that only a new row can move its columns.
func (w *World) NewAnnex() *World {
	annex := NewWorld(w.Game, w.Match.Seed, w.Host)
	annex.Store.ShareGlobals(w.Store)
	w.Game.Layout.bindGlobals(annex)
	annex.Expand()
	return annex
}

// TakeEvents returns all of an annex's, until its next, and forgets them.
func (w *World) TakeEvents() []components.Event {
	events := w.Serial.events
	w.Serial.events = events[:0]
	return events
}

// Adopt adds copies of the reactions that wait in an annex.
func (r *Reactions) Adopt(from *Reactions) {
	r.Triggered, r.Kills = append(r.Triggered, from.Triggered...), append(r.Kills, from.Kills...)
	for _, firing := range from.Firings {
		r.Values = append(r.Values, firing.Values...)
		firing.Values = r.Values[len(r.Values)-len(firing.Values):]
		r.Firings = append(r.Firings, firing)
	}
}
