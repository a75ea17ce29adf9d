package replay

import (
	"bytes"
	"compress/flate"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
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
	run, recorder, err := RecordRun(&file, must(scenarios.Load(source, scenarios.Options{Set: sets})), scenarios.RunOptions{Workers: 2})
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
		Name: "heater", Components: []sim.ComponentType{heat}, Events: []*sim.EventType{rang}, Sections: []rules.SectionType{heating},
		Systems: []sim.System{{Name: "heat", Run: func(w *sim.World) {
			for id, value := range heat.Each(w) {
				settings, _ := sim.Settings(w, heating, id)
				if *value += settings.Rate + 1; *value > 20 {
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
	site := level.Definition{Floor: new(float32), Meshes: []level.Mesh{{Shape: shape}, {Shape: shape, Position: mgl32.Vec3{5, 0, 0}}}}
	game := must(sim.Compile(sim.Config{
		Characters: map[string]rules.Character{"hero": hero}, Level: must(level.Build(site)), Extensions: []sim.Extension{heater},
	}))
	for seed := range uint64(4) {
		var file bytes.Buffer
		w, luck := game.NewWorld(seed), rand.New(rand.NewPCG(seed, 1))
		recorder := must(Record(&file, w, About{Level: &site}))
		vector := func() mgl32.Vec3 { return mgl32.Vec3{luck.Float32()*8 - 4, luck.Float32() * 4, luck.Float32()*8 - 4} }
		actor := func() sim.Actor {
			return sim.Actor{Character: game.CharacterNames()[luck.IntN(len(game.CharacterNames()))], Position: vector(), Team: sim.Team(luck.IntN(3))}
		}
		input := func() sim.Input {
			return sim.Input{Move: vector().Vec2(), Held: sim.Buttons(luck.Uint32()), Pressed: sim.Buttons(luck.Uint32() & luck.Uint32()),
				Aim: vector().Vec2().Mul(float32(luck.IntN(2))), Target: w.IDs()[0]}
		}
		for w.Tick() < 400 {
			if len(w.IDs()) < 6 {
				must(w.SpawnAll([]sim.Actor{actor(), actor(), actor()}))
			}
			id := w.IDs()[luck.IntN(len(w.IDs()))]
			calls := []func() error{
				func() error { return w.SetInput(id, input()) }, func() error { return w.Damage(id, 7) }, func() error { return w.Heal(id, 3) },
				func() error { return w.Launch(id, vector()) }, func() error { return w.Push(id, vector()) }, func() error { return w.Kill(id) },
				func() error { return w.Teleport(id, vector()) }, func() error { return w.Respawn(id, vector()) }, func() error { return w.Stun(id, 9) },
				func() error { return w.SetResource(id, "stamina", 1) }, func() error { return w.SetSkillLevel(id, "q", 3) },
				func() error { return w.Remove(id) }, func() error { return rang.Emit(w, id, id, 2) },
				func() error { heat.All(w)[0] = luck.Float32(); return nil },
				func() error { _, err := w.Spawn(actor()); return err },
				func() error {
					product := must(w.SpawnProduct(sim.Product{Position: vector(), Price: 2, Restock: rules.Frames(5)}))
					return w.SetProductState(product, components.ProductGrabbed, id)
				},
				func() error {
					_, _, _ = w.StepEdits(nil)
					return nil
				},
			}
			for range 3 {
				_ = calls[luck.IntN(len(calls))]() // a refused call must leave no trace
			}
			must(w.StepFrom(feeder(func(b *sim.Batch) {
				b.Set(luck.IntN(len(b.IDs)), input())
				heat.All(b.World)[luck.IntN(len(b.IDs))]++
			})))
		}
		heat.All(w)[0] = -1
		must(0, recorder.Close())
		if p, err := play(file.Bytes(), Options{Extensions: []sim.Extension{{Name: "spare"}, heater}}); err != nil || p.World().Hash() != w.Hash() {
			t.Fatal(seed, err)
		}
		if _, err := play(file.Bytes(), Options{}); err == nil || !strings.Contains(err.Error(), `lacks: "heater"`) {
			t.Error(err)
		}
		// With no system, the first actor lacks its heat after the first step.
		idle := heater
		idle.Systems = nil
		if _, err := play(file.Bytes(), Options{Extensions: []sim.Extension{idle}}); err == nil || err.Error() != (&Mismatch{}).Error() {
			t.Error(err)
		}
	}
}

func TestWhatCannotBeRecordedEndsTheRecording(t *testing.T) {
	for name, change := range map[string]func(*sim.World){
		"Reset": func(w *sim.World) { w.Reset(1) },
		"Seek":  func(w *sim.World) { _ = w.Seek(0) },
		"Restore": func(w *sim.World) {
			var saved sim.Snapshot
			w.Save(&saved)
			_ = w.Restore(&saved)
		},
		"WriteRow":    func(w *sim.World) { _ = w.WriteRow(w.IDs()[0], must(w.AppendRow(nil, w.IDs()[0]))) },
		"InputSource": func(w *sim.World) { _, _ = w.StepFrom(feeder(func(b *sim.Batch) { _ = b.World.Kill(b.IDs[0]) })) },
	} {
		var file bytes.Buffer
		w := must(sim.Compile(sim.Config{})).NewWorld(1)
		recorder := must(Record(&file, w, About{}))
		must(w.Spawn(sim.Actor{}))
		w.Step()
		change(w)
		p, err := play(file.Bytes(), Options{})
		if !errors.Is(recorder.Close(), sim.ErrUnrecordable) || !errors.Is(err, ErrAbandoned) || !strings.Contains(err.Error(), name) || p.World().Tick() != 1 {
			t.Errorf("%s: %v", name, err)
		}
		if _, err := Record(io.Discard, w, About{}); err == nil && name != "Reset" {
			t.Errorf("%s: a used world was recorded", name)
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
	for at := len(file) - 1; at >= 0; at -= 37 {
		p, err := play(file[:at], Options{})
		if !errors.Is(err, ErrCutShort) && at > 0 {
			t.Fatalf("cut at %d: %v", at, err)
		}
		if p != nil {
			reached[p.World().Tick()] = true
		}
		flipped := slices.Clone(file)
		flipped[at] ^= 4
		if _, err = play(flipped, Options{}); err == nil || errors.As(err, new(*Mismatch)) {
			t.Fatalf("flipped at %d: %v", at, err)
		}
	}
	if !reached[0] || !reached[120] || !reached[240] || !reached[360] || len(reached) != 4 {
		t.Errorf("a block holds 2 s, but cut files reached %v", reached)
	}
}

func TestRefusals(t *testing.T) {
	huge := pack(append(make([]byte, 2+4*8), 0xff, 0xff, 0xff, 0x7f))
	for want, file := range map[string]string{
		"empty": "", "not a recording": "duration: 1s\n", "format 2": Magic + "\x02\x00\x00\x00",
		"over the limit of 1048576":   Magic + "\x01\x00\x00\x00" + strings.Repeat("\xff", headSize),
		"extensions, which is over t": string(huge), "more after its end": string(recordScenario(walk)) + "x",
	} {
		if _, err := play([]byte(file), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %s, got %v", want, err)
		}
	}
}

func TestASetIsTheSameAsARunWithIt(t *testing.T) {
	// A button and an action that sort first shift the numbers of the others.
	sets := []string{"characters.default.actions.jump.launch.up=12", "characters.default.actions.aa={button: aa, duration: 1s}"}
	file := recordScenario(walk)
	before, after := must(Open(bytes.NewReader(file), Options{})), must(Open(bytes.NewReader(file), Options{Set: sets}))
	want := must(must(scenarios.Load(walk, scenarios.Options{Set: sets})).Start(scenarios.RunOptions{}))
	comparison, id := Compare(before, after), after.World().IDs()[0]
	for !before.Done() {
		must(before.Step())
		must(after.Step())
		must(want.Step())
		comparison.Look()
		if a, b := must(want.World().State(id)), must(after.World().State(id)); a != b {
			t.Fatalf("%+v is not %+v", b, a)
		}
	}
	if c := comparison.First(); c == nil || c.Tick != 30 || c.Entity != "p1" || c.Field != "velocity" {
		t.Errorf("%+v", c)
	}
}

const fixture = "testdata/format1.rec"

// The fixture is never made again. Its hashes may go stale as the engine changes, so a set turns them off.
func TestFormat1StillOpens(t *testing.T) {
	p, err := play(must(os.ReadFile(fixture)), Options{Set: []string{"seed=1"}})
	if err != nil {
		t.Fatal(err)
	}
	// A second at 6 m/s, with a jump on the last ticks.
	id := p.World().IDs()[0]
	if state, _ := p.Actor(id); p.Name(id) != "p1" || p.World().Tick() != 60 || mgl32.Abs(state.Position[0]-6) > 0.5 || state.Mode != "air" {
		t.Errorf("%s on tick %d: %+v", p.Name(id), p.World().Tick(), state)
	}
}

// pack makes a file with sound blocks of any bytes.
func pack(stream []byte) []byte {
	var file bytes.Buffer
	w := blockWriter{out: &file, raw: stream}
	w.start()
	w.flush()
	return file.Bytes()
}

func FuzzPlayer(f *testing.F) {
	file := must(os.ReadFile(fixture))
	var blocks [][]byte
	for rest := file[len(Magic)+4:]; len(rest) > 0; rest = rest[headSize+order.Uint32(rest):] {
		blocks = append(blocks, must(io.ReadAll(flate.NewReader(bytes.NewReader(rest[headSize:])))))
	}
	header, body := blocks[0], slices.Concat(blocks[1:]...)
	f.Add(file, uint8(0))
	f.Add(slices.Concat(header, body), uint8(1))
	f.Add(body, uint8(2))
	f.Fuzz(func(t *testing.T, data []byte, layer uint8) {
		switch layer % 3 { // past the checksums, and past the header
		case 1:
			data = pack(slices.Clone(data))
		case 2:
			data = pack(slices.Concat(header, data))
		}
		options := Options{Set: []string{"seed=1"}} // and past the hashes
		first, err := play(data, options)
		second, again := play(data, options)
		if (err == nil) != (again == nil) || first != nil && first.World().Hash() != second.World().Hash() {
			t.Errorf("two plays differ: %v, %v", err, again)
		}
	})
}
