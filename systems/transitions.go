package systems

import "github.com/riposte-sim/riposte/components"

// changeModes begins and ends the modes that no action starts.
func changeModes(c *Chunk) {
	for _, row := range c.due(c.Transitions) {
		c.Transitions[row] = c.after(c.updateGlide(row, c.Kind(row)))
	}
}

// switchMode is setMode for a change that is complete in itself.
func (c *Chunk) switchMode(row int32, to components.Mode) {
	if c.Modes[row].Mode != to {
		c.setMode(row, to)
		c.Settle(row)
	}
}

func (c *Chunk) setMode(row int32, to components.Mode) {
	mode := &c.Modes[row]
	if mode.Mode == to {
		return
	}
	event := c.Emit(row, components.ModeChanged)
	event.From, event.To = mode.Mode, to
	mode.Mode = to
}

// bySupport is the mode of an actor that does nothing special.
func bySupport(mode components.MovementMode) components.Mode {
	return components.Air - components.Mode(one(mode.Grounded))
}
