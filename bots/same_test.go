package bots_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/netcode"
	"github.com/riposte-sim/riposte/paths"
	"github.com/riposte-sim/riposte/scenarios/replay"
	"github.com/riposte-sim/riposte/scenarios/verify"
	"github.com/riposte-sim/riposte/sim"
)

// waves spawns a bot of each kind in turn from a system, swings the gate, and removes the oldest actor but one.
var waves = sim.Extension{Name: "waves", Systems: []sim.System{{Name: "waves", Run: func(w *sim.World) {
	now := int(w.Tick())
	if now%100 == 50 {
		simtest.Check(w.SetEnabled("gate", now%200 != 50))
	}
	if now%20 != 0 || w.IsReplica() {
		return
	}
	id := spawn(w, "brawler", 15, 0, float32(now%7-3))
	if kind := now / 20 % 5; kind < 3 {
		simtest.Check(set.Give(w, id, []string{"fighter", "kiter", "wander"}[kind]))
	} else if kind == 3 {
		simtest.Check(set.GoTo(w, id, mgl32.Vec3{-5, 0, 5}))
	} else {
		simtest.Check(set.Follow(w, id, w.IDs()[0], 1))
	}
	if len(w.IDs()) > 12 {
		simtest.Check(w.Remove(w.IDs()[1]))
	}
}}}}

// skirmish also gives and takes bots between steps.
func skirmish(w *sim.World) error {
	hero := spawn(w, "mage", -5, 0, 0)
	for tick := range 400 {
		switch tick {
		case 30, 300:
			simtest.Check(set.Give(w, hero, "mage"))
		case 120:
			simtest.Check(set.GoTo(w, hero, mgl32.Vec3{12, 0, -4}))
		case 250:
			simtest.Check(set.Release(w, hero))
		}
		w.Step()
	}
	for _, id := range w.IDs() {
		if id != hero && position(w, id)[0] < 5 {
			return nil
		}
	}
	return errors.New("no bot has come through the gate")
}

func TestAMatchWithBotsVerifies(t *testing.T) {
	config := compile(simtest.Level(gated), "hero: {}", waves).Config()
	if _, err := verify.Game(config, verify.Options{}, skirmish); err != nil {
		t.Error(err)
	}
}

func TestAMatchWithBotsReplaysFromItsRecording(t *testing.T) {
	d := simtest.Level(gated)
	var file bytes.Buffer
	w := compile(d, "hero: {}", waves).NewWorld(3)
	recorder := simtest.Must(replay.Record(&file, w, replay.About{Level: &d}))
	simtest.Check(errors.Join(skirmish(w), recorder.Close()))
	player := simtest.Must(replay.Open(&file, replay.Options{Extensions: w.Game().Config().Extensions}))
	for !player.Done() {
		simtest.Must(player.Step())
	}
	if player.Err() != nil || player.World().Hash() != w.Hash() {
		t.Errorf("the replay differs: %v", player.Err())
	}
}

func TestASaveGoesOnAlikeInAGameThatHasSurveyedNothing(t *testing.T) {
	w := compile(simtest.Level(gated), "hero: {}", waves).NewWorld(3)
	simtest.Check(skirmish(w))
	var file bytes.Buffer
	simtest.Check(w.WriteSave(&file))
	loaded, losses, err := compile(simtest.Level(gated), "hero: {}", waves).LoadSave(&file)
	if err != nil || len(losses) > 0 {
		t.Fatal(err, losses)
	}
	for range 200 {
		w.Step()
		loaded.Step()
	}
	if loaded.Hash() != w.Hash() {
		t.Error("the loaded world went another way")
	}
}

func TestWorldsOfOneGameOnManyGoroutinesPlayAsEachDoesAlone(t *testing.T) {
	shared := compile(simtest.Level(gated), "hero: {}", waves)
	var group sync.WaitGroup
	for seed := range uint64(4) {
		group.Go(func() {
			w, alone := shared.NewWorld(seed), compile(simtest.Level(gated), "hero: {}", waves).NewWorld(seed)
			if err := errors.Join(skirmish(w), skirmish(alone)); err != nil || w.Hash() != alone.Hash() {
				t.Errorf("seed %d differs: %v", seed, err)
			}
		})
	}
	group.Wait()
}

func TestBotsRunOnAServerAndNotOnItsClients(t *testing.T) {
	game := compile(simtest.Level(bridged), "hero: {actions: {jump: {launch: {up: 13}, release_cut: 0.2}}}")
	w := game.NewWorld(1)
	server := simtest.Must(netcode.NewServer[int](w, netcode.ServerOptions{}))
	client := netcode.NewClient(game, netcode.ClientOptions{})
	hero, pet, absent := spawn(w, "hero", -5, 0, 0), spawn(w, "hero", -8, 0, 8), spawn(w, "hero", 5, -3, 0)
	goal := mgl32.Vec3{15, 0, 0} // 3 m up, which takes a jump whose button stays down
	simtest.Check(errors.Join(server.Join(1, hero), server.Join(2, absent)))
	simtest.Check(errors.Join(set.Follow(w, pet, hero, 1), set.GoTo(w, absent, goal)))
	jumps := 0
	for tick := range 400 {
		var input sim.Input
		if tick < 60 {
			input.Move[1] = -1
		}
		client.Update(input)
		server.Receive(1, client.Packet())
		for _, event := range simtest.Must(server.Step()) {
			if event.Actor == absent && event.Kind == sim.ActionStarted {
				jumps++
			}
		}
		for peer, packet := range server.Packets() {
			if peer == 1 {
				client.Receive(packet)
			}
		}
	}
	seen := client.World()
	if position(w, hero)[2] > -3 || position(seen, pet).Sub(position(w, hero)).Len() > 1.1 {
		t.Errorf("the hero is at %v, and its client sees the pet at %v", position(w, hero), position(seen, pet))
	}
	if position(w, absent).Sub(goal).Len() > 0.1 || jumps != 1 {
		t.Errorf("the actor of a silent peer is at %v, after %d jumps", position(w, absent), jumps)
	}
	if state := simtest.Must(set.Of(seen, pet)); state.Bot != "" {
		t.Errorf("the client knows of %+v", state)
	}
}

// horde is 200 enemies all over a maze some cells wide, and four players who wander in it.
func horde(cells int, bot string) *sim.World {
	random := rand.New(rand.NewPCG(1, 2))
	d, middle := maze(random, cells, 10)
	d.Boxes[len(d.Boxes)/2].Piece = level.Piece{Name: "gate"}
	w := compile(d, "hero: {health: 1e9, actions: {jump: null}}").NewWorld(1)
	for i := range 204 {
		actor := sim.Actor{Character: "brawler", Team: 2, Position: middle(random.IntN(cells), random.IntN(cells))}
		if i < 4 {
			actor.Character, actor.Team = "hero", 1
		}
		switch id := simtest.Must(w.Spawn(actor)); {
		case i < 4:
			simtest.Check(set.Give(w, id, "wander"))
		case bot == "follow":
			simtest.Check(set.Follow(w, id, w.IDs()[i%4], 1))
		default:
			simtest.Check(set.Give(w, id, bot))
		}
	}
	simtest.Check(simtest.Must(paths.For(w.Game(), "brawler")).Prepare())
	return w
}

// chase plays some ticks from a snapshot, and swings the gate every 2 s.
func chase(w *sim.World, from *sim.Snapshot, ticks int) {
	simtest.Check(w.Restore(from))
	for tick := range ticks {
		if tick%120 == 0 {
			simtest.Check(w.SetEnabled("gate", tick%240 == 0))
		}
		w.Step()
	}
}

func TestAWarmChaseAllocatesNothing(t *testing.T) {
	w := horde(5, "fighter")
	var start sim.Snapshot
	w.Save(&start)
	if count := testing.AllocsPerRun(1, func() { chase(w, &start, 300) }); count > 0 {
		t.Errorf("%v allocations", count)
	}
}

// BenchmarkChase times whole ticks in a maze 300 m wide.
func BenchmarkChase(b *testing.B) {
	const ticks = 3600
	for _, bot := range []string{"follow", "fighter"} {
		b.Run(bot, func(b *testing.B) {
			w := horde(30, bot)
			var start sim.Snapshot
			w.Save(&start)
			for b.Loop() {
				chase(w, &start, ticks)
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*ticks), "µs/tick")
		})
	}
}

// BenchmarkSurvey times the survey of that maze.
func BenchmarkSurvey(b *testing.B) {
	d, _ := maze(rand.New(rand.NewPCG(1, 2)), 30, 10)
	for b.Loop() {
		simtest.Check(simtest.Must(paths.For(compile(d, "hero: {}"), "hero")).Prepare())
	}
}
