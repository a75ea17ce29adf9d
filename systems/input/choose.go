package input

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// choose returns the best action that fits a press of some age, what keeps it from starting, and the
// ticks until time alone could change either. If none fits, the action is that of no action.
func choose(a state.Actor, button components.Button, age components.LocalTick) (
	action *compiled.Action, why components.Why, wait int64,
) {
	character, now := a.Character(), a.Clock()
	press := compiled.Attempt{
		Elapsed: now - a.Combo().Start, Has: modifiersOf(a, button), Waited: age != 0, Overdue: age > character.Buffer,
	}
	if character.Guarded || a.Is(components.Paced) || a.Is(components.Affected) && a.Rules().Forbids {
		press.Pace, press.Guard = a.Pace(), guardOf(a)
		a.Chunk.Scratch.Scene.Pressed = stickWith(a, button)
	}
	press.Situation = situationOf(a, press.Has)
	if a.Fighter().Connected {
		press.Has |= compiled.NeedsHit
	}
	if len(character.Motions) > 0 {
		press.Has |= motionsAt(a, now-age)
	}
	if a.Is(components.Coyote) && press.Situation == compiled.SituationOf(a.Mode()) && !press.Overdue {
		press.OffLedge, press.SinceLedge = true, now-a.Footing().WalkedOff
	}

	links := character.Links(a.Action(), button)
	id, why := compiled.Match(links, &press, !a.Busy())
	action, wait = &a.Rules().Actions[id], untilWindowsChange(links, press.Elapsed)
	shutOut := press.Situation == 0
	unsteady := press.Guard != nil && a.Chunk.Scratch.Scene.Unsteady
	if press.OffLedge || unsteady || press.Pace.Speed != 0 || shutOut && !a.Is(components.Frozen) {
		wait = 1
	}
	switch {
	case why == components.CanStart:
		why, until := afford(a, action)
		return action, why, min(wait, until)
	case a.Is(actor.Reeling) && why != components.WhyForbidden:
		why = components.WhyStunned
	case shutOut:
		why = components.WhyBusy
	}
	return action, why, wait
}

// situationOf is what the when of an action is matched against, for a press with some modifiers.
// It is empty while presses are shut out: in hit-stop, and on the tick that a follow-up starts.
func situationOf(a state.Actor, modifiers compiled.Needs) compiled.Situation {
	switch {
	case a.Is(components.Frozen) || a.Fighter().Followed == a.Tick()+1:
		return 0
	case a.Is(actor.Reeling):
		return compiled.Stunned
	case modifiers&compiled.NeedsMove != 0 && components.Buttons(modifiers)&^a.Controls().Spent&a.Character().Run != 0:
		return compiled.SituationOf(a.Mode()).AtARun()
	}
	return compiled.SituationOf(a.Mode())
}

// untilWindowsChange is the ticks until any of some links' windows opens or shuts.
func untilWindowsChange(links []compiled.Link, elapsed components.LocalTick) int64 {
	wait := state.Forever
	for i := range links {
		if link := &links[i]; elapsed < link.From {
			wait = min(wait, int64(link.From)-int64(elapsed))
		} else if elapsed <= link.To {
			wait = min(wait, int64(link.To)+1-int64(elapsed))
		}
	}
	return wait
}

// CanFollow reports whether an action can start as a follow-up, which needs no press.
func CanFollow(a state.Actor, action *compiled.Action) bool {
	if guard := guardOf(a); guard != nil && !guard.Allows(action.ID, nil) {
		return false
	}
	why, _ := afford(a, action)
	return why == components.CanStart && action.When&situationOf(a, modifiersNow(a, 0)) != 0
}

// CanStart returns what would keep a fresh press, with any stick and buttons, from starting an action on the
// next tick. An action that has filled its ticks is no obstacle, since it ends before the buffer is tried,
// but its follow-up is.
func CanStart(a state.Actor, action *compiled.Action) components.Why {
	mode, running, f := a.Mode(), a.Action(), a.Fighter()
	press := compiled.Attempt{Elapsed: a.NextClock() - a.Combo().Start, Has: compiled.Everything, Pace: a.Pace()}
	// These are the answers if no link leads to the action now, and if one does but not from this situation.
	unlinked, misplaced := components.WhyBusy, components.WhyContext
	followed := f.Next != components.NoAction
	held := actor.TicksLeft(a, components.Blockstun) > 0
	if !a.Busy() || press.Elapsed >= actor.Length(a, running) && !held {
		followed = followed || running.Skill != nil && running.Skill.Then != nil && CanFollow(a, running.Skill.Then)
		running, unlinked = &a.Rules().Actions[components.NoAction], components.WhyContext
		if mode.Mode == components.Dash {
			mode.Mode = compiled.Resting(mode)
		}
	}
	if !f.Connected {
		press.Has &^= compiled.NeedsHit
	}
	if actor.TicksLeft(a, components.Stun) > 0 || held {
		press.Situation, unlinked, misplaced = compiled.Stunned, components.WhyStunned, components.WhyStunned
	} else {
		press.Situation = compiled.SituationOf(mode).AtARun()
		press.OffLedge, press.SinceLedge = a.Is(components.Coyote), a.Clock()-a.Footing().WalkedOff
	}
	if a.Chunk.Coming < actor.StatusEnd(a, components.Hitstop) || followed {
		return min(unlinked, components.WhyBusy)
	}
	press.Guard = guardOf(a)
	switch fit := a.Character().BestFit(running, action.ID, &press); {
	case fit < compiled.Misplaced:
		return unlinked
	case fit == compiled.Misplaced || a.Is(components.Dead):
		return misplaced
	case fit == compiled.Forbidden:
		return components.WhyForbidden
	}
	why, _ := afford(a, action)
	return why
}
