package sim

import (
	"fmt"
	"slices"

	"github.com/riposte-sim/riposte/components"
)

// Events returns the tick's events so far, after those of the changes made since the last step. They are the start
// of what [World.Step] will return, and are valid until the system returns. Between steps, they are only those of the
// changes. To be given every event of every tick just once, see [Extension.OnEvent].
//
// A parallel [System] must set ReadsEvents. Each share then gets the events of all actors, from before the system
// began. A [Batch], a [Mode] and a hook are refused.
func (w *World) Events() ([]Event, error) {
	w.hearNewborns()
	if w.scope != nil && (w.hook != nil || !w.pieceOf(w.scope).readsEvents) {
		return nil, fmt.Errorf("events on the workers, without System.ReadsEvents: %w", ErrStepping)
	}
	return slices.Clip(w.core.Pending()), nil
}

func (h host) HandleEvents(events []components.Event) {
	h.serially(func(w *World) {
		for _, event := range events {
			for _, handle := range h.game.extended.handlers {
				handle(w, event)
			}
		}
	})
}

// serially runs an extension's code that has the whole world.
func (h host) serially(run func(*World)) {
	h.core.Perception.Recount()
	run(h.whole)
	h.core.Perception.Recount()
	if h.core.Replica {
		h.runner.DropNewborns()
	}
	h.whole.hearNewborns()
}
