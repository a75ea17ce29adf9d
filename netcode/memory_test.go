//go:build !race

package netcode_test

import (
	"testing"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

func TestWarmServerAndClientsAllocateNothing(t *testing.T) {
	matches := map[string]*match{"battle": battle(t, 60, 24, rough, 1<<20), "shop": shopMatch(t, rough, 4, 1<<20)}
	gated := gateMatch(t)
	gated.join(sim.Actor{}, rough, nil)
	gated.join(sim.Actor{}, rough, nil)
	gated.afterStep = func() { simtest.Must(boards.Of(gated.world))[gated.world.Tick()%500*16]++ }
	matches["gate"] = gated
	for name, m := range matches {
		// The harness's own controllers and lists would allocate.
		control := func(w *sim.World, id sim.ID) sim.Input { return mash(w.Tick(), id, 0xffff, 0) }
		for _, s := range m.seats {
			s.control = control
		}
		m.mob = control
		second := func() {
			m.events = m.events[:0]
			for _, s := range m.seats {
				s.events = s.events[:0]
			}
			m.run(60)
		}
		for range 150 {
			second()
		}
		if got := testing.AllocsPerRun(30, second); got > 0 || m.stats(0).Updates == 0 || m.seats[0].Stats().Replayed == 0 {
			t.Errorf("%s: %v allocations a second, with %+v", name, got, m.seats[0].Stats())
		}
	}
}
