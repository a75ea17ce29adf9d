package systems

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/bit"
)

// consumeBuffers starts at most one action for each actor: that of its oldest press that can fire.
// Whether one can is a toss-up, so all are judged first, with no branch on it.
func consumeBuffers(c *Chunk) {
	rows, count := c.due(c.Retries), 0
	for _, row := range rows {
		verdict, known := c.lookUp(row)
		if !known {
			verdict = c.judgeBuffer(row)
		}
		rows[count], c.verdicts[count] = row, verdict
		count += bit.Of(verdict != 0)
	}
	for i, row := range rows[:count] {
		c.carryOut(row, c.verdicts[i])
	}
}

// A verdict is what becomes of a buffer on this tick. From the lowest bit up, it holds the action
// that starts, the slot of its press, and a bit for each slot whose press is dropped.
type verdict uint32

func (v verdict) action() components.ActionID { return components.ActionID(v) }
func (v verdict) slot() uint32                { return uint32(v >> 16 & 0xff) }
func (v verdict) drops() uint32               { return uint32(v >> 24) }

// lookUp is judgeBuffer for a lone press whose outcome is in a table, in a fifth of the time.
func (c *Chunk) lookUp(row int32) (v verdict, known bool) {
	w := c.World
	buffer, mode, kind := &w.Buffers[row], w.Modes[row], w.Kind(row)
	if buffer.Len != 1 || mode.Conditions != 0 || mode.Mode > components.Glide || kind.Fights || w.WakeAll {
		return 0, false
	}
	press := &buffer.Presses[0]
	outcome := kind.Foregone(w.Move(row), press.Button, mode)
	if !outcome.Known {
		return 0, false
	}
	ready := w.Cooldowns[int(row)*w.cooldownSlots+int(outcome.CooldownSlot)].Ready & outcome.Cools
	cooling := bit.Of(ready > w.Tick)
	fires := bit.Of(outcome.Action != components.NoAction) &^ cooling
	press.Why = outcome.Why | components.WhyCooldown*components.Why(cooling) | components.WhyBusy*components.Why(fires)
	w.Retries[row] = ready | ecs.Never&ecs.Tick(cooling-1)
	w.Expiries[row] = w.Tick + ecs.Tick(kind.Buffer+1-press.Age(w.Clock(row)))
	return verdict(fires) * verdict(outcome.Action), true
}

// judgeBuffer notes why each press cannot fire, and when to try again if none can.
func (c *Chunk) judgeBuffer(row int32) (v verdict) {
	w := c.World
	buffer, kind, now := &w.Buffers[row], w.Kind(row), w.Clock(row)
	wait, expiry := forever, forever
	for slot := range buffer.Len {
		press := &buffer.Presses[slot%components.MaxSlots]
		age := press.Age(now)
		move, why, until := c.choose(row, kind, press.Button, age)
		wait, expiry = min(wait, until), min(expiry, int64(kind.Buffer+1-age))

		fires := bit.Of(why == components.CanStart)
		press.Why = why | components.WhyBusy*components.Why(fires) // if it stays, another press went first
		if !move.Buffered || kind.Instant&press.Button.Set() != 0 && age >= 0 {
			v |= 1 << (24 + slot)
		}
		if best := v.action(); best == components.NoAction {
			v = v&^0xffffff | verdict(fires)*(verdict(slot)<<16|verdict(move.ID))
		} else if fires == 1 && press.At == buffer.Presses[v.slot()].At && move.ID < best {
			v = v&^0xffffff | verdict(slot)<<16 | verdict(move.ID)
		}
	}
	w.Retries[row], w.Expiries[row] = w.after(wait), w.after(expiry)
	return v
}

func (c *Chunk) carryOut(row int32, v verdict) {
	buffer, drops := &c.Buffers[row], v.drops()
	if v.action() != components.NoAction {
		before := uint32(1)<<v.slot() - 1
		drops = drops&before | drops>>1&^before
		move, press := &c.Actions[v.action()], buffer.Take(v.slot())
		if move.Motion {
			c.spendMotion(row, press.At)
		}
		c.startAction(row, c.Kind(row), move, press.Button, false)
	}
	for slot := uint32(0); drops != 0; drops >>= 1 {
		if drops&1 != 0 {
			c.dropPress(row, slot, components.Expired)
		} else {
			slot++
		}
	}
	if buffer.Len == 0 {
		c.Retries[row], c.Expiries[row] = ecs.Never, ecs.Never
	}
	c.Settle(row)
}

func (c *Chunk) dropPress(row int32, slot uint32, reason components.Reason) {
	press := c.Buffers[row].Take(slot)
	event := c.Emit(row, components.PressDropped)
	event.Button, event.Reason, event.Why = press.Button, reason, press.Why
}

func (c *Chunk) clearBuffer(row int32) {
	for c.Buffers[row].Len > 0 {
		c.dropPress(row, 0, components.Cleared)
	}
	if c.Modes[row].Is(components.Chorded) {
		c.Buffers[row], c.Chordings[row] = c.Chordings[row], components.Chording{}
		c.noteChording(row)
		c.clearBuffer(row)
	}
}
