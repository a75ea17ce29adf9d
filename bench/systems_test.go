package bench

import (
	"testing"
	"time"

	"github.com/riposte-sim/riposte/bench/workload"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

// BenchmarkSystems reports each system's share of a tick, from a stopwatch that an extension reads
// between them. "feed" is taking the input in, and "events" is putting the events in order.
func BenchmarkSystems(b *testing.B) {
	const actors = 10_000
	systems := simtest.Must(sim.Compile(sim.Config{})).SystemNames()
	names := append(append([]string{"feed"}, systems...), "events")
	spent, last := make([]time.Duration, len(names)), time.Now()
	lap := func(part int) {
		now := time.Now()
		spent[part] += now.Sub(last)
		last = now
	}
	var stopwatch sim.Extension
	for i, before := range append(systems, "") {
		stopwatch.Systems = append(stopwatch.Systems,
			sim.System{Name: "after " + names[i], Before: before, Parallel: true, Run: func(*sim.World) { lap(i) }})
	}
	game := simtest.Must(sim.Compile(sim.Config{Extensions: []sim.Extension{stopwatch}}))
	c := newCrowd(game, workload.New(workload.Calm, actors), actors)
	clear(spent)
	last = time.Now()
	for b.Loop() {
		c.step()
		lap(len(names) - 1)
	}
	for i, name := range names {
		b.ReportMetric(100*spent[i].Seconds()/b.Elapsed().Seconds(), "%"+name)
	}
}
