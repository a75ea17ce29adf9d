package actor

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/systems/state"
)

// Reeling is the conditions under which only a when: stunned action starts, and the stick moves nothing.
const Reeling = components.Stunned | components.Blockstunned

// Sets of conditions that follow from the table of statuses.
var (
	// AnyStatus is the conditions of all the statuses.
	AnyStatus   = components.ConditionsOf(func(*components.StatusTraits) bool { return true })
	endsAtDeath = components.ConditionsOf(func(s *components.StatusTraits) bool { return !s.OutlastsDeath })
	noControl   = components.ConditionsOf(func(s *components.StatusTraits) bool { return s.TakesControl }) |
		components.Dead
)

// AddStatus puts a status on an actor for some ticks from its next move, unless it has it for longer.
// The world must have the state of combat.
func AddStatus(a state.Actor, status components.Status, ticks components.LocalTick) {
	if ticks == 0 {
		return
	}
	traits, was, end := status.Traits(), a.Fighter().Ends[status], a.NextClock()+ticks
	if status == components.Hitstop {
		end = components.LocalTick(a.Chunk.Coming) + ticks
	}
	if a.Is(traits.Condition) && was >= end {
		return
	}
	f := a.EditFighter()
	f.Ends[status] = end
	if status == components.Hitstop {
		f.HitstopTicks += end - max(was, end-ticks)
	}
	a.Set(traits.Condition)
	if traits.TakesControl {
		a.World().NoteSpecialStick()
	}
}

// StatusEnd is the world's first tick without a status that an actor has, if no more hit-stop comes.
func StatusEnd(a state.Actor, status components.Status) ecs.Tick {
	return statusEnd(a.Fighter(), status)
}

// TicksLeft is how long a status still lasts. Those other than hit-stop run once that is over.
func TicksLeft(a state.Actor, status components.Status) int {
	switch {
	case !a.Is(status.Traits().Condition):
		return 0
	case status == components.Hitstop:
		return int(max(StatusEnd(a, status)-a.Chunk.Coming, 0))
	}
	return int(max(a.Fighter().Ends[status]-a.NextClock(), 0))
}

func statusEnd(f *components.Fighter, status components.Status) ecs.Tick {
	return ecs.Tick(f.Ends[status] + bit.Choose(status == components.Hitstop, 0, f.HitstopTicks))
}

func firstStatusEnd(f *components.Fighter, mode components.MovementMode) ecs.Tick {
	first := ecs.Never
	for status := range components.Statuses {
		first = min(first, bit.Choose(mode.Is(status.Traits().Condition), statusEnd(f, status), ecs.Never))
	}
	return first
}

// ExpireStatuses ends those whose time is up. While hit-stop lasts, none does.
func ExpireStatuses(a state.Actor) {
	f, now := a.Fighter(), a.Tick()
	if now < statusEnd(f, components.Hitstop) {
		return
	}
	var over components.Conditions
	for status := range components.Statuses {
		over |= status.Traits().Condition * components.Conditions(bit.Of(now >= statusEnd(f, status)))
	}
	endStatuses(a, over)
}

// endStatuses turns an actor that gets its control back the way that its stick points.
func endStatuses(a state.Actor, conditions components.Conditions) {
	hadControl := HasControl(a)
	a.Clear(conditions)
	if !hadControl && HasControl(a) {
		FaceStick(a)
	}
}

// endHitstop gives an actor's clock back what is left of a hit-stop.
func endHitstop(a state.Actor) {
	coming := components.LocalTick(a.Chunk.Coming)
	if left := a.Fighter().Ends[components.Hitstop] - coming; left > 0 {
		f := a.EditFighter()
		f.HitstopTicks, f.Ends[components.Hitstop] = f.HitstopTicks-left, coming
	}
}

// HasControl reports whether the stick turns an actor.
func HasControl(a state.Actor) bool { return !a.Is(noControl) }

// Stun interrupts an actor that has no armor, and keeps it from acting for some ticks.
func Stun(a state.Actor, ticks components.LocalTick) {
	if ticks == 0 || Armored(a) {
		return
	}
	Interrupt(a)
	letGo(a)
	if !a.Is(components.Stunned) {
		a.EditFighter().HitsTaken = 0
	}
	a.Clear(components.Blockstunned)
	AddStatus(a, components.Stun, ticks)
}

// HitsTaken counts the hits of the combo that an actor is suffering.
func HitsTaken(a state.Actor) int {
	if !a.Is(components.Stunned) {
		return 0
	}
	return int(a.Fighter().HitsTaken)
}

// Armored reports whether a stun does not touch an actor.
func Armored(a state.Actor) bool { return mayBeGuarded(a) && HasTag(a, facts.SuperArmor) }

// Invulnerable reports whether no hit touches an actor.
func Invulnerable(a state.Actor) bool { return mayBeGuarded(a) && HasTag(a, facts.Invulnerable) }

func mayBeGuarded(a state.Actor) bool { return a.Chunk.Rules.LastingGuards || len(a.Action().Tags) > 0 }
