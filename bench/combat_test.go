package bench

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

// brawl is fighters of one character that each go for their nearest enemy, look again every 12 ticks, and attack when
// it is in reach. The dead come back after a second, so the fight never thins out.
type brawl struct {
	world         *sim.World
	attack, dodge sim.Buttons
	hits          int
}

const (
	squareMetresEach = 16
	lookEvery        = 12
)

// fighters has the built-in brawler, and the knight of the shipped kit.
func fighters(character string) sim.Config {
	if character == "brawler" {
		return sim.Config{Characters: simtest.Characters("brawler: {respawn: 1s}")}
	}
	options := scenarios.Options{Set: []string{"characters." + character + ".respawn=1s"}}
	return simtest.Must(scenarios.Load(simtest.Must(scenarios.Find(character))[0], options)).Config
}

func newBrawl(character string, actors int) *brawl {
	game := simtest.Must(sim.Compile(fighters(character)))
	attack, dodge := simtest.Must(game.Button("attack")), simtest.Must(game.Button("dodge"))
	b := &brawl{world: game.NewWorld(1), attack: attack, dodge: dodge}
	side, cast := float32(math.Sqrt(float64(squareMetresEach*actors))), make([]sim.Actor, actors)
	for i := range cast {
		random := exact.NewStream(1, "places").At(uint64(i), 0)
		cast[i] = sim.Actor{Character: character, Position: mgl32.Vec3{random.Float(), 0, random.Float()}.Mul(side)}
	}
	simtest.Must(b.world.SpawnAll(cast))
	for range 300 {
		b.step()
	}
	return b
}

func (b *brawl) Feed(batch *sim.Batch) {
	stream := exact.NewStream(1, "brawl")
	for i := int(batch.Tick) % lookEvery; i < len(batch.IDs); i += lookEvery {
		enemy := simtest.Must(batch.World.NearestEnemy(batch.IDs[i], 50))
		random := stream.At(uint64(batch.IDs[i]), int64(batch.Tick))
		to := enemy.Position.Sub(batch.World.Positions()[i].Vec3)
		input := sim.Input{Aim: mgl32.Vec2{to[0], to[2]}}
		switch {
		case exact.Len2(input.Aim) > 1.8:
			input.Move = input.Aim
		case random.Below(10) == 0:
			input.Pressed = b.dodge
		default:
			input.Pressed = b.attack
		}
		batch.Set(i, input)
	}
}

func (b *brawl) step() {
	for _, event := range simtest.Must(b.world.StepFrom(b)) {
		if event.Kind == sim.Hit {
			b.hits++
		}
	}
}

// BenchmarkBrawl includes finding enemies, and reading the events.
func BenchmarkBrawl(b *testing.B) { benchmarkBrawl(b, "brawler") }

// BenchmarkKnights is the same fight with lock-on, root motion, poise and stamina.
func BenchmarkKnights(b *testing.B) { benchmarkBrawl(b, "knight") }

func benchmarkBrawl(b *testing.B, character string) {
	for _, actors := range []int{2, 100, 10_000, 100_000} {
		b.Run(fmt.Sprint(actors), func(b *testing.B) {
			fight := newBrawl(character, actors)
			fight.hits = 0
			measureTicks(b, actors, fight.step)
			b.ReportMetric(float64(fight.hits)*60/float64(b.N*actors), "hits/actor-s")
		})
	}
}

// BenchmarkPile has everyone in one spot swing at once, so that each hits all the others.
func BenchmarkPile(b *testing.B) {
	for _, actors := range []int{200, 1000} {
		b.Run(fmt.Sprint(actors), func(b *testing.B) {
			game := simtest.Must(sim.Compile(sim.Config{Characters: simtest.Characters("brawler: {health: 1e9}")}))
			world, attack, hits := game.NewWorld(1), simtest.Must(game.Button("attack")), 0
			for range actors {
				id := simtest.Must(world.Spawn(sim.Actor{Character: "brawler"}))
				simtest.Check(world.SetInput(id, sim.Input{Pressed: attack}))
			}
			var start sim.Snapshot
			world.Save(&start)
			swing := func() {
				simtest.Check(world.Restore(&start))
				for hits = 0; world.Tick() < 20; {
					for _, event := range world.Step() {
						if event.Kind == sim.Hit {
							hits++
						}
					}
				}
			}
			swing()
			if hits != actors*(actors-1) {
				b.Fatalf("%d hits", hits)
			}
			measure(b, hits, "ns/hit", swing)
		})
	}
}

func TestWarmBrawlAllocatesNothing(t *testing.T) {
	for _, character := range []string{"brawler", "knight"} {
		fight := newBrawl(character, 1500)
		var start sim.Snapshot
		fight.world.Save(&start)
		allocations := testing.AllocsPerRun(1, func() {
			simtest.Check(fight.world.Restore(&start))
			for range 100 {
				fight.step()
			}
		})
		if allocations > 0 || fight.hits == 0 {
			t.Errorf("%s: %v allocations in %d hits", character, allocations, fight.hits)
		}
	}
}
