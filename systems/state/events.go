package state

import (
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
)

// Events come as they happened: pass by pass, and within a pass by row. Each chunk keeps its own and
// marks where a pass begins, so that neither the size of chunks nor the workers can change the order.

// Emit adds an event of the actor's, and returns it for the caller to complete at once.
func (a Actor) Emit(kind components.EventKind) *components.Event { return a.Chunk.Emit(kind, a.ID()) }

// Emit adds an event of any actor's, or of none.
func (c *Chunk) Emit(kind components.EventKind, actor ecs.ID) *components.Event {
	// Filled in place: copying a value that was just written field by field stalls the processor.
	c.events = append(c.events, components.Event{})
	event := &c.events[len(c.events)-1]
	event.Actor, event.Tick, event.Kind = actor, c.Tick(), kind
	return event
}

// BeginPass comes before each loop over a chunk's actors, in every chunk alike. Each system begins with one.
func (c *Chunk) BeginPass() { c.passes = append(c.passes, len(c.events)) }

// usualEvents is enough events for all but a freak tick of that many busy actors.
func usualEvents(rows int) int { return min(8*rows, rows/7+64) }

// Gather moves the chunks' events to the world's, once all of them have been through some systems.
func (w *World) Gather() {
	if len(w.Chunks) == 0 {
		return
	}
	log, first := &w.Serial.events, w.Chunks[0]
	w.Serial.Coming = first.Coming
	if len(w.Chunks) == 1 {
		if len(first.events) > 0 {
			*log = append(*log, first.events...)
		}
		first.events, first.passes = first.events[:0], first.passes[:0]
		return
	}
	count := 0
	for _, c := range w.Chunks {
		c.BeginPass() // ends the last
		count += len(c.events)
	}
	*log = slices.Grow(*log, count) // at once, since each step of growth leaves a copy as garbage
	for pass := range len(first.passes) - 1 {
		for _, c := range w.Chunks {
			*log = append(*log, c.events[c.passes[pass]:c.passes[pass+1]]...)
		}
	}
	for _, c := range w.Chunks {
		c.events, c.passes = c.events[:0], c.passes[:0]
	}
}

// Pending returns the events of the changes made since the last step.
func (w *World) Pending() []components.Event { return w.Serial.events[w.reported:] }

// AddPending adds to them.
func (w *World) AddPending(events []components.Event) {
	w.Serial.events = append(w.Serial.events, events...)
}

// forgetReported drops the last step's events, which the caller may have been reading until now.
func (w *World) forgetReported() {
	if w.reported > 0 || cap(w.Serial.events) == 0 {
		w.keepPending()
	}
}

func (w *World) keepPending() {
	log := w.Serial.events
	log = log[:copy(log, w.Pending())]
	w.Serial.events, w.reported = slices.Grow(log, max(usualEvents(len(w.Actors.IDs))-len(log), 0)), 0
}
