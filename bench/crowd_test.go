package bench

import (
	"fmt"
	"testing"

	"github.com/riposte-sim/riposte/bench/workload"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

var sizes = []int{2, 100, 1_000, 10_000, 100_000, 1_000_000}

// warmTicks is long enough for the first dashes to cool down, so that the mix of states is steady.
const warmTicks = 100

// crowd is default characters under prepared input.
type crowd struct {
	*workload.Crowd
	load *workload.Workload
}

func newCrowd(game *sim.Game, load *workload.Workload, actors int) crowd {
	c := crowd{Crowd: simtest.Must(workload.NewCrowd(game, actors)), load: load}
	for range warmTicks {
		c.step()
	}
	return c
}

func flatCrowd(kind workload.Kind, actors int) crowd {
	return newCrowd(simtest.Must(sim.Compile(sim.Config{})), workload.New(kind, actors), actors)
}

func (c crowd) step() { simtest.Must(c.Step(c.load.Frame(int(c.World.Tick())))) }

// measure times a call that does some work for that many actors.
func measure(b *testing.B, actors int, unit string, call func()) {
	b.ReportAllocs()
	for b.Loop() {
		call()
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(actors), unit)
}

func measureTicks(b *testing.B, actors int, step func()) { measure(b, actors, "ns/actor-tick", step) }

func BenchmarkTick(b *testing.B) {
	for _, kind := range workload.Kinds() {
		for _, actors := range sizes {
			b.Run(fmt.Sprintf("%s/%d", kind, actors), func(b *testing.B) {
				measureTicks(b, actors, flatCrowd(kind, actors).step)
			})
		}
	}
}

func BenchmarkWorkers(b *testing.B) {
	for _, actors := range sizes[3:] {
		for _, workers := range []int{1, 2} {
			b.Run(fmt.Sprintf("%d/workers=%d", actors, workers), func(b *testing.B) {
				c := flatCrowd(workload.Calm, actors)
				c.World.SetWorkers(workers)
				measureTicks(b, actors, c.step)
			})
		}
	}
}

func BenchmarkPortableKernels(b *testing.B) {
	const actors = 10_000
	game := simtest.Must(sim.Compile(sim.Config{Shortcuts: sim.Shortcuts{NoVectors: true}}))
	measureTicks(b, actors, newCrowd(game, workload.New(workload.Calm, actors), actors).step)
}

// BenchmarkInputByID gives every actor its input through SetInput, as a server does its players.
func BenchmarkInputByID(b *testing.B) {
	const actors = 10_000
	c, inputs := flatCrowd(workload.Analog, actors), make([]sim.Input, actors)
	measureTicks(b, actors, func() {
		for i, block := range c.load.Frame(int(c.World.Tick())) {
			ids, inputs := c.World.IDs()[i*workload.BlockSize:], inputs[i*workload.BlockSize:]
			for _, change := range block.Buttons {
				inputs[change.Actor].Held = change.Held
			}
			for actor, move := range block.Moves {
				simtest.Check(c.World.SetInput(ids[actor], sim.Input{Move: move, Held: inputs[actor].Held}))
			}
		}
		c.World.Step()
	})
}

func BenchmarkThousandWorldsOfTwo(b *testing.B) {
	const actors = 2
	game, load := simtest.Must(sim.Compile(sim.Config{})), workload.New(workload.Calm, actors)
	worlds := make([]crowd, 1000)
	for i := range worlds {
		worlds[i] = newCrowd(game, load, actors)
		for range i * 7 % workload.Ticks { // so that the worlds do not all do the same
			worlds[i].step()
		}
	}
	measureTicks(b, actors*len(worlds), func() {
		for _, world := range worlds {
			world.step()
		}
	})
}

func BenchmarkSnapshot(b *testing.B) {
	for _, actors := range []int{100, 10_000} {
		world := flatCrowd(workload.Calm, actors).World
		var snapshot sim.Snapshot
		world.Save(&snapshot)
		from, to := make([]byte, snapshot.Size()), make([]byte, snapshot.Size())
		for i := range from {
			from[i] = 1 // untouched pages would all be one page
		}
		run := func(name string, call func()) {
			b.Run(fmt.Sprintf("%s/%d", name, actors), func(b *testing.B) { measure(b, actors, "ns/actor", call) })
		}
		run("save", func() { world.Save(&snapshot) })
		run("restore", func() { simtest.Check(world.Restore(&snapshot)) })
		run("hash", func() { world.Hash() })
		run("plain copy", func() { copy(to, from) })
	}
}
