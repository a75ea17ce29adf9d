package actor

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/state"
)

// ReadyAt points at the tick on which all the charges of the action with some cooldown slot are back.
func ReadyAt(a state.Actor, slot int) *ecs.Tick {
	return &a.Chunk.Actors.Cooldowns.At(a.Row, slot).Ready
}

func startCooldown(a state.Actor, action *compiled.Action) {
	ready := ReadyAt(a, action.CooldownSlot)
	*ready = max(*ready, a.Tick()) + cooldownOf(a, action)
}

// cooldownOf is the ticks that one charge of an action takes to come back, at the actor's level.
func cooldownOf(a state.Actor, action *compiled.Action) ecs.Tick {
	if action.Skill == nil {
		return action.Cooldown
	}
	return action.Skill.Cooldowns[LevelOf(a, action)]
}

// Recharge returns how many uses of an action are ready, the ticks until the next comes back, and the
// ticks that one takes. A use that runs, and cools only from its end, counts as if it ended now.
func Recharge(a state.Actor, action *compiled.Action) (charges int, left, full ecs.Tick) {
	full, most := cooldownOf(a, action), ecs.Tick(1)
	if action.Skill != nil {
		most = action.Skill.Charges
	}
	if full == 0 {
		return int(most), 0, 0
	}
	untilAll := max(*ReadyAt(a, action.CooldownSlot)-a.Tick(), 0)
	if a.Combo().Action == action.ID && !action.CooldownFromStart {
		untilAll += full
	}
	if untilAll == 0 {
		return int(most), 0, full
	}
	missing := min((untilAll+full-1)/full, most)
	return int(most - missing), untilAll - (missing-1)*full, full
}

// LevelOf is the level at which an actor would start an action. A follow-up has that of the skill before it.
func LevelOf(a state.Actor, action *compiled.Action) components.SkillLevel {
	switch {
	case action.Skill == nil:
		return 1
	case action.Skill.LevelSlot < 0:
		return max(a.Fighter().Level, 1)
	}
	return *a.Chunk.Actors.Levels.At(a.Row, action.Skill.LevelSlot)
}

// SetLevel sets the level of a skill that has one. A cooldown keeps the share that it has left.
func SetLevel(a state.Actor, action *compiled.Action, level components.SkillLevel) {
	before := cooldownOf(a, action)
	*a.Chunk.Actors.Levels.At(a.Row, action.Skill.LevelSlot) = level
	if ready, now := ReadyAt(a, action.CooldownSlot), a.Tick(); before > 0 && *ready > now {
		*ready = now + ecs.Tick(int64(*ready-now)*int64(cooldownOf(a, action))/int64(before))
	}
	a.MarkStale()
}
