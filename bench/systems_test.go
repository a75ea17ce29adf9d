package bench

import (
	"testing"

	"github.com/riposte-sim/riposte/bench/workload"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

// BenchmarkSystems reports each system's share of a tick. "feed" is taking the input in, and "rest" is what comes
// between the systems: deriving the stale actors' state, and putting the events in order.
func BenchmarkSystems(b *testing.B) {
	const actors = 10_000
	game := simtest.Must(sim.Compile(sim.Config{}))
	watch := timeSystems(game)
	c := newCrowd(game, workload.New(workload.Calm, actors), actors)
	watch.reset()
	for b.Loop() {
		c.step()
	}
	watch.report(b, b.Elapsed(), b.Elapsed())
}
