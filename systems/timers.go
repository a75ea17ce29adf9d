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
	if len(kind.Gestures) > 0 {
		c.sampleStick(row)
	}
	if c.Tick < f.Thaw {
		return
	}

	now := c.Clock(row)
	over := components.Frozen | components.Stunned*components.Conditions(bit.Of(now >= f.StunEnd)) |
		components.Hanging*components.Conditions(bit.Of(now >= f.HangEnd))
	mode.Conditions &^= over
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

func (c *Chunk) expirePresses(row int32) {
	buffer, longest, now := &c.Buffers[row], c.Kind(row).Buffer, c.Clock(row)
	for buffer.Len > 0 {
		if left := longest - buffer.Presses[0].Age(now); left >= 0 {
			c.Expiries[row] = c.after(int64(left) + 1)
			return
		}
		c.dropPress(row, 0, components.Expired)
	}
	c.Expiries[row], c.Retries[row] = ecs.Never, ecs.Never
}
