package systems

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/rules"
)

// choose returns the best action that fits a press, what keeps it from starting, and the ticks until
// time alone could change either. If none fits, the move is that of no action. Fresh says that the
// press was made on this tick.
func (c *Chunk) choose(row int32, kind *rules.Kind, button components.Button, fresh bool) (
	move *rules.Move, why components.Why, wait int64,
) {
	w := c.World
	combo, situation := &w.Combos[row], rules.SituationOf(w.Modes[row])
	elapsed, links := w.Clock(row)-combo.Start, kind.Links(&w.Moves[combo.Action], button)
	if w.Modes[row].Is(components.Coyote) {
		if move := c.chooseLate(row, links, elapsed, fresh); move != nil {
			why, _ = c.afford(row, kind, move)
			return move, why, 1
		}
	}
	anyOpen, best := 0, 0
	wait = forever
	for i := range links { // from the worst
		link := &links[i]
		open := one(link.Holds(elapsed))
		fits := open & one(link.When&situation != 0) & (one(fresh) | one(link.Buffered))
		anyOpen |= open
		best += fits * (int(link.Into) - best)
		wait = soonest(soonest(wait, int64(link.From)-int64(elapsed)), int64(link.To)+1-int64(elapsed))
	}
	move = &w.Moves[best]
	why, until := c.afford(row, kind, move)
	why |= components.Why(one(best == 0) * (int(components.WhyBusy) + anyOpen)) // busy, or else context
	return move, why, soonest(wait, until)
}

// chooseLate returns the best ground move that coyote time still allows. It goes ahead of air moves.
func (c *Chunk) chooseLate(row int32, links []rules.Link, elapsed components.LocalTick, fresh bool) (best *rules.Move) {
	for _, link := range links {
		if move := &c.Moves[link.Into]; link.Holds(elapsed) && (fresh || link.Buffered) && c.inCoyoteTime(row, move) {
			best = move
		}
	}
	return best
}

// soonest shortens a wait to another, unless that one is already over.
func soonest(wait, other int64) int64 { return int64(min(uint64(wait-1), uint64(other-1))) + 1 }

// afford checks a move's cooldown and cost, and returns the ticks until the answer could change.
func (c *Chunk) afford(row int32, kind *rules.Kind, move *rules.Move) (why components.Why, wait int64) {
	w := c.World
	if move.PerAir > 0 && w.AirUsesOf(row)[move.AirSlot] >= move.PerAir {
		return components.WhyContext, forever
	}
	cools := one(move.Cooldown > 0)
	wait = int64(cools) * int64(w.CooldownsOf(row)[move.CooldownSlot].Ready-w.Tick)
	// A cooldown that runs from the end has not begun while its action runs, and so is not over.
	running := cools & one(w.Combos[row].Action == move.ID) & one(!move.CooldownFromStart)
	why = components.WhyCooldown * components.Why(one(wait > 0)|running)
	for _, cost := range move.Costs {
		if why == components.CanStart && c.Amount(row, kind, cost.Slot) < cost.Units {
			return components.WhyCost, 1
		}
	}
	return why, wait
}

// CooldownsOf returns an actor's cooldowns, by slot.
func (w *World) CooldownsOf(row int32) []components.Cooldown {
	return w.Cooldowns[int(row)*w.CooldownSlots:][:w.CooldownSlots]
}

// Obstacle returns what would keep a fresh press from starting a move. An action that has filled its
// ticks is no obstacle, since it ends before the buffer is next tried.
func (c *Chunk) Obstacle(row int32, move *rules.Move) components.Why {
	kind, mode, running := c.Kind(row), c.Modes[row], c.Move(row)
	elapsed, unlinked := c.Clock(row)-c.Combos[row].Start, components.WhyBusy
	if running.ID == components.NoAction || elapsed >= running.Ticks {
		running, unlinked = &c.Moves[components.NoAction], components.WhyContext
		if mode.Mode == components.Dash {
			mode.Mode = bySupport(mode)
		}
	}
	for _, button := range kind.PressOrder {
		for _, link := range kind.Links(running, button) {
			if link.Into != move.ID || !link.Holds(elapsed) {
				continue
			}
			if mode.Is(components.Dead) || link.When&rules.SituationOf(mode) == 0 && !c.inCoyoteTime(row, move) {
				return components.WhyContext
			}
			why, _ := c.afford(row, kind, move)
			return why
		}
	}
	return unlinked
}
