package systems

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// finish ends a tick whose systems have all run, and returns its events.
//
// A host's handlers get each event once. What they and the requests set off is the next round. The events that are
// left after the last round stay pending, for the next tick.
func (r *Runner) finish() []components.Event {
	w := r.World
	if !w.Game.EventHandlers {
		r.applyRequests()
		return w.EndStep(len(w.Pending()))
	}
	handled := r.handle(0)
	for round := 1; round < rules.MaxChain && handled < len(w.Pending()); round++ {
		w.BeginStep() // since rows may have come and gone
		if w.Running&state.HasPerception != 0 {
			perceive(r)
		}
		handled = r.handle(handled)
	}
	for i := range w.Pending()[handled:] {
		w.Pending()[handled+i].Tick = w.Match.Tick + 1 // as those of changes between steps have
	}
	return w.EndStep(handled)
}

// handle gives the handlers the events so far but for some first ones, and returns how many they have now had.
func (r *Runner) handle(from int) (handled int) {
	w := r.World
	events := w.Pending()
	if from < len(events) {
		w.Stepping = true
		w.Host.HandleEvents(events[from:])
		w.Stepping = false
		actor.Refresh(&w.Serial)
	}
	r.applyRequests()
	return len(events)
}

// LandStrikes lands those that were asked for while no worker runs.
func (r *Runner) LandStrikes() { r.hits.LandStrikes(r.World) }

// landLastStrikes lands all that still wait, once the newborns are in the world.
func (r *Runner) landLastStrikes() {
	w := r.World
	if asked := &w.Serial.Requests; len(asked.LateStrikes) > 0 {
		w.Enable(state.HasCombat) // a newborn can be struck in a world that has had no fighter
		asked.Strikes, asked.LateStrikes = append(asked.Strikes, asked.LateStrikes...), asked.LateStrikes[:0]
	}
	r.hits.LandStrikes(w, w.Chunks...)
}
