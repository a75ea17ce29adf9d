// Package workload is the prepared input that the benchmarks give to every engine.
//
// Each actor presses a random one of jump, dash, attack and glide every 20 ticks. Glide is held for
// 15 ticks and the others for one. The input loops, and the second half of the loop mirrors the
// sticks of the first, so that actors do not wander off in a long run.
//
//   - Prepare it: [New], [Kinds].
//   - Read it: [Workload.Frame], [Block].
//   - Play it in Riposte: [NewCrowd], [Crowd.Step].
//   - Run and jump about a level: [CoursesWithModels], [NewRoam].
package workload

import (
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/sim"
)

// These are the default character's buttons, as a game numbers them.
const (
	Attack components.Buttons = 1 << iota
	_                         // climb
	Dash
	_ // dive
	Glide
	Jump
)

const (
	// BlockSize is the number of actors in each block but the last.
	BlockSize = sim.BatchSize
	// Ticks is the length of the loop.
	Ticks = 2 * halfLoop

	halfLoop   = 240
	pressEvery = 20
	glideHold  = 15
	turnEvery  = 30
	// Actors this many blocks apart get the same input, which bounds the memory of a huge crowd.
	patternBlocks = 4
)

// Kind is how the stick moves.
type Kind string

const (
	// Calm sticks jump to a new place every 30 ticks, as a keyboard's do.
	Calm Kind = "calm"
	// Analog sticks move on every tick, as a gamepad's do.
	Analog Kind = "analog"
)

// Kinds lists every kind.
func Kinds() []Kind { return []Kind{Calm, Analog} }

// Block is one tick's input for a run of actors. Changes are in the order of their actors.
type Block struct {
	// Moves is every actor's stick, or empty where Sticks lists only those that change.
	Moves   []mgl32.Vec2
	Sticks  []sim.MoveChange
	Buttons []sim.HeldChange
}

// Frame is one tick's input. Block i starts at actor i*[BlockSize]. Blocks are shared: do not write to them.
type Frame []*Block

// Workload is a loop of input for a number of actors.
type Workload struct{ frames [Ticks]Frame }

// New prepares the input. What one actor gets does not depend on how many there are.
func New(kind Kind, actors int) *Workload {
	type span struct{ first, count int }
	made := map[span]*[Ticks]Block{}
	phases := rand.New(rand.NewPCG(1, 2)).Perm(patternBlocks * BlockSize)
	w := &Workload{}
	for first := 0; first < actors; first += BlockSize {
		s := span{first % len(phases), min(BlockSize, actors-first)}
		if made[s] == nil {
			made[s] = prepare(kind, s.first, phases[s.first:][:s.count])
		}
		for tick := range w.frames {
			w.frames[tick] = append(w.frames[tick], &made[s][tick])
		}
	}
	return w
}

// Frame returns the input of any tick from 0 on.
func (w *Workload) Frame(tick int) Frame { return w.frames[tick%Ticks] }

// prepare makes one block's loop. Shuffled phases spread changes evenly over ticks, in no order that
// a branch predictor could learn.
func prepare(kind Kind, first int, phases []int) *[Ticks]Block {
	loop := new([Ticks]Block)
	if kind == Analog {
		for tick := range loop {
			loop[tick].Moves = make([]mgl32.Vec2, len(phases))
		}
	}
	stream := exact.NewStream(1, "workload")
	for i, phase := range phases {
		random := stream.At(uint64(first+i), 0)
		addPresses(loop, int32(i), phase%pressEvery, &random)
		if kind == Analog {
			addCircling(loop, i, &random)
		} else {
			addTurns(loop, int32(i), phase/pressEvery%turnEvery, &random)
		}
	}
	return loop
}

func addPresses(loop *[Ticks]Block, actor int32, phase int, random *exact.Random) {
	add := func(tick int, held components.Buttons) {
		block := &loop[tick%Ticks]
		block.Buttons = append(block.Buttons, sim.HeldChange{Actor: actor, Held: held})
	}
	for tick := phase; tick < halfLoop; tick += pressEvery {
		button, hold := [...]components.Buttons{Attack, Dash, Glide, Jump}[random.Below(4)], 1
		if button == Glide {
			hold = glideHold
		}
		for _, at := range []int{tick, tick + halfLoop} {
			add(at, button)
			add(at+hold, 0)
		}
	}
}

func addTurns(loop *[Ticks]Block, actor int32, phase int, random *exact.Random) {
	rest := 1 + random.Below(halfLoop/turnEvery-1) // the one turn that lets go of the stick
	for tick := phase; tick < halfLoop; tick += turnEvery {
		move := exact.Scale2(random.Direction(), tilt(random))
		if tick/turnEvery == rest {
			move = mgl32.Vec2{}
		}
		early, late := &loop[tick], &loop[tick+halfLoop]
		early.Sticks = append(early.Sticks, sim.MoveChange{Actor: actor, Move: move})
		late.Sticks = append(late.Sticks, sim.MoveChange{Actor: actor, Move: exact.Scale2(move, -1)})
	}
}

func addCircling(loop *[Ticks]Block, actor int, random *exact.Random) {
	const headings = 1024
	start, length := random.Below(headings), tilt(random)
	circles := 2*random.Below(8) - 7 // an odd number in a loop, so that its halves mirror
	for tick := range loop {
		heading := start + circles*tick*headings/Ticks
		loop[tick].Moves[actor] = exact.Scale2(exact.Heading(uint64(heading)), length)
	}
}

// tilt draws how far a stick is pushed, from a half to all the way.
func tilt(random *exact.Random) float32 { return (1 + random.Float()) / 2 }
