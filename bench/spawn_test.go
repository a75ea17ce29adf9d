package bench

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/bench/workload"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/sim"
)

// BenchmarkSpawn adds 10,000 actors one by one to a new world, over 100 m by 100 m.
func BenchmarkSpawn(b *testing.B) {
	courses := workload.Courses()
	terrain := simtest.Must(level.Build(courses[len(courses)-1].Level))
	for _, test := range []struct {
		name, character string
		level           *level.Level
	}{{"default", "default", nil}, {"brawler", "brawler", nil}, {"mage", "mage", nil}, {"terrain", "brawler", terrain}} {
		b.Run(test.name, func(b *testing.B) {
			game, random := simtest.Must(sim.Compile(sim.Config{Level: test.level})), exact.NewStream(1, "spawn").At(0, 0)
			cast := make([]sim.Actor, 10_000)
			for i := range cast {
				position := mgl32.Vec3{random.Float() - 0.5, 0, random.Float() - 0.5}.Mul(100)
				cast[i] = sim.Actor{Character: test.character, Position: position}
			}
			measure(b, len(cast), "ns/actor", func() {
				world := game.NewWorld(1)
				for _, actor := range cast {
					simtest.Must(world.Spawn(actor))
				}
			})
		})
	}
}
