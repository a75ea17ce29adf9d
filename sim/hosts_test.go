package sim_test

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

func TestSystemsOfAReplicaNeitherSpawnNorRemove(t *testing.T) {
	var spawned sim.ID
	game := simtest.Must(sim.Compile(with(
		sim.System{Name: "parallel", Parallel: true, Run: func(w *sim.World) { simtest.Check(w.Remove(w.IDs()[0])) }},
		sim.System{Name: "serial", Run: func(w *sim.World) {
			spawned = simtest.Must(w.Spawn(sim.Actor{}))
			simtest.Check(w.Remove(w.IDs()[1]))
			_, err := w.Spawn(sim.Actor{Character: "nobody"})
			expectError(t, err, "nobody")
		}},
	)))
	authority, replica := game.NewWorld(9), game.NewReplica()
	ids := simtest.Must(authority.SpawnAll(make([]sim.Actor, 2)))
	for i, role := range []sim.Role{sim.Predicted, sim.Proxy} {
		simtest.Check(replica.SpawnRow(ids[i], role, simtest.Must(authority.AppendRow(nil, ids[i]))))
	}
	authority.Step()
	if authority.IsReplica() || !slices.Equal(authority.IDs(), []sim.ID{spawned}) {
		t.Errorf("the authority has %v", authority.IDs())
	}
	replica.Step()
	if !replica.IsReplica() || spawned != 0 || !slices.Equal(replica.IDs(), ids) {
		t.Errorf("the replica spawned %v, and has %v", spawned, replica.IDs())
	}
}

func TestSystemsCanAskWhereThingsAre(t *testing.T) {
	var ids []sim.ID
	var product sim.ID
	look := func(w *sim.World) {
		want := map[sim.ID]mgl32.Vec3{product: simtest.Must(w.Product(product)).Position}
		for i, id := range w.IDs() {
			want[id] = w.Positions()[i].Vec3
		}
		if !maps.Equal(maps.Collect(w.Places()), want) {
			t.Errorf("a system of %d actors has other places", len(w.IDs()))
		}
		for _, id := range append([]sim.ID{product}, ids...) {
			got, err := w.Place(id)
			place, mine := want[id]
			if got != place || errors.Is(err, sim.ErrStepping) == mine || simtest.Must(w.Role(id)) != sim.Authority {
				t.Errorf("%v is at %v (%v), and not at %v", id, got, err, place)
			}
		}
	}
	systems := with(sim.System{Name: "parallel", Parallel: true, Run: look}, sim.System{Name: "serial", Run: look})
	world := simtest.Must(sim.Compile(systems)).NewWorld(1)
	world.SetWorkers(3)
	ids = simtest.Must(world.SpawnAll(make([]sim.Actor, 2*sim.BatchSize+1)))
	product = simtest.Must(world.SpawnProduct(sim.Product{Position: mgl32.Vec3{3, 2, 1}}))
	for range 5 {
		simtest.Mash(world)
		world.Step()
	}
}

func TestNilArgumentsAreErrors(t *testing.T) {
	s := simtest.NewStage(t, sim.Config{}, sim.Actor{})
	id, event := s.IDs()[0], sim.NewEvent("wet")
	_, noSource := s.Poll(nil, id, 0, sim.Input{})
	_, noWorld := sim.NewComponent[bool]("wet").Of(nil, id)
	_, noComponent := (*sim.Component[bool])(nil).Of(s.World, id)
	_, noGame := event.Kind(nil)
	noEvent := (*sim.EventType)(nil).Emit(s.World, id, 0, 0)
	for _, err := range []error{noSource, noWorld, noComponent, noGame, noEvent, event.Emit(nil, id, 0, 0)} {
		expectError(t, err, "is nil")
	}
}

func TestIDMeansWhateverHasItInTheWorldThatIsAsked(t *testing.T) {
	game := simtest.Must(sim.Compile(sim.Config{}))
	here, there := game.NewWorld(1), game.NewWorld(2)
	simtest.Must(here.Spawn(sim.Actor{Character: "mage"}))
	ids := simtest.Must(there.SpawnAll(make([]sim.Actor, 2)))
	_, err := here.State(ids[1])
	if first := simtest.Must(here.State(ids[0])); first.Character != "mage" || !errors.Is(err, sim.ErrNoEntity) {
		t.Errorf("got a %s, and %v", first.Character, err)
	}
}

func TestChangeMadeDuringAPollCountsOnTheNextTick(t *testing.T) {
	s := simtest.Hero(t, "{actions: {x: {button: x, target: none, duration: 9t}}}")
	simtest.Check(s.SetSkillLevel(s.ID, "x", 0))
	s.Tap("x")
	s.Run(4)
	learn := feedFunc(func(b *sim.Batch) { simtest.Check(b.World.SetSkillLevel(b.IDs[0], "x", 1)) })
	simtest.Must(s.Poll(learn, s.ID, 0, sim.Input{}))
	s.Run(10)
	s.Expect("start|drop", "4 start x")
}
