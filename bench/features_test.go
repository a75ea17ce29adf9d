package bench

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/bots"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/report"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/scenarios/replay"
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
	// furnish adds a part to the level for every 320 m².
	furnish func(d *level.Definition, name string, box level.Volume)
	// widest, if not 0, is the most metres along a side of the crowd's square.
	widest float32
	// direct runs before each step. The crowd is then given no other input, unless walks is set.
	direct func(*sim.World)
	walks  bool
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
	return append([]feature{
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
	}, slices.Concat(levelFeatures(), botFeatures(), ruleFeatures())...)
}

func addWall(d *level.Definition, name string, box level.Volume) {
	d.Boxes = append(d.Boxes, level.Box{Piece: level.Piece{Name: name}, Volume: box})
}

func levelFeatures() []feature {
	healing := simtest.Level("zones: [{reactions: [{event: enter, other: {heal: 1}}]}]").Zones[0].Reactions
	addZone := func(d *level.Definition, name string, box level.Volume) {
		d.Zones = append(d.Zones, level.Zone{Piece: level.Piece{Name: name, Reactions: healing}, Volume: box})
	}
	blink := func(w *sim.World) { simtest.Check(w.SetEnabled("part0", w.Tick()%2 == 0)) }
	return []feature{
		{name: "turning", level: "platforms: [{min: [-1000, 0, -1000], max: [5000, 0.2, 5000], turn: 0.1}]"},
		{name: "pieces", furnish: addWall, direct: blink, walks: true},
		{name: "zones", furnish: addZone},
	}
}

// In "paths" each bot is sent to another of 16 places every 20 s.
func botFeatures() []feature {
	const widest, errand = 200, 1200 // m; ticks
	brains := bots.New(nil)
	fight := func(w *sim.World) {
		for i := 0; i < len(w.IDs()) && w.Tick() == 0; i++ {
			simtest.Check(brains.Give(w, w.IDs()[i], "fighter"))
		}
	}
	travel := func(w *sim.World) {
		ids, every := w.IDs(), errand
		if w.Tick() == 0 {
			every = 1
		}
		side := min(sideFor(len(ids)), widest)
		for i := int(w.Tick()) % every; i < len(ids); i += every {
			random := exact.NewStream(1, "goals").At(uint64(i+int(w.Tick())/errand)%16, 0)
			simtest.Check(brains.GoTo(w, ids[i], mgl32.Vec3{random.Float(), 0, random.Float()}.Mul(side)))
		}
	}
	fixedWall := func(d *level.Definition, _ string, box level.Volume) { addWall(d, "", box) }
	extensions := []sim.Extension{brains.Extension()}
	return []feature{
		{name: "bots", character: "extends: brawler, respawn: 1s", extensions: extensions, direct: fight},
		{name: "paths", extensions: extensions, direct: travel, furnish: fixedWall, widest: widest},
	}
}

// In "hits" all strike round themselves twice a second. "hooks" and "reactions" each halve those hits.
func ruleFeatures() []feature {
	const spin = `health: 1e9, stats: {power: 2, armour: 100},
		actions: {spin: {button: q, duration: 10f, hits: [{from: 2f, to: 4f, radius: 2, damage: %s}]}}`
	const armour = `, reactions: [{event: struck, if: 'self.health > 1',
		change: {damage: 'hit.damage * 100 / (100 + self.stats.armour)'}}, {event: hit, self: {heal: hit.damage}}]`
	halve := sim.Extension{OnHit: func(hit *sim.PendingHit) { hit.Damage /= 2 }}
	actions := sim.NewWorldComponent[int64]("actions")
	tally := sim.Extension{Components: []sim.ComponentType{actions}, OnEvent: func(w *sim.World, event sim.Event) {
		if event.Kind == sim.ActionStarted {
			*simtest.Must(actions.Of(w))++
		}
	}}
	return []feature{
		{name: "hits", character: fmt.Sprintf(spin, "2"), tapped: "q"},
		{name: "hooks", character: fmt.Sprintf(spin, "2"), tapped: "q", extensions: []sim.Extension{halve}},
		{name: "reactions", character: fmt.Sprintf(spin, "self.stats.power") + armour, tapped: "q"},
		{name: "tally", tapped: "jump", extensions: []sim.Extension{tally}},
	}
}

func sideFor(actors int) float32 { return exact.Sqrt(float32(squareMetresEach * actors)) }

// performance is a feature's crowd.
type performance struct {
	world      *sim.World
	down, taps sim.Buttons
	feature
	stream exact.Stream
}

const partSide = 3 // m

func (f feature) stage(actors int) *performance {
	d, side := simtest.Level("{floor: 0, "+f.level+"}"), min(sideFor(actors), cmp.Or(f.widest, level.Edge))
	scatter := exact.NewStream(1, "parts").At(0, 0)
	for i := 0; f.furnish != nil && i <= int(side*side)/(20*squareMetresEach); i++ {
		corner := mgl32.Vec3{scatter.Float(), 0, scatter.Float()}.Mul(side)
		f.furnish(&d, fmt.Sprint("part", i), level.Volume{Min: corner, Max: corner.Add(mgl32.Vec3{1, 1, 1}.Mul(partSide))})
	}
	game := simtest.Must(sim.Compile(sim.Config{
		Level:      simtest.Must(level.Build(d)),
		Characters: simtest.Characters("hero: {" + f.character + "}"), Extensions: f.extensions,
	}))
	p := &performance{world: game.NewWorld(1), feature: f, stream: exact.NewStream(1, f.name)}
	p.down, _ = game.Button(f.held) // none for no name
	p.taps, _ = game.Button(f.tapped)
	cast, random := make([]sim.Actor, actors), p.stream.At(0, -1)
	for i := range cast {
		place := mgl32.Vec3{random.Float(), 0, random.Float()}.Mul(side)
		if f.onWall {
			place[2] = 0
		} else if f.furnish != nil {
			place[1] = partSide // since there may be no room between two parts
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
		input := sim.Input{Move: random.Direction(), Held: p.down, Pressed: p.taps}
		if p.onWall {
			input.Move[1] = mgl32.Abs(input.Move[1])
		}
		batch.Set(i, input)
	}
}

func (p *performance) step() {
	if p.direct != nil {
		p.direct(p.world)
	}
	if p.direct == nil || p.walks {
		simtest.Must(p.world.StepFrom(p))
	} else {
		p.world.Step()
	}
}

// atEachSize runs a benchmark with crowds of 2 to a million.
func atEachSize(b *testing.B, name string, run func(b *testing.B, actors int)) {
	for _, actors := range []int{2, 100, 10_000, 1_000_000} {
		b.Run(fmt.Sprint(name, "/", actors), func(b *testing.B) {
			if testing.Short() && actors > 10_000 {
				b.Skip("slow to set up")
			}
			run(b, actors)
		})
	}
}

func BenchmarkFeature(b *testing.B) {
	for _, f := range features() {
		atEachSize(b, f.name, func(b *testing.B, actors int) { measureTicks(b, actors, f.stage(actors).step) })
	}
	jumpers := feature{name: "jump", tapped: "jump"}
	atEachSize(b, "save", func(b *testing.B, actors int) {
		world := jumpers.stage(actors).world
		measure(b, actors, "ns/actor", func() { simtest.Check(world.WriteSave(io.Discard)) })
	})
	atEachSize(b, "load", func(b *testing.B, actors int) {
		world, save := jumpers.stage(actors).world, new(bytes.Buffer)
		simtest.Check(world.WriteSave(save))
		measure(b, actors, "ns/actor", func() {
			_, _, err := world.Game().LoadSave(bytes.NewReader(save.Bytes()))
			simtest.Check(err)
		})
	})
	atEachSize(b, "recording", func(b *testing.B, actors int) {
		p := jumpers.stage(actors)
		recorder := simtest.Must(replay.Record(io.Discard, p.world, replay.About{}))
		measureTicks(b, actors, p.step)
		simtest.Check(recorder.Close())
	})
	atEachSize(b, "report", benchmarkReport)
}

// benchmarkReport plays a second of wanderers, and writes its page.
func benchmarkReport(b *testing.B, actors int) {
	text := fmt.Sprintf(`{duration: 1s, actors: [{name: a, count: %d, bot: wander,
		area: {min: [0, 0, 0], max: [%[2]v, 0, %[2]v]}}]}`, actors, sideFor(actors))
	scenario := simtest.Must(scenarios.Load(scenarios.Source{Name: "report", Data: []byte(text)}, scenarios.Options{}))
	run := simtest.Must(scenario.Start(scenarios.RunOptions{}))
	measureTicks(b, actors*scenario.Ticks, func() {
		simtest.Check(run.Restart(1))
		recorder := report.Watch(run, report.Setting{})
		for !run.Done() {
			recorder.Record(simtest.Must(run.Step()))
		}
		simtest.Check(recorder.Write(io.Discard, report.Summarize(scenario, run.Result())))
	})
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
