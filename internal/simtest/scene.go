package simtest

import (
	"math/bits"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/sim"
)

// Scene is a run that can be played again.
type Scene struct {
	Config sim.Config
	Ticks  int
	// Direct makes the changes that come before each step. It must depend only on the world.
	Direct func(*sim.World)
}

// Mash gives every actor random input: a stick that jumps about, and buttons tapped and held.
func Mash(w *sim.World) {
	stream := exact.NewStream(w.Seed(), "mash")
	for _, id := range w.IDs() {
		random := stream.At(uint64(id), int64(w.Tick()))
		if random.Below(5) > 0 {
			continue
		}
		starting, holding, _ := w.Game().ButtonsOf(Must(w.State(id)).Character)
		input, button := Must(w.Input(id)), pick(starting|holding, &random)
		switch random.Below(8) {
		case 0:
			input.Move = exact.Scale2(random.Direction(), exact.Mul(random.Float(), 2))
		case 1:
			input.Move = mgl32.Vec2{}
			if random.Below(4) > 0 {
				input.Move = random.Direction()
			}
		case 2:
			input.Pressed |= button | pick(starting, &random)
		case 3, 4:
			input.Pressed |= button
		default:
			input.Held ^= button
		}
		Check(w.SetInput(id, input))
	}
}

func pick(buttons sim.Buttons, random *exact.Random) sim.Buttons {
	for range random.Below(max(bits.OnesCount32(uint32(buttons)), 1)) {
		buttons &= buttons - 1
	}
	return buttons & -buttons
}

// Play runs a world to a tick, and folds every event and the state of every few ticks into a sum.
func (s Scene) Play(w *sim.World, until int, sum uint64) uint64 {
	for int(w.Tick()) < until {
		s.Direct(w)
		sum = ecs.Mix(sum, ecs.Bytes(w.Step()))
		if w.Tick()%8 == 0 {
			sum = ecs.Mix(sum, ecs.Bytes([]uint64{w.Hash()}))
		}
	}
	return sum
}

// CheckDeterminism plays a scene in every way that must not matter, and expects one sum from all.
// That sum is a golden value: it shows that platforms agree, and otherwise only guards against change.
func (s Scene) CheckDeterminism(t *testing.T, golden uint64) {
	t.Helper()
	const seed = 42
	world := func(shortcuts sim.Shortcuts, workers int) *sim.World {
		config := s.Config
		config.Shortcuts = shortcuts
		w := Must(sim.Compile(config)).NewWorld(seed)
		w.SetWorkers(workers)
		return w
	}
	first := world(sim.Shortcuts{}, 1)
	var middle sim.Snapshot
	half := s.Play(first, s.Ticks/2, 0)
	first.Save(&middle)
	loaded, _, err := first.Reload(first.Game())
	want := s.Play(first, s.Ticks, half)
	if want != golden {
		t.Errorf("the run sums to %#x, and not to the golden %#x", want, golden)
	}

	fresh := func(shortcuts sim.Shortcuts, workers int) func() uint64 {
		return func() uint64 { return s.Play(world(shortcuts, workers), s.Ticks, 0) }
	}
	restored := func(w *sim.World) func() uint64 {
		return func() uint64 {
			Check(w.Restore(&middle))
			return s.Play(w, s.Ticks, half)
		}
	}
	for name, run := range map[string]func() uint64{
		"2 workers":             fresh(sim.Shortcuts{}, 2),
		"7 workers":             fresh(sim.Shortcuts{}, 7),
		"portable kernels":      fresh(sim.Shortcuts{NoVectors: true}, 1),
		"everyone awake":        fresh(sim.Shortcuts{NoSleep: true}, 1),
		"no free bounds":        fresh(sim.Shortcuts{NoFreeBounds: true}, 1),
		"caches dropped":        s.forgetful(world(sim.Shortcuts{}, 1)),
		"restored, new world":   restored(first.Game().NewWorld(0)),
		"restored, used world":  restored(first),
		"saved and loaded":      func() uint64 { return s.Play(Must(loaded, err), s.Ticks, half) },
		"reset after other use": func() uint64 { first.Reset(seed); return s.Play(first, s.Ticks, 0) },
	} {
		if got := run(); got != want {
			t.Errorf("%s: the run sums to %#x, and not to %#x", name, got, want)
		}
	}
}

// forgetful plays the scene with all that is cached of every actor derived afresh on every tick.
func (s Scene) forgetful(w *sim.World) func() uint64 {
	direct := s.Direct
	s.Direct = func(w *sim.World) {
		direct(w)
		for _, id := range w.IDs() {
			Check(w.SetRole(id, sim.Authority))
		}
	}
	return func() uint64 { return s.Play(w, s.Ticks, 0) }
}
