package systems

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/pieces"
	"github.com/riposte-sim/riposte/systems/state"
)

// runLevel undoes timed switches, and has the zones take stock. Their reactions may kill, teleport or switch,
// so they look again until nothing more changes.
func runLevel(r *Runner) {
	w := r.World
	w.Serial.Coming = w.Match.Tick + 1 // also with no actor to have moved
	if w.Replica {
		pieces.ForeseeRenewals(w)
	}
	pieces.SwitchBack(w)
	r.react()
	for look := 0; len(w.Level.Low) > 0 && look < rules.MaxChain && (look == 0 || w.Serial.ZonesStale); look++ {
		if !r.zones.Find(w, look == 0) {
			return
		}
		for stage := range pieces.Stages {
			r.zones.Report(stage)
			r.reactor.Run(w)
		}
		r.react()
	}
}

// reactive is false in a game where nothing reacts and nothing can be switched.
func (r *Runner) reactive() bool {
	return r.World.Game.Rules.Triggers != 0 || len(r.World.Level.Pieces) > 0
}

// react fires the reactions that wait, and has the neighbours of what has been switched notice that.
// One who is crushed may set off more.
func (r *Runner) react() {
	w := r.World
	if len(w.Level.Departed) > 0 {
		pieces.ReportDepartures(w)
	}
	for round := 0; ; round++ {
		if round < rules.MaxChain {
			r.reactor.Run(w)
		}
		if len(w.Level.Switched) == 0 {
			break
		}
		r.neighbours.notify(w, r.annex)
		actor.Refresh(&w.Serial)
		if round == rules.MaxChain {
			r.reactor.Forget(w)
		}
	}
}

// WorldStateWritten follows a write to the world's own state from outside the rules, between steps: by the network,
// a recording or the loading of a save. It renews what is derived from that state.
func WorldStateWritten(w *state.World) {
	w.Perception.NoteChange()
	if len(w.Level.Pieces) == 0 {
		return
	}
	w.Level.Due().Back, w.Level.Departed = state.AtOnce, w.Level.Departed[:0]
	if w.Level.Due().Recount != 0 {
		pieces.Recount(w)
	}
	for row, role := range w.Actors.Roles {
		if a := w.Serial.Actor(int32(row)); role != components.Proxy {
			a.ForgetBounds()
			a.ForgetZoneBounds()
			a.WakeTransitions()
		}
	}
}
