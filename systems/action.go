package systems

import (
	"math"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/compiled"
)

// startAction starts a move that has passed every check, cancelling the one that runs.
// One that follows another has no press, but the button of the one that began the chain.
func (c *Chunk) startAction(row int32, kind *compiled.Character, move *compiled.Action, button components.Button, follows bool) {
	combo, mode := &c.Combos[row], &c.Modes[row]
	step := min(combo.Step, math.MaxUint16-1) + 1
	if combo.Action != components.NoAction {
		c.endAction(row, components.Cancelled)
	}
	combo.Action, combo.Step, combo.Start = move.ID, step, c.Clock(row)
	if mode.Is(components.Stunned) {
		mode.Conditions &^= components.Stunned
		c.faceStick(row)
	}
	if mode.Is(components.Aiming) && (move.DashSpeed == 0 || move.Skill != nil && move.Skill.DashAims) {
		combo.Direction = exact.Unit2(c.Aims[row].Vec2)
	} else if !follows {
		combo.Direction[0], combo.Direction[1] = c.Heading(row)
	}
	event := c.Emit(row, components.ActionStarted)
	event.Action, event.Button, event.Value = move.ID, button|components.NoButton*components.Button(bit.Of(follows)), move.Seconds
	if move.Skill != nil {
		if move.Skill.TicksPerCharge > 0 {
			event.Value = float32(c.Length(row)) / float32(c.TickRate)
		}
		c.startSkill(row, move, button)
	}

	for _, cost := range move.Costs {
		c.SetAmount(row, cost.Slot, c.Amount(row, kind, cost.Slot)-cost.Units)
	}
	if move.CooldownFromStart {
		c.startCooldown(row, move)
	}
	if move.Grab != nil && c.activeFor&hasProducts != 0 {
		c.hands = append(c.hands, hand{grab: move.Grab, direction: combo.Direction, row: row})
	}
	if move.PerAir > 0 {
		c.countAirUse(row, move)
	}
	if move.Launch != nil {
		c.launch(row, kind, move, &combo.Direction)
	}
	if move.DashSpeed > 0 {
		c.startDash(row, move, &combo.Direction)
	}
	if move.Ticks == 0 && c.Length(row) == 0 {
		c.endAction(row, components.Finished)
	}
}

// Heading is the unit vector that an actor faces.
func (w *World) Heading(row int32) (x, z float32) {
	facing := &w.Facings[row].Vec2
	length := exact.Hypot(facing[0], facing[1])
	return facing[0] / length, facing[1] / length
}

// endAction is the one way out of an action, so that all it changed goes with it.
func (c *Chunk) endAction(row int32, reason components.Reason) {
	move := c.Move(row)
	event := c.Emit(row, components.ActionEnded)
	event.Action, event.Reason = move.ID, reason
	if !move.CooldownFromStart {
		c.startCooldown(row, move)
	}
	if move.Skill != nil {
		c.Struck[row] = components.HitList{}
		c.endSkill(row, move.Skill, reason)
	}
	// A follow-up goes on from this action's step and direction.
	if combo := &c.Combos[row]; move.Skill != nil && c.Fighters[row].Next != components.NoAction {
		combo.Action, combo.Start = components.NoAction, 0
	} else {
		*combo = components.ComboState{}
	}
	if c.Modes[row].Mode == components.Dash {
		c.endDash(row)
	}
}

// interrupt ends whatever action an actor runs.
func (c *Chunk) interrupt(row int32) {
	if c.Combos[row].Action != components.NoAction {
		c.endAction(row, components.Interrupted)
	} else if len(c.Fighters) > 0 {
		c.endChain(row)
	}
}

func (c *Chunk) startCooldown(row int32, move *compiled.Action) {
	if move.Cooldown > 0 {
		ready := &c.CooldownsOf(row)[move.CooldownSlot].Ready
		*ready = max(*ready, c.Tick) + c.cooldownOf(row, move)
	}
}
