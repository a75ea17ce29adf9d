package input

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// Judge tries the presses of the actors that are due, and lists those whose buffers change, with a verdict each.
// Whether a press can fire is a toss-up, so all are judged before any starts, with no branch on the outcome.
func Judge(c *state.Chunk) (rows []int32, verdicts []state.Verdict) {
	rows, verdicts = c.ListDue(c.Actors.Wakes.Retries), c.Scratch.Verdicts
	count := 0
	now, useTable := c.Tick(), !c.World.Game.WakeAll
	if useTable && len(rows) > 0 && c.World.Running&state.HasCombat != 0 {
		rows = dropHelpless(c, rows)
	}
	if c.World.Outgrows(state.LastCacheRows) {
		c.World.Prefetch(rows)
	}
	for _, row := range rows {
		rows[count] = row
		a, v := c.Actor(row), &verdicts[count]
		character, buffer, mode := a.Character(), a.Buffer(), a.Mode()
		press := &buffer.Presses[0]
		// A lone press of a plain character is looked up in the press table, in a fifth of the time.
		if useTable && buffer.Len == 1 && mode.Conditions == 0 && !character.Fights {
			if outcome := character.LookUp(a.Action(), press.Button, mode); outcome.Known {
				ready := bit.Choose(outcome.Cools, *actor.ReadyAt(a, int(outcome.CooldownSlot)), 0)
				cooling := ready > now
				press.Why = bit.Choose(cooling, components.WhyCooldown, outcome.Why)
				a.RetryAt(bit.Choose(cooling, ready, ecs.Never))
				a.ExpireAt(now + ecs.Tick(character.Buffer+1-press.Age(a.Fighter().ClockAt(now))))
				*v = state.Verdict{Action: outcome.Action}
				count += bit.Of(outcome.Action != components.NoAction) &^ bit.Of(cooling)
				continue
			}
		}
		*v = judgeInFull(a)
		count += bit.Of(v.Action != components.NoAction) | bit.Of(v.Drops != 0)
	}
	return rows[:count], verdicts[:count]
}

// dropHelpless deals with the lone presses that hit-stop or a stun shuts out, and lists the other rows. They are most
// of a brawl's. The end of either status wakes the actor again.
func dropHelpless(c *state.Chunk, rows []int32) []int32 {
	count, now := 0, c.Tick()
	for _, row := range rows {
		a := c.Actor(row)
		character, buffer, mode := a.Character(), a.Buffer(), a.Mode()
		press, reels := &buffer.Presses[0], mode.Is(actor.Reeling)
		button, age := press.Button.Set(), press.Age(a.Fighter().ClockAt(now))
		breakers := character.LateBreakers | character.Breakers*components.Buttons(bit.Of(age <= 0))
		shutOut := bit.Of(mode.Is(components.Frozen)) | bit.Of(reels)&bit.Of(breakers&button == 0)
		helpless := shutOut & bit.Of(buffer.Len == 1) & bit.Of(character.Instant&button == 0)
		press.Why = bit.Choose(helpless != 0, bit.Choose(reels, components.WhyStunned, components.WhyBusy), press.Why)
		a.RetryAt(ecs.Never) // the others' wake times are set again
		a.ExpireAt(c.After(int64(character.Buffer + 1 - age)))
		rows[count] = row
		count += 1 - helpless
	}
	return rows[:count]
}

// judgeInFull chooses the action of an actor's oldest press that can fire. It notes why each of the others
// cannot, and when to try again.
func judgeInFull(a state.Actor) (v state.Verdict) {
	character, buffer, now := a.Character(), a.Buffer(), a.Clock()
	retry, expiry := state.Forever, state.Forever
	for slot := range uint8(buffer.Len) {
		press := &buffer.Presses[slot]
		age := press.Age(now)
		action, why, wait := choose(a, press.Button, age)
		retry, expiry = min(retry, wait), min(expiry, int64(character.Buffer+1-age))
		if !action.Buffered || character.Instant&press.Button.Set() != 0 && age >= 0 {
			v.Drops |= 1 << slot
		}
		press.Why = why
		if why != components.CanStart {
			continue
		}
		press.Why = components.WhyBusy // if it stays, another press went first
		// Of presses made on one tick, that of the best action goes first.
		if v.Action == components.NoAction || press.At == buffer.Presses[v.Slot].At && action.ID < v.Action {
			v.Action, v.Slot = action.ID, slot
		}
	}
	a.RetryAt(a.Chunk.After(retry))
	a.ExpireAt(a.Chunk.After(expiry))
	return v
}

// TakePress removes the press that starts a verdict's action, and returns its button.
func TakePress(a state.Actor, v *state.Verdict, action *compiled.Action) components.Button {
	buffer := a.Buffer()
	press := buffer.Take(uint32(v.Slot))
	if v.Drops != 0 { // the later slots have moved down
		before := uint8(1)<<v.Slot - 1
		v.Drops = v.Drops&before | v.Drops>>1&^before
	}
	if action.Motion {
		spendMotion(a, press.At)
	}
	if buffer.Len == 0 {
		rest(a)
	}
	return press.Button
}

// DropSpent drops the presses that had only this tick to fire.
func DropSpent(a state.Actor, v *state.Verdict) {
	for slot, drops := uint32(0), v.Drops; drops != 0 && slot < a.Buffer().Len; drops >>= 1 {
		if drops&1 != 0 {
			actor.DropPress(a, slot, components.Expired)
		} else {
			slot++
		}
	}
}
