package actor

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/systems/state"
)

// StartAction makes an action that has passed every check the running one, and cancels the one before.
// A follow-up has no button, and keeps its direction unless the player aims.
func StartAction(a state.Actor, action *compiled.Action, button components.Button) {
	combo := a.EditCombo()
	step := min(combo.Step, math.MaxUint16-1) + 1
	if combo.Action != components.NoAction {
		EndAction(a, components.Cancelled)
	}
	combo.Action, combo.Step, combo.Start = action.ID, step, a.Clock()
	if a.Is(Reeling) {
		endStatuses(a, Reeling)
	}
	switch {
	case a.Rules().Postures && (a.Character().Planar || a.Character().Turns):
		combo.Direction = cmp.Or(chosenDirection(a, action, a.Character().Posture), Toward(a, *a.Facing()))
	case a.Is(components.Aiming) && !action.ByStick():
		combo.Direction = exact.Unit2(*a.Aim())
	case button != components.NoButton || combo.Direction == mgl32.Vec2{}:
		facing := a.Facing()
		length := exact.Hypot(facing[0], facing[1])
		combo.Direction[0], combo.Direction[1] = facing[0]/length, facing[1]/length
	}
	event := a.Emit(components.ActionStarted)
	event.Action, event.Button, event.Value = action.ID, button, action.Seconds
	if a.Rules().Touched>>facts.ActionSpeed&1 != 0 {
		event.Value /= setPace(a, action)
	}
	if action.Skill != nil && action.Skill.TicksPerCharge > 0 {
		event.Value = float32(Length(a, action)) / float32(a.Rules().TickRate)
	}
}

// setPace fixes the speed of an action that starts. A channel goes by its button, and so has none.
func setPace(a state.Actor, action *compiled.Action) (speed float32) {
	speed = Factor(a, facts.ActionSpeed)
	if speed == 1 || action.Ticks == 0 || action.Skill != nil && action.Skill.Channel {
		return 1
	}
	a.Set(components.Paced)
	a.EditFighter().Pace = speed
	return speed
}

// ActionTicks is how many ticks of its action an actor has run.
func ActionTicks(a state.Actor) int {
	if !a.Busy() {
		return 0
	}
	return int(a.NextClock() - a.Combo().Start)
}

// Cue has an actor try to start an action when its timers next run.
func Cue(a state.Actor, action *compiled.Action) {
	a.Set(components.Cued)
	a.EditFighter().Cue = action.ID
}

// TakeCue returns that action, once.
func TakeCue(a state.Actor) *compiled.Action {
	action := &a.Rules().Actions[a.Fighter().Cue]
	dropCue(a)
	return action
}

func dropCue(a state.Actor) {
	if a.Is(components.Cued) {
		a.Clear(components.Cued)
		a.EditFighter().Cue = components.NoAction
	}
}

// Pay takes what an action costs as it starts: resources, a cooldown from its start, and a use in the air.
func Pay(a state.Actor, action *compiled.Action) {
	for i := range action.Costs {
		AddAmount(a, action.Costs[i].Slot, -CostOf(a, &action.Costs[i], LevelOf(a, action)))
	}
	if action.Cooldown > 0 && action.CooldownFromStart {
		startCooldown(a, action)
	}
	if action.PerAir > 0 && !a.Grounded() && !InCoyoteTime(a, action) {
		a.Set(components.AirUsed)
		*a.Chunk.Actors.AirUses.At(a.Row, action.AirSlot)++
	}
}

// Length is the ticks that an actor's running action lasts, at its pace and with what it gained from a charge.
func Length(a state.Actor, running *compiled.Action) components.LocalTick {
	if running.Varies {
		return variedLength(a, running)
	}
	return running.Ticks
}

func variedLength(a state.Actor, action *compiled.Action) components.LocalTick {
	return a.Pace().Ticks(chargedLength(a, action))
}

func chargedLength(a state.Actor, action *compiled.Action) components.LocalTick {
	const rounding = 1e-4 // ticks
	if action.Skill == nil || action.Skill.TicksPerCharge == 0 {
		return action.Ticks
	}
	ticks := exact.Mul(float64(a.Fighter().Charge), action.Skill.TicksPerCharge)
	gained := components.LocalTick(math.Ceil(ticks - rounding))
	if action.Seconds == 0 {
		return max(gained, 1)
	}
	return action.Ticks + gained
}

// EndAction is the one way out of an action, so that all it changed goes with it.
func EndAction(a state.Actor, reason components.Reason) {
	action, combo := a.Action(), a.EditCombo()
	event := a.Emit(components.ActionEnded)
	event.Action, event.Reason = action.ID, reason
	if a.Rules().Triggers != 0 {
		if reason == components.Finished {
			Note(a, compiled.OnFinish)
		}
		Note(a, compiled.OnEnd)
	}
	if a.Is(components.Paced) {
		a.Clear(components.Paced)
		a.EditFighter().Pace = 0
	}
	if action.Cooldown > 0 && !action.CooldownFromStart {
		startCooldown(a, action)
	}
	if action.Skill != nil && endSkill(a, action.Skill, reason) {
		// The follow-up goes on from this action's step and direction.
		combo.Action, combo.Start = components.NoAction, 0
	} else {
		*combo = components.ComboState{}
	}
	if a.In(components.Dash) {
		endDash(a, action)
	}
}

// endSkill leaves nothing of a skill but what its follow-up takes on, and reports whether there is one.
func endSkill(a state.Actor, skill *compiled.Skill, reason components.Reason) (followed bool) {
	f := a.EditFighter()
	f.Target, f.Connected, f.Blocked, f.Arrived = 0, false, false, false
	*a.Chunk.Actors.HitLists.Edit(a.Row) = components.HitList{}
	completed := reason == components.Finished || reason == components.Released || reason == components.Blocked
	if skill.Then == nil || !completed {
		ForgetFollowUp(a)
		return false
	}
	f.Next = skill.Then.ID
	if skill.Channel {
		f.Charge = uint16(min(a.Elapsed(), skill.MaxCharge))
	}
	return true
}

// ForgetFollowUp drops all that one action of a chain hands to the next.
func ForgetFollowUp(a state.Actor) {
	f := a.EditFighter()
	f.Next, f.Charge, f.Level, f.Button, f.Goal, f.GoalOn = components.NoAction, 0, 0, 0, mgl32.Vec3{}, 0
}

// EndChain ends a chain of actions between two of them.
func EndChain(a state.Actor) {
	ForgetFollowUp(a)
	*a.EditCombo() = components.ComboState{}
}

// Interrupt ends whatever action an actor runs, or is about to follow up with.
func Interrupt(a state.Actor) {
	if a.Busy() {
		EndAction(a, components.Interrupted)
	} else if a.Fighter().Next != components.NoAction {
		EndChain(a)
	}
}

// CutShort ends an action that has landed or been blocked. Its hitboxes still count for the move that ended it.
func CutShort(a state.Actor, reason components.Reason) {
	if a.Chunk.Moving && a.Action().HasHitboxes() && !a.Is(components.Frozen) {
		attack, requests := AttackOf(a), &a.World().Chunks[a.Row/state.ChunkRows].Requests
		attack.Parting, attack.HitList = true, *a.Chunk.Actors.HitLists.Get(a.Row)
		requests.Attacks = append(requests.Attacks, attack)
	}
	EndAction(a, reason)
}

// AttackOf describes the running action, which has hitboxes.
func AttackOf(a state.Actor) (attack state.Attack) {
	DescribeAttack(a, &attack)
	return attack
}

// DescribeAttack is [AttackOf] in place, which is quicker than a copy.
func DescribeAttack(a state.Actor, into *state.Attack) {
	f, combo, action := a.Fighter(), a.Combo(), a.Action()
	into.Action, into.Target, into.Direction, into.Row = action, f.Target, combo.Direction, a.Row
	into.Elapsed, into.Instant = f.ClockAt(a.Tick())-combo.Start, Length(a, action) == 0
	into.Pace.Speed, into.Pace.Written, into.Charge, into.Level = f.Pace, action.Ticks, f.Charge, f.Level
	if action.Skill.Targeting == compiled.PointTarget { // no other attack reads these, which are in another cache line
		into.Goal, into.GoalOn = f.Goal, f.GoalOn
	}
}

// InCoyoteTime reports whether an actor walked off an edge lately enough to start a ground action.
func InCoyoteTime(a state.Actor, action *compiled.Action) bool {
	return a.Is(components.Coyote) && compiled.WithinCoyote(a.Clock()-a.Footing().WalkedOff, action.Coyote)
}
