package systems

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
)

// Damage is a hit's damage, from outside.
func (c *Chunk) Damage(row int32, amount float32) {
	if !c.invulnerable(row) {
		c.harm(row, amount, 0, components.NoAction)
	}
}

// harm is damage that is no hit, and so has an event of its own.
func (c *Chunk) harm(row int32, amount float32, source ecs.ID, action components.ActionID) {
	if amount > 0 && !c.Modes[row].Is(components.Dead) {
		event := c.Emit(row, components.Damaged)
		event.Target, event.Action, event.Value = source, action, amount
		c.hurt(row, amount, source)
	}
}

// hurt is the one way that health is lost: what shields let through, until death at 0.
func (c *Chunk) hurt(row int32, amount float32, source ecs.ID) {
	if c.Modes[row].Is(components.Affected) {
		amount = c.absorb(row, amount)
	}
	if c.Healths[row] -= components.Health(amount); c.Healths[row] <= 0 {
		c.Healths[row] = 0
		c.Kill(row, source)
	}
}

// Heal gives health to a living actor, up to its character's.
func (c *Chunk) Heal(row int32, amount float32) {
	if !c.Modes[row].Is(components.Dead) {
		c.Healths[row] = min(c.Healths[row]+components.Health(amount), components.Health(c.Kind(row).Definition.Health))
	}
}

// Kill ends a living actor's action and effects, and clears its buffer. The body stays, and still falls.
// Only the authority decides a death.
func (c *Chunk) Kill(row int32, killer ecs.ID) {
	mode := &c.Modes[row]
	if mode.Is(components.Dead) || c.Roles[row] != components.Authority {
		return
	}
	c.Healths[row] = 0
	mode.Conditions |= components.Dead
	c.interrupt(row)
	c.letGo(row)
	c.clearBuffer(row)
	if len(c.Fighters) > 0 {
		clear(c.EffectsOf(row))
		mode.Conditions &^= components.Affected | components.Stunned | components.Hanging
		if wait := c.Kind(row).Respawn; wait > 0 {
			c.Fighters[row].Respawn = c.coming + wait
		}
	}
	c.Emit(row, components.Died).Target = killer
	c.Settle(row)
}

// Respawn brings an actor back at a spot as it was spawned, but for its skills' levels and cooldowns.
func (c *Chunk) Respawn(row int32, spot Spot) {
	c.interrupt(row)
	c.Modes[row].Conditions &^= components.Dead | components.Stunned | components.Hanging | components.Affected | components.Pushed
	if len(c.Fighters) > 0 {
		c.Fighters[row].Respawn = 0
		clear(c.EffectsOf(row))
	}
	c.replenish(row)
	c.Emit(row, components.Respawned)
	c.Teleport(row, spot)
}

func (c *Chunk) replenish(row int32) {
	kind := c.Kind(row)
	c.Healths[row] = components.Health(kind.Definition.Health)
	for slot := range kind.Pools {
		c.SetAmount(row, slot, kind.Pools[slot].Start)
	}
}

// respawnAtHome waits while a platform leaves no room there.
func (c *Chunk) respawnAtHome(row int32) {
	if spot, fits := c.findSpot(c.Identities[row].Character, c.Fighters[row].Home); fits {
		c.Velocities[row].Vec3 = mgl32.Vec3{}
		c.Respawn(row, spot)
	}
}
