package sim_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

var nan = float32(math.NaN())

func errorOf[T any](_ T, err error) error { return err }

func expectError(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got the error %v, want one that says %q", err, cause)
	}
}

func TestBadArgumentsAreErrorsAndChangeNothing(t *testing.T) {
	s := simtest.NewStage(t, sim.Config{}, sim.Actor{})
	gone := s.Add(sim.Actor{}).ID
	simtest.Check(s.Remove(gone))
	s.Add(sim.Actor{}) // takes the slot
	var foreign sim.Snapshot
	simtest.NewStage(t, sim.Config{TickRate: 30}, sim.Actor{}).Save(&foreign)
	before := s.Hash()

	for _, err := range []error{
		s.SetInput(gone, sim.Input{}), s.Remove(gone), s.Remove(0), s.Heal(math.MaxUint64, 1), errorOf(s.State(gone)),
	} {
		if !errors.Is(err, sim.ErrNoEntity) {
			t.Errorf("a stale id gave %v", err)
		}
	}
	expectError(t, s.SetInput(s.ID, sim.Input{Move: mgl32.Vec2{nan, 0}, Held: 1}), "not finite")
	expectError(t, s.Damage(s.ID, nan), "must be finite")
	expectError(t, s.Damage(s.ID, -1), "not negative")
	expectError(t, s.SetResource(s.ID, "stamna", 1), `did you mean "stamina"`)
	expectError(t, errorOf(s.Game().Button("jmup")), `did you mean "jump"`)
	expectError(t, errorOf(s.Spawn(sim.Actor{Character: "defaultt"})), `did you mean "default"`)
	expectError(t, errorOf(s.SpawnAll([]sim.Actor{{}, {Position: mgl32.Vec3{nan}}})), "index 1")
	expectError(t, s.Restore(&sim.Snapshot{}), "nothing was saved")
	expectError(t, s.Restore(&foreign), "another game")
	if s.Hash() != before {
		t.Error("a refused call changed the world")
	}
}

func TestBadDefinitionsAreErrors(t *testing.T) {
	hero := rules.Default()
	hero.Movement.Gravity = nan
	expectError(t, errorOf(sim.Compile(sim.Config{Characters: map[string]rules.Character{"hero": hero}})), "gravity")
	expectError(t, errorOf(sim.Compile(sim.Config{TickRate: 1000})), "10 to 240")
	misspelt := simtest.Characters("a: {actions: {jump: {when: glid}}}")
	expectError(t, errorOf(sim.Compile(sim.Config{Characters: misspelt})), `"glide"`)
}

type feeder func(*sim.Batch)

func (f feeder) Feed(b *sim.Batch) { f(b) }

func TestBatchInputEqualsInputByID(t *testing.T) {
	game := simtest.Must(sim.Compile(sim.Config{}))
	byID, byBatch := game.NewWorld(1), game.NewWorld(1)
	byBatch.SetWorkers(3)
	const count = 3*sim.BatchSize + 5
	ids := simtest.Must(byID.SpawnAll(make([]sim.Actor, count)))
	simtest.Must(byBatch.SpawnAll(make([]sim.Actor, count)))
	random, moves, held := rand.New(rand.NewPCG(1, 2)), make([]mgl32.Vec2, count), make([]sim.Buttons, count)
	for tick := range 30 {
		for i, id := range ids {
			moves[i] = mgl32.Vec2{random.Float32() * 2, float32(random.IntN(50)/49) * 1e30}
			held[i] = sim.Buttons(random.Uint32())
			simtest.Check(byID.SetInput(id, sim.Input{Move: moves[i], Held: held[i]}))
		}
		byID.Step()
		simtest.Must(byBatch.StepFrom(feeder(func(b *sim.Batch) {
			b.SetMoves(moves[b.First:][:len(b.IDs)])
			for i := range b.IDs {
				b.SetHeld(i, held[b.First+i])
			}
		})))
		if byID.Hash() != byBatch.Hash() {
			t.Fatalf("the worlds part on tick %d", tick)
		}
	}
	withNaN := feeder(func(b *sim.Batch) { b.SetMoves([]mgl32.Vec2{{}, {nan}}) })
	expectError(t, errorOf(byBatch.StepFrom(withNaN)), "actor 1.1")
	expectError(t, errorOf(byBatch.StepFrom(feeder(func(b *sim.Batch) { b.Press(-1, 1) }))), "outside its batch")
}

func TestRowLetsAnotherWorldPredictOrOnlyShowAnActor(t *testing.T) {
	server := simtest.NewStage(t, sim.Config{}, sim.Actor{})
	client, viewer := server.Game().NewWorld(1), server.Game().NewWorld(1)
	server.Steer(1, 0)
	server.Tap("jump", "attack")
	for range 5 {
		server.Step()
		client.Step()
		viewer.Step()
	}
	row, shown := simtest.Must(server.AppendRow(nil, server.ID)), server.Now()
	simtest.Check(client.SpawnRow(server.ID, sim.Predicted, row))
	simtest.Check(viewer.SpawnRow(server.ID, sim.Proxy, row))
	for range 60 {
		if len(server.Step()) != len(client.Step()) || server.Hash() != client.Hash() {
			t.Fatal("the prediction parted from the server")
		}
		if len(viewer.Step()) > 0 || simtest.Must(viewer.State(server.ID)).Position != shown.Position {
			t.Fatal("a proxy was simulated")
		}
	}
	if err := viewer.Damage(server.ID, 1); !errors.Is(err, sim.ErrNotAuthority) {
		t.Errorf("damage to a proxy gave %v", err)
	}
}

func TestDamagedRowIsRefusedOrHarmless(t *testing.T) {
	s := simtest.NewStage(t, sim.Config{}, sim.Actor{})
	random, refused := rand.New(rand.NewPCG(5, 5)), 0
	for range 5000 {
		simtest.Mash(s.World)
		row, before := simtest.Must(s.AppendRow(nil, s.ID)), s.Hash()
		row[random.IntN(len(row))] = byte(random.Uint32())
		if s.WriteRow(s.ID, row) != nil {
			refused++
			if s.Hash() != before {
				t.Fatal("a refused row changed the world")
			}
		}
		s.Step()
		if math.IsNaN(float64(s.Now().Position.Len())) {
			t.Fatal("a row led to a NaN")
		}
	}
	if refused == 0 {
		t.Error("no row was refused")
	}
}
