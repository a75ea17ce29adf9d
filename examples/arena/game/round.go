package game

import (
	"github.com/riposte-sim/riposte/bots"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/sim"
)

// WaveSize is the grunts in a wave, and Goal the score that wins.
const (
	WaveSize = 200
	Goal     = 60
)

// These are seconds.
const (
	roundLength  = 90
	waveInterval = 30
	restLength   = 10
)

// Phase is how a round stands.
type Phase int32

// The phases. A new world is Waiting, until its first tick.
const (
	Waiting Phase = iota
	Playing
	Won
	Lost
)

// Round is the state of the match. It holds deadlines and not countdowns, so clients are sent a timer only once.
type Round struct {
	Phase Phase
	// Ends is the tick on which the phase does.
	Ends, NextWave sim.Tick
	Wave           int32
	// Score gains a point each second if the players outnumber the horde on the hill.
	Score int32
}

var (
	round = sim.NewWorldComponent[Round]("Round")
	// Each player gets one of these events as a round ends, with the score as its value.
	won, lost = sim.NewEvent("won"), sim.NewEvent("lost")
	brains    = bots.New(nil)
)

// RoundOf reads the round, on the server or on a client.
func RoundOf(w *sim.World) Round { return round.Get(w) }

// referee runs the rounds.
func referee(w *sim.World) {
	if w.IsReplica() {
		return // a client sees the others late, and would guess wrong
	}
	r, _ := round.Of(w) // only a parallel system is refused
	now, second := w.Tick(), sim.Tick(w.Game().TickRate())
	if r.Phase != Playing {
		if now >= r.Ends {
			*r = Round{Phase: Playing, Ends: now + roundLength*second, NextWave: now}
			_ = w.SetEnabled("wall", true) // a designer's level need not have one
		}
		return
	}
	if (r.Ends-now)%second == 0 && holdsHill(w) {
		r.Score++
	}
	switch {
	case r.Score >= Goal:
		r.finish(w, Won, won)
	case now >= r.Ends:
		r.finish(w, Lost, lost)
	case now >= r.NextWave:
		r.Wave, r.NextWave = r.Wave+1, now+waveInterval*second
		spawnWave(w)
	}
}

func holdsHill(w *sim.World) bool {
	var room [WaveSize]sim.ID // on the stack, so that the tick does not allocate
	ids, _ := w.InZone("hill", room[:0])
	lead := 0
	for _, id := range ids {
		if teamOf(w, id) == Players {
			lead++
		} else {
			lead--
		}
	}
	return lead > 0
}

func spawnWave(w *sim.World) {
	random := exact.NewStream(w.Seed(), "waves").At(0, int64(w.Tick()))
	for range WaveSize {
		grunt := sim.Actor{Character: "grunt", Team: Horde, Position: place(w, "den", random.Float(), random.Float())}
		if id, err := w.Spawn(grunt); err == nil { // one that does not fit stays away
			_ = brains.Give(w, id, "fighter") // which plays any character
		}
	}
}

func (r *Round) finish(w *sim.World, phase Phase, event *sim.EventType) {
	r.Phase, r.Ends = phase, w.Tick()+sim.Tick(restLength*w.Game().TickRate())
	for _, id := range w.IDs() { // a system's removals wait for the end of the tick, so these ids all stay good
		if teamOf(w, id) == Horde {
			_ = w.Remove(id)
		} else {
			_ = event.Emit(w, id, 0, float32(r.Score))
		}
	}
}

// teamOf is 0 for an actor that has left.
func teamOf(w *sim.World, id sim.ID) sim.Team {
	state, _ := w.State(id)
	return state.Team
}
