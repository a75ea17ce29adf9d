package actor

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/state"
)

// This file triggers and judges reactions. Package react fires them.

// Cause is an event that an actor may react to.
type Cause struct {
	Trigger compiled.Triggers
	Other   ecs.ID
	Blow    *state.Blow
	// Resource is the one that is empty or full, and Away points from the wall that was met.
	Resource uint16
	Away     mgl32.Vec2
}

const (
	// ofAttacker is the triggers that go to the action of a hit, and not to the one that runs.
	ofAttacker = compiled.OnStrike | compiled.OnHit | compiled.OnKill
	// pastDeath is those that a dead actor still reacts to.
	pastDeath = ofAttacker | compiled.OnDeath
)

// Listens reports whether an actor has a reaction to any of some triggers.
func Listens(a state.Actor, triggers compiled.Triggers) bool {
	return a.Rules().Triggers&triggers != 0 && listens(a, triggers)
}

func listens(a state.Actor, triggers compiled.Triggers) bool {
	return (a.Character().Reactions.Triggers|a.Action().Reactions.Triggers)&triggers != 0 ||
		a.Is(components.Affected) && anyEffect(a, func(e *compiled.Effect) bool { return e.Reactions.Triggers&triggers != 0 })
}

// Raise triggers an actor's reactions to an event, and reports whether it has any.
func Raise(a state.Actor, cause *Cause) (heard bool) {
	EachReaction(a, cause, func(t *state.Triggered) bool {
		heard = true
		trigger(a, t, cause)
		return true
	})
	return heard
}

// Note is [Raise] for an event with no details, which costs nothing in a game that has no reaction to it.
func Note(a state.Actor, trigger compiled.Triggers) {
	if a.Chunk.Rules.Triggers&trigger != 0 {
		note(a, trigger)
	}
}

func note(a state.Actor, trigger compiled.Triggers) {
	if listens(a, trigger) {
		Raise(a, &Cause{Trigger: trigger})
	}
}

// EachReaction visits those that an actor has to an event, until told to stop: its action's, then its effects', then
// its character's. What it is given has no blow yet.
func EachReaction(a state.Actor, cause *Cause, visit func(*state.Triggered) bool) {
	if a.Rules().Triggers&cause.Trigger == 0 || a.Is(components.Dead) && cause.Trigger&pastDeath == 0 {
		return
	}
	t := &a.Chunk.Scratch.Triggered
	t.Self, t.Other, t.Source = a.ID(), cause.Other, 0
	ofAlly := cause.Trigger == compiled.OnHit && cause.Blow.Hitbox.Allies // a heal sets off no passive
	if !ofAction(a, cause, t, visit) || ofAlly || a.Is(components.Affected) && !ofEffects(a, cause, t, visit) {
		return
	}
	t.Other, t.Source, t.Action, t.Level = cause.Other, 0, components.NoAction, 1
	among(&a.Character().Reactions, cause, t, visit)
}

// among visits the reactions of one holder that a cause sets off, and reports whether to go on.
func among(all *compiled.Reactions, cause *Cause, t *state.Triggered, visit func(*state.Triggered) bool) bool {
	for i := 0; all.Triggers&cause.Trigger != 0 && i < len(all.List); i++ {
		r := &all.List[i]
		if r.Trigger == cause.Trigger && (r.Trigger&crossings == 0 || r.Resource == cause.Resource) {
			t.Reaction = r
			if !visit(t) {
				return false
			}
		}
	}
	return true
}

func ofAction(a state.Actor, cause *Cause, t *state.Triggered, visit func(*state.Triggered) bool) bool {
	action, level := a.Action(), a.Fighter().Level
	if blow := cause.Blow; cause.Trigger&ofAttacker != 0 && blow.Hitbox != nil {
		if blow.Action == components.NoAction || a.Character().Owns(blow.Action) { // a host's strike is no action's
			action, level = &a.Rules().Actions[blow.Action], blow.Level
		}
	}
	t.Action, t.Level = action.ID, level
	return among(&action.Reactions, cause, t, func(t *state.Triggered) bool {
		open := t.Reaction.Window.Endless()
		if action == a.Action() {
			open = a.Pace().Window(t.Reaction.Window).Holds(max(a.Elapsed(), 0))
		}
		return !open || visit(t)
	})
}

// ofEffects goes in the order in which the effects were written, and takes those that are alike as one.
// The start and end that reach it are an action's, and so are not for effects.
func ofEffects(a state.Actor, cause *Cause, t *state.Triggered, visit func(*state.Triggered) bool) bool {
	set, effects := a.Rules(), a.Effects()
	for done := uint16(0); cause.Trigger&(compiled.OnStart|compiled.OnEnd|compiled.OnFinish) == 0; {
		var next *components.Effect
		least := math.MaxInt
		for i := range effects {
			rules := &set.Effects[effects[i].Kind]
			listens := rules.Reactions.Triggers&cause.Trigger != 0 && effects[i].Until > a.Tick()
			if listens && rules.Likeness > done && int(rules.Likeness) < least {
				next, least = &effects[i], int(rules.Likeness)
			}
		}
		if next == nil {
			break
		}
		done, t.Source, t.Action, t.Level = uint16(least), next.Source, next.Action, next.Level
		if cause.Trigger == compiled.OnTick {
			t.Other = next.Source
		}
		if !among(&set.Effects[next.Kind].Reactions, cause, t, visit) {
			return false
		}
	}
	return true
}

// raiseOfEffect triggers one effect's own reactions to its start or its end.
func raiseOfEffect(a state.Actor, e *components.Effect, event compiled.Triggers) {
	reactions := &a.Rules().Effects[e.Kind].Reactions
	if reactions.Triggers&event == 0 {
		return
	}
	cause, t := Cause{Trigger: event}, &a.Chunk.Scratch.Triggered
	t.Self, t.Other, t.Source, t.Action, t.Level = a.ID(), e.Source, e.Source, e.Action, e.Level
	among(reactions, &cause, t, func(t *state.Triggered) bool {
		trigger(a, t, &cause)
		return true
	})
}

// trigger judges a reaction that has no other party at once, so that a landing still knows its speed.
func trigger(a state.Actor, t *state.Triggered, cause *Cause) {
	if !t.Reaction.HasOther {
		Judge(Alone(a, t.Level), t, cause.Away)
		return
	}
	all := &a.Chunk.Requests.Reactions.Triggered
	*all = append(*all, *t)
	if cause.Blow != nil {
		(*all)[len(*all)-1].Blow = *cause.Blow
	}
}

// Judge reports whether a reaction's cooldown is over and its condition holds, and then has it fire later.
// Away may be zero, for away from the other party or else backward.
func Judge(scene *Facts, t *state.Triggered, away mgl32.Vec2) (holds bool) {
	r, self := t.Reaction, scene.Self.Actor
	if r.Cooldown > 0 && *ReactionReady(self, r) > self.Tick() || r.If != nil && !r.If.Holds(scene) {
		return false
	}
	if r.Self == nil && r.Other == nil && r.Switches == nil && r.Cooldown == 0 {
		return true
	}
	if scene.Other.Present && scene.Other.Actor.Row != self.Row {
		apart := self.Position().Sub(*scene.Other.Actor.Position())
		away = mgl32.Vec2{apart[0], apart[2]}
	}
	if away == (mgl32.Vec2{}) {
		away = away.Sub(*self.Facing())
	}
	all := &scene.Chunk.Requests.Reactions.Firings
	*all = append(*all, state.Firing{
		Reaction: r, Self: t.Self, Other: t.Other, Source: t.Source, Values: scene.Work(r.Sheet), Key: scene.Key(),
		Away: exact.Unit2(away), Action: t.Action, Level: t.Level,
	})
	return true
}

// CanReact reports whether this world simulates an actor, and it has any slot that a reaction's cooldown needs.
// It may have become another character since that was triggered.
func CanReact(a state.Actor, r *compiled.Reaction) bool {
	return a.Role() != components.Proxy && (r.Cooldown == 0 || r.OnEffect || r.Character == a.Identity().Character)
}

// ReactionReady points at the tick on which a reaction that has a cooldown can next fire for an actor.
func ReactionReady(a state.Actor, r *compiled.Reaction) *ecs.Tick {
	slot := r.CooldownSlot
	if !r.OnEffect {
		slot += len(a.Rules().SharedReactions)
	}
	return &a.Chunk.Actors.Reactions.At(a.Row, slot).Ready
}

// KeepReacting raises the events that come with time alone.
func KeepReacting(a state.Actor) {
	if a.Is(components.Newborn) {
		a.Clear(components.Newborn)
		Raise(a, &Cause{Trigger: compiled.OnSpawn, Other: a.Chunk.Actors.Summonses.Get(a.Row).Summoner})
	}
	if a.Rules().Triggers&crossings != 0 {
		NoteCrossings(a)
	}
	if !a.Is(components.Frozen) {
		Note(a, compiled.OnTick)
	}
}

// nextReaction is when the timers must next do that.
func nextReaction(a state.Actor) ecs.Tick {
	switch {
	case a.Is(components.Newborn) || Listens(a, compiled.OnTick) && !a.Is(components.Dead):
		return state.AtOnce
	case Listens(a, crossings):
		return nextCrossing(a)
	}
	return ecs.Never
}

// NoteBirth has an actor react to its spawn on its first tick.
func NoteBirth(a state.Actor) {
	a.SetIf(components.Newborn, a.Character().Reactions.Triggers&compiled.OnSpawn != 0)
}
