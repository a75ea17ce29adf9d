package systems

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/kernel"
	"github.com/riposte-sim/riposte/rules"
)

// SetInput sets an actor's stick and buttons. It refuses both if the move is not finite.
func (w *World) SetInput(row int32, input components.Input) (ok bool) {
	if ok = w.SetMove(row, input.Move); ok {
		w.SetButtons(row, input.Held, input.Pressed)
	}
	return ok
}

// SetMove points an actor's stick, which wakes nobody. It refuses a move that is not finite.
func (w *World) SetMove(row int32, move mgl32.Vec2) (ok bool) {
	if !kernel.Tame(move[0], move[1]) {
		if !exact.Finite(move[0], move[1]) {
			return false
		}
		move = exact.Unit2(move)
	}
	kernel.SetStick(move[0], move[1], &w.Sticks[row], &w.Facings[row])
	return true
}

// SetMoves is SetMove for neighbouring rows. It returns the index of the first move refused, or -1.
func (w *World) SetMoves(first int32, moves []mgl32.Vec2) (refused int) {
	refused = -1
	for done := 0; ; done++ {
		row := int(first) + done
		done += w.Kernels.Sticks(moves[done:], w.Sticks[row:], w.Facings[row:])
		if done == len(moves) {
			return refused
		}
		if !w.SetMove(first+int32(done), moves[done]) && refused < 0 {
			refused = done
		}
	}
}

// SetButtons sets what an actor holds, and latches its presses until the next step.
// A release wakes the actor only if the button may be keeping something up.
func (w *World) SetButtons(row int32, held, pressed components.Buttons) {
	controls := &w.Controls[row]
	pressed |= held &^ controls.Held
	released := controls.Held &^ held
	controls.Held = held
	controls.Pressed |= pressed
	wake, now := w.Wakes[row], w.Tick
	if pressed|released&w.Holding == 0 {
		now = wake
	}
	w.Wakes[row] = min(wake, now)
}

// captureInput wakes the actors that are due, and puts their presses in their buffers.
func captureInput(c *Chunk) {
	FindAwake(c)
	all := c.Controls
	for _, row := range c.pick(func(row int32) bool { return all[row].Pressed != 0 }) {
		controls, kind := &all[row], c.Kind(row)
		pressed := controls.Pressed & kind.Buffered
		controls.Spent &^= controls.Pressed
		controls.Pressed = 0
		if pressed&(pressed-1) != 0 {
			c.bufferTogether(row, kind, pressed)
		} else if pressed != 0 {
			c.bufferPress(row, kind, pressed.First())
		}
	}
}

// bufferTogether adds the best button last, so that it is the one to stay when slots run out.
func (c *Chunk) bufferTogether(row int32, kind *rules.Kind, pressed components.Buttons) {
	for _, button := range kind.PressOrder {
		if pressed&button.Set() != 0 {
			c.bufferPress(row, kind, button)
		}
	}
}

func (c *Chunk) bufferPress(row int32, kind *rules.Kind, button components.Button) {
	buffer := &c.Buffers[row]
	for slot := range buffer.Len {
		if buffer.Presses[slot].Button == button {
			c.dropPress(row, slot, components.Replaced)
			break
		}
	}
	if buffer.Len >= kind.Slots {
		c.dropPress(row, 0, components.Replaced)
	}
	// A press that is replaced before it is ever tried lost to another: it was busy.
	buffer.Presses[buffer.Len] = components.Press{At: uint16(c.Clock(row)), Button: button, Why: components.WhyBusy}
	buffer.Len++
}
