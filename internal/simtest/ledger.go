package simtest

import (
	"math/bits"
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/sim"
)

// Ledger follows a world's presses and events, and fails a test when they do not add up.
type Ledger struct {
	T       testing.TB
	waiting map[sim.ID]int // presses with no fate yet
	running map[sim.ID]components.ActionID
}

// NewLedger returns a ledger for a world at tick 0.
func NewLedger(t testing.TB) *Ledger {
	return &Ledger{T: t, waiting: map[sim.ID]int{}, running: map[sim.ID]components.ActionID{}}
}

// Step takes a step, and checks that each press has one fate and each start one end.
func (l *Ledger) Step(w *sim.World) []sim.Event {
	for _, id := range w.IDs() {
		starting, _, _ := w.Game().ButtonsOf(Must(w.State(id)).Character)
		l.waiting[id] += bits.OnesCount32(uint32(Must(w.Input(id)).Pressed & starting))
	}
	events := w.Step()
	for _, event := range events {
		l.follow(w.Game(), event)
	}
	for id, count := range l.waiting {
		state, _ := w.State(id) // an actor that is gone holds nothing
		pending := bits.OnesCount32(uint32(state.Chording)) + presses(w.Game(), state.Buffered)
		if pending != count || state.Action != w.Game().ActionName(l.running[id]) {
			l.T.Fatalf("before tick %d, %v has %d presses with no fate and has not ended %q, but is %+v",
				w.Tick(), id, count, w.Game().ActionName(l.running[id]), state)
		}
	}
	return events
}

func (l *Ledger) follow(g *sim.Game, e sim.Event) {
	switch e.Kind {
	case sim.PressDropped:
		l.waiting[e.Actor] -= presses(g, e.Button.Set())
		if e.Why == components.CanStart {
			l.T.Fatalf("a press was dropped for no cause: %+v", e)
		}
	case sim.ActionStarted:
		if e.Button != components.NoButton {
			l.waiting[e.Actor] -= presses(g, e.Button.Set())
		}
		if l.running[e.Actor] != components.NoAction {
			l.T.Fatalf("an action started while another ran: %+v", e)
		}
		l.running[e.Actor] = e.Action
	case sim.ActionEnded:
		if l.running[e.Actor] != e.Action {
			l.T.Fatalf("an action ended that did not run: %+v", e)
		}
		delete(l.running, e.Actor)
	}
}

// presses counts the presses behind some buttons: a chord counts once for each of its parts.
func presses(g *sim.Game, buttons sim.Buttons) (count int) {
	for ; buttons != 0; buttons &= buttons - 1 {
		count += 1 + strings.Count(g.ButtonName(buttons.First()), "+")
	}
	return count
}
