package systems

import (
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/compiled"
)

// captureInput puts the latched presses in the buffers.
func captureInput(c *Chunk) {
	c.BeginPass()
	extra := c.ExtensionButtons
	for _, row := range c.fetched(c.pressingRows(), nearRows) {
		if !c.Proxies || c.Roles[row] != components.Proxy {
			if extra != 0 && c.Latches[row]&extra != 0 {
				c.taps = append(c.taps, tap{row, c.Latches[row] & extra})
			}
			c.takePresses(row)
		}
	}
}

// pressingRows lists the actors with a press that anything acts on. One that only holds a mode, such as a glide's,
// is forgotten here, with no branch that a predictor would have to guess.
func (c *Chunk) pressingRows() []int32 {
	rows, acting, count := c.Kernels.Pressed(c.Latches[c.Lo:c.Hi], c.Lo, c.rows), c.Buffered|c.ExtensionButtons, 0
	for _, row := range rows {
		acts := bit.Of(c.Latches[row]&acting != 0)
		c.Latches[row] *= components.Buttons(acts)
		rows[count] = row
		count += acts
	}
	return rows[:count]
}

// A tap is an actor's presses of extensions' buttons, kept for the rest of the tick.
type tap struct {
	row     int32
	pressed components.Buttons
}

// Tapped is the extensions' buttons that an actor has pressed on the running tick, once the input system has run.
func (w *World) Tapped(row int32) components.Buttons {
	if !w.Stepping || w.ExtensionButtons == 0 {
		return 0
	}
	taps := w.chunks[row/ChunkRows].taps
	if i, found := slices.BinarySearchFunc(taps, row, func(t tap, row int32) int { return int(t.row - row) }); found {
		return taps[i].pressed
	}
	return 0
}

func (c *Chunk) takePresses(row int32) {
	kind, pressed := c.Kind(row), c.Latches[row]
	c.Latches[row] = 0
	if kind.Modifiable != 0 {
		c.keepGrips(row, kind, pressed)
	}
	if pressed&kind.Chorded != 0 {
		c.awaitChords(row, kind, pressed&kind.Chorded)
	}
	if pressed &= kind.Buffered &^ kind.Chorded; pressed&(pressed-1) != 0 {
		c.bufferTogether(row, kind, pressed)
	} else if pressed != 0 {
		c.bufferPress(row, kind, pressed.First())
	}
	if c.Modes[row].Is(components.Dead) {
		c.clearBuffer(row)
	}
}

// bufferTogether adds the best button last, so that it is the one to stay when slots run out.
func (c *Chunk) bufferTogether(row int32, kind *compiled.Character, pressed components.Buttons) {
	for _, button := range kind.PressOrder {
		if pressed&button.Set() != 0 {
			c.bufferPress(row, kind, button)
		}
	}
}

func (c *Chunk) bufferPress(row int32, kind *compiled.Character, button components.Button) {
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
	// A press that is replaced before it is ever tried lost to another: it was busy, if not stunned.
	why := components.WhyBusy - components.Why(bit.Of(c.Modes[row].Is(components.Stunned)))
	buffer.Presses[buffer.Len] = components.Press{At: uint16(c.NextClock(row)), Button: button, Why: why}
	buffer.Len++
	c.Retries[row] = asSoonAsPossible
}
