package cluster

import (
	"runtime"
	"testing"
	"time"

	"github.com/riposte-sim/riposte/batch"
	"github.com/riposte-sim/riposte/scenarios"
)

// BenchmarkCluster plays one plan locally and on a cluster by turns, so that both meet the same noise.
// The server shares the cores. Runs of one tick, each a range, show the most ranges that can pass.
func BenchmarkCluster(b *testing.B) {
	duel := must(batch.NewPlan(b.Context(), batch.Request{Source: must(scenarios.Find("duel"))[0], Runs: 1_000_000}))
	duel.Runs, duel.Axes = 128*duel.Grain, nil
	source := scenarios.Source{Name: "empty", Data: []byte("{duration: 1t, actors: [{name: p1}]}")}
	empty := must(batch.NewPlan(b.Context(), batch.Request{Source: source, Runs: 4000}))
	empty.Grain = 1
	b.Run("duel", func(b *testing.B) { compare(b, duel, runtime.GOMAXPROCS(0)) })
	b.Run("empty-1000-cores", func(b *testing.B) { compare(b, empty, 1000) })
}

func compare(b *testing.B, plan *batch.Plan, cores int) {
	s := newSite(b)
	s.options.Extensions, s.options.beat = nil, 0
	s.work(s.connect(), cores)
	eventually(b, "the worker is ready", func() bool { return s.said("is ready") })
	backends := []batch.Backend{batch.Local{}, s.connect()}
	var spent [2]time.Duration
	for b.Loop() {
		for i, backend := range backends {
			began := time.Now()
			must(playAll(b.Context(), backend, plan))
			spent[i] += time.Since(began)
		}
	}
	traffic, runs := must(s.server.Varz(nil)), float64(b.N*plan.Runs)
	b.ReportMetric(runs/spent[0].Seconds(), "local-runs/s")
	b.ReportMetric(runs/spent[1].Seconds(), "cluster-runs/s")
	b.ReportMetric(100*spent[0].Seconds()/spent[1].Seconds(), "%-of-local")
	b.ReportMetric(float64(plan.Grain), "runs/range")
	b.ReportMetric(float64(traffic.InMsgs+traffic.OutMsgs)/runs, "messages/run")
	b.ReportMetric(float64(traffic.InBytes+traffic.OutBytes)/runs, "payload-B/run")
}
