package systems

import "github.com/riposte-sim/riposte/components"

// changeModes begins and ends the modes that no action starts, and then settles every awake actor.
func changeModes(c *Chunk) {
	controls, modes, holding := c.Controls, c.Modes, c.Holding
	mayChange := func(row int32) bool {
		return one(controls[row].Held&holding != 0)|one(modes[row].Mode >= components.Glide) != 0
	}
	for _, row := range c.pick(mayChange) {
		c.updateGlide(row, c.Kind(row))
	}
	for _, row := range c.awake {
		c.settle(row)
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
