package movement

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// plainModes is those that need no look at the level and no extension's code. Most crowds have no others.
const plainModes = compiled.BasicModes | 1<<components.Glide

// ChangeModes is the transitions system. It begins and ends the modes that no action starts, and drives those
// that the bulk passes cannot.
func ChangeModes(c *state.Chunk) {
	game, rows := c.World.Game, c.Due(c.Actors.Wakes.Transitions)
	if len(rows) > 1 && !game.Level.HasWater() && !hasCustomModes(c.Rules) && !game.WakeAll { // else most stay awake
		rows = dropUnconcerned(c, rows)
	}
	for _, row := range rows {
		wait := changeMode(c.Actor(row))
		actor.Refresh(c) // now, or it would wake the actor again for a change that is dealt with
		c.Actors.Wakes.Transitions[row] = c.After(wait)
	}
}

// dropUnconcerned puts back to sleep those woken by a button that does nothing where they are, such as a glide's
// on the ground. They are about half, so there is no branch on it.
func dropUnconcerned(c *state.Chunk, rows []int32) []int32 {
	count, others := 0, c.World.Game.Modes&^plainModes
	for _, row := range rows {
		a := c.Actor(row)
		character, mode := a.Character(), a.Mode()
		params := character.ParamsIn(mode.Mode)
		reasons := uint32(a.Controls().Held&params.Entering|character.Run) | uint32(character.Modes&others) |
			uint32(mode.Conditions)
		c.Actors.Wakes.Transitions[row], rows[count] = ecs.Never, row
		count += bit.Of(params.Watched) | bit.Of(reasons != 0)
	}
	return rows[:count]
}

// changeMode tries the modes in the order in which they prevail. It returns the ticks until time
// alone could change the outcome.
func changeMode(a state.Actor) (wait int64) {
	character, mode := a.Character(), a.Mode()
	usable := character.Modes & a.World().Game.Modes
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
	case mode.Is(components.Lost):
		return state.Forever
	case usable&^plainModes == 0 && plainModes.Includes(mode.Mode):
		return glide(a, character)
	case mode.Mode == components.Dash:
		return 1
	case mode.Mode.Custom():
		driveCustom(a, mode.Mode)
		return 1
	// Each of these begins or keeps up its mode, and reports whether the actor is in it.
	case usable.Includes(components.Fly) && fly(a, character),
		usable.Includes(components.Climb) && climb(a, character),
		usable.Includes(components.Swim) && swim(a, character),
		enterCustom(a):
		return 1
	}
	if !plainModes.Includes(a.Mode().Mode) {
		actor.Rest(a)
	}
	wait = glide(a, character)
	if hasCustomModes(a.Rules()) || usable.Includes(components.Climb) && holds(a, &character.Holds[components.Climb]) {
		return 1 // any move may bring a wall within reach
	}
	return wait
}
