package systems

import (
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
)

// changed is the wake time of an actor whose waiting presses were tried against an older state.
const changed ecs.Tick = -1

// FindAwake lists the actors whose rules must run. The input system calls it, and it must be called
// again after anything that may change an actor before the transitions have run.
func FindAwake(c *Chunk) {
	now := c.Tick
	if c.WakeAll {
		now = ecs.Never
	}
	c.awake = c.Kernels.Due(c.Wakes[c.Lo:c.Hi], now, c.Lo, c.awake)
	if c.Proxies {
		c.awake = slices.DeleteFunc(c.awake, func(row int32) bool { return c.Roles[row] == components.Proxy })
	}
}

// ReadsAwake reports whether a built-in system relies on an earlier one's list of who is awake.
func ReadsAwake(system string) bool {
	return system == "timers" || system == "buffer" || system == "transitions"
}

// Touch must follow any change to an actor that the rule systems did not make.
func (c *Chunk) Touch(row int32) {
	if c.Roles[row] == components.Proxy {
		c.park(row)
		return
	}
	c.settle(row)
	c.Wakes[row] = changed
}

// Refresh derives all that is cached of an actor, after its state was replaced or it was moved.
func (c *Chunk) Refresh(row int32) {
	c.findRoom(row)
	c.Touch(row)
}
