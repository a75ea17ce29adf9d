package systems

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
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
		c.hurt(row, float64(amount), source)
	}
}

// hurt is the one way that health is lost: what shields let through, until death at 0.
func (c *Chunk) hurt(row int32, amount float64, source ecs.ID) {
	if c.Modes[row].Is(components.Affected) {
		amount = c.absorb(row, amount)
	}
	// Ten hits of 0.7 are a hair under 7, as floats. What only that rounding leaves does not count.
	rounding := min(exact.Mul(float64(c.Kind(row).Definition.Health), 0x1p-22), exact.Mul(amount, 0x1p-10))
	if left := c.health(row) - amount; left > rounding {
		c.setHealth(row, left)
	} else {
		c.setHealth(row, 0)
		c.Kill(row, source)
	}
}

// Heal gives health to a living actor, up to its character's.
func (c *Chunk) Heal(row int32, amount float32) {
	if !c.Modes[row].Is(components.Dead) {
		c.setHealth(row, c.health(row)+float64(amount))
	}
}

func (w *World) health(row int32) float64 {
	return float64(w.Healths[row]) + float64(w.HealthRests[row])
}

// setHealth keeps it within the character's.
func (w *World) setHealth(row int32, points float64) {
	points = min(points, float64(w.Kind(row).Definition.Health))
	w.Healths[row] = components.Health(points)
	w.HealthRests[row] = components.HealthRest(points - float64(w.Healths[row]))
}

// blame makes an attacker the killer in any fall that begins while its hit holds an actor, or a second after.
func (c *Chunk) blame(row int32, attacker ecs.ID, held components.LocalTick) {
	f := &c.Fighters[row]
	f.Attacker, f.Blamed = attacker, c.after(int64(held)+int64(c.TickRate)+1)
}

// lapseBlame must come before an actor leaves the ground, a wall or the water, or stops flying.
func (w *World) lapseBlame(row int32) {
	if len(w.Fighters) > 0 && w.Tick >= w.Fighters[row].Blamed {
		w.Fighters[row].Attacker, w.Fighters[row].Blamed = 0, 0
	}
}

// culprit is who knocked an actor to its death, if anybody did.
func (w *World) culprit(row int32) ecs.ID {
	if len(w.Fighters) == 0 {
		return 0
	}
	if mode := w.Modes[row]; mode.Grounded || mode.Mode > components.Glide {
		w.lapseBlame(row)
	}
	return w.Fighters[row].Attacker
}

// Kill ends a living actor's action and effects, and clears its buffer. The body stays, and still falls.
// Only the authority decides a death.
func (c *Chunk) Kill(row int32, killer ecs.ID) {
	mode := &c.Modes[row]
	if mode.Is(components.Dead) || c.Roles[row] != components.Authority {
		return
	}
	c.setHealth(row, 0)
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
	c.clearBuffer(row)
	c.regainFooting(row)
	c.Modes[row].Conditions &^= components.Dead | components.Stunned | components.Frozen | components.Affected |
		components.Pushed | components.Jolted
	c.Controls[row].Spent = 0
	if len(c.Fighters) > 0 {
		f := &c.Fighters[row]
		if f.HitstopEnd > c.coming { // its clock gets back what is left of the hit-stop
			f.HitstopTicks, f.HitstopEnd = f.HitstopTicks-components.LocalTick(f.HitstopEnd-c.coming), c.coming
		}
		if exact.Len2(f.HomeFacing) >= shortestFacing {
			c.Facings[row].Vec2 = f.HomeFacing
		}
		f.Respawn, f.Attacker, f.Blamed = 0, 0, 0
		clear(c.EffectsOf(row))
		if len(c.Sweeps) > 0 {
			clear(c.sweepsOf(row))
		}
	}
	c.faceStick(row)
	c.replenish(row)
	c.Emit(row, components.Respawned)
	c.Teleport(row, spot)
}

func (c *Chunk) replenish(row int32) {
	kind := c.Kind(row)
	c.setHealth(row, float64(kind.Definition.Health))
	for slot := range kind.Resources {
		c.SetAmount(row, slot, kind.Resources[slot].Start)
	}
}

// respawnAtHome waits while a platform leaves no room there.
func (c *Chunk) respawnAtHome(row int32) {
	if spot, fits := c.findSpot(c.Identities[row].Character, c.homeOf(row)); fits {
		c.Velocities[row].Vec3 = mgl32.Vec3{}
		c.Respawn(row, spot)
	}
}
