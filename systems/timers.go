package systems

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/bit"
)

// runTimers ends the actions that have filled their ticks, and drops the presses that waited too long.
func runTimers(c *Chunk) {
	for _, row := range c.due(c.Ends) {
		if len(c.Fighters) > 0 {
			c.runFighterTimers(row)
		} else {
			c.finishAction(row)
		}
		c.Settle(row)
	}
	for _, row := range c.due(c.Expiries) {
		c.expirePresses(row)
	}
}

func (c *Chunk) finishAction(row int32) {
	if c.Clock(row)-c.Combos[row].Start >= c.Length(row) {
		c.endAction(row, components.Finished)
	}
}

func (c *Chunk) runFighterTimers(row int32) {
	kind, mode, f := c.Kind(row), &c.Modes[row], &c.Fighters[row]
	// First those on the world's clock.
	if mode.Is(components.Affected) {
		c.expireEffects(row)
	}
	if f.Respawn != 0 && c.Tick >= f.Respawn && c.Roles[row] == components.Authority {
		c.respawnAtHome(row)
	}
	if len(kind.Motions) > 0 {
		c.sampleStick(row)
	}
	if c.Tick < f.HitstopEnd {
		return
	}

	now := c.Clock(row)
	over := components.Frozen | components.Stunned*components.Conditions(bit.Of(now >= f.StunEnd)) |
		components.Hanging*components.Conditions(bit.Of(now >= f.HangEnd))
	hadNoControl := mode.Is(noControl)
	if mode.Conditions &^= over; hadNoControl && !mode.Is(noControl) {
		c.faceStick(row)
	}
	if mode.Is(components.Chorded) {
		c.closeChords(row, kind)
	}
	if skill := c.Move(row).Skill; skill != nil {
		c.keepUpSkill(row, kind, skill)
	}
	c.finishAction(row)
	if f.Next != components.NoAction {
		c.follow(row, kind)
	}
}

// expirePresses drops those that are too old, but for a channel's whose button is still held.
func (c *Chunk) expirePresses(row int32) {
	const oldest = 1 << 14 // ticks: more than any buffer, and too few to wrap round
	buffer, kind, now := &c.Buffers[row], c.Kind(row), c.Clock(row)
	wait := forever
	for slot := uint32(0); slot < buffer.Len; {
		press := &buffer.Presses[slot]
		if left := kind.Buffer - press.Age(now); left >= 0 {
			c.Expiries[row] = c.after(min(wait, int64(left)+1))
			return
		}
		if kind.Channels&press.Button.Set() == 0 || !c.stillHeld(row, kind, press.Button) {
			c.dropPress(row, slot, components.Expired)
			continue
		}
		press.At = uint16(now - min(press.Age(now), oldest))
		wait, c.Retries[row] = 1, asSoonAsPossible
		slot++
	}
	if c.Expiries[row] = c.after(wait); buffer.Len == 0 {
		c.Retries[row] = ecs.Never
	}
}
