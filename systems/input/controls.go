package input

import (
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/kernel"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// Set sets all of an actor's controls. It refuses them if the move, the aim or the pitch is not finite, or if
// they have more custom input than the game.
func Set(a state.Actor, input *components.Input) (ok bool) {
	if input.Custom != (components.CustomInput{}) && input.Custom.Used() > a.CustomInputBytes() {
		return false
	}
	aims := input.Aim[0] != 0 || input.Aim[1] != 0 || input.Pitch != 0
	// A trail that was only read and written back does not replace what this move adds to it.
	trails := input.Trail != 0 && input.Trail != a.Fighter().Trail
	if aims && !exact.Finite(input.Aim[0], input.Aim[1], input.Pitch) || !SetMove(a, input.Move[0], input.Move[1]) {
		return false
	}
	if trails {
		SetTrail(a, input.Trail)
	}
	SetButtons(a, input.Held, input.Pressed)
	if aims || a.Is(components.Aiming) {
		SetAim(a, input.Aim)
	}
	if f := a.Fighter(); input.Target != f.InputTarget || input.Pitch != f.Pitch {
		SetTarget(a, input.Target)
		SetPitch(a, input.Pitch)
	}
	if a.CustomInputBytes() > 0 {
		SetCustom(a, &input.Custom)
	}
	return true
}

// ExtrasIn is zero for controls that have only a move and buttons.
func ExtrasIn(input *components.Input) uint64 {
	const count = (unsafe.Sizeof(*input) - unsafe.Offsetof(input.Aim)) / 8
	const _ = 5 - count // a new field stops this from compiling
	words := (*[count]uint64)(unsafe.Pointer(&input.Aim))
	return words[0] | words[1] | words[2] | words[3] | words[4]
}

// ExtrasOf is zero for an actor whose controls have no more than that to replace.
func ExtrasOf(actors *state.Actors, row int32) uint64 {
	f := actors.Fighters.Get(row)
	return uint64(actors.Modes[row].Conditions&components.Aiming) | uint64(actors.CustomInputs.Width()) |
		uint64(f.InputTarget) | uint64(math.Float32bits(f.Pitch))
}

// SetCustom sets as much of the game's own input as it has room for. Nothing is derived from that.
func SetCustom(a state.Actor, custom *components.CustomInput) {
	copy(a.Chunk.Actors.CustomInputs.Of(a.Row), custom[:])
}

// Custom returns the game's own input for an actor.
func Custom(a state.Actor) (custom components.CustomInput) {
	if a.CustomInputBytes() > 0 {
		copy(custom[:], a.Chunk.Actors.CustomInputs.Of(a.Row))
	}
	return custom
}

// SetAim sets where the player points. Nothing is derived from that.
func SetAim(a state.Actor, aim mgl32.Vec2) {
	mode := &a.Chunk.Actors.Modes[a.Row]
	mode.Conditions &^= components.Aiming
	if aim != (mgl32.Vec2{}) {
		mode.Conditions |= components.Aiming
	}
	*a.Aim() = exact.PlainZeros(aim)
}

// SetTarget names the enemy for an actor's skills, if it fights.
func SetTarget(a state.Actor, target ecs.ID) {
	if a.Character().Fights {
		a.Chunk.Actors.Fighters.Edit(a.Row).InputTarget = target
	}
}

// SetPitch sets the degrees above level at which an actor that fights aims.
func SetPitch(a state.Actor, degrees float32) {
	if a.Character().Fights {
		a.Chunk.Actors.Fighters.Edit(a.Row).Pitch = max(-90, min(degrees, 90)) + 0 // never -0
	}
}

// SetMove points an actor's stick, which wakes nobody. It refuses a move that is not finite.
func SetMove(a state.Actor, x, z float32) (ok bool) {
	if !kernel.Tame(x, z) {
		if !exact.Finite(x, z) {
			return false
		}
		x, z = exact.Unit2(mgl32.Vec2{x, z}).Elem()
	}
	if a.World().SpecialSticks() && SpecialStick(a) {
		var stick components.Stick
		kernel.SetStick(x, z, &stick, new(components.Facing))
		PointStick(a, stick.Vec2)
	} else {
		kernel.SetStick(x, z, &a.Chunk.Actors.Sticks[a.Row], &a.Chunk.Actors.Facings[a.Row])
	}
	return true
}

// PointStick is the whole rule for setting a stick that is at most 1 long. The kernels do the same for
// one that is not special.
func PointStick(a state.Actor, stick mgl32.Vec2) {
	if len(a.Character().Motions) > 0 {
		extendTrail(a, stick)
	}
	actor.HoldStick(a, stick)
	if actor.HasControl(a) {
		actor.FaceStick(a)
	}
}

// SpecialStick reports whether setting an actor's stick takes more than the kernels do.
func SpecialStick(a state.Actor) bool { return !actor.HasControl(a) || a.Character().SpecialStick }

// SetMoves is [SetMove] for a chunk's first actors. It returns the index of the first move refused, or -1.
func SetMoves(c *state.Chunk, moves []mgl32.Vec2) (refused int) {
	refused = -1
	plain := len(moves) // the end of the run that can be set in bulk
	if c.World.SpecialSticks() {
		plain = 0
	}
	at := func(i int) state.Actor { return c.Actor(c.Lo + int32(i)) }
	for done := 0; ; done++ {
		for plain = max(plain, done); plain < len(moves) && !SpecialStick(at(plain)); {
			plain++
		}
		row := at(done).Row
		done += c.World.Game.Kernels.Sticks(moves[done:plain], c.Actors.Sticks[row:], c.Actors.Facings[row:])
		if done == len(moves) {
			return refused
		}
		if !SetMove(at(done), moves[done][0], moves[done][1]) && refused < 0 {
			refused = done
		}
	}
}

// ChangeMoves applies changes to a chunk's sticks, and returns how many it did. It stops at one that needs
// [SetMove]: out of range, not tame, or of a special stick.
func ChangeMoves(c *state.Chunk, changes []components.MoveChange) int {
	sticks := c.Actors.Sticks[c.Lo:c.Hi]
	facings, anySpecial := c.Actors.Facings[c.Lo:][:len(sticks)], c.World.SpecialSticks()
	for done := range changes {
		change := &changes[done]
		i, x, z := uint(change.Actor), change.Move[0], change.Move[1]
		if i >= uint(len(sticks)) || anySpecial && SpecialStick(c.Actor(c.Lo+change.Actor)) {
			return done
		}
		if !kernel.SetStick(x, z, &sticks[i], &facings[i]) {
			return done
		}
	}
	return len(changes)
}

// SetButtons sets what an actor holds, and latches its presses until the next step.
func SetButtons(a state.Actor, held, pressed components.Buttons) {
	actors := a.Chunk.Actors
	changed := hold(held, pressed, &actors.Controls[a.Row], &actors.Latches[a.Row])
	state.WakeIf(&actors.Wakes.Transitions[a.Row], changed&a.Rules().Holding != 0)
}

// ChangeHeld applies changes to a chunk's buttons until one is out of range, and returns how many it did.
func ChangeHeld(c *state.Chunk, changes []components.HeldChange) int {
	controls, holding := c.Actors.Controls[c.Lo:c.Hi], c.Rules.Holding
	latches, transitions := c.Actors.Latches[c.Lo:][:len(controls)], c.Actors.Wakes.Transitions[c.Lo:][:len(controls)]
	for done, change := range changes {
		i := uint(change.Actor)
		if i >= uint(len(controls)) {
			return done
		}
		changed := hold(change.Held, 0, &controls[i], &latches[i])
		state.WakeIf(&transitions[i], changed&holding != 0)
	}
	return len(changes)
}

// hold returns the buttons that went up or down.
func hold(held, pressed components.Buttons, controls *components.Controls, latch *components.Latch) components.Buttons {
	changed := held ^ controls.Held | pressed
	controls.Held = held
	controls.Spent &^= changed
	*latch |= (held | pressed) & changed
	return changed
}
