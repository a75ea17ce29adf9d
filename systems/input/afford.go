package input

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/facts"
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
	for i := range action.Costs {
		if cost := &action.Costs[i]; actor.Amount(a, cost.Slot) < actor.CostOf(a, cost, level) {
			return components.WhyCost, untilAffordable(a, cost, level)
		}
	}
	if action.Grab != nil && actor.BasketFull(a) {
		return components.WhyCost, 1
	}
	if skill := action.Skill; skill != nil && skill.Targeting == compiled.SingleTarget {
		if _, found := actor.TargetOf(a, skill, skill.Range.At(level)); !found {
			return components.WhyNoTarget, 1
		}
	}
	return components.CanStart, 1
}

// untilAffordable is the ticks until regen covers a cost. Any other gain wakes the actor itself.
func untilAffordable(a state.Actor, cost *compiled.Cost, level components.SkillLevel) int64 {
	switch resource := a.Chunk.Actors.Resources.At(a.Row, cost.Slot); {
	case cost.Formula != nil:
		return 1
	case resource.Rate <= 0:
		return state.Forever
	default:
		rate := int64(resource.Rate)
		return int64(resource.Since-a.Tick()) + (cost.Units[level]-resource.Value+rate-1)/rate
	}
}

// guard is the [compiled.Guard] of the actor that is its scene's self.
type guard state.Scene

// guardOf is nil for an actor that nothing can forbid anything. It lasts until the chunk's next scene is set.
func guardOf(a state.Actor) compiled.Guard {
	if !a.Character().Guarded && (!a.Rules().Forbids || !a.Is(components.Affected)) {
		return nil
	}
	g := (*guard)(actor.Alone(a, 1))
	g.Unsteady = false
	return g
}

func (g *guard) Allows(id components.ActionID, condition *facts.Formula) bool {
	a, scene := g.Self.Actor, (*actor.Facts)(g)
	action := &a.Rules().Actions[id]
	for _, tag := range action.Requires {
		g.Unsteady = g.Unsteady || tag == facts.SuperArmor || tag == facts.Invulnerable // which have windows
		if !actor.HasTag(a, tag) {
			return false
		}
	}
	if actor.Forbidden(a, action) {
		return false
	}
	g.Action, g.Unsteady = action, g.Unsteady || condition != nil || action.If != nil
	if condition != nil { // a cancel's, which is the running action's rule
		g.Level = a.Fighter().Level
		if !condition.Holds(scene) {
			return false
		}
	}
	g.Level = actor.LevelOf(a, action)
	return action.If == nil || action.If.Holds(scene)
}
