package movement

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// ChangeModes is the transitions system. It begins and ends the modes that no action starts, and drives those
// that the bulk passes cannot.
func ChangeModes(c *state.Chunk) {
	// On a plain floor, with no extension's modes, a glide is all that can happen to those who cannot fly.
	level := c.World.Game.Level
	plain := !level.Climbable() && !level.HasWater() && !hasCustomModes(c.Rules)
	rows := c.Due(c.Actors.Wakes.Transitions)
	if plain && !c.World.Game.WakeAll {
		rows = dropUnconcerned(c, rows)
	}
	for _, row := range rows {
		wait := changeMode(c.Actor(row), plain)
		actor.Refresh(c) // now, or it would wake the actor again for a change that is dealt with
		c.Actors.Wakes.Transitions[row] = c.After(wait)
	}
}

// dropUnconcerned puts back to sleep those woken by a button that does nothing where they are, such as a glide's
// on the ground. They are about half, so there is no branch on it.
func dropUnconcerned(c *state.Chunk, rows []int32) []int32 {
	count := 0
	for _, row := range rows {
		a := c.Actor(row)
		character, mode := a.Character(), a.Mode()
		params := character.ParamsIn(mode.Mode)
		buttons := a.Controls().Held&params.Entering | character.Run
		c.Actors.Wakes.Transitions[row], rows[count] = ecs.Never, row
		count += bit.Of(params.Watched) | bit.Of(buttons != 0) | bit.Of(mode.Conditions != 0)
	}
	return rows[:count]
}

// changeMode tries the modes in the order in which they prevail. It returns the ticks until time
// alone could change the outcome.
func changeMode(a state.Actor, plain bool) (wait int64) {
	character, mode := a.Character(), a.Mode()
	if mode.Is(components.Frozen) {
		return 1
	}
	if character.Run != 0 {
		a.MarkStale() // its run button may be what woke it
	}
	if mode.Is(components.Rising) {
		cutJump(a)
	}
	switch {
	case plain && character.Fly == nil:
		return glide(a, character)
	case mode.Mode == components.Dash || mode.Is(components.Lost):
		return 1
	case mode.Mode.Custom():
		driveCustom(a, mode.Mode)
		return 1
	case fly(a, character), climb(a, character), swim(a, character), enterCustom(a):
		return 1
	}
	if a.Mode().Mode.Has(components.SelfDriven) {
		actor.SetMode(a, components.Air)
	}
	wait = glide(a, character)
	if hasCustomModes(a.Rules()) || a.World().Game.Level.Climbable() && holds(a, &character.Climb) {
		return 1 // any move may bring a wall within reach
	}
	return wait
}

// Offers reports whether an actor's character can be in a mode, in its level. Hot reload ends one that it cannot.
func Offers(a state.Actor, mode components.Mode) bool {
	level := a.World().Game.Level
	switch movement := &a.Character().Definition.Movement; mode {
	case components.Glide:
		return movement.Glide != nil
	case components.Climb:
		return movement.Climb != nil && level.Climbable()
	case components.Swim:
		return movement.Swim != nil && level.HasWater()
	case components.Fly:
		return movement.Fly != nil
	}
	return true
}
