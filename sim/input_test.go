package sim_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

// sparseInput has each of its parts now and then, so that most are set alone and later taken back alone.
func sparseInput(random *exact.Random, ids []sim.ID) sim.Input {
	lengths := []float32{0, 1e-7, 0.5, 1, 3, 1e20, float32(math.NaN())}
	input := sim.Input{Move: exact.Scale2(random.Direction(), lengths[random.Below(len(lengths))])}
	switch random.Below(14) {
	case 0:
		input.Aim = mgl32.Vec2{float32(random.Below(2)), float32(random.Below(2))}
	case 1:
		input.Pitch = 10
	case 2:
		input.Target = ids[random.Below(len(ids))]
	case 3:
		input.Trail = input.Trail.Then(random.Direction())
	case 4:
		input.Custom[random.Below(2)*(len(input.Custom)-1)] = 1
	case 5, 6:
		input.Pressed = 1 << random.Below(12)
	case 7, 8:
		input.Held = 1 << random.Below(12)
	}
	return input
}

// listedInputs gives each actor its input by Batch.Set, which takes no shortcut.
type listedInputs []sim.Input

func (inputs listedInputs) Feed(b *sim.Batch) {
	for i := range b.IDs {
		b.Set(i, inputs[b.First+i])
	}
}

func TestSetInputDoesWhatABatchDoes(t *testing.T) {
	for seed := range uint64(8) {
		config := simtest.MixedConfig("")
		if seed%2 == 0 {
			config.Extensions = append(config.Extensions, sim.Extension{Name: "slots", CustomInput: 1})
		}
		game := simtest.Must(sim.Compile(config))
		byID, byBatch := game.NewWorld(seed), game.NewWorld(seed)
		random := exact.NewStream(seed, "input").At(0, 0)
		for tick := range 200 {
			if tick%15 == 0 {
				actor := simtest.MixedActor(&random)
				_, _ = byID.Spawn(actor) // under the lift there is no room
				_, _ = byBatch.Spawn(actor)
			}
			var inputs listedInputs
			refused := false
			for _, id := range byID.IDs() {
				inputs = append(inputs, sparseInput(&random, byID.IDs()))
				refused = byID.SetInput(id, inputs[len(inputs)-1]) != nil || refused
			}
			byID.Step()
			if _, err := byBatch.StepFrom(inputs); refused != (err != nil) || byID.Hash() != byBatch.Hash() {
				t.Fatalf("seed %d, tick %d: the worlds differ, or SetInput's refusal is %v for %v", seed, tick, refused, err)
			}
		}
	}
}
