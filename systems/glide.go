package systems

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
)

// apexSlack is the upward speed, in m/s, that still counts as the top of a jump.
const apexSlack = 0.0001

// updateGlide keeps an actor gliding while its button is down, it is falling, no action runs and its
// stamina lasts. It returns the ticks until time alone could change that.
func (c *Chunk) updateGlide(row int32, kind *compiled.Character) (wait int64) {
	if mode := c.Modes[row].Mode; mode != components.Air && mode != components.Glide {
		return forever
	}
	wait = forever
	if c.holds(row, &kind.Glide) && c.Combos[row].Action == components.NoAction {
		if rise := c.Velocities[row].Vec3[1] - apexSlack; rise > 0 {
			wait = untilApex(rise, -kind.ParamsIn(components.Air).Falling.Change)
		} else if c.sustain(row, kind, &kind.Glide) {
			c.switchMode(row, components.Glide)
			return c.untilDry(row, &kind.Glide)
		}
	}
	c.switchMode(row, components.Air)
	return wait
}

// untilApex is at most the ticks in which a loss on each tick uses up a rise.
func untilApex(rise, loss float32) int64 {
	// Rounding may bring the apex a little early: over at most a thousand ticks, by under 0.1%.
	const horizon, early = 1000, 0.999
	if rise >= loss*horizon {
		return horizon * early
	}
	return int64(rise/loss*early) + 1
}
