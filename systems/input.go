package systems

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/kernel"
)

// SetInput sets all of an actor's controls. It refuses them if the move or the aim is not finite.
func (w *World) SetInput(row int32, input *components.Input) (ok bool) {
	aims := input.Aim[0] != 0 || input.Aim[1] != 0
	// A trail that was only read and written back does not replace what this move adds to it.
	trails := input.Trail != 0 && len(w.Fighters) > 0 && input.Trail != w.Fighters[row].Trail
	if aims && !exact.Finite(input.Aim[0], input.Aim[1]) || !w.SetMove(row, input.Move[0], input.Move[1]) {
		return false
	}
	if trails {
		w.setTrail(row, input.Trail)
	}
	w.setButtonsAndAim(row, input)
	return true
}

func (w *World) setButtonsAndAim(row int32, input *components.Input) {
	aims := input.Aim[0] != 0 || input.Aim[1] != 0
	w.SetButtons(row, input.Held, input.Pressed)
	if mode := &w.Modes[row]; aims || mode.Is(components.Aiming) {
		mode.Conditions = mode.Conditions&^components.Aiming | components.Aiming*components.Conditions(bit.Of(aims))
		w.Aims[row].Vec2 = exact.PlainZeros(input.Aim)
	}
	if len(w.Fighters) > 0 && w.Kind(row).Fights {
		w.Fighters[row].InputTarget = input.Target
	}
}

// SetMove points an actor's stick, which wakes nobody. It refuses a move that is not finite.
func (w *World) SetMove(row int32, x, z float32) (ok bool) {
	if !kernel.Tame(x, z) {
		if !exact.Finite(x, z) {
			return false
		}
		x, z = exact.Unit2(mgl32.Vec2{x, z}).Elem()
	}
	if w.checksSticks() && w.specialStick(row) {
		var stick components.Stick
		kernel.SetStick(x, z, &stick, new(components.Facing))
		w.pointStick(row, stick)
	} else {
		kernel.SetStick(x, z, &w.Sticks[row], &w.Facings[row])
	}
	return true
}

// SetMoves is SetMove for neighbouring rows. It returns the index of the first move refused, or -1.
func (w *World) SetMoves(first int32, moves []mgl32.Vec2) (refused int) {
	refused = -1
	plain := len(moves) // the end of the run that can be set in bulk
	if w.checksSticks() {
		plain = 0
	}
	for done := 0; ; done++ {
		for plain = max(plain, done); plain < len(moves) && !w.specialStick(first+int32(plain)); {
			plain++
		}
		row := int(first) + done
		done += w.Kernels.Sticks(moves[done:plain], w.Sticks[row:], w.Facings[row:])
		if done == len(moves) {
			return refused
		}
		if !w.SetMove(first+int32(done), moves[done][0], moves[done][1]) && refused < 0 {
			refused = done
		}
	}
}

// SetButtons sets what an actor holds, and latches its presses until the next step.
func (w *World) SetButtons(row int32, held, pressed components.Buttons) {
	w.holdButtons(held, pressed, &w.Controls[row], &w.Latches[row], &w.Transitions[row])
}

func (w *World) holdButtons(held, pressed components.Buttons, controls *components.Controls, latch *components.Latch, wake *ecs.Tick) {
	changed := held ^ controls.Held | pressed
	controls.Held = held
	controls.Spent &^= changed
	*latch |= (held | pressed) & changed
	wakeIf(wake, changed&w.Holding != 0)
}

// ChangeHeld applies changes to a chunk's actors until one is out of range, and returns how many it did.
func (c *Chunk) ChangeHeld(changes []components.HeldChange) int {
	w, controls := c.World, c.Controls[c.Lo:c.Hi]
	latches, transitions := c.Latches[c.Lo:][:len(controls)], c.Transitions[c.Lo:][:len(controls)]
	for done, change := range changes {
		i := uint(change.Actor)
		if i >= uint(len(controls)) {
			return done
		}
		w.holdButtons(change.Held, 0, &controls[i], &latches[i], &transitions[i])
	}
	return len(changes)
}

// ChangeMoves is [Chunk.ChangeHeld] for sticks. It also stops at a move that is not tame, or a special stick.
func (c *Chunk) ChangeMoves(changes []components.MoveChange) int {
	sticks := c.Sticks[c.Lo:c.Hi]
	facings, checksSticks := c.Facings[c.Lo:][:len(sticks)], c.checksSticks()
	for done := range changes {
		change := &changes[done]
		i, x, z := uint(change.Actor), change.Move[0], change.Move[1]
		if i >= uint(len(sticks)) || !kernel.Tame(x, z) || checksSticks && c.specialStick(c.Lo+change.Actor) {
			return done
		}
		kernel.SetStick(x, z, &sticks[i], &facings[i])
	}
	return len(changes)
}

// SavedControls is all that input changes of an actor.
type SavedControls struct {
	Stick    components.Stick
	Facing   components.Facing
	Controls components.Controls
	Aim      components.Aim
	Wish     ecs.ID
	Latch    components.Latch
	Trail    components.Trail
}

// SaveControls returns a copy of everything that input can change on an actor.
func (w *World) SaveControls(row int32) (saved SavedControls) {
	w.SaveControlsTo(row, &saved)
	return saved
}

// SaveControlsTo is [World.SaveControls] in place, which spares the processor a stall on copying it.
func (w *World) SaveControlsTo(row int32, saved *SavedControls) {
	saved.Stick, saved.Facing, saved.Controls = w.Sticks[row], w.Facings[row], w.Controls[row]
	saved.Aim, saved.Latch = w.Aims[row], w.Latches[row]
	saved.Wish, saved.Trail = w.fighterInput(row)
}

func (w *World) fighterInput(row int32) (ecs.ID, components.Trail) {
	if len(w.Fighters) == 0 {
		return 0, 0
	}
	return w.Fighters[row].InputTarget, w.Fighters[row].Trail
}

// RestoreControls gives an actor controls that were saved, bit for bit.
func (w *World) RestoreControls(row int32, saved SavedControls) {
	w.setButtonsAndAim(row, &components.Input{Held: saved.Controls.Held, Aim: saved.Aim.Vec2, Target: saved.Wish})
	w.Sticks[row], w.Facings[row], w.Controls[row], w.Latches[row] = saved.Stick, saved.Facing, saved.Controls, saved.Latch
	w.Transitions[row] = asSoonAsPossible
	if len(w.Fighters) > 0 {
		w.Fighters[row].Trail = saved.Trail
	}
}
