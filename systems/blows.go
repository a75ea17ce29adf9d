package systems

import (
	"cmp"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
)

// applyBlows applies this tick's hits. All those on one target land together, and attackers are
// rewarded after that, so the order of the actors changes nothing.
func (c *Chunk) applyBlows() {
	const ahead = 32 // blows whose actors are fetched at a time
	all := c.groupBlows()
	for from, to, fetched := 0, 0, 0; from < len(all); from = to {
		if from >= fetched && 2*len(c.IDs) > cachedRows {
			c.rows, fetched = c.rows[:0], min(from+ahead, len(all))
			for i := from; i < fetched; i++ {
				attacker, _ := c.sights.Locate(all[i].attacker)
				c.rows = append(c.rows, all[i].target, attacker)
			}
			c.fetch(c.rows)
		}
		for to < len(all) && all[to].target == all[from].target {
			to++
		}
		c.takeBlows(all[from].target, all[from:to])
	}
	for i := range all {
		if attacker, lives := c.sights.Locate(all[i].attacker); lives && !c.Modes[attacker].Is(components.Dead) {
			c.reward(attacker, &all[i])
		}
	}
}

// groupBlows takes the chunks' blows, and puts those on each target side by side.
func (w *World) groupBlows() []blow {
	m, total := &w.combat, int32(0)
	each := func(visit func(*blow)) {
		for _, c := range w.chunks {
			for i := range c.blows {
				visit(&c.blows[i])
			}
		}
		for i := range w.whole.blows {
			visit(&w.whole.blows[i])
		}
	}
	if len(m.counts) < len(w.IDs) {
		m.counts = make([]int32, cap(w.IDs))
	}
	each(func(b *blow) { m.counts[b.target]--; total++ })
	m.blows, total = slices.Grow(m.blows[:0], int(total))[:total], 0
	each(func(b *blow) {
		next := &m.counts[b.target]
		if *next < 0 { // its count, until its place is known
			*next, total = total, total-*next
		}
		m.blows[*next] = *b
		*next++
	})
	for i := range m.blows {
		m.counts[m.blows[i].target] = 0
	}
	for _, c := range w.chunks {
		c.blows = c.blows[:0]
	}
	w.whole.blows = w.whole.blows[:0]
	return m.blows
}

// heavierFirst orders the blows on one target by what can be seen of them. Only between twins does it go by id.
func heavierFirst(a, b blow) int {
	return cmp.Or(cmp.Compare(b.damage, a.damage), cmp.Compare(a.action, b.action), cmp.Compare(a.entry, b.entry),
		slices.Compare(a.from[:], b.from[:]), slices.Compare(a.direction[:], b.direction[:]), cmp.Compare(a.attacker, b.attacker))
}

// takeBlows lands all of a tick's hits on one target. The heaviest is the one that kills.
func (c *Chunk) takeBlows(row int32, blows []blow) {
	if len(blows) > 1 {
		slices.SortFunc(blows, heavierFirst)
	}
	var sum impact
	for i := range blows {
		b := &blows[i]
		event := c.Emit(row, components.Hit)
		event.Actor, event.Target, event.Action, event.Value = b.attacker, c.IDs[row], b.action, b.damage
		sum.add(b)
	}
	armored := c.armored(row)
	if c.hurt(row, sum.damage, blows[0].attacker); !c.Modes[row].Is(components.Dead) {
		c.stun(row, sum.stun)
		for i := range blows {
			for _, effect := range blows[i].strike.Effects {
				c.addEffect(row, effect, blows[i].attacker, blows[i].action)
			}
		}
		c.blame(row, cmp.Or(sum.pusher, blows[0].attacker), sum.hitstop+sum.stun)
	}
	// Armor keeps an action going, and so a dash on its way.
	if sum.pusher != 0 && (!armored || c.Modes[row].Mode != components.Dash) {
		c.launchFromOutside(row, sum.knockback())
	}
	c.hang(row, sum.hang, sum.pusher == 0)
	c.freeze(row, sum.hitstop)
	c.Settle(row)
}

// reward gives an attacker what its hit earns it.
func (c *Chunk) reward(row int32, b *blow) {
	strike, kind := b.strike, c.Kind(row)
	for _, gain := range strike.Gains {
		if kind.Owns(b.action) {
			c.SetAmount(row, gain.Slot, min(c.Amount(row, kind, gain.Slot)+gain.Units, kind.Resources[gain.Slot].Max))
		}
	}
	if c.Combos[row].Action == b.action {
		c.Fighters[row].Connected = true
	}
	c.outliveTarget(row, b.target)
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
	if ticks == 0 || compiled.SituationOf(*mode)&compiled.InMode(components.Air) == 0 || mode.Is(components.Dead) {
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
func (c *Chunk) shielded(row int32, window func(*compiled.Skill) compiled.Window) bool {
	skill := c.Move(row).Skill
	return skill != nil && window(skill).Holds(max(c.NextClock(row)-1-c.Combos[row].Start, 0))
}

func (c *Chunk) armored(row int32) bool {
	return c.shielded(row, func(s *compiled.Skill) compiled.Window { return s.Armor })
}

func (c *Chunk) invulnerable(row int32) bool {
	return c.shielded(row, func(s *compiled.Skill) compiled.Window { return s.Invulnerable })
}
