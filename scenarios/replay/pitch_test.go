package replay

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

func TestThePitchIsReplayedWithAnyOtherChangeOfInput(t *testing.T) {
	var file bytes.Buffer
	w, random := must(sim.Compile(sim.Config{})).NewWorld(1), rand.New(rand.NewPCG(1, 1))
	recorder := must(Record(&file, w, About{}))
	id := must(w.Spawn(sim.Actor{Character: "mage"}))
	var input sim.Input
	var pitches []float32
	for range 400 {
		for _, change := range []func(){
			func() { input.Pitch = float32(random.IntN(3)) * (random.Float32()*90 - 45) },
			func() { input.Move = mgl32.Vec2{random.Float32(), 0.5} },
			func() { input.Aim = mgl32.Vec2{1, random.Float32()} },
			func() { input.Held = sim.Buttons(random.Uint32()) },
		} {
			if random.IntN(3) == 0 {
				change()
			}
		}
		simtest.Check(w.SetInput(id, input))
		w.Step()
		pitches = append(pitches, input.Pitch)
	}
	simtest.Check(recorder.Close())
	p := must(Open(&file, Options{}))
	for tick, want := range pitches {
		must(p.Step())
		if got := must(p.World().State(id)).Pitch; got != want {
			t.Fatalf("on tick %d the pitch is %v, want %v", tick, got, want)
		}
	}
	if p.World().Hash() != w.Hash() {
		t.Error("the replay ends in another world")
	}
}

func TestAScriptsShotUpwardIsReplayed(t *testing.T) {
	file := recordScenario(scenarios.Source{Name: "s", Data: []byte(`
duration: 5t
characters:
  gunner: {actions: {x: {button: x, range: 20, hits: [{shape: ray, offset: [0, 1, 0], damage: 10}]}}}
  balloon: {movement: {gravity: 0}}
actors:
  - {name: p1, character: gunner, script: [{at: 0t, aim: [0, 9, 5]}, {at: 1t, press: x}]}
  - {name: p2, character: balloon, position: [0, 8, 5]}
expect: [{that: 'p2.health == 90'}]`)})
	if health := must(play(file, Options{})).World().Healths()[1]; health != 90 {
		t.Errorf("the balloon has %v of health", health)
	}
}
