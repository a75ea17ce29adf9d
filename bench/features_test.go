package bench

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/sim"
)

// feature is one thing that every actor of a crowd does all the time, one actor to 16 m².
type feature struct {
	name, level, character string
	// held is a button that stays down, and tapped one that is pressed twice a second.
	held, tapped string
	// onWall lines the actors up along X, against a wall on the +Z side.
	onWall     bool
	extensions []sim.Extension
}

var age = sim.NewComponent[int32]("age")

func features() []feature {
	const everywhere = "min: [-8000, 0, -8000], max: [8000, %v, 8000]"
	grow := func(w *sim.World) {
		for _, ticks := range age.Each(w) {
			*ticks++
		}
	}
	counting := sim.Extension{
		Components: []sim.ComponentType{age}, Systems: []sim.System{{Name: "age", Parallel: true, Run: grow}},
	}
	hovering := sim.Extension{Modes: []sim.Mode{{
		Name:  "hover",
		Enter: func(*sim.Motion) bool { return true },
		Drive: func(m *sim.Motion) bool { m.Velocity = mgl32.Vec3{m.Stick[0], 0, m.Stick[1]}; return true },
	}}}
	return []feature{
		{name: "walk"},
		{name: "swim", level: fmt.Sprintf("water: [{"+everywhere+"}]", 9)},
		{name: "wade", level: fmt.Sprintf("water: [{"+everywhere+"}]", 0.5)},
		{name: "fly", character: "movement: {fly: {speed: 6}}"},
		{
			name: "climb", level: "boxes: [{min: [-8000, 0, 0.4], max: [8000, 8000, 9], climbable: true}]",
			character: "movement: {climb: {drain: null}}", held: "climb", onWall: true,
		},
		{name: "platform", level: fmt.Sprintf("platforms: [{"+everywhere+", path: [[9, 0, 0]], speed: 1}]", 0.2)},
		{name: "solid", character: "body: {solid: true}"},
		{name: "projectiles", character: "extends: mage, health: 1e9, actions: {r: {cooldown: 0.2s}}", tapped: "r"},
		{name: "effects", character: "extends: mage, actions: {w: {cooldown: 1s}}", tapped: "w"},
		{name: "system", extensions: []sim.Extension{counting}},
		{name: "mode", extensions: []sim.Extension{hovering}},
	}
}

// performance is a feature's crowd.
type performance struct {
	world        *sim.World
	held, tapped sim.Buttons
	onWall       bool
	stream       exact.Stream
}

func (f feature) stage(actors int) *performance {
	game := simtest.Must(sim.Compile(sim.Config{
		Level:      simtest.Must(level.Build(simtest.Level("{floor: 0, " + f.level + "}"))),
		Characters: simtest.Characters("hero: {" + f.character + "}"), Extensions: f.extensions,
	}))
	p := &performance{world: game.NewWorld(1), onWall: f.onWall, stream: exact.NewStream(1, f.name)}
	p.held, _ = game.Button(f.held) // none for no name
	p.tapped, _ = game.Button(f.tapped)
	cast, random := make([]sim.Actor, actors), p.stream.At(0, -1)
	for i := range cast {
		place := mgl32.Vec3{random.Float(), 0, random.Float()}.Mul(exact.Sqrt(float32(squareMetresEach * actors)))
		if f.onWall {
			place[2] = 0
		}
		cast[i] = sim.Actor{Character: "hero", Position: place}
	}
	simtest.Must(p.world.SpawnAll(cast))
	for range 45 {
		p.step()
	}
	return p
}

func (p *performance) Feed(batch *sim.Batch) {
	const every = 30
	for i := int(batch.Tick) % every; i < len(batch.IDs); i += every {
		random := p.stream.At(uint64(batch.IDs[i]), int64(batch.Tick))
		input := sim.Input{Move: random.Direction(), Held: p.held, Pressed: p.tapped}
		if p.onWall {
			input.Move[1] = mgl32.Abs(input.Move[1])
		}
		batch.Set(i, input)
	}
}

func (p *performance) step() { simtest.Must(p.world.StepFrom(p)) }

func BenchmarkFeature(b *testing.B) {
	for _, f := range features() {
		for _, actors := range []int{2, 100, 10_000, 1_000_000} {
			b.Run(fmt.Sprint(f.name, "/", actors), func(b *testing.B) {
				if testing.Short() && actors > 10_000 {
					b.Skip("slow to set up")
				}
				measureTicks(b, actors, f.stage(actors).step)
			})
		}
	}
}

// BenchmarkComings spawns actors one by one, and removes them in the same order.
func BenchmarkComings(b *testing.B) {
	game := simtest.Must(sim.Compile(sim.Config{}))
	for _, actors := range []int{100, 10_000, 1_000_000} {
		b.Run(fmt.Sprint(actors), func(b *testing.B) {
			ids := make([]sim.ID, actors)
			measure(b, actors, "ns/actor", func() {
				world := game.NewWorld(1)
				for i := range ids {
					ids[i] = simtest.Must(world.Spawn(sim.Actor{}))
				}
				for _, id := range ids {
					simtest.Check(world.Remove(id))
				}
			})
		})
	}
}
