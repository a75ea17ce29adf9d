package sim_test

import (
	"errors"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/sim"
)

var bounty = sim.NewComponent[int32]("bounty")

// recruit spawns an actor and sets it up.
func recruit(t *testing.T, w *sim.World) sim.ID {
	id := simtest.Must(w.Spawn(sim.Actor{Character: "knight", Team: 2}))
	value := simtest.Must(bounty.Of(w, id))
	simtest.Check(errors.Join(
		w.Teleport(id, mgl32.Vec3{5, 1, 0}), w.SetCharacter(id, "lancer"), w.SetResource(id, "ammo", 3), w.Damage(id, 10),
		w.SetStat(id, "power", 7), w.AddEffect(id, "medal", w.IDs()[0]), w.Launch(id, mgl32.Vec3{0, 2, 0}), w.Stun(id, 2),
		w.SetInput(id, sim.Input{Move: mgl32.Vec2{1, 0}, Pressed: simtest.Must(w.Game().Button("slash"))}),
		w.Strike(id, sim.Strike{Attacker: w.IDs()[0], Damage: 5}),
	))
	*value = 50
	now := simtest.Must(w.State(id))
	if now.Position != simtest.Must(w.Place(id)) || now.Position[0] != 5 || now.Health > 190 || now.Team != 2 ||
		simtest.Must(w.Input(id)).Move[0] != 1 || simtest.Must(w.Role(id)) != sim.Authority {
		t.Errorf("the recruit is %+v", now)
	}
	return id
}

func TestActorSetUpInASystemIsLikeOneSetUpAfterTheStep(t *testing.T) {
	const count = 20 // enough to move the columns
	for _, after := range []string{"sights", "solids", "products"} {
		inSystem := true
		config := armed(sim.Extension{Components: []sim.ComponentType{bounty}, Systems: []sim.System{
			{Name: "recruit", After: after, Run: func(w *sim.World) {
				held := simtest.Must(bounty.Of(w, w.IDs()[0]))
				for i := 0; i < count && inSystem && w.Tick() == 0; i++ {
					recruit(t, w)
				}
				*held++
			}},
		}})
		got, want := simtest.NewStage(t, config, sim.Actor{}), simtest.NewStage(t, config, sim.Actor{})
		got.Run(1)
		inSystem = false
		want.Run(1)
		for range count {
			recruit(t, want.World)
		}
		for range 70 {
			got.Run(1)
			want.Run(1)
			for i, id := range want.IDs() {
				a, b := simtest.Must(got.State(id)), simtest.Must(want.State(id))
				if a != b || bounty.All(got.World)[i] != bounty.All(want.World)[i] {
					t.Fatalf("after %s, on tick %d:\n got %+v\nwant %+v", after, got.Tick(), a, b)
				}
			}
		}
		if len(got.Events) != len(want.Events) || simtest.Must(got.State(got.IDs()[1])).Score != 7+1 {
			t.Errorf("after %s there are %d events, want %d", after, len(got.Events), len(want.Events))
		}
	}
}

func TestSetUpCodeRunsOnAReplicaAndAddsNothing(t *testing.T) {
	game := simtest.Must(sim.Compile(armed(sim.Extension{Components: []sim.ComponentType{bounty}, Systems: []sim.System{
		{Name: "recruit", Run: func(w *sim.World) {
			if id := recruit(t, w); id != 0 || w.Has(id) || w.Remove(id) != nil {
				t.Errorf("the replica gave out %v", id)
			}
		}},
		{Name: "later", Run: func(w *sim.World) { expectError(t, errorOf(w.State(0)), "no such entity") }},
	}})))
	w := game.NewReplica()
	simtest.Must(w.Spawn(sim.Actor{}))
	if events := w.Step(); len(events) > 0 || len(w.IDs()) != 1 {
		t.Errorf("the replica has %v, after %v", w.IDs(), events)
	}
}

func TestNewbornsNoticeTheLevelAsOthersDo(t *testing.T) {
	place := simtest.Must(level.Build(simtest.Level(`
floor: 0
boxes:
  - {name: gate, min: [-0.5, 0, -2], max: [0.3, 9, 2], enabled: false}
  - {name: bridge, min: [8, 2, -1], max: [12, 3, 1]}
zones: [{name: plate, min: [19, 0, -1], max: [21, 1, 1]}]`)))
	config := with(sim.System{Name: "direct", After: "input", Run: func(w *sim.World) {
		if w.Tick() > 0 {
			return
		}
		for _, feet := range []mgl32.Vec3{{0, 0, 0}, {10, 3, 0}, {20, 0, 0}} {
			simtest.Must(w.Spawn(sim.Actor{Position: feet}))
		}
		simtest.Check(errors.Join(w.SetEnabled("gate", true), w.SetEnabled("bridge", false)))
	}})
	config.Level = place
	s := simtest.NewStage(t, config, sim.Actor{Position: mgl32.Vec3{-30}})
	s.Run(1)
	s.Near("the one in the gate", s.Positions()[1].Vec3[0], 0.3+0.4, 0.02)
	s.Run(60)
	s.Near("the one on the bridge", s.Positions()[2].Vec3[1], 0, 0)
	if inside := simtest.Must(s.InZone("plate", nil)); len(inside) != 1 || simtest.Must(s.Piece("plate")).Count != 1 {
		t.Errorf("the plate holds %v", inside)
	}
}
