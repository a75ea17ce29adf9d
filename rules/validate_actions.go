package rules

import (
	"math"
	"slices"
	"strconv"

	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/internal/span"
)

func (v *validator) actions() {
	for _, name := range v.actionNames.Valid {
		path, action := "actions."+name, v.Actions[name]
		document.CheckName(&v.problems, path, name)
		v.binding(path, action)
		v.combat(path, action)
		v.situations(path+".when", action.When, situationNames(v.modes))
		v.timing(path, action)
		if action.ReleaseCut != nil && (len(action.Button) == 0 || action.Launch == nil) {
			v.problems.Add(path+".release_cut", "needs the action to have a button to let go of, and a launch to cut")
		}
		v.travel(path, action)
		v.given(path+".tags", action.Tags)
		v.read(path+".requires", action.Requires)
		v.condition(path+".if", action.If, facts.Scope{Own: v.own, Target: true})
		v.points(path+".cost", action.Cost, true, facts.Scope{Own: v.own})
		v.response(path+".self", action.Self, true, facts.Scope{Own: v.own})
		v.reactions(path+".", action.Reactions, OnAction, action)
		for i, cancel := range action.Cancel {
			v.cancel(path+".cancel."+strconv.Itoa(i), cancel, action)
		}
	}
}

func (v *validator) optionalButton(path, button string) {
	if button != "" {
		document.CheckName(&v.problems, path, button)
	}
}

func (v *validator) timing(path string, action Action) {
	v.absolute(path+".duration", action.Duration)
	v.absolute(path+".coyote", action.Coyote)
	for _, cooldown := range action.Cooldown {
		v.absolute(path+".cooldown", cooldown)
	}
	switch {
	case !action.Length().IsZero() || action.Unbounded():
	case action.Dash != nil:
		v.problems.Add(path+".duration", "a dash needs a duration, in which to cover its distance")
	case len(action.Cancel) > 0:
		v.problems.Add(path+".duration",
			"an action needs a duration to be cancelled; without one it ends on the tick it starts")
	}
}

func (v *validator) cancel(path string, cancel Cancel, action Action) {
	switch into, found := v.Actions[cancel.Into]; {
	case cancel.Into == "":
		v.problems.Add(path+".into", "needs the name of the action to cancel into")
	case !found:
		v.problems.Add(path+".into", "unknown action %s%s", document.Quote(cancel.Into), v.actionNames.Hint(cancel.Into))
	case len(cancel.Button) == 0 && len(into.Button) == 0:
		v.problems.Add(path+".button", "needs a button, since %s has none of its own", document.Quote(cancel.Into))
	}
	v.press(path, cancel.Button, cancel.Held)
	v.condition(path+".if", cancel.If, facts.Scope{Own: v.own, Target: true})
	if cancel.OnHit && len(action.Hits) == 0 {
		v.problems.Add(path+".on_hit", "needs the action to have hits")
	}
	v.window(path, cancel.From, cancel.To, action)
}

// window compares unrounded spans, so that one written in seconds is valid at every tick rate or none.
func (v *validator) window(path string, from Span, to *Span, action Action) {
	opens, duration := action.Timed(from), action.Length()
	switch {
	case action.Duration.IsPercent() || !(duration.Magnitude() > 0): // the duration is what is wrong
	case !action.Unbounded() && v.leastLead(opens, duration) > -span.Slack:
		v.problems.Add(path+".from", "the window opens at %v, but its action lasts only %v", from, duration)
	case to != nil && v.leastLead(opens, action.Timed(*to)) > span.Slack:
		v.problems.Add(path+".to", "the window closes at %v, before it opens at %v", *to, from)
	}
}

// leastLead is how many ticks a is longer than b, at the tick rate where that is least.
func (v *validator) leastLead(a, b Span) float64 {
	lead := math.Inf(1)
	for _, rate := range v.rates {
		lead = min(lead, a.InTicks(rate)-b.InTicks(rate))
	}
	return lead
}

// situationNames lists what [Action.When] can name in a game with these modes.
func situationNames(modes []string) []string {
	return slices.Concat(modes, []string{"run", "crouch", "wall", "stunned"})
}
