package replay

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

// recordMixed records a mixed match from a tick on, and returns the hash after each step.
func recordMixed(seed uint64, from, steps int, between func(*sim.World, int)) (file []byte, hashes []uint64) {
	var out bytes.Buffer
	w := must(sim.Compile(simtest.MixedConfig(""))).NewWorld(seed)
	simtest.Scene{Direct: simtest.Mix}.Play(w, from, 0)
	recorder := must(Record(&out, w, About{Level: new(simtest.Level(simtest.MixedLevel))}))
	for step := range steps {
		if between != nil {
			between(w, step)
		}
		simtest.Mix(w)
		recorder.Name(w.IDs()[0], fmt.Sprint("first of ", step/100))
		w.Step()
		hashes = append(hashes, w.Hash())
	}
	must(0, recorder.Close())
	return out.Bytes(), hashes
}

var boiler = Options{Extensions: []sim.Extension{simtest.Boiler()}}

func hashesOf(p *Player) (hashes []uint64) {
	for !p.Done() {
		must(p.Step())
		hashes = append(hashes, p.World().Hash())
	}
	return hashes
}

func TestARecordingBeginsInMidMatchAndGoesOnAcrossRestoreAndReset(t *testing.T) {
	for seed := range uint64(4) {
		var snapshot sim.Snapshot
		file, want := recordMixed(seed, 70*int(seed), 900, func(w *sim.World, step int) {
			switch step {
			case 40, 500:
				w.Save(&snapshot)
			case 60, 61, 800:
				must(0, w.Restore(&snapshot))
			case 400:
				w.Reset(seed + 9)
			case 450:
				w.SetSeed(77)
			}
		})
		p := must(Open(bytes.NewReader(file), boiler))
		if start := p.World().Tick(); int(start) != 70*int(seed) || !slices.Equal(hashesOf(p), want) || p.Err() != nil {
			t.Errorf("seed %d, from tick %d: %v", seed, start, p.Err())
		}
	}
}

func TestASeekGivesWhatPlayingUpToItDoes(t *testing.T) {
	const began, steps = 50, 1000
	file, want := recordMixed(3, began, steps, nil)
	whole := must(play(file, boiler))
	for _, from := range []int{1, 50, 51, 299, 300, 349, 350, 351, 650, 949, 950, 1049} {
		options := boiler
		options.From = rules.Ticks(from)
		p := must(Open(io.MultiReader(bytes.NewReader(file)), options)) // which cannot seek, like a pipe
		if got := hashesOf(p); !slices.Equal(got, want[max(from-began, 0):]) || p.Err() != nil {
			t.Errorf("from %d, %d ticks were played: %v", from, len(got), p.Err())
		}
		for id, name := range whole.Actors() {
			if p.Name(id) != name {
				t.Errorf("from %d, %s is %s", from, name, p.Name(id))
			}
		}
	}
	for _, from := range []int{began + steps, 9000} {
		options := Options{Extensions: boiler.Extensions, From: rules.Ticks(from)}
		if _, err := Open(bytes.NewReader(file), options); err == nil {
			t.Errorf("it opened from %d", from)
		}
	}
}

// recordCrowd records actors that walk, in a game with an extension.
func recordCrowd(actors, ticks int, e sim.Extension, direct func(*sim.World)) (file []byte, w *sim.World) {
	var out bytes.Buffer
	w = must(sim.Compile(sim.Config{Extensions: []sim.Extension{e}})).NewWorld(1)
	recorder := must(Record(&out, w, About{}))
	for i, id := range must(w.SpawnAll(make([]sim.Actor, actors))) {
		recorder.Name(id, fmt.Sprint("p", i))
		must(0, w.SetInput(id, sim.Input{Move: mgl32.Vec2{1, float32(i % 7)}}))
	}
	for range ticks {
		if direct != nil {
			direct(w)
		}
		w.Step()
	}
	must(0, recorder.Close())
	return out.Bytes(), w
}

// rule is an extension with one system.
func rule(run func(*sim.World), components ...sim.ComponentType) sim.Extension {
	return sim.Extension{Name: "rule", Components: components, Systems: []sim.System{{Name: "rule", Run: run}}}
}

func TestUnderAChangedRuleAReplayStaysTrueAndSaysWhereItDiffers(t *testing.T) {
	hurt := func(amount float32) sim.Extension {
		return rule(func(w *sim.World) {
			if w.Tick() == 100 || w.Tick() == 650 {
				must(0, w.Damage(w.IDs()[1], amount))
			}
		})
	}
	file, _ := recordCrowd(3, 700, hurt(10), nil)
	p := must(Open(bytes.NewReader(file), Options{Extensions: []sim.Extension{hurt(25)}}))
	health := map[sim.Tick]float32{}
	for !p.Done() {
		must(p.Step())
		health[p.World().Tick()-1] = float32(p.World().Healths()[1])
	}
	if health[299] != 75 || health[300] != 90 || health[699] != 65 || p.World().Healths()[1] != 65 || p.Damage() != nil {
		t.Errorf("the healths are %v, %v and %v; %v", health[299], health[300], health[699], p.Damage())
	}
	const event = "; p1's event is (damage, value 25), but was (damage, value 10)"
	want := "[tick 100, p1: health is 75, which is not as recorded" + event +
		" tick 650, p1: health is 65, which is not as recorded" + event + "]"
	if got := fmt.Sprint(p.Mismatches()); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAMismatchNamesItsTickEntityAndFieldInAnyCrowd(t *testing.T) {
	random, vague := rand.New(rand.NewPCG(1, 1)), 0
	for _, actors := range []int{1, 2, 16, 17, 300, 5000} {
		file, _ := recordCrowd(actors, 6, rule(func(*sim.World) {}), nil)
		for trial := range 30 {
			tick, pushed := sim.Tick(random.IntN(5)), random.Perm(actors)[:1+random.IntN(actors)>>(trial%13)]
			_, err := play(file, Options{Workers: 2, Extensions: []sim.Extension{rule(func(w *sim.World) {
				for _, row := range pushed {
					if w.Tick() == tick {
						must(0, w.Push(w.IDs()[row], mgl32.Vec3{0.001, 0, 0}))
					}
				}
			})}})
			m, differs := errors.AsType[*Mismatch](err)
			isPushed := func(row int) bool { return m.Entity == fmt.Sprint("p", row) }
			if !differs || m.From != tick || !slices.ContainsFunc(pushed, isPushed) {
				t.Fatalf("%d of %d were pushed on tick %d: %v", len(pushed), actors, tick, err)
			}
			if m.Tick != tick && len(pushed) > 1 { // the saved world has named it
				vague++
			} else if m.Tick != tick || m.Field != "velocity" {
				t.Fatalf("%d of %d were pushed on tick %d: %v", len(pushed), actors, tick, err)
			}
		}
	}
	if vague > 10 {
		t.Errorf("%d of 180 were not located on their own tick", vague)
	}
}

func TestWhatElseCanDiffer(t *testing.T) {
	file, _ := recordCrowd(2, 400, rule(func(*sim.World) {}), nil)
	for want, change := range map[string]func(*sim.World, sim.ID) error{
		"tick 7, p1: in the world is false, but was true": (*sim.World).Remove,
		"tick 7, [2.1]: in the world is true, but was false": func(w *sim.World, _ sim.ID) error {
			_, err := w.Spawn(sim.Actor{})
			return err
		},
		"ticks 0 to 299, p1: stamina is 0, but was 100": nil,
	} {
		_, err := play(file, Options{Extensions: []sim.Extension{rule(func(w *sim.World) {
			switch id := sim.ID(1<<32 | 1); {
			case change != nil && w.Tick() == 7:
				must(0, change(w, id))
			case change == nil && w.Tick() < 300:
				must(0, w.SetResource(id, "stamina", 0))
			}
		})}})
		if err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAnExtraEntityInAFreedSlotIsNamedAsSuch(t *testing.T) {
	churn := func(spawns bool) sim.Extension {
		return rule(func(w *sim.World) {
			if w.Tick() == 3 {
				must(0, w.Remove(w.IDs()[1]))
			} else if w.Tick() == 7 && spawns {
				must(w.Spawn(sim.Actor{}))
			}
		})
	}
	file, _ := recordCrowd(2, 20, churn(false), nil)
	_, err := play(file, Options{Extensions: []sim.Extension{churn(true)}})
	if want := "tick 7, [1.2]: in the world is true, but was false"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestNeitherGoNamesNorLayoutAreChecked(t *testing.T) {
	type old struct {
		Heat  float32
		Shots int32
	}
	type reworked struct {
		Extra int64
		Shots int64
		Heat  float64
	}
	type renamed struct {
		Warmth float32
		Shots  int32
	}
	a, b, c := sim.NewComponent[old]("gun"), sim.NewComponent[reworked]("gun"), sim.NewComponent[renamed]("gun")
	file, _ := recordCrowd(2, 400, rule(func(w *sim.World) { a.All(w)[1].Heat += float32(a.All(w)[1].Shots) }, a),
		func(w *sim.World) { a.All(w)[1].Shots = int32(w.Tick() / 50) })
	for name, e := range map[string]sim.Extension{
		"[]": rule(func(w *sim.World) {
			b.All(w)[1].Heat, b.All(w)[0].Extra = b.All(w)[1].Heat+float64(b.All(w)[1].Shots), 5
		}, b),
		"[the field gun.Heat is now gun.Warmth]": rule(func(w *sim.World) {
			c.All(w)[1].Warmth += float32(c.All(w)[1].Shots)
		}, c),
	} {
		if p, err := play(file, Options{Extensions: []sim.Extension{e}}); err != nil || fmt.Sprint(p.Losses()) != name {
			t.Errorf("%v, with the losses %v", err, p.Losses())
		}
	}
}

func TestASectionMayGainAndLoseSettings(t *testing.T) {
	type before struct{ Rate, Spent float32 }
	type after struct{ Rate, Fresh float32 }
	old, fresh := rules.NewSection("fuel", before{Rate: 9}), rules.NewSection("fuel", after{Rate: 9, Fresh: 4})
	hero := rules.Default()
	old.Set(&hero, before{Spent: 1})
	var file bytes.Buffer
	game := must(sim.Compile(sim.Config{
		Characters: map[string]rules.Character{"hero": hero},
		Extensions: []sim.Extension{{Sections: []rules.SectionType{old}}},
	}))
	must(0, must(Record(&file, game.NewWorld(1), About{})).Close())
	p := must(play(file.Bytes(), Options{Extensions: []sim.Extension{{Sections: []rules.SectionType{fresh}}}}))
	if got, _ := fresh.Of(must(p.World().Game().Character("hero"))); got != (after{Rate: 0, Fresh: 4}) {
		t.Errorf("%+v", got)
	}
	must(play(file.Bytes(), Options{Extensions: []sim.Extension{{}}}))
}

func TestTheDuelsRecordingIsSmall(t *testing.T) {
	if size := len(recordScenario(must(scenarios.Find("duel"))[0])); size >= 50_000 {
		t.Errorf("it has %d bytes", size)
	}
}

// The fixtures are never made again.

func TestFormat1StillOpens(t *testing.T) {
	p, err := play(must(os.ReadFile("testdata/format1.rec")), Options{})
	if err != nil || p.Checked() {
		t.Fatal(err)
	}
	// A second at 6 m/s, with a jump on the last ticks.
	id := p.World().IDs()[0]
	state, _ := p.Actor(id)
	if p.Name(id) != "p1" || p.World().Tick() != 60 || mgl32.Abs(state.Position[0]-6) > 0.5 || state.Mode != "air" {
		t.Errorf("%s on tick %d: %+v", p.Name(id), p.World().Tick(), state)
	}
}

// It is of a mixed match from tick 250 on: 340 steps, with a restore of tick 260 after 30. Today's rules may give other
// results, but it must play to its end, and its saved world of tick 560 must be as the match was.
func TestFormat2StillOpens(t *testing.T) {
	file, options := must(os.ReadFile("testdata/format2.rec")), boiler
	p, _ := play(file, options)
	steps, jumps := p.Played()
	if steps != 340 || jumps != 1 || p.World().Tick() != 570 || p.Damage() != nil || len(p.Losses()) > 0 {
		t.Errorf("%d steps and %d jumps: %v, %v", steps, jumps, p.Damage(), p.Losses())
	}
	options.From = rules.Ticks(560)
	p = must(Open(bytes.NewReader(file), options))
	w := p.World()
	got := fmt.Sprintln(w.Tick(), p.Name(w.IDs()[0]), w.Positions(), w.Healths())
	if got != string(must(os.ReadFile("testdata/format2.txt"))) {
		t.Error(got)
	}
}

// motions has three moves on one tick, which only an input's trail can carry.
var motions = scenarios.Source{Name: "motions", Data: []byte(`
duration: 6s
tick_rate: 10
characters:
  hero: {actions: {poke: {button: x}, wave: {button: x, motion: {stick: [down, down_right, right]}}}}
  heir: {extends: hero}
actors:
  - name: p1
    character: heir
    script: [{at: 3.01s, move: [0, -1]}, {at: 3.04s, move: [1, -1]}, {at: 3.07s, move: [1, 0]}, {at: 3.09s, press: x}]
`)}

func TestAMotionWithinATickIsRecordedAlsoBehindANetwork(t *testing.T) {
	for name, file := range map[string][]byte{
		"today":     recordScenario(motions),
		"networked": recordScenario(motions, "network={latency: 50ms}"),
		"format 2":  must(os.ReadFile("testdata/format2-scenario.rec")),
	} {
		p, started := must(Open(bytes.NewReader(file), Options{Set: []string{"characters.hero.health=9"}})), ""
		for !p.Done() {
			for _, e := range must(p.Step()) {
				if e.Kind == sim.ActionStarted {
					started += p.World().Game().ActionName(e.Action)
				}
			}
		}
		if started != "wave" || p.Err() != nil || p.World().Healths()[0] != 9 {
			t.Errorf("%s: %q started, with a health of %v: %v", name, started, p.World().Healths(), p.Err())
		}
	}
}
