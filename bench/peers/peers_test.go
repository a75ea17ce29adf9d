package peers

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/bench/workload"
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/sim"
)

func build(tb testing.TB, c contender, actors int) simulation {
	tb.Helper()
	engine, err := c.New(actors)
	if err != nil {
		tb.Fatal(err)
	}
	return engine
}

func step(tb testing.TB, engine simulation, input workload.Frame) {
	if err := engine.Step(input); err != nil {
		tb.Fatal(err)
	}
}

// behindServers is the contenders, with their input given by entity.
func behindServers() (all []contender) {
	for _, c := range contenders() {
		all = append(all, c.byEntity())
	}
	return all
}

func BenchmarkTick(b *testing.B) { compare(b, contenders()) }

func BenchmarkByEntity(b *testing.B) { compare(b, behindServers()) }

func compare(b *testing.B, contenders []contender) {
	const actors = 10_000
	for _, kind := range workload.Kinds() {
		load := workload.New(kind, actors)
		for _, c := range contenders {
			b.Run(fmt.Sprintf("%s/%s/%d", kind, c.Name, actors), func(b *testing.B) {
				engine, tick := build(b, c, actors), 0
				for ; tick < workload.Ticks; tick++ {
					step(b, engine, load.Frame(tick))
				}
				b.ReportAllocs()
				for ; b.Loop(); tick++ {
					step(b, engine, load.Frame(tick))
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/actors, "ns/actor-tick")
			})
		}
	}
}

// agree steps every engine through the same input, given both ways, and compares each with the first on every tick.
func agree(t *testing.T, actors, ticks int, input func(tick int) workload.Frame) {
	t.Helper()
	const tolerance = 0.002 // metres: engines round in different places
	contenders := append(contenders(), behindServers()...)
	engines := make([]simulation, len(contenders))
	for i, c := range contenders {
		engines[i] = build(t, c, actors)
	}
	total := 0
	for tick := range ticks {
		frame := input(tick)
		for _, engine := range engines {
			step(t, engine, frame)
		}
		starts := engines[0].Starts()
		total += starts
		for i, engine := range engines[1:] {
			pair := fmt.Sprintf("tick %d: %s and %s", tick, contenders[i+1].Name, contenders[0].Name)
			if got := engine.Starts(); got != starts {
				t.Fatalf("%s start %d and %d actions", pair, got, starts)
			}
			for actor := range actors {
				if got, want := engine.Position(actor), engines[0].Position(actor); !(got.Sub(want).Len() <= tolerance) {
					t.Fatalf("%s have actor %d at %v and %v", pair, actor, got, want)
				}
			}
		}
	}
	if total < actors*ticks/100 {
		t.Errorf("only %d actions started", total)
	}
}

func TestEnginesAgreeOnTheBenchmarksInput(t *testing.T) {
	for _, kind := range workload.Kinds() {
		t.Run(string(kind), func(t *testing.T) {
			const actors = workload.BlockSize + 77
			agree(t, actors, workload.Ticks+100, workload.New(kind, actors).Frame)
		})
	}
}

// The benchmark's input never queues two presses or pushes a stick past 1, but no peer may skip those rules.
func TestEnginesAgreeOnMashedButtons(t *testing.T) {
	const actors = 200
	random := rand.New(rand.NewPCG(3, 4))
	agree(t, actors, 900, func(int) workload.Frame {
		block := &workload.Block{}
		for actor := range int32(actors) {
			if random.IntN(2+int(actor)/10) == 0 {
				block.Buttons = append(block.Buttons, sim.HeldChange{Actor: actor, Held: components.Buttons(random.IntN(64))})
			}
			if random.IntN(10) == 0 {
				move := mgl32.Vec2{float32(random.IntN(5)-2) * 0.6, float32(random.IntN(5)-2) * 0.6}
				block.Sticks = append(block.Sticks, sim.MoveChange{Actor: actor, Move: move})
			}
		}
		return workload.Frame{block}
	})
}

// Jumping again on each landing leaves no time to regain stamina, so the glides run dry.
func TestEnginesAgreeOnRunningOutOfStamina(t *testing.T) {
	const actors = 20
	agree(t, actors, 2400, func(tick int) workload.Frame {
		block := &workload.Block{}
		for actor := range actors {
			held := workload.Jump * components.Buttons(tick%2)
			if tick%(100+31*actor) != 0 {
				held |= workload.Glide
			}
			block.Buttons = append(block.Buttons, sim.HeldChange{Actor: int32(actor), Held: held})
		}
		return workload.Frame{block}
	})
}

func TestEachEngineHasTheDefaultCharactersFigures(t *testing.T) {
	presses := map[int]components.Buttons{
		0:  workload.Jump,
		44: workload.Dash,
		// The second dash waits out the cooldown in the buffer.
		44 + 75 - 9: workload.Dash,
	}
	const rise = jumpSpeed*22.0/60 - 25.0/2*22*22/60/60 // after 22 ticks
	places := map[int]mgl32.Vec3{21: {0, rise, 0}, 43: {}, 44 + 14: {0, 0, 6}, 44 + 74: {0, 0, 6}, 44 + 75: {0, 0, 6.4}}
	for _, c := range contenders() {
		engine := build(t, c, 1)
		for tick := range 120 {
			step(t, engine, workload.Frame{{Buttons: []sim.HeldChange{{Held: presses[tick]}}}})
			if want, ok := places[tick]; ok && engine.Position(0).Sub(want).Len() > 1e-4 {
				t.Errorf("%s: at %v on tick %d, want %v", c.Name, engine.Position(0), tick, want)
			}
		}
	}
}
