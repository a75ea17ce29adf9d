package input

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// Verdict is what becomes of an actor's buffer on this tick. The zero value leaves it as it is.
type Verdict struct {
	// Action starts, for the press in slot.
	Action components.ActionID
	slot   uint8
	// drops has a bit for each slot whose press gets no other try.
	drops uint8
}

// Judge chooses the action of an actor's oldest press that can fire. It notes why each of the others
// cannot, and when to try again.
func Judge(a state.Actor) Verdict {
	character, buffer := a.Character(), a.Buffer()
	if buffer.Len == 1 && a.Mode().Conditions == 0 && !character.Fights && !a.World().Game.WakeAll {
		if outcome := character.LookUp(a.Action(), buffer.Presses[0].Button, a.Mode()); outcome.Known {
			return judgeByTable(a, character, outcome)
		}
	}
	return judgeInFull(a, character)
}

// judgeByTable is judgeInFull for a lone press whose outcome is in the press table, in a fifth of the time.
func judgeByTable(a state.Actor, character *compiled.Character, outcome *compiled.PressOutcome) Verdict {
	press, now := &a.Buffer().Presses[0], a.Tick()
	a.ExpireAt(now + ecs.Tick(character.Buffer+1-press.Age(a.Clock())))
	if outcome.Cools {
		if ready := *actor.ReadyAt(a, int(outcome.CooldownSlot)); ready > now {
			press.Why = components.WhyCooldown
			a.RetryAt(ready)
			return Verdict{}
		}
	}
	press.Why = outcome.Why
	a.RetryAt(ecs.Never)
	return Verdict{Action: outcome.Action}
}

func judgeInFull(a state.Actor, character *compiled.Character) (v Verdict) {
	buffer, now := a.Buffer(), a.Clock()
	retry, expiry := state.Forever, state.Forever
	for slot := range uint8(buffer.Len) {
		press := &buffer.Presses[slot]
		age := press.Age(now)
		action, why, wait := choose(a, press.Button, age)
		retry, expiry = min(retry, wait), min(expiry, int64(character.Buffer+1-age))
		if !action.Buffered || character.Instant&press.Button.Set() != 0 && age >= 0 {
			v.drops |= 1 << slot
		}
		press.Why = why
		if why != components.CanStart {
			continue
		}
		press.Why = components.WhyBusy // if it stays, another press went first
		// Of presses made on one tick, that of the best action goes first.
		if v.Action == components.NoAction || press.At == buffer.Presses[v.slot].At && action.ID < v.Action {
			v.Action, v.slot = action.ID, slot
		}
	}
	a.RetryAt(a.Chunk.After(retry))
	a.ExpireAt(a.Chunk.After(expiry))
	return v
}

// TakePress removes the press that starts the verdict's action, and returns its button.
func (v *Verdict) TakePress(a state.Actor) components.Button {
	press, before := a.Buffer().Take(uint32(v.slot)), uint8(1)<<v.slot-1
	v.drops = v.drops&before | v.drops>>1&^before // the later slots have moved down
	if a.Rules().Actions[v.Action].Motion {
		spendMotion(a, press.At)
	}
	return press.Button
}

// DropSpent drops the presses that had only this tick to fire.
func (v *Verdict) DropSpent(a state.Actor) {
	buffer := a.Buffer()
	for slot, drops := uint32(0), v.drops; drops != 0 && slot < buffer.Len; drops >>= 1 {
		if drops&1 != 0 {
			actor.DropPress(a, slot, components.Expired)
		} else {
			slot++
		}
	}
	if buffer.Len == 0 {
		a.RetryAt(ecs.Never)
		a.ExpireAt(ecs.Never)
	}
}
