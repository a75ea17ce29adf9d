package rules

import (
	"fmt"
	"strings"

	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/internal/formula"
)

// The most that a reaction can give, in seconds and m/s. They are a hit's own limits.
const (
	LongestStun      = 3600
	LongestHitstop   = 60
	FastestKnockback = 5000
)

// effects checks those that are given in some scope.
func (v *validator) effects(within string, effects []Effect, scope facts.Scope) {
	for i, e := range effects {
		v.effect(fmt.Sprint(within, ".effects.", i), e, scope)
	}
}

func (v *validator) effect(path string, e Effect, scope facts.Scope) {
	v.absolute(path+".duration", e.Duration)
	v.given(path+".tags", e.Tags)
	v.read(path+".forbids", e.Forbids)
	v.amount(path+".shield", e.Shield, scope)
	v.amount(path+".heal", e.Heal, scope)
	v.amount(path+".damage", e.Damage, scope)
	v.modifiers(path+".add", e.Add)
	v.modifiers(path+".scale", e.Scale)
	if _, twice := e.Scale["move_speed"]; twice && e.Speed != nil {
		v.problems.Add(path+".speed", "is short for scale.move_speed: give only one of them")
	}
	v.reactions(path+".", e.Reactions, OnEffect, Action{})
}

func (v *validator) modifiers(path string, byStat map[string]ByLevel[float64]) {
	for _, name := range sortedKeys(byStat) {
		v.known(path+"."+name, "stat", name, &v.names.Stats)
		v.levels(path+"."+name, len(byStat[name]))
		if len(byStat[name]) == 0 {
			v.problems.Add(path+"."+name, "needs a number")
		}
	}
}

// reactions checks those of any holder. The action is the one that they are on, if any.
func (v *validator) reactions(within string, reactions Reactions, holder Holder, action Action) {
	for i, r := range reactions {
		path := within + "reactions." + reactions.Key(i)
		scope := r.ScopeOn(holder, v.own)
		v.event(path, r, holder)
		v.levelEvent(path, r, holder)
		v.switches(path, &r.Switches)
		v.reactionWindow(path, r, holder, action)
		v.absolute(path+".cooldown", r.Cooldown)
		v.condition(path+".if", r.If, scope)
		v.change(path, r, scope)
		v.response(path+".self", r.Self, scope.Own != nil, scope)
		v.response(path+".other", r.Other, false, scope)
		if r.Other != nil && !scope.Other {
			v.problems.Add(path+".other", "the event %s has no other party here", document.Quote(r.Event))
		}
		switch {
		case r.Change != nil || r.Outcome != "" || r.Self != nil || r.Other != nil || r.Any():
		case r.Event == "dying":
		case holder.InLevel():
			v.problems.Add(path, "does nothing: give it other, enable, disable, start or stop")
		default:
			v.problems.Add(path, "does nothing: give it a change, an outcome, self or other")
		}
	}
}

func (v *validator) event(path string, r Reaction, holder Holder) {
	switch watches := r.Event == "empty" || r.Event == "full"; {
	case r.Event == "" && holder.InLevel():
		v.problems.Add(path+".event", "needs an event, such as %s", levelEvents[holder][1])
	case r.Event == "":
		v.problems.Add(path+".event", "needs an event, such as struck or land")
	case r.Event == "spawn" && holder != OnCharacter:
		v.problems.Add(path+".event", "only a character is there at a spawn, so the reaction belongs on that")
	case watches && r.Resource == "":
		v.problems.Add(path+".resource", "needs the name of the resource that is %s", r.Event)
	case watches && holder == OnEffect:
		v.known(path+".resource", "resource", r.Resource, &v.names.Resources)
	case watches:
		v.resource(path+".resource", r.Resource)
	case r.Resource != "":
		v.problems.Add(path+".resource", "goes only with the events empty and full")
	}
}

func (v *validator) reactionWindow(path string, r Reaction, holder Holder, action Action) {
	switch {
	case r.From.IsZero() && r.To == nil:
	case holder != OnAction || action.Length().IsZero() && !action.Unbounded():
		v.problems.Add(path, "has a window, which only the reaction of an action with a duration can")
	default:
		v.window(path, r.From, r.To, action)
	}
}

func (v *validator) change(path string, r Reaction, scope facts.Scope) {
	if r.Outcome != "" {
		document.CheckName(&v.problems, path+".outcome", r.Outcome)
	}
	for stem, meant := range map[string]string{"block": "blocked", "parr": "parried", "evad": "evaded"} {
		name := strings.ToLower(r.Outcome)
		if r.Outcome != meant && strings.HasPrefix(name, stem) && len(name) <= len(meant)+1 {
			v.problems.Add(path+".outcome", "a hit with the outcome %s would land; did you mean %q?",
				document.Quote(r.Outcome), meant)
		}
	}
	if (r.Change != nil || r.Outcome != "") && r.Event != "strike" && r.Event != "struck" && r.Event != "" {
		v.problems.Add(path+".event", "only strike and struck come before a hit lands, and so have a change or an outcome")
		return
	}
	if r.Change == nil {
		return
	}
	v.amount(path+".change.damage", r.Change.Damage, scope)
	v.time(path+".change.stun", r.Change.Stun, LongestStun, scope)
	v.time(path+".change.hitstop", r.Change.Hitstop, LongestHitstop, scope)
	v.amount(path+".change.knockback_scale", r.Change.KnockbackScale, scope)
	if r.Change.Knockback != nil {
		for axis, f := range r.Change.Knockback {
			v.formula(fmt.Sprint(path, ".change.knockback.", axis), f, formula.Quantity, scope)
		}
	}
}

// response checks one. With own it is for an actor of this character, and otherwise for anybody.
func (v *validator) response(path string, r *Response, own bool, scope facts.Scope) {
	if r == nil {
		return
	}
	own = own && r.Become == ""
	v.effects(path, r.Effects, scope)
	v.amount(path+".heal", r.Heal, scope)
	v.amount(path+".damage", r.Damage, scope)
	v.amount(path+".score", r.Score, scope)
	v.time(path+".stun", r.Stun, LongestStun, scope)
	v.points(path+".gain", r.Gain, own, scope)
	v.points(path+".drain", r.Drain, own, scope)
	for i, name := range r.Remove {
		v.known(fmt.Sprint(path, ".remove.", i), "effect or tag", name, &v.names.Effects, &v.names.Tags)
	}
	switch _, found := v.Actions[r.Start]; {
	case r.Start == "" || found:
	case own:
		v.problems.Add(path+".start", "unknown action %s%s", document.Quote(r.Start), v.actionNames.Hint(r.Start))
	default:
		v.known(path+".start", "action", r.Start, &v.names.Actions)
	}
	if r.Launch != nil && r.Velocity != nil {
		v.problems.Add(path+".velocity", "give a launch or a velocity, not both")
	}
	if r.Become != "" {
		v.known(path+".become", "character", r.Become, &v.names.Characters)
	}
	if r.Spawn != nil {
		v.known(path+".spawn.character", "character", r.Spawn.Character, &v.names.Characters)
		v.absolute(path+".spawn.duration", r.Spawn.Duration)
	}
}
