package bench

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/riposte-sim/riposte/batch"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/scenarios"
)

// minuteDuel is the shipped duel with so much health that both fight for all of 60 s.
func minuteDuel(b *testing.B) *batch.Plan {
	sets := []string{"duration=60s", "characters.brawler.health=100000", "characters.mage.health=100000", "expect=[]"}
	return simtest.Must(batch.NewPlan(b.Context(), batch.Request{
		Source: simtest.Must(scenarios.Find("duel"))[0], Options: scenarios.Options{Set: sets}, Runs: 1000,
	}))
}

// BenchmarkSweepDuel is whole sweeps of that duel, statistics included.
func BenchmarkSweepDuel(b *testing.B) {
	for _, workers := range []int{1, 2} {
		b.Run(fmt.Sprint("workers=", workers), func(b *testing.B) {
			plan := minuteDuel(b)
			for b.Loop() {
				simtest.Must(batch.Sweep(b.Context(), plan, batch.Options{Backend: batch.Local{Workers: workers}}))
			}
			b.ReportMetric(float64(b.N*plan.Runs)/b.Elapsed().Seconds(), "runs/s")
		})
	}
}

// BenchmarkSweepSetUp is the share of such a run that goes to anything but its ticks.
func BenchmarkSweepSetUp(b *testing.B) {
	run := simtest.Must(simtest.Must(minuteDuel(b).Load(0, nil)).Start(scenarios.RunOptions{}))
	var stepping time.Duration
	for seed := uint64(0); b.Loop(); seed++ {
		simtest.Check(run.Restart(seed))
		began := time.Now()
		for !run.Done() {
			simtest.Must(run.Step())
		}
		stepping += time.Since(began)
		if run.Result().Ticks != 3600 {
			b.Fatal("the duel ended early")
		}
	}
	b.ReportMetric(100-100*stepping.Seconds()/b.Elapsed().Seconds(), "%set-up")
}

// BenchmarkSweepMemory is the live heap early and late in a million tiny runs, whose values all differ.
func BenchmarkSweepMemory(b *testing.B) {
	plan := simtest.Must(batch.NewPlan(b.Context(), batch.Request{Source: scenarios.Source{Name: "tiny", Data: []byte(`
duration: 1t
actors: [{name: p, area: {min: [-9, 0, -9], max: [9, 0, 9]}}]
metrics: {x: p.position.x}
sweep: {runs: 500000, vary: {actors.p.health: [1, 2]}}`)}}))
	for b.Loop() {
		rows := 0
		simtest.Must(batch.Sweep(b.Context(), plan, batch.Options{Row: func(*batch.Row) error {
			rows++
			if rows == 50_000 || rows == 999_000 {
				var memory runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&memory)
				b.ReportMetric(float64(memory.HeapAlloc)/(1<<20), fmt.Sprint("MiB@", rows))
			}
			return nil
		}}))
	}
	b.ReportMetric(float64(b.N)*1e6/b.Elapsed().Seconds(), "runs/s")
}
