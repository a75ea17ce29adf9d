package systems

import "github.com/riposte-sim/riposte/components"

// Damage takes health from a living actor, and kills it at 0.
func (c *Chunk) Damage(row int32, amount float32) {
	if c.Modes[row].Is(components.Dead) {
		return
	}
	if c.Healths[row] -= components.Health(amount); c.Healths[row] <= 0 {
		c.Kill(row)
	}
}

// Heal gives health to a living actor, up to its character's.
func (c *Chunk) Heal(row int32, amount float32) {
	if !c.Modes[row].Is(components.Dead) {
		c.Healths[row] = min(c.Healths[row]+components.Health(amount), components.Health(c.Kind(row).Definition.Health))
	}
}

// Kill ends a living actor's action and clears its buffer. The body stays, and still falls.
func (c *Chunk) Kill(row int32) {
	if c.Modes[row].Is(components.Dead) {
		return
	}
	c.Healths[row] = 0
	c.Modes[row].Conditions |= components.Dead
	c.interrupt(row)
	if mode := c.Modes[row].Mode; mode >= components.Glide && mode != components.Swim {
		c.setMode(row, components.Air)
	}
	c.clearBuffer(row)
	c.Emit(row, components.Died)
	c.Settle(row)
}
