package game_test

import (
	"bytes"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/examples/arena/game"
	"github.com/riposte-sim/riposte/scenarios/replay"
	"github.com/riposte-sim/riposte/scenarios/verify"
	"github.com/riposte-sim/riposte/sim"
)

const second = sim.DefaultTickRate

var arena = must(game.Load())

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// A squad is some autopilots that play in a world with no network.
type squad struct {
	world  *sim.World
	ids    []sim.ID
	pilots []game.Autopilot
}

func newSquad(w *sim.World, posts ...string) *squad {
	s := &squad{world: w}
	for _, post := range posts {
		s.ids, s.pilots = append(s.ids, must(game.Join(w))), append(s.pilots, game.Autopilot{Post: post})
	}
	return s
}

func (s *squad) step() []sim.Event {
	for i, id := range s.ids {
		check(s.world.SetInput(id, s.pilots[i].Play(s.world, id)))
	}
	return s.world.Step()
}

func (s *squad) play(ticks int) {
	for range ticks {
		s.step()
	}
}

// playRound counts a round's events by kind, and by kind and piece, action or outcome.
func (s *squad) playRound() map[string]int {
	g, counts := s.world.Game(), map[string]int{}
	for game.RoundOf(s.world).Phase < game.Won {
		for _, e := range s.step() {
			name := g.EventName(e.Kind)
			counts[name]++
			switch e.Kind {
			case sim.ZoneEntered, sim.PieceDisabled, sim.PieceBroken:
				counts[name+" "+g.PieceName(e.Piece())]++
			case sim.Hit:
				counts[name+" "+g.ActionName(e.Action)]++
				counts[name+" "+g.OutcomeName(e.Outcome())]++
			}
		}
	}
	return counts
}

func TestASquadThatSharesThePostsWinsAndUsesEverything(t *testing.T) {
	s := newSquad(arena.Game.NewWorld(1), game.Posts[:]...)
	counts := s.playRound()
	round := game.RoundOf(s.world)
	if round.Phase != game.Won || round.Score != game.Goal || counts["won"] != game.Seats {
		t.Errorf("the round is %+v, with %d winners", round, counts["won"])
	}
	for _, name := range []string{
		"zone_enter pad", "piece_disabled gate", "zone_enter lava", "damage", "piece_broken wall", "piece_disabled power",
		"piece_disabled medkit", "piece_disabled ammo", "hit shoot", "hit swing", "hit claw", "hit backstab",
	} {
		if counts[name] == 0 {
			t.Errorf("there was no %s", name)
		}
	}

	// The horde leaves, and after the rest a new round has a whole wall and a new wave.
	if got := len(s.world.IDs()); got != game.Seats {
		t.Errorf("%d actors are left", got)
	}
	s.play(int(round.Ends-s.world.Tick()) + 2)
	next, wall := game.RoundOf(s.world), must(s.world.Piece("wall"))
	if next.Phase != game.Playing || next.Score != 0 || len(s.world.IDs()) != game.Seats+game.WaveSize || !wall.Enabled {
		t.Errorf("the next round is %+v, with %d actors and the wall %+v", next, len(s.world.IDs()), wall)
	}
}

func TestASquadThatCrowdsTheHillLosesOnTime(t *testing.T) {
	s := newSquad(arena.Game.NewWorld(1), "hill", "hill", "hill", "hill")
	counts := s.playRound()
	round := game.RoundOf(s.world)
	if round.Phase != game.Lost || s.world.Tick() != 90*second+1 || round.Wave != 3 || counts["lost"] != game.Seats {
		t.Errorf("on tick %d the round is %+v, with %d losers", s.world.Tick(), round, counts["lost"])
	}
}

func TestTheWholeWaveComesByTheGateIfItIsOpenAndElseByTheDoor(t *testing.T) {
	for _, open := range []bool{true, false} {
		w := arena.Game.NewWorld(1)
		bait := must(game.Join(w))
		check(w.Teleport(bait, mgl32.Vec3{}))
		check(w.SetEnabled("gate", !open))
		var north, south int
		for north+south < game.WaveSize && w.Tick() < 30*second {
			w.Step()
			for id, at := range w.Places() {
				if id == bait || max(mgl32.Abs(at.X()), mgl32.Abs(at.Z())) > 9 {
					continue
				}
				if at.Z() > 0 {
					north++
				} else {
					south++
				}
				check(w.Kill(id))
			}
		}
		if open && north != game.WaveSize || !open && south != game.WaveSize {
			t.Errorf("with the gate open %v, %d came from the north and %d from the south", open, north, south)
		}
	}
}

func TestTheFormulaSetsTheDamageAndTheKillerScores(t *testing.T) {
	w := arena.Game.NewWorld(1)
	player := must(game.Join(w))
	grunt := must(w.Spawn(sim.Actor{Character: "grunt", Team: game.Horde, Facing: mgl32.Vec2{-1, 0}})) // at the camp
	lose := func(want float32) {
		t.Helper()
		before := must(w.State(grunt)).Health
		check(w.Strike(grunt, sim.Strike{Attacker: player, Damage: 6}))
		if got := before - must(w.State(grunt)).Health; mgl32.Abs(got-want) > 1e-4 {
			t.Errorf("the grunt lost %v, want %v", got, want)
		}
	}
	lose(6 * 100 / 120.0) // it has 20 armour
	check(w.Teleport(player, mgl32.Vec3{2, 0, 0}))
	lose(2 * 6 * 100 / 120.0)
	check(w.AddEffect(player, "power", 0))
	lose(2 * 6 * 200 / 120.0)
	w.Step()

	check(w.Strike(grunt, sim.Strike{Attacker: player, Damage: 100}))
	w.Step()
	if w.Has(grunt) || w.Score(player) != 1 {
		t.Errorf("the player has %v kills, and the grunt is there: %v", w.Score(player), w.Has(grunt))
	}
}

func TestAWeaponThatDoesNotExistChangesNothing(t *testing.T) {
	w := arena.Game.NewWorld(1)
	player := must(game.Join(w))
	for _, slot := range []byte{game.Hammer, 0, game.Hammer + 1, 255} {
		check(w.SetInput(player, sim.Input{Custom: sim.CustomInput{slot}}))
		w.Step()
		if got := must(w.State(player)).Character; got != "hammer" {
			t.Errorf("after slot %d the player has the %s", slot, got)
		}
	}
}

// By this tick the gate has opened, and the first wave is in the yard and being killed.
const midFight = 9 * second

func TestAMatchVerifies(t *testing.T) {
	report, err := verify.Game(arena.Config, verify.Options{Seed: 1}, func(w *sim.World) error {
		newSquad(w, game.Posts[:]...).play(midFight)
		return nil
	})
	if err != nil || report.Ticks != midFight {
		t.Errorf("after %d ticks: %v", report.Ticks, err)
	}
}

func TestAMatchReplays(t *testing.T) {
	var file bytes.Buffer
	w := arena.Game.NewWorld(2)
	recorder := must(replay.Record(&file, w, replay.About{Level: arena.Level}))
	newSquad(w, game.Posts[:]...).play(2 * midFight)
	check(recorder.Close())

	player := must(replay.Open(&file, replay.Options{Extensions: game.Extensions()}))
	for !player.Done() {
		must(player.Step())
	}
	if err := player.Err(); err != nil || player.World().Hash() != w.Hash() {
		t.Errorf("the replay ends at %x, and the match at %x: %v", player.World().Hash(), w.Hash(), err)
	}
}

func TestASavedMatchGoesOnTheSameInAFreshGame(t *testing.T) {
	s := newSquad(arena.Game.NewWorld(3), game.Posts[:]...)
	s.play(midFight)
	var file bytes.Buffer
	check(s.world.WriteSave(&file))
	loaded, losses, err := must(game.Load()).Game.LoadSave(&file)
	if err != nil || len(losses) > 0 {
		t.Fatal(losses, err)
	}

	twin := squad{loaded, s.ids, append([]game.Autopilot{}, s.pilots...)}
	for game.RoundOf(s.world).Wave < 2 {
		s.step()
		twin.step()
		if loaded.Hash() != s.world.Hash() {
			difference, _ := sim.Diff(s.world, loaded)
			t.Fatalf("on tick %d: %+v", loaded.Tick(), difference)
		}
	}
}

func TestAWarmTickDoesNotAllocate(t *testing.T) {
	s := newSquad(arena.Game.NewWorld(4), game.Posts[:]...)
	var start sim.Snapshot
	s.world.Save(&start)
	pilots := append([]game.Autopilot{}, s.pilots...)
	// A first run warms up. The count is the sum over all the ticks of a second one, with the wave's spawning.
	allocations := testing.AllocsPerRun(1, func() {
		check(s.world.Restore(&start))
		copy(s.pilots, pilots)
		s.play(midFight)
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}
