package replay

import (
	"bytes"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

type round struct {
	Points int32
	Bonus  int16
	Open   [2]bool
}

var rounds = sim.NewWorldComponent[round]("round")

// scoring adds the bonus and each actor's second byte of custom input to the points. From a tick on it adds one more.
func scoring(strays sim.Tick) Options {
	score := func(w *sim.World) {
		r := must(rounds.Of(w))
		r.Points += int32(r.Bonus)
		for _, id := range w.IDs() {
			r.Points += int32(must(w.Input(id)).Custom[1])
		}
		if w.Tick() >= strays {
			r.Points++
		}
	}
	return Options{Extensions: []sim.Extension{{
		Name: "scoring", Components: []sim.ComponentType{rounds}, CustomInput: 3,
		Systems: []sim.System{{Name: "score", Run: score}},
	}}}
}

// recordScoring returns a recording of 400 ticks, and the round after each.
func recordScoring() (recording []byte, want []round) {
	var file bytes.Buffer
	w := must(sim.Compile(sim.Config{Extensions: scoring(sim.Never).Extensions})).NewWorld(1)
	recorder, random := must(Record(&file, w, About{})), rand.New(rand.NewPCG(1, 1))
	player, r := must(w.Spawn(sim.Actor{Character: "mage"})), must(rounds.Of(w))
	must(w.Spawn(sim.Actor{Position: mgl32.Vec3{5, 0, 0}}))
	var input sim.Input
	for range 400 {
		for _, change := range []func(){
			func() { input.Custom[random.IntN(3)] = byte(random.IntN(3)) },
			func() { input.Pitch = float32(random.IntN(3)) },
			func() { input.Move = mgl32.Vec2{random.Float32(), 0.5} },
			func() { r.Bonus = int16(random.IntN(600) - 300) },
			func() { r.Open[1] = !r.Open[1] },
		} {
			if random.IntN(3) == 0 {
				change()
			}
		}
		simtest.Check(w.SetInput(player, input))
		must(w.StepFrom(feeder(func(b *sim.Batch) { b.SetCustom(1, sim.CustomInput{1: byte(b.Tick / 7 % 2)}) })))
		want = append(want, *r)
	}
	simtest.Check(recorder.Close())
	return file.Bytes(), want
}

// The file of format 3 is what recordScoring once gave. It is never made again.
func TestTheWorldsComponentsAndCustomInputAreReplayed(t *testing.T) {
	today, want := recordScoring()
	for name, file := range map[string][]byte{"today": today, "format 3": must(os.ReadFile("testdata/format3.rec"))} {
		p := must(Open(bytes.NewReader(file), scoring(sim.Never)))
		for tick := range want {
			must(p.Step())
			if got := rounds.Get(p.World()); got != want[tick] {
				t.Fatalf("%s: on tick %d the round is %v, want %v", name, tick, got, want[tick])
			}
		}
		if !p.Done() || p.Damage() != nil || p.Skipped() > 0 || name == "today" && p.Err() != nil {
			t.Errorf("%s: %d skipped: %v", name, p.Skipped(), p.Err())
		}
	}
}

func TestAReplayNamesTheWorldsFieldOnTheTickThatItDiffers(t *testing.T) {
	file, want := recordScoring()
	p, _ := play(file, scoring(123))
	first := Mismatch{From: 123, Tick: 123, Field: "the world's round.Points", Got: text(want[123].Points + 1)}
	if got := p.Mismatches(); len(got) == 0 || *got[0] != first {
		t.Errorf("got %v, want %v", got, &first)
	}
}

func TestAHostsWriteLeavesTheOtherFieldsToAChangedGame(t *testing.T) {
	file, want := recordScoring()
	before, after := must(Open(bytes.NewReader(file), scoring(sim.Never))), must(Open(bytes.NewReader(file), scoring(0)))
	comparison := Compare(before, after)
	for range 200 {
		must(before.Step())
		must(after.Step())
		comparison.Look()
	}
	first := Change{Field: "the world's round.Points", Before: text(want[0].Points), After: text(want[0].Points + 1)}
	if got := rounds.Get(after.World()); got.Points != want[199].Points+200 || *comparison.First() != first {
		t.Errorf("the round is %v against %v, and the first change %v", got, want[199], comparison.First())
	}
}

func TestAHostsWritesFindTheirFieldsInAReworkedComponent(t *testing.T) {
	type reworked struct{ New, Bonus int64 }
	file, want := recordScoring()
	component := sim.NewWorldComponent[reworked]("round")
	options := Options{Extensions: []sim.Extension{{Name: "scoring", Components: []sim.ComponentType{component}}}}
	p := must(Open(bytes.NewReader(file), options))
	for tick := range 100 {
		must(p.Step())
		if got := component.Get(p.World()); got != (reworked{Bonus: int64(want[tick].Bonus)}) {
			t.Fatalf("on tick %d the round is %v, and was %v", tick, got, want[tick])
		}
	}
}
