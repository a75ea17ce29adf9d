package bench

import (
	"runtime"
	"testing"

	"github.com/riposte-sim/riposte/bench/workload"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

func TestWarmTickAllocatesNothing(t *testing.T) {
	for _, actors := range []int{2, 100, 5000} {
		for _, workers := range []int{1, 2} {
			c := flatCrowd(workload.Analog, actors)
			c.World.SetWorkers(workers)
			var snapshot sim.Snapshot
			// One run of many ticks, since the mean over runs is rounded down.
			allocations := testing.AllocsPerRun(1, func() {
				for range 200 {
					c.step()
				}
				c.World.Save(&snapshot)
				simtest.Check(c.World.Restore(&snapshot))
				c.World.Hash()
			})
			if allocations > 0 {
				t.Errorf("%d actors on %d workers made %v allocations", actors, workers, allocations)
			}
		}
	}
}

func heapBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestWorldsAreSmall(t *testing.T) {
	game := simtest.Must(sim.Compile(sim.Config{}))
	newCrowd(game, workload.New(workload.Calm, 2), 2) // the first also pays about 30 KB that all worlds share
	// 32,767 is just past a size at which tables grow, and so wastes the most.
	for actors, limit := range map[int]int{2: 100_000, 10_000: 320 * 10_000, 32_767: 320 * 32_767} {
		load := workload.New(workload.Calm, actors)
		before := heapBytes()
		c := newCrowd(game, load, actors)
		used := heapBytes() - before
		runtime.KeepAlive(c)
		t.Logf("%d actors: %d bytes, %d each", actors, used, used/actors)
		if used > limit {
			t.Errorf("that is over %d", limit)
		}
	}
}
