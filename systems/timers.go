package systems

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/combat"
	"github.com/riposte-sim/riposte/systems/input"
	"github.com/riposte-sim/riposte/systems/state"
)

// runTimers is the timers system. It ends what has run its time, and then drops the presses that waited too long.
func runTimers(c *state.Chunk) {
	for _, row := range c.Due(c.Actors.Wakes.Timers) {
		a := c.Actor(row)
		a.MarkStale() // so that its next wake time is found
		if a.Character().Fights || a.Mode().Conditions != 0 {
			advance(a)
		} else {
			finishAction(a)
		}
	}
	actor.Refresh(c)
	c.BeginPass()
	for _, row := range c.Due(c.Actors.Wakes.Expiries) {
		input.ExpirePresses(c.Actor(row))
	}
}

// advance runs all of one actor's timers: first those on the world's clock, and then those on its own.
func advance(a state.Actor) {
	if a.Is(components.Affected) {
		actor.ExpireEffects(a)
	}
	if a.Is(components.Dead) {
		actor.RespawnIfDue(a)
	}
	if a.Is(components.Summoned) && actor.LeavesAt(a) <= a.Tick() && a.Role() == components.Authority {
		a.Chunk.RemoveLater(a.ID())
	}
	if len(a.Character().Motions) > 0 {
		input.SampleStick(a)
	}
	if a.Is(actor.AnyStatus) {
		actor.ExpireStatuses(a)
	}
	if a.Rules().Triggers != 0 {
		actor.KeepReacting(a)
	}
	if a.Is(components.Frozen) {
		return
	}

	if a.Is(components.Chorded) {
		input.CloseChords(a)
	}
	if !a.Is(components.Blockstunned) || a.In(components.Dash) { // blockstun holds a guard up
		keepUpAction(a)
	}
	if a.Is(components.Cued) {
		startCued(a)
	}
}

func keepUpAction(a state.Actor) {
	if skill := a.Action().Skill; skill != nil {
		combat.KeepUpSkill(a, skill)
	}
	finishAction(a)
	if a.Fighter().Next != components.NoAction {
		startFollowUp(a)
	}
}

func finishAction(a state.Actor) {
	if a.Elapsed() >= actor.Length(a, a.Action()) {
		actor.EndAction(a, components.Finished)
	}
}
