package input

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// afford checks all that an action needs beyond its binding, and returns the ticks until the answer could change.
func afford(a state.Actor, action *compiled.Action) (why components.Why, wait int64) {
	usedUp := action.PerAir > 0 && *a.Chunk.Actors.AirUses.At(a.Row, action.AirSlot) >= action.PerAir
	level := actor.LevelOf(a, action)
	if usedUp || level == 0 {
		return components.WhyContext, state.Forever
	}
	if action.Cooldown > 0 {
		if charges, left, _ := actor.Recharge(a, action); charges == 0 {
			return components.WhyCooldown, int64(left)
		}
	}
	for _, cost := range action.Costs {
		if actor.Amount(a, cost.Slot) < cost.Units {
			return components.WhyCost, 1
		}
	}
	if action.Grab != nil && actor.BasketFull(a) {
		return components.WhyCost, 1
	}
	if skill := action.Skill; skill != nil && skill.Targeting == compiled.SingleTarget {
		if _, found := actor.PickTarget(a, skill.Range.At(level)); !found {
			return components.WhyNoTarget, 1
		}
	}
	return components.CanStart, 1
}
