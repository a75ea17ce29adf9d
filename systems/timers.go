package systems

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
)

// runTimers ends the actions that have filled their ticks, and drops the presses that waited too long.
func runTimers(c *Chunk) {
	for _, row := range c.due(c.Ends) {
		if c.Clock(row)-c.Combos[row].Start >= c.Move(row).Ticks {
			c.endAction(row, components.Finished)
		}
		c.Settle(row)
	}
	for _, row := range c.due(c.Expiries) {
		c.expirePresses(row)
	}
}

func (c *Chunk) expirePresses(row int32) {
	buffer, longest, now := &c.Buffers[row], c.Kind(row).Buffer, c.Clock(row)
	for buffer.Len > 0 {
		if left := longest - buffer.Presses[0].Age(now); left >= 0 {
			c.Expiries[row] = c.after(int64(left) + 1)
			return
		}
		c.dropPress(row, 0, components.Expired)
	}
	c.Expiries[row], c.Retries[row] = ecs.Never, ecs.Never
}
