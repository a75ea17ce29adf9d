package systems

import (
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/rules"
)

// consumeBuffers starts at most one action for each actor: that of its oldest press that can fire.
func consumeBuffers(c *Chunk) {
	for _, row := range c.due(c.Retries) {
		c.consumeBuffer(row, &c.Buffers[row])
	}
}

func (c *Chunk) consumeBuffer(row int32, buffer *components.InputBuffer) {
	c.Retries[row] = ecs.Never
	if c.Modes[row].Dead {
		c.clearBuffer(row)
		return
	}
	kind, now := c.Kind(row), c.Clock(row)
	var best *rules.Move
	var bestSlot uint32
	var instant components.Buttons // presses that fire now or never
	for slot := range buffer.Len {
		press := &buffer.Presses[slot]
		fresh := press.Age(now) == 0
		move, why := c.Choose(row, kind, press.Button, fresh)
		if why == components.CanStart {
			if best == nil || press.At == buffer.Presses[bestSlot].At && move.ID < best.ID {
				best, bestSlot = move, slot
			}
			why = components.WhyBusy // if it is still here afterwards, another press went first
		}
		press.Why = why
		if !move.Buffered {
			instant |= press.Button.Set()
		}
		instant |= press.Button.Set() & kind.Instant
	}
	if best != nil {
		c.startAction(row, kind, best, buffer.Take(bestSlot).Button)
	}
	if instant != 0 {
		c.dropPresses(row, instant, components.Expired)
	}
	if best != nil {
		c.Settle(row)
	}
	if buffer.Len > 0 {
		c.Expiries[row] = c.after(int64(kind.Buffer + 1 - buffer.Presses[0].Age(now)))
		c.Retries[row] = min(c.Retries[row], c.after(c.untilRetry(row, kind, now)))
	}
}

// Choose returns the best action that fits a press, and what keeps it from starting. If none fits,
// the move is that of no action. Fresh says that the press was made on this tick.
func (c *Chunk) Choose(row int32, kind *rules.Kind, button components.Button, fresh bool) (*rules.Move, components.Why) {
	situation, combo := rules.SituationOf(c.Modes[row]), &c.Combos[row]
	fits := func(move *rules.Move) bool { return move.When&situation != 0 && (fresh || move.Buffered) }
	none := &c.Moves[components.NoAction]
	if combo.Action == components.NoAction {
		for _, move := range kind.Bound[button%components.MaxButtons] {
			if fits(move) {
				return move, c.afford(row, kind, move)
			}
		}
		return none, components.WhyContext
	}

	why, elapsed, links := components.WhyBusy, c.Clock(row)-combo.Start, c.Moves[combo.Action].Links
	for i := range links {
		if link := &links[i]; link.Button == button && link.Holds(elapsed) {
			if fits(link.Into) {
				return link.Into, c.afford(row, kind, link.Into)
			}
			why = components.WhyContext
		}
	}
	return none, why
}

// Obstacle returns what would keep a fresh press from starting a move. An action that has filled its
// ticks is no obstacle, since it ends before the buffer is next tried.
func (c *Chunk) Obstacle(row int32, move *rules.Move) components.Why {
	kind, mode, running := c.Kind(row), c.Modes[row], c.Move(row)
	elapsed := c.Clock(row) - c.Combos[row].Start
	busy := running.ID != components.NoAction && elapsed < running.Ticks
	cancels := func(link rules.Link) bool { return link.Into == move && link.Holds(elapsed) }
	if !busy && mode.Mode == components.Dash {
		mode.Mode = bySupport(mode)
	}
	switch {
	case busy && !slices.ContainsFunc(running.Links, cancels):
		return components.WhyBusy
	case mode.Dead || move.When&rules.SituationOf(mode) == 0 || !busy && !move.Direct:
		return components.WhyContext
	}
	return c.afford(row, kind, move)
}

// afford checks a move's cooldown and cost.
func (c *Chunk) afford(row int32, kind *rules.Kind, move *rules.Move) components.Why {
	if move.Cooldown > 0 {
		// A cooldown that runs from the end has not begun while its action runs, and so is not over.
		running := c.Combos[row].Action == move.ID && !move.CooldownFromStart
		if running || c.CooldownsOf(row)[move.CooldownSlot].Ready > c.Tick {
			return components.WhyCooldown
		}
	}
	for _, cost := range move.Costs {
		if c.Amount(row, kind, cost.Slot) < cost.Units {
			return components.WhyCost
		}
	}
	return components.CanStart
}

// CooldownsOf returns an actor's cooldowns, by slot.
func (w *World) CooldownsOf(row int32) []components.Cooldown {
	return w.Cooldowns[int(row)*w.CooldownSlots:][:w.CooldownSlots]
}

// untilRetry is the ticks until time alone could let a waiting press fire, or give it a new reason not to.
func (c *Chunk) untilRetry(row int32, kind *rules.Kind, now components.LocalTick) int64 {
	wait, buffer, running := forever, &c.Buffers[row], c.Move(row)
	elapsed := now - c.Combos[row].Start
	for i := range running.Links {
		link := &running.Links[i]
		wait = soonest(soonest(wait, int64(link.From-elapsed)), int64(link.To+1-elapsed))
	}
	for _, cooldown := range c.CooldownsOf(row)[:kind.Cooldowns] {
		wait = soonest(wait, int64(cooldown.Ready-c.Tick))
	}
	for _, press := range buffer.Presses[:buffer.Len] {
		if press.Why >= components.WhyCost {
			return 1
		}
	}
	return wait
}

// soonest shortens a wait to another, unless that one is already over.
func soonest(wait, other int64) int64 { return int64(min(uint64(wait-1), uint64(other-1))) + 1 }

func (c *Chunk) dropPress(row int32, slot uint32, reason components.Reason) {
	press := c.Buffers[row].Take(slot)
	event := c.Emit(row, components.PressDropped)
	event.Button, event.Reason, event.Why = press.Button, reason, press.Why
}

func (c *Chunk) dropPresses(row int32, buttons components.Buttons, reason components.Reason) {
	buffer := &c.Buffers[row]
	for slot := uint32(0); slot < buffer.Len; {
		if buttons&buffer.Presses[slot].Button.Set() != 0 {
			c.dropPress(row, slot, reason)
		} else {
			slot++
		}
	}
}

func (c *Chunk) clearBuffer(row int32) {
	c.dropPresses(row, ^components.Buttons(0), components.Cleared)
}
