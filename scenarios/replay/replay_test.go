package replay

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/internal/wire"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func play(file []byte, options Options) (*Player, error) {
	p, err := Open(bytes.NewReader(file), options)
	if err != nil {
		return nil, err
	}
	for !p.Done() {
		_, _ = p.Step()
	}
	return p, p.Err()
}

func recordScenario(source scenarios.Source, sets ...string) []byte {
	var file bytes.Buffer
	scenario := must(scenarios.Load(source, scenarios.Options{Set: sets}))
	run, recorder, err := RecordRun(&file, scenario, scenarios.RunOptions{Workers: 2})
	must(run, err)
	must(must(run.Finish()), recorder.Close())
	return file.Bytes()
}

func TestShippedScenariosReplayWithTheirEvents(t *testing.T) {
	for _, source := range scenarios.Shipped() {
		t.Run(source.Name, func(t *testing.T) {
			scenario := must(scenarios.Load(source, scenarios.Options{}))
			var file bytes.Buffer
			run, recorder, err := RecordRun(&file, scenario, scenarios.RunOptions{Workers: 2})
			must(run, err)
			var want, got []sim.Event
			for !run.Done() && int(run.World().Tick())*scenario.Entities() < 200_000 {
				want = append(want, must(run.Step())...)
			}
			must(0, recorder.Close())
			p := must(Open(&file, Options{Workers: 3}))
			for !p.Done() {
				got = append(got, must(p.Step())...)
			}
			if p.Err() != nil || p.World().Hash() != run.World().Hash() || !slices.Equal(want, got) {
				t.Errorf("%v; %d events of %d", p.Err(), len(got), len(want))
			}
		})
	}
}

type charge struct {
	Rate float32 `yaml:"rate"`
}

var (
	heat    = sim.NewComponent[float32]("heat")
	rang    = sim.NewEvent("rang")
	heating = rules.NewSection("heating", charge{Rate: 9})
	heater  = sim.Extension{
		Name: "heater", Components: []sim.ComponentType{heat}, Events: []*sim.EventType{rang},
		Sections: []rules.SectionType{heating},
		Systems: []sim.System{{Name: "heat", Run: func(w *sim.World) {
			for id, value := range heat.Each(w) {
				settings, _ := sim.Settings(w, heating, id)
				*value += settings.Rate + 1
				if *value > 20 {
					*value, _ = 0, w.Damage(id, 1)
				}
			}
		}}},
	}
)

type feeder func(*sim.Batch)

func (f feeder) Feed(b *sim.Batch) { f(b) }

func TestALiveMatchReplaysWhateverItsHostDoes(t *testing.T) {
	hero := rules.Default()
	heating.Set(&hero, charge{}) // zero, which must not come back as the default
	shape := &level.Shape{Vertices: []mgl32.Vec3{{-3, 0, -3}, {3, 1, -3}, {0, 0.5, 3}}, Triangles: [][3]uint32{{0, 1, 2}}}
	meshes := []level.Mesh{{Shape: shape}, {Shape: shape, Position: mgl32.Vec3{5, 0, 0}}}
	site := level.Definition{Floor: new(float32), Meshes: meshes}
	game := must(sim.Compile(sim.Config{
		Characters: map[string]rules.Character{"hero": hero}, Level: must(level.Build(site)),
		Extensions: []sim.Extension{heater},
	}))
	for seed := range uint64(4) {
		var file bytes.Buffer
		w, random := game.NewWorld(seed), rand.New(rand.NewPCG(seed, 1))
		recorder := must(Record(&file, w, About{Level: &site}))
		vector := func() mgl32.Vec3 {
			return mgl32.Vec3{random.Float32()*8 - 4, random.Float32() * 4, random.Float32()*8 - 4}
		}
		actor := func() sim.Actor {
			name := game.CharacterNames()[random.IntN(len(game.CharacterNames()))]
			return sim.Actor{Character: name, Position: vector(), Team: sim.Team(random.IntN(3))}
		}
		input := func() sim.Input {
			return sim.Input{Move: vector().Vec2(), Held: sim.Buttons(random.Uint32()),
				Pressed: sim.Buttons(random.Uint32() & random.Uint32()),
				Aim:     vector().Vec2().Mul(float32(random.IntN(2))), Target: w.IDs()[0]}
		}
		for w.Tick() < 400 {
			if len(w.IDs()) < 6 {
				must(w.SpawnAll([]sim.Actor{actor(), actor(), actor()}))
			}
			id := w.IDs()[random.IntN(len(w.IDs()))]
			calls := []func() error{
				func() error { return w.SetInput(id, input()) },
				func() error { return w.Damage(id, 7) },
				func() error { return w.Heal(id, 3) },
				func() error { return w.Launch(id, vector()) },
				func() error { return w.Push(id, vector()) },
				func() error { return w.Kill(id) },
				func() error { return w.Teleport(id, vector()) },
				func() error { return w.Respawn(id, vector()) },
				func() error { return w.Stun(id, 9) },
				func() error { return w.SetResource(id, "stamina", 1) }, func() error { return w.SetSkillLevel(id, "q", 3) },
				func() error { return w.Remove(id) }, func() error { return rang.Emit(w, id, id, 2) },
				func() error { heat.All(w)[0] = random.Float32(); return nil },
				func() error { _, err := w.Spawn(actor()); return err },
				func() error {
					product := must(w.SpawnProduct(sim.Product{Position: vector(), Price: 2, Restock: rules.Frames(5)}))
					return w.SetProductState(product, components.ProductGrabbed, id)
				},
				func() error { return w.WriteRow(id, must(w.AppendRow(nil, w.IDs()[0]))) },
				func() error {
					_, _, _ = w.StepEdits(nil)
					return nil
				},
			}
			for i := 0; i < 3 && w.Tick() > 0; i++ {
				_ = calls[random.IntN(len(calls))]() // a refused call must leave no trace
			}
			must(w.StepFrom(feeder(func(b *sim.Batch) {
				b.Set(random.IntN(len(b.IDs)), input())
				heat.All(b.World)[random.IntN(len(b.IDs))]++
			})))
		}
		heat.All(w)[0] = -1
		must(0, recorder.Close())
		options := Options{Extensions: []sim.Extension{{Name: "spare"}, heater}}
		if p, err := play(file.Bytes(), options); err != nil || p.World().Hash() != w.Hash() {
			t.Fatal(seed, err)
		}
		if _, err := play(file.Bytes(), Options{}); err == nil || !strings.Contains(err.Error(), `lacks: "heater"`) {
			t.Error(err)
		}
		// With no system, the first actor lacks its heat after the first step.
		idle := heater
		idle.Systems = nil
		p, err := play(file.Bytes(), Options{Extensions: []sim.Extension{idle}})
		m, differs := errors.AsType[*Mismatch](err)
		if !differs || m.Tick != 0 || m.Field != "heat" || p.World().Tick() != w.Tick() {
			t.Error(err)
		}
	}
}

func TestWhatCannotBeRecordedEndsTheRecording(t *testing.T) {
	var file bytes.Buffer
	w := must(sim.Compile(sim.Config{})).NewWorld(1)
	recorder := must(Record(&file, w, About{}))
	must(w.Spawn(sim.Actor{}))
	w.Step()
	must(w.StepFrom(feeder(func(b *sim.Batch) { _ = b.World.Kill(b.IDs[0]) })))
	p, err := play(file.Bytes(), Options{})
	if !errors.Is(recorder.Close(), sim.ErrUnrecordable) || !errors.Is(err, ErrAbandoned) || p.World().Tick() != 1 {
		t.Error(err)
	}
}

func TestARefusedRecordingWritesNothing(t *testing.T) {
	var file bytes.Buffer
	w := must(sim.Compile(sim.Config{})).NewWorld(1)
	must(Record(io.Discard, w, About{}))
	for _, world := range []*sim.World{w, nil} {
		if _, err := Record(&file, world, About{}); err == nil || file.Len() > 0 {
			t.Errorf("%v, with %d bytes", err, file.Len())
		}
	}
}

var walk = scenarios.Source{Name: "walk", Data: []byte(`
duration: 7s
actors: [{name: p1, script: [{at: 0t, move: [1, 0]}, {at: 30t, press: jump}]}]
`)}

func TestCutOrDamagedFilesPlayAsFarAsTheyAreGood(t *testing.T) {
	file := recordScenario(walk)
	reached := map[sim.Tick]bool{}
	for at := len(file) - 1; at >= 0; at -= 11 {
		p, err := play(file[:at], Options{})
		if !errors.Is(err, ErrCutShort) && at > 0 {
			t.Fatalf("cut at %d: %v", at, err)
		}
		if p != nil {
			reached[p.World().Tick()] = true
		}
		flipped := slices.Clone(file)
		flipped[at] ^= 4
		_, err = play(flipped, Options{})
		if err == nil || errors.As(err, new(*Mismatch)) {
			t.Fatalf("flipped at %d: %v", at, err)
		}
	}
	// Blocks end every 2 s, and at the saved worlds after 5 s and at the end.
	if got := slices.Sorted(maps.Keys(reached)); !slices.Equal(got, []sim.Tick{0, 120, 240, 300, 360, 420}) {
		t.Errorf("cut files reached %v", got)
	}
}

func TestRefusals(t *testing.T) {
	huge := pack(formatVersion, append(make([]byte, 2+4*8), 0xff, 0xff, 0xff, 0x7f))
	for want, file := range map[string]string{
		"empty": "", "not a recording": "duration: 1s\n", "format 4": magic + "\x04\x00\x00\x00",
		"over the limit of 1048576":   magic + "\x01\x00\x00\x00" + strings.Repeat("\xff", wire.HeadSize),
		"extensions, which is over t": string(huge), "more after its end": string(recordScenario(walk)) + "x",
	} {
		if _, err := play([]byte(file), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %s, got %v", want, err)
		}
	}
}

// pack makes a file with sound blocks of any bytes.
func pack(version int, stream []byte) []byte {
	var file bytes.Buffer
	c := wire.NewWriter(&file, &format)
	c.Version = version
	_, _ = c.Write(stream)
	c.Flush()
	return file.Bytes()
}

func FuzzPlayer(f *testing.F) {
	var headers [formatVersion + 1][]byte
	for version := range formatVersion {
		file := must(os.ReadFile(fmt.Sprintf("testdata/format%d.rec", version+1)))
		c := must(wire.NewReader(bytes.NewReader(file), &format))
		header := make([]byte, wire.MaxBlock)
		header = header[:must(c.Read(header))]
		body, _ := io.ReadAll(c) // it ends by being cut short
		headers[version+1] = header
		f.Add(file, uint8(0))
		f.Add(slices.Concat(header, body), uint8(1+3*version))
		f.Add(body, uint8(2+3*version))
	}
	f.Fuzz(func(t *testing.T, data []byte, layer uint8) {
		switch version := 1 + int(layer)/3%formatVersion; layer % 3 { // past the checksums, and past the header
		case 1:
			data = pack(version, data)
		case 2:
			data = pack(version, slices.Concat(headers[version], data))
		}
		options := Options{Extensions: append(scoring(sim.Never).Extensions, simtest.Boiler())}
		first, err := play(data, options)
		second, again := play(data, options)
		if (err == nil) != (again == nil) || first != nil && first.World().Hash() != second.World().Hash() {
			t.Errorf("two plays differ: %v, %v", err, again)
		}
	})
}
