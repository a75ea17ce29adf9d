package sim_test

import (
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

type customSource sim.CustomInput

func (s customSource) Feed(b *sim.Batch) { b.SetCustom(0, sim.CustomInput(s)) }

func TestCustomInputReachesSystemsAndModesAndStaysInForce(t *testing.T) {
	var inSystem, inMode sim.CustomInput
	w := extendedBy(60, sim.Extension{
		CustomInput: 2,
		Systems: []sim.System{{Name: "read", Parallel: true, Run: func(w *sim.World) {
			inSystem = simtest.Must(w.Input(w.IDs()[0])).Custom
		}}},
		Modes: []sim.Mode{{Name: "never", Drive: func(*sim.Motion) bool { return false }, Enter: func(m *sim.Motion) bool {
			inMode = simtest.Must(m.World.Input(m.ID)).Custom
			return false
		}}},
	}).NewWorld(1)
	id := simtest.Must(w.Spawn(sim.Actor{}))
	expect := func(after string, want sim.CustomInput) {
		t.Helper()
		w.Step()
		if inSystem != want || inMode != want {
			t.Errorf("after %s a system read %v and a mode %v, want %v", after, inSystem, inMode, want)
		}
	}
	simtest.Check(w.SetInput(id, sim.Input{Custom: sim.CustomInput{3, 4}}))
	expect("SetInput", sim.CustomInput{3, 4})
	if polled := simtest.Must(w.Poll(customSource{5}, id, 0, sim.Input{})); polled.Custom != (sim.CustomInput{5}) {
		t.Errorf("a poll gave %v", polled.Custom)
	}
	expect("a poll", sim.CustomInput{3, 4})
	simtest.Must(w.StepFrom(customSource{0, 6}))
	simtest.Must(w.Spawn(sim.Actor{Character: "brawler", Position: mgl32.Vec3{9, 0, 0}})) // which widens the table
	simtest.Check(w.Remove(w.IDs()[1]))
	w, _, _ = w.Reload(w.Game())
	expect("a batch and a reload", sim.CustomInput{0, 6})

	_, fed := w.StepFrom(customSource{1, 1, 1})
	for _, err := range []error{fed, w.SetInput(id, sim.Input{Custom: sim.CustomInput{2: 1}})} {
		if err == nil || !strings.Contains(err.Error(), "byte 2 of the custom input is set, but the game has 2") {
			t.Errorf("a byte too many: %v", err)
		}
	}
	expect("refusals", sim.CustomInput{0, 6})
	simtest.Check(w.SetInput(id, sim.Input{}))
	expect("an empty input", sim.CustomInput{})
}

func TestAnActorGrowsByTheCustomInputThatIsAskedFor(t *testing.T) {
	plain := simtest.Must(sim.Compile(sim.Config{}))
	for _, size := range []int{0, 1, 16} {
		game := extendedBy(60, sim.Extension{CustomInput: size})
		if game.RowSize() != plain.RowSize()+size || game.ViewSize() != plain.ViewSize() {
			t.Errorf("with %d bytes a row has %d and a view %d words", size, game.RowSize(), game.ViewSize())
		}
	}
}
