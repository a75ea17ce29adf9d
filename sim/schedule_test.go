package sim_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

// outlook is all that one actor can find out about the world.
type outlook struct {
	self, enemy sim.Sighting
	why         components.Why
}

func outlooks(w *sim.World) (all []outlook) {
	for _, id := range w.IDs() {
		all = append(all, outlook{
			simtest.Must(w.Look(id)), simtest.Must(w.NearestEnemy(id, 50)), simtest.Must(w.CanStart(id, "r")),
		})
	}
	return all
}

func TestSystemBeforeSightsSeesTheWorldAsTheLastTickLeftIt(t *testing.T) {
	for _, parallel := range []bool{false, true} {
		var seen []outlook
		early := sim.System{Name: "early", Before: "sights", Parallel: parallel}
		early.Run = func(w *sim.World) { seen = outlooks(w) }
		// The twin is asked between steps, so that no question warms a cache for the system.
		w, twin := simtest.Must(sim.Compile(with(early))).NewWorld(1), simtest.Must(sim.Compile(with())).NewWorld(1)
		answers := map[components.Why]bool{}
		for tick := range 90 {
			for _, each := range []*sim.World{w, twin} {
				if tick%15 == 0 { // a charger's r needs a target, which the first lacks
					simtest.Must(each.Spawn(sim.Actor{Character: "charger", Position: mgl32.Vec3{float32(tick) / 10, 0, 0}}))
				}
				if tick == 50 {
					simtest.Check(each.Remove(each.IDs()[0]))
				}
				simtest.Mash(each)
			}
			want := outlooks(twin)
			w.Step()
			twin.Step()
			if !slices.Equal(seen, want) {
				t.Fatalf("on tick %d, with parallel %v, the system sees\n%+v, want\n%+v", tick, parallel, seen, want)
			}
			for _, each := range want {
				answers[each.why] = true
			}
		}
		if !answers[components.CanStart] || !answers[components.WhyNoTarget] {
			t.Errorf("want answers with a target and without, got %v", answers)
		}
	}
}

func TestEveryChunkSeesEverySystemOnceAndInOrder(t *testing.T) {
	const actors, ticks = 7*sim.BatchSize + 1, 3
	// turns counts the systems that an actor has been through. One that is out of turn spoils the count for good.
	turns := sim.NewComponent[int32]("turns")
	e := sim.Extension{Name: "roll call", Components: []sim.ComponentType{turns}}
	builtIn := simtest.Must(sim.Compile(sim.Config{})).SystemNames()
	count := 2 * len(builtIn)
	for place := range count {
		system := sim.System{Name: fmt.Sprint("call ", place), After: builtIn[place/2], Parallel: place%5 != 3}
		system.Run = func(w *sim.World) {
			for _, turn := range turns.Each(w) {
				if int(*turn) == int(w.Tick())*count+place {
					*turn++
				} else {
					*turn = -1
				}
			}
		}
		e.Systems = append(e.Systems, system)
	}
	game := simtest.Must(sim.Compile(sim.Config{Extensions: []sim.Extension{e}}))
	for _, workers := range []int{1, 2, 7} {
		w := game.NewWorld(1)
		w.SetWorkers(workers)
		simtest.Must(w.SpawnAll(make([]sim.Actor, actors)))
		for range ticks {
			w.Step()
			simtest.Must(w.Spawn(sim.Actor{Character: "cart"})) // which turns on more systems between these
			*simtest.Must(turns.Of(w, w.IDs()[len(w.IDs())-1])) = int32(int(w.Tick()) * count)
		}
		for row, turn := range turns.All(w) {
			if int(turn) != ticks*count {
				t.Fatalf("with %d workers, row %d has had %d turns, want %d", workers, row, turn, ticks*count)
			}
		}
	}
}
