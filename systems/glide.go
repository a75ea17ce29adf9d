package systems

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/rules"
)

// apexSlack is the upward speed, in m/s, that still counts as the top of a jump.
const apexSlack = 0.0001

// updateGlide keeps an actor gliding while its button is down, it is falling, no action runs and its
// stamina lasts.
func (c *Chunk) updateGlide(row int32, kind *rules.Kind) {
	from, to := c.Modes[row].Mode, components.Air
	if from != components.Air && from != components.Glide {
		return
	}
	if c.wantsGlide(row, kind) && c.Velocities[row].Vec3[1] <= apexSlack && c.sustain(row, kind, &kind.Glide) {
		to = components.Glide
	}
	if to != from {
		c.setMode(row, to)
		c.Wakes[row] = changed
	}
}

func (c *Chunk) wantsGlide(row int32, kind *rules.Kind) bool {
	return c.holds(row, &kind.Glide) && c.Combos[row].Action == components.NoAction
}

// untilGlideChanges is the ticks until an actor that holds a button could reach its apex or run dry.
func (c *Chunk) untilGlideChanges(row int32, kind *rules.Kind) int64 {
	switch mode := c.Modes[row].Mode; {
	case mode == components.Glide:
		return c.untilDry(row, &kind.Glide)
	case mode != components.Air || !c.wantsGlide(row, kind):
		return forever
	}
	// Rounding may bring the apex a little early; over at most a thousand ticks, by under 0.1%.
	const horizon, early = 1000, 0.999
	rise, loss := c.Velocities[row].Vec3[1]-apexSlack, -kind.Drives[components.Air].Falling.Change
	if rise <= 0 {
		return 1
	}
	ticks := float32(horizon)
	if rise < loss*horizon {
		ticks = rise / loss * early
	}
	return int64(c.coming-c.Tick) + int64(ticks) + 1
}
