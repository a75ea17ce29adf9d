package actor

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/facts"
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

// cooldownOf is the ticks that one charge of an action takes to come back, at the actor's level and speed.
func cooldownOf(a state.Actor, action *compiled.Action) ecs.Tick {
	if a.Rules().Touched>>facts.CooldownSpeed&1 == 0 {
		return writtenCooldown(a, action)
	}
	return cooldownAt(a, action, cooldownSpeed(a))
}

func writtenCooldown(a state.Actor, action *compiled.Action) ecs.Tick {
	if action.Skill == nil {
		return action.Cooldown
	}
	return action.Skill.Cooldowns[LevelOf(a, action)]
}

func cooldownAt(a state.Actor, action *compiled.Action, speed float32) ecs.Tick {
	const longest = 1 << 22 // ticks, so that 20 charges fit in a tick's number
	written := writtenCooldown(a, action)
	return min(ecs.Tick(compiled.Pace{Speed: speed}.Ticks(components.LocalTick(written))), max(written, longest))
}

// cooldownSpeed also counts an effect whose time is up until it has been taken away, which is when cooldowns follow.
func cooldownSpeed(a state.Actor) float32 {
	if a.Rules().Touched>>facts.CooldownSpeed&1 == 0 {
		return 1
	}
	return factorAfter(a, facts.CooldownSpeed, 0)
}

// repaceCooldowns follows a change to an actor's effects, before which its cooldowns ran at some speed.
func repaceCooldowns(a state.Actor, before float32) {
	if cooldownSpeed(a) == before {
		return
	}
	for i := range a.Character().Actions {
		if action := &a.Character().Actions[i]; action.Cooldown > 0 {
			keepShare(a, action, cooldownAt(a, action, before), a.Chunk.Coming)
		}
	}
}

// keepShare leaves a cooldown whose length has changed the share that it has left, from some tick on.
func keepShare(a state.Actor, action *compiled.Action, before, now ecs.Tick) {
	if ready := ReadyAt(a, action.CooldownSlot); before > 0 && *ready > now {
		*ready = now + ecs.Tick(int64(*ready-now)*int64(cooldownOf(a, action))/int64(before))
	}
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
	untilAll := max(*ReadyAt(a, action.CooldownSlot)-a.Chunk.Coming, 0)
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
	keepShare(a, action, before, a.Tick())
	a.MarkStale()
}
