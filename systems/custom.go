package systems

import "github.com/riposte-sim/riposte/components"

// CustomMode is a movement mode that an extension adds. Its functions change only the actor given.
type CustomMode struct {
	// Enter reports whether the mode begins, and Drive whether it goes on.
	Enter, Drive func(c *Chunk, row int32) bool
	Exit         func(c *Chunk, row int32)
}

// driveCustom drives an actor that is in an extension's mode, and reports whether it stays in it.
func (c *Chunk) driveCustom(row int32) (stays bool) {
	mode := &c.Modes[row]
	in := mode.Mode
	if in < components.BuiltInModes {
		return false
	}
	if !mode.Is(components.Dead) && c.Custom[in-components.BuiltInModes].Drive(c, row) {
		return true
	}
	if mode.Mode == in { // and not ended by what the extension itself did
		c.switchMode(row, components.Air)
	}
	return true // so that nothing takes the actor up again on this tick
}

// enterCustom begins the first of the extensions' modes that wants an actor.
func (c *Chunk) enterCustom(row int32) (entered bool) {
	if mode := &c.Modes[row]; mode.Is(components.Dead | components.Stunned | components.Pushed) {
		return false
	}
	for i := range c.Custom {
		if c.Custom[i].Enter(c, row) {
			c.enter(row, components.BuiltInModes+components.Mode(i))
			return c.driveCustom(row)
		}
	}
	return false
}
