package systems

import "github.com/riposte-sim/riposte/components"

// runTimers ends the actions that have filled their ticks, and drops the presses that waited too long.
func runTimers(c *Chunk) {
	w := c.World
	combos, moves, buffers := w.Combos, w.Moves, w.Buffers
	finished := func(row int32) bool {
		combo := &combos[row]
		return w.Clock(row)-combo.Start >= moves[combo.Action].Ticks
	}
	for _, row := range c.pick(finished) {
		c.endAction(row, components.Finished)
	}

	expired := func(row int32) bool {
		buffer := &buffers[row]
		return one(buffer.Len > 0)&one(buffer.Presses[0].Age(w.Clock(row)) > w.Kind(row).Buffer) != 0
	}
	for _, row := range c.pick(expired) {
		for ok := true; ok; ok = expired(row) {
			c.dropPress(row, 0, components.Expired)
		}
	}
}
