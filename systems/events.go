package systems

import (
	"slices"

	"github.com/riposte-sim/riposte/components"
)

// Emit adds an event of an actor's, and returns it for the caller to complete at once.
func (c *Chunk) Emit(row int32, kind components.EventKind) *components.Event {
	event := c.EmitBlank()
	event.Actor, event.Kind = c.IDs[row], kind
	return event
}

// EmitBlank adds an event that has only its tick.
func (c *Chunk) EmitBlank() *components.Event {
	c.events = append(c.events, components.Event{Tick: c.Tick})
	return &c.events[len(c.events)-1]
}

// eventRoom is enough events for all but a freak tick of that many busy actors.
func eventRoom(rows int) int { return min(8*rows, rows*3/8+32) }

// eventLog puts a tick's events in an order that chunks and workers cannot change: by actor, and
// for one actor as they happened.
type eventLog struct {
	sorted, spare []components.Event
	chunks        []*Chunk
	starts        []int // of each chunk's events in sorted
	sorter        eventSorter
}

// gather takes the events of the changes made before the step, and then the chunks'.
func (l *eventLog) gather(w *World) {
	total := 0
	l.chunks, l.starts = w.chunks, l.starts[:0]
	for _, c := range w.chunks {
		l.starts = append(l.starts, total)
		total += len(c.events)
	}
	if room := max(total, eventRoom(len(w.IDs))); room > cap(l.sorted) {
		l.sorted = slices.Grow(l.sorted[:0], room)
	}
	l.sorted = l.sorted[:total]
	if total > 0 {
		w.runner.Workers.Run(len(w.chunks), l)
	}
	// Rows are in the order of their ids until one is removed.
	if slices.ContainsFunc(l.starts, l.descendsAt) {
		l.spare = slices.Grow(l.spare[:0], total)[:total]
		l.sorter.sort(l.spare, l.sorted)
		l.sorted, l.spare = l.spare, l.sorted
	}
	l.merge(w, true)
}

// Do sorts one chunk's events into their place.
func (l *eventLog) Do(piece int) {
	c := l.chunks[piece]
	c.sorter.sort(l.sorted[l.starts[piece]:][:len(c.events)], c.events)
	c.events = c.events[:0]
}

func (l *eventLog) descendsAt(i int) bool {
	return i > 0 && i < len(l.sorted) && l.sorted[i].Actor.Slot() < l.sorted[i-1].Actor.Slot()
}

// finish adds the events of the tick's spawns and removals.
func (l *eventLog) finish(w *World) []components.Event {
	l.merge(w, false)
	return l.sorted
}

// merge takes in the events that belong to no worker's chunk, which came earlier or later.
func (l *eventLog) merge(w *World, earlier bool) {
	count := len(w.between.events)
	if count == 0 {
		return
	}
	extra := slices.Grow(l.spare[:0], count)[:count]
	l.sorter.sort(extra, w.between.events)
	l.spare, w.between.events = extra, w.between.events[:0]

	kept := len(l.sorted)
	l.sorted = append(l.sorted, extra...)
	for count > 0 {
		last := &l.sorted[kept+count-1]
		if kept > 0 && int(l.sorted[kept-1].Actor.Slot())+one(earlier) > int(extra[count-1].Actor.Slot()) {
			kept--
			*last = l.sorted[kept]
		} else {
			count--
			*last = extra[count]
		}
	}
}
