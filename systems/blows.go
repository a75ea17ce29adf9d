package systems

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/rules"
)

// applyBlows applies the hits that a chunk found, in order.
func (c *Chunk) applyBlows(finder *Chunk) {
	const ahead = 32 // blows whose targets are fetched at a time
	for i := range finder.blows {
		if i%ahead == 0 && 2*len(c.IDs) > cachedRows {
			c.rows = c.rows[:0]
			for _, b := range finder.blows[i:min(i+ahead, len(finder.blows))] {
				attacker, _ := c.sights.Locate(b.attacker)
				c.rows = append(c.rows, b.target, attacker)
			}
			c.fetch(c.rows)
		}
		if b := &finder.blows[i]; !c.Modes[b.target].Is(components.Dead) {
			c.applyBlow(b)
		}
	}
	finder.blows = finder.blows[:0]
}

func (c *Chunk) applyBlow(b *blow) {
	strike, row := b.strike, b.target
	event := c.Emit(row, components.Hit)
	event.Actor, event.Target, event.Action, event.Value = b.attacker, c.IDs[row], b.action, b.damage

	armored := c.armored(row)
	if c.hurt(row, b.damage, b.attacker); !c.Modes[row].Is(components.Dead) {
		c.stun(row, strike.Stun)
		for _, effect := range strike.Effects {
			c.addEffect(row, effect, b.attacker, b.action)
		}
	}
	// Armor keeps an action going, and so a dash on its way.
	if strike.Knockback != nil && (!armored || c.Modes[row].Mode != components.Dash) {
		c.launchFromOutside(row, inFrame(strike.Knockback, b.direction).Vec3())
	}
	if strike.HangsTarget {
		c.hang(row, strike.Hang, strike.Knockback == nil)
	}
	c.freeze(row, strike.Hitstop)
	c.Settle(row)

	if attacker, lives := c.sights.Locate(b.attacker); lives && !c.Modes[attacker].Is(components.Dead) {
		c.reward(attacker, b)
	}
}

// reward gives an attacker what its hit earns it.
func (c *Chunk) reward(row int32, b *blow) {
	strike, kind := b.strike, c.Kind(row)
	for _, gain := range strike.Gains {
		if kind.Owns(b.action) {
			c.SetAmount(row, gain.Slot, min(c.Amount(row, kind, gain.Slot)+gain.Units, kind.Pools[gain.Slot].Most))
		}
	}
	if c.Combos[row].Action == b.action {
		c.Fighters[row].Connected = true
	}
	if strike.Projectile == nil {
		// An attacker that was itself knocked away on this tick keeps that velocity.
		if strike.HangsAttacker && !c.Modes[row].Is(components.Pushed) {
			c.hang(row, strike.Hang, true)
		}
		c.freeze(row, strike.Hitstop)
	}
	c.Settle(row)
}

// hang holds an actor that is in the air without gravity, and with still stops its rise or fall too.
func (c *Chunk) hang(row int32, ticks components.LocalTick, still bool) {
	mode, f := &c.Modes[row], &c.Fighters[row]
	if ticks == 0 || rules.SituationOf(*mode)&rules.InMode(components.Air) == 0 || mode.Is(components.Dead) {
		return
	}
	if still {
		c.Velocities[row].Vec3[1] = 0
	}
	f.HangEnd = prolong(mode, components.Hanging, f.HangEnd, c.NextClock(row)+ticks)
}

// prolong puts a condition on an actor, and returns its end: the later one, if it held already.
func prolong(mode *components.MovementMode, condition components.Conditions, was, end components.LocalTick) components.LocalTick {
	if mode.Is(condition) {
		return max(was, end)
	}
	mode.Conditions |= condition
	return end
}

// Stun is a hit's stun, from outside.
func (c *Chunk) Stun(row int32, ticks components.LocalTick) {
	if !c.Modes[row].Is(components.Dead) && !c.invulnerable(row) {
		c.stun(row, ticks)
		c.Settle(row)
	}
}

func (c *Chunk) stun(row int32, ticks components.LocalTick) {
	if ticks == 0 || c.armored(row) {
		return
	}
	c.interrupt(row)
	c.letGo(row)
	f := &c.Fighters[row]
	f.StunEnd = prolong(&c.Modes[row], components.Stunned, f.StunEnd, c.NextClock(row)+ticks)
}

// letGo ends the modes that an actor keeps up by its own effort.
func (c *Chunk) letGo(row int32) {
	switch mode, fly := c.Modes[row].Mode, c.Kind(row).Fly; {
	case mode < components.Glide || mode == components.Swim:
	case mode != components.Fly || fly == nil || fly.Button != 0:
		c.setMode(row, components.Air)
	}
}

// shielded reports whether the last tick that an actor's action ran is in one of the action's windows.
func (c *Chunk) shielded(row int32, window func(*rules.Skill) rules.Window) bool {
	skill := c.Move(row).Skill
	return skill != nil && window(skill).Holds(max(c.NextClock(row)-1-c.Combos[row].Start, 0))
}

func (c *Chunk) armored(row int32) bool {
	return c.shielded(row, func(s *rules.Skill) rules.Window { return s.Armor })
}

func (c *Chunk) invulnerable(row int32) bool {
	return c.shielded(row, func(s *rules.Skill) rules.Window { return s.Invulnerable })
}
