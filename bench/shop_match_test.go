package bench

import (
	"testing"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/scenarios"
)

// BenchmarkShop plays the shipped shop, a minute of eight shopper bots, from a restart to its result.
func BenchmarkShop(b *testing.B) {
	for _, link := range []struct{ name, network string }{
		{"direct", "null"},
		{"network", "{latency: 75ms, jitter: 20ms, loss: 0.1}"},
	} {
		b.Run(link.name, func(b *testing.B) {
			source := simtest.Must(scenarios.Find("shop"))[0]
			options := scenarios.Options{Set: []string{"network={}", "network=" + link.network}}
			scenario := simtest.Must(scenarios.Load(source, options))
			run := simtest.Must(scenario.Start(scenarios.RunOptions{}))
			b.ReportAllocs()
			for seed := uint64(0); b.Loop(); seed++ {
				simtest.Check(run.Restart(seed))
				simtest.Must(run.Finish())
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "matches/s")
		})
	}
}
