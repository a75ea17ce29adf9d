package verify_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/scenarios/verify"
	"github.com/riposte-sim/riposte/sim"
)

var (
	stacks = sim.NewComponent[int32]("stacks")
	ticked = sim.NewEvent("ticked")
)

func game(run func(*sim.World, sim.ID)) []sim.Extension {
	return []sim.Extension{{
		Name: "poison", Components: []sim.ComponentType{stacks}, Events: []*sim.EventType{ticked},
		Systems: []sim.System{{Name: "poison", Run: func(w *sim.World) {
			if w.Tick() >= 5 {
				run(w, w.IDs()[1])
			}
		}}},
	}}
}

func match(w *sim.World) error {
	ids, err := w.SpawnAll(make([]sim.Actor, 2))
	for range 20 {
		stacks.All(w)[0] += 2
		err = errors.Join(err, w.SetInput(ids[0], sim.Input{Move: [2]float32{1, 0}}), w.Damage(ids[1], 1))
		w.Step()
	}
	return err
}

func TestASoundGamePasses(t *testing.T) {
	sound := game(func(w *sim.World, _ sim.ID) { stacks.All(w)[1]++ })
	report, err := verify.Game(sim.Config{Extensions: sound}, verify.Options{}, match)
	if err != nil || report.Ticks != 20 {
		t.Error(report, err)
	}
	twice := func(w *sim.World) error {
		var start sim.Snapshot
		w.Save(&start)
		return errors.Join(match(w), w.Restore(&start), match(w))
	}
	report, err = verify.Game(sim.Config{Extensions: sound}, verify.Options{}, twice)
	if err != nil || report.Ticks != 40 {
		t.Error(report, err)
	}
	if _, err := verify.Game(sim.Config{}, verify.Options{}, func(*sim.World) error { return nil }); err == nil {
		t.Error("a match that was not verified passed")
	}
}

func TestStateOutsideComponentsIsFound(t *testing.T) {
	var shared int32
	counts, values, seen := map[*sim.World]int32{}, map[*sim.World]float32{}, map[*sim.World]sim.Tick{}
	for _, c := range []struct {
		want string
		run  func(*sim.World, sim.ID)
	}{
		{"5 in a second world p2 stacks", func(w *sim.World, _ sim.ID) { shared++; stacks.All(w)[1] = shared }},
		{"5 after a rollback p2 stacks", func(w *sim.World, _ sim.ID) { counts[w]++; stacks.All(w)[1] = counts[w] }},
		{"5 after a rollback p2 event 1", func(w *sim.World, id sim.ID) {
			values[w]++
			_ = ticked.Emit(w, id, 0, values[w])
		}},
		// The first tick that a world saw survives a rollback, but not a move.
		{"6 after a restore into another world p2 stacks", func(w *sim.World, _ sim.ID) {
			if seen[w] == 0 {
				seen[w] = w.Tick()
			}
			stacks.All(w)[1] = int32(seen[w])
		}},
	} {
		name := func(id sim.ID) string { return map[bool]string{true: "p2"}[id == second()] }
		_, err := verify.Game(sim.Config{Extensions: game(c.run)}, verify.Options{Name: name}, match)
		m, ok := errors.AsType[*verify.Mismatch](err)
		if !ok || fmt.Sprint(m.Tick, " ", m.Trial, " ", m.Entity, " ", m.Field) != c.want {
			t.Errorf("want %s, got %v", c.want, err)
		}
	}
}

// second is the id of the second actor of any world.
func second() sim.ID {
	game, _ := sim.Compile(sim.Config{})
	ids, _ := game.NewWorld(0).SpawnAll(make([]sim.Actor, 2))
	return ids[1]
}

func TestScenarios(t *testing.T) {
	source := scenarios.Source{Name: "mob", Data: []byte(`
duration: 20t
actors: [{name: mob, count: 4500, area: {min: [-50, 0, -50], max: [50, 0, 50]}, bot: wander}]`)}
	var calls int32
	broken := game(func(w *sim.World, _ sim.ID) { calls++; stacks.All(w)[1] = calls })
	for want, extensions := range map[string][]sim.Extension{
		"<nil>": nil, "tick 5, in a second world: mob[1]: stacks is 2, but was 1": broken,
	} {
		scenario, err := scenarios.Load(source, scenarios.Options{Extensions: extensions})
		if err == nil {
			_, err = verify.Scenario(t.Context(), scenario, verify.Options{})
		}
		if fmt.Sprint(err) != want {
			t.Errorf("want %s, got %v", want, err)
		}
	}
}
