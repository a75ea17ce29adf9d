package sim_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

func TestMixedMatchHasOneHash(t *testing.T) {
	simtest.Scene{Config: simtest.MixedConfig(""), Ticks: 900, Direct: simtest.Mix}.CheckDeterminism(t, 0xa62613d9f9e1e7c1)
}

func TestNoResultDependsOnWhenTheTableGrew(t *testing.T) {
	game := simtest.Must(sim.Compile(simtest.MixedConfig("")))
	for seed := range uint64(60) {
		random := exact.NewStream(seed, "cast").At(0, 0)
		actors := make([]sim.Actor, 1+random.Below(5))
		for i := range actors {
			actors[i] = simtest.MixedActor(&random)
			actors[i].Position[1] = 2
		}
		all, oneByOne, grown := game.NewWorld(seed), game.NewWorld(seed), game.NewWorld(seed)
		simtest.Must(all.SpawnAll(actors))
		for i, actor := range actors {
			simtest.Must(oneByOne.Spawn(actor))
			if id := simtest.Must(grown.Spawn(actor)); i == 0 {
				simtest.Check(grown.Stun(id, 0)) // which only makes room for combat
			}
		}
		for range 100 {
			simtest.Mash(all)
			want := all.Step()
			for _, w := range []*sim.World{oneByOne, grown} {
				simtest.Mash(w)
				if events := w.Step(); !slices.Equal(events, want) || w.Hash() != all.Hash() {
					d, _ := sim.Diff(all, w)
					t.Fatalf("seed %d, tick %d: %v", seed, w.Tick(), d)
				}
			}
		}
	}
}

type feedFunc func(*sim.Batch)

func (f feedFunc) Feed(b *sim.Batch) { f(b) }

func TestMinusZeroIsZero(t *testing.T) {
	game := simtest.Must(sim.Compile(sim.Config{}))
	hashes := func(zero float32) (all []uint64) {
		w, flat, solid := game.NewWorld(1), mgl32.Vec2{zero, 1}, mgl32.Vec3{zero, 1, zero}
		ids := simtest.Must(w.SpawnAll(slices.Repeat([]sim.Actor{{Position: solid, Facing: flat}}, 40)))
		feed := func(f feedFunc) func() error {
			return func() error { _, err := w.StepFrom(f); return err }
		}
		for _, change := range []func() error{
			func() error { return w.SetInput(ids[0], sim.Input{Move: flat, Aim: flat}) },
			func() error {
				return w.SetInput(ids[0], sim.Input{Move: mgl32.Vec2{zero, zero}, Aim: mgl32.Vec2{zero, zero}})
			},
			func() error {
				return w.Edit(sim.Edit{ID: ids[1], Parts: sim.EditMove | sim.EditFacing, Move: flat, Facing: flat})
			},
			func() error { return w.Launch(ids[2], solid) },
			func() error { return w.Teleport(ids[3], solid) },
			func() error { return w.SetResource(ids[3], "stamina", float64(zero)) },
			func() error { _, err := w.SpawnProduct(sim.Product{Position: solid, Price: zero}); return err },
			feed(func(b *sim.Batch) { b.SetMoves(slices.Repeat([]mgl32.Vec2{flat}, len(b.IDs))) }),
			feed(func(b *sim.Batch) { b.ChangeMoves([]sim.MoveChange{{Actor: 4, Move: mgl32.Vec2{-3, zero}}}) }),
		} {
			simtest.Check(change())
			all = append(all, w.Hash())
		}
		return all
	}
	if plain, minus := hashes(0), hashes(float32(math.Copysign(0, -1))); !slices.Equal(plain, minus) {
		t.Errorf("the hashes after each change are\n%x and\n%x", plain, minus)
	}
}

func TestASystemNamedSourceIsLikeAnyOther(t *testing.T) {
	runs := 0
	e := sim.Extension{Systems: []sim.System{{Name: "source", Run: func(*sim.World) { runs++ }}}}
	plain := simtest.Must(sim.Compile(sim.Config{}))
	game := simtest.Must(sim.Compile(sim.Config{Extensions: []sim.Extension{e}}))
	game.NewWorld(1).Step()
	if names := game.SystemNames(); runs != 1 || !slices.Equal(names, append(plain.SystemNames(), "source")) {
		t.Errorf("it ran %d times, among %q", runs, names)
	}
	if game.Digest() == plain.Digest() {
		t.Error("it is not in the digest")
	}
}

func TestSnapshotsAndRowsGoToGamesWithTheSameRulesOnly(t *testing.T) {
	compile := func(action string, shortcuts sim.Shortcuts) *sim.World {
		characters := simtest.Characters("hero: {actions: {" + action + ": {button: attack, when: ground, duration: 1s}}}")
		return simtest.Must(sim.Compile(sim.Config{Characters: characters, Shortcuts: shortcuts})).NewWorld(1)
	}
	w := compile("punch", sim.Shortcuts{})
	same := compile("punch", sim.Shortcuts{NoFreeBounds: true})
	other := compile("kick", sim.Shortcuts{})
	id := simtest.Must(w.Spawn(sim.Actor{Character: "hero"}))
	simtest.Check(w.SetInput(id, sim.Input{Pressed: simtest.Must(w.Game().Button("attack"))}))
	w.Step()
	var snapshot sim.Snapshot
	w.Save(&snapshot)
	row := simtest.Must(w.AppendRow(nil, id))

	simtest.Check(same.SpawnRow(id, sim.Authority, row))
	if action := simtest.Must(same.State(id)).Action; action != "punch" {
		t.Errorf("the row runs %q", action)
	}
	simtest.Check(same.Restore(&snapshot))
	if same.Hash() != w.Hash() {
		t.Error("the restored world differs")
	}
	refusals := []error{other.Restore(&snapshot), other.SpawnRow(id, sim.Authority, row)}
	refusals = append(refusals, other.WriteRow(simtest.Must(other.Spawn(sim.Actor{Character: "hero"})), row))
	for i, err := range refusals {
		if err == nil || !strings.Contains(err.Error(), "other") {
			t.Errorf("call %d gave %v", i, err)
		}
	}
}
