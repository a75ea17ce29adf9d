package systems

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/compiled"
)

// afford checks all that a move needs beyond its binding, and returns the ticks until the answer could change.
func (c *Chunk) afford(row int32, kind *compiled.Character, move *compiled.Action) (why components.Why, wait int64) {
	if move.Gated {
		return c.affordGated(row, kind, move)
	}
	wait = int64(c.unready(row, move, move.Cooldown))
	return components.WhyCooldown * components.Why(bit.Of(wait > 0)), wait
}

// unready is the ticks until all of a move's charges are back. One that is in use, and cools only from
// its end, counts as if it ended now.
func (w *World) unready(row int32, move *compiled.Action, cooldown ecs.Tick) ecs.Tick {
	inUse := bit.Of(w.Combos[row].Action == move.ID) & bit.Of(!move.CooldownFromStart)
	left := max(w.CooldownsOf(row)[move.CooldownSlot].Ready-w.Tick, 0)
	return ecs.Tick(bit.Of(cooldown > 0))*left + ecs.Tick(inUse)*cooldown
}

func (c *Chunk) affordGated(row int32, kind *compiled.Character, move *compiled.Action) (why components.Why, wait int64) {
	if move.PerAir > 0 && c.AirUsesOf(row)[move.AirSlot] >= move.PerAir || c.LevelOf(row, move) == 0 {
		return components.WhyContext, forever
	}
	if charges, left, _ := c.Recharge(row, move); charges == 0 {
		return components.WhyCooldown, int64(left)
	}
	for _, cost := range move.Costs {
		if c.Amount(row, kind, cost.Slot) < cost.Units {
			return components.WhyCost, 1
		}
	}
	if move.Grab != nil && c.Full(row) {
		return components.WhyCost, 1
	}
	if skill := move.Skill; skill != nil && skill.Targeting == compiled.SingleTarget {
		if _, found := c.pickTarget(row, skill.Range.At(c.LevelOf(row, move))); !found {
			return components.WhyNoTarget, 1
		}
	}
	return components.CanStart, 1
}

// Recharge returns how many uses of a move are ready, the ticks until the next comes back, and the
// ticks that one takes.
func (w *World) Recharge(row int32, move *compiled.Action) (charges int, left, full ecs.Tick) {
	full, most := w.cooldownOf(row, move), ecs.Tick(1)
	if move.Skill != nil {
		most = move.Skill.Charges
	}
	all := w.unready(row, move, full)
	if all == 0 || full == 0 {
		return int(most), 0, full
	}
	missing := min((all+full-1)/full, most)
	return int(most - missing), all - (missing-1)*full, full
}

func (w *World) cooldownOf(row int32, move *compiled.Action) ecs.Tick {
	if move.Skill == nil {
		return move.Cooldown
	}
	return move.Skill.Cooldowns[w.LevelOf(row, move)]
}

// CooldownsOf returns an actor's cooldowns, by slot.
func (w *World) CooldownsOf(row int32) []components.Cooldown {
	return w.Cooldowns[int(row)*w.cooldownSlots:][:w.cooldownSlots]
}

// Obstacle returns what would keep a fresh press, with any stick and buttons, from starting a move.
// An action that has filled its ticks is no obstacle, since it ends before the buffer is next tried.
func (c *Chunk) Obstacle(row int32, move *compiled.Action) components.Why {
	kind, mode, running := c.Kind(row), c.Modes[row], c.Move(row)
	now, why := c.NextClock(row), components.WhyBusy
	elapsed := now - c.Combos[row].Start
	if running.ID == components.NoAction || elapsed >= c.Length(row) {
		running, why = &c.Actions[components.NoAction], components.WhyContext
		if mode.Mode == components.Dash {
			mode.Mode = bySupport(mode)
		}
	}
	situation, missing := compiled.SituationOf(mode), compiled.NeedsHit
	if situation&compiled.InMode(components.Ground) != 0 {
		situation |= compiled.Running
	}
	if len(c.Fighters) > 0 {
		f := &c.Fighters[row]
		if mode.Is(components.Stunned) && now < f.StunEnd {
			situation, why = compiled.Stunned, components.WhyStunned
		}
		if c.coming < f.HitstopEnd || f.Next != components.NoAction {
			return min(why, components.WhyBusy)
		}
		missing *= compiled.Needs(bit.Of(!f.Connected))
	}
	for _, button := range kind.PressOrder {
		for _, link := range kind.Links(running, button) {
			if link.Into != move.ID || !link.Holds(elapsed) || link.Needs&missing != 0 {
				continue
			}
			if !mode.Is(components.Dead) && (link.When&situation != 0 || why != components.WhyStunned && c.inCoyoteTime(row, move)) {
				why, _ = c.afford(row, kind, move)
			} else if why != components.WhyStunned {
				why = components.WhyContext
			}
			return why
		}
	}
	return why
}
