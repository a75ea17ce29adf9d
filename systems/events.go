package systems

import (
	"slices"

	"github.com/riposte-sim/riposte/components"
)

// Events come as they happened: pass by pass, and within a pass by row. Each chunk keeps its own and
// marks where a pass begins, so that neither the size of chunks nor the workers can change the order.

// Emit adds an event of an actor's, and returns it for the caller to complete at once.
func (c *Chunk) Emit(row int32, kind components.EventKind) *components.Event {
	// Filled in place: copying a value that was just written field by field stalls the processor.
	c.events = append(c.events, components.Event{})
	event := &c.events[len(c.events)-1]
	event.Actor, event.Tick, event.Kind = c.IDs[row], c.Tick, kind
	return event
}

// BeginPass must come before each loop over a chunk's actors that may emit events, in every chunk alike.
func (c *Chunk) BeginPass() { c.passes = append(c.passes, len(c.events)) }

// eventRoom is enough events for all but a freak tick of that many busy actors.
func eventRoom(rows int) int { return min(8*rows, rows/7+64) }

// Gather moves the chunks' events to the world's. It must come between chunk systems and a whole one.
func (w *World) Gather() {
	if len(w.chunks) == 0 {
		return
	}
	log, first := &w.whole.events, w.chunks[0]
	w.whole.coming = first.coming
	if len(w.chunks) == 1 {
		if len(first.events) > 0 {
			*log = append(*log, first.events...)
		}
		first.events, first.passes = first.events[:0], first.passes[:0]
		return
	}
	count := 0
	for _, c := range w.chunks {
		c.BeginPass() // ends the last
		count += len(c.events)
	}
	*log = slices.Grow(*log, count) // at once, since each step of growth leaves a copy as garbage
	for pass := range len(first.passes) - 1 {
		for _, c := range w.chunks {
			*log = append(*log, c.events[c.passes[pass]:c.passes[pass+1]]...)
		}
	}
	for _, c := range w.chunks {
		c.events, c.passes = c.events[:0], c.passes[:0]
	}
}

// Pending returns the events of the changes made since the last step.
func (w *World) Pending() []components.Event { return w.whole.events[w.reported:] }

// forgetReported drops the last step's events, which the caller may have been reading until now.
func (w *World) forgetReported() {
	log := w.whole.events
	if w.reported == 0 && cap(log) > 0 {
		return
	}
	log = log[:copy(log, w.Pending())]
	w.whole.events, w.reported = slices.Grow(log, max(eventRoom(len(w.IDs))-len(log), 0)), 0
}

// report returns the events so far. Later ones go after them, and leave them as they are.
func (w *World) report() []components.Event {
	w.reported = len(w.whole.events)
	return slices.Clip(w.whole.events)
}
