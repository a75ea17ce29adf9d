package sim_test

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

var errTripped = errors.New("the host's own bug")

// tripwire panics in the one place that it names.
type tripwire struct{ place string }

func (t *tripwire) trip(place string) {
	if t.place == place {
		panic(errTripped)
	}
}

// extension has a wire in each kind of code. Its mode holds half of the actors, so that hits end it.
func (t *tripwire) extension() sim.Extension {
	return sim.Extension{
		Systems: []sim.System{
			{Name: "parallel", After: "movement", Parallel: true, Run: func(*sim.World) { t.trip("parallel") }},
			{Name: "serial", Run: func(w *sim.World) {
				simtest.Must(w.Spawn(sim.Actor{}))
				simtest.Check(w.Remove(w.IDs()[0]))
				t.trip("serial")
			}},
		},
		Modes: []sim.Mode{{
			Name:  "hover",
			Enter: func(m *sim.Motion) bool { t.trip("enter"); return m.ID.Slot()%2 == 0 },
			Drive: func(*sim.Motion) bool { t.trip("drive"); return true },
			Exit:  func(*sim.Motion) { t.trip("exit") },
		}},
	}
}

func (t *tripwire) Feed(b *sim.Batch) {
	if t.place == "source" { // an error that must not outlive the panic
		b.SetMove(0, mgl32.Vec2{float32(math.NaN()), 0})
	}
	t.trip("source")
}

func TestPanicInAHostsCodeReachesItsRecoverAndLeavesNoTrace(t *testing.T) {
	wire := &tripwire{}
	game := simtest.Must(sim.Compile(sim.Config{Extensions: []sim.Extension{wire.extension()}}))
	world := game.NewWorld(1)
	world.SetWorkers(3)
	play := func(ticks int) (events []sim.Event) {
		for range ticks {
			simtest.Mash(world)
			events = append(events, simtest.Must(world.StepFrom(wire))...)
		}
		return events
	}
	begin := func() {
		world.Reset(1)
		for i := range 2*sim.BatchSize + 1 {
			place := mgl32.Vec3{float32(i % 50), 0, float32(i / 50)}
			simtest.Must(world.Spawn(sim.Actor{Character: []string{"brawler", "mage", "cart"}[i%3], Position: place}))
			simtest.Must(world.SpawnProduct(sim.Product{Position: place}))
		}
		play(12)
	}
	begin()
	var saved sim.Snapshot
	world.Save(&saved)
	want, hash := play(6), world.Hash()
	restore := func() { simtest.Check(world.Restore(&saved)) }

	for _, place := range []string{"parallel", "serial", "enter", "drive", "exit", "source"} {
		for _, mend := range []func(){restore, begin} {
			restore()
			var value any
			func() {
				defer func() { value, wire.place = recover(), "" }()
				wire.place = place
				play(6)
			}()
			kept := bytes.Contains(world.PanicStack(), []byte("(*tripwire).trip"))
			if value != any(errTripped) || place != "exit" && kept != (place != "serial") {
				t.Fatalf("%s: got %v, from %s", place, value, world.PanicStack())
			}
			mend()
			if got := play(6); !slices.Equal(got, want) || world.Hash() != hash || world.PanicStack() != nil {
				t.Errorf("%s: the match went another way after the panic", place)
			}
		}
	}
}
