package replay

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

func TestStrikesEffectsStatsAndSwapsAreReplayed(t *testing.T) {
	game := must(sim.Compile(sim.Config{Characters: simtest.Characters(`
sword:
  respawn: 0.2s
  stats: {power: 3}
  settable_stats: [power]
  strike_tags: [fire, heavy]
  effects: {burn: {duration: 1s, damage: self.stats.power}}
  reactions: [{event: struck, if: 'hit.has("fire") && hit.has("heavy") || hit.height > 1', outcome: blocked}]
spear: {extends: sword, health: 200}`)}))
	var file bytes.Buffer
	w, random := game.NewWorld(1), rand.New(rand.NewPCG(1, 1))
	recorder := must(Record(&file, w, About{}))
	ids := must(w.SpawnAll([]sim.Actor{{Character: "sword"}, {Character: "sword", Position: mgl32.Vec3{2}}}))
	var hashes []uint64
	var events []sim.Event
	for range 300 {
		id, other, number := ids[random.IntN(2)], append(ids, 0)[random.IntN(3)], random.Float32
		switch random.IntN(6) {
		case 0:
			simtest.Check(errors.Join(w.SetStat(id, "power", float64(number())*9), w.AddEffect(id, "burn", other)))
		case 1:
			simtest.Check(errors.Join(w.ResetStat(id, "power"), w.RemoveEffect(id, "burn"), w.AddScore(id, float64(number()))))
		case 2:
			simtest.Check(w.SetCharacter(id, []string{"sword", "spear"}[random.IntN(2)]))
		default:
			simtest.Check(w.Strike(id, sim.Strike{
				Attacker: other, Damage: 20 * number(), Chip: number(), Stun: random.IntN(9), Blockstun: random.IntN(9),
				Hitstop: random.IntN(3), Direction: mgl32.Vec2{number(), 1}, Knockback: mgl32.Vec3{1, number(), 2},
				Height: 1.5 * number(), Tags: []string{"fire", "heavy"}[:random.IntN(3)],
			}))
		}
		events = append(events, w.Step()...)
		hashes = append(hashes, w.Hash())
	}
	simtest.Check(recorder.Close())
	p := must(Open(&file, Options{}))
	for tick, want := range hashes {
		must(p.Step())
		if p.World().Hash() != want {
			t.Fatalf("on tick %d the replay is in another world", tick)
		}
	}
	for _, kind := range []components.EventKind{sim.Hit, sim.Defended, sim.Damaged, sim.Died} {
		if !slices.ContainsFunc(events, func(e sim.Event) bool { return e.Kind == kind }) {
			t.Errorf("the match had no event %s", game.EventName(kind))
		}
	}
}
