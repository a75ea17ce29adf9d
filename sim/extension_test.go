package sim_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

func with(systems ...sim.System) sim.Config {
	return sim.Config{Extensions: []sim.Extension{{Name: "test", Systems: systems}}}
}

func TestSystemsTakeTheirPlacesInTheOrderGiven(t *testing.T) {
	idle := func(*sim.World) {}
	game := simtest.Must(sim.Compile(with(
		sim.System{Name: "a", After: "input", Run: idle},
		sim.System{Name: "b", After: "input", Run: idle},
		sim.System{Name: "c", Before: "input", Run: idle},
		sim.System{Name: "d", Run: idle},
	)))
	got := game.SystemNames()
	if !slices.Equal(got[1:6], []string{"c", "input", "a", "b", "timers"}) || got[len(got)-1] != "d" {
		t.Errorf("the order is %v", got)
	}
	misspelt := with(sim.System{Name: "a", After: "inptu", Run: idle})
	expectError(t, errorOf(sim.Compile(misspelt)), `no system is named "inptu"`)
	expectError(t, errorOf(sim.Compile(with(sim.System{Name: "gravity", Run: idle}))), "taken")
}

func TestComponentIsSavedHashedAndInTheRow(t *testing.T) {
	age := sim.NewComponent[int32]("age")
	config := with(sim.System{Name: "age", Parallel: true, Run: func(w *sim.World) {
		for _, ticks := range age.Each(w) {
			*ticks++
		}
	}})
	config.Extensions[0].Components = []sim.ComponentType{age}
	s := simtest.NewStage(t, config, sim.Actor{})
	s.Run(3)
	var snapshot sim.Snapshot
	s.Save(&snapshot)
	before := s.Hash()
	*simtest.Must(age.Of(s.World, s.ID)) = 99
	if s.Hash() == before {
		t.Error("the component is not hashed")
	}
	simtest.Check(s.Restore(&snapshot))

	viewer := s.Game().NewWorld(1)
	simtest.Check(viewer.SpawnRow(s.ID, sim.Proxy, simtest.Must(s.AppendRow(nil, s.ID))))
	viewer.Step()
	if got := age.All(viewer); !slices.Equal(got, []int32{3}) {
		t.Errorf("a proxy of the restored actor is %v ticks old, want 3", got)
	}

	config.Extensions[0].Components = []sim.ComponentType{sim.NewComponent[struct{ Name string }]("label")}
	expectError(t, errorOf(sim.Compile(config)), "Name is a string")
}

func TestSpawnsAndRemovalsInsideASystemWaitForTheEndOfTheTick(t *testing.T) {
	var children []sim.ID
	s := simtest.NewStage(t, with(sim.System{Name: "split", After: "buffer", Run: func(w *sim.World) {
		parent := w.IDs()[0]
		simtest.Check(errors.Join(w.Remove(parent), w.Remove(parent)))
		children = []sim.ID{simtest.Must(w.Spawn(sim.Actor{})), simtest.Must(w.Spawn(sim.Actor{}))}
		if !w.Has(parent) || slices.Contains(w.IDs(), children[0]) || !errors.Is(errorOf(w.StepFrom(nil)), sim.ErrStepping) {
			t.Error("the world changed shape inside a system")
		}
	}}), sim.Actor{})
	s.Tap("dash")
	for tick := range 3 {
		s.Run(1)
		if len(s.IDs()) != tick+2 || !s.Has(children[0]) || !s.Has(children[1]) {
			t.Fatalf("after tick %d the world holds %v, and was promised %v", tick, s.IDs(), children)
		}
	}
	s.Expect("start|end", "0 start dash", "0 end dash interrupted")
}

func TestWorldCanBeRestoredAfterAnExtensionPanics(t *testing.T) {
	broken := true
	s := simtest.NewStage(t, with(sim.System{Name: "fragile", Parallel: true, Run: func(*sim.World) {
		if broken {
			panic("the extension's own bug")
		}
	}}), sim.Actor{})
	s.Tap("dash")
	var snapshot sim.Snapshot
	s.Save(&snapshot)
	func() {
		defer func() { broken = recover() == nil }()
		s.Step()
	}()
	simtest.Check(s.Restore(&snapshot))
	s.Run(1)
	s.Expect("start", "0 start dash")
}
