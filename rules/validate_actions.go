package rules

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/riposte-sim/riposte/internal/document"
)

func (v *validator) actions() {
	for _, name := range v.actionNames.Valid {
		path, action := "actions."+name, v.Actions[name]
		checkName(&v.problems, path, name)
		v.optionalButton(path+".button", action.Button)
		v.situations(path+".when", action.When)
		v.timing(path, action)
		if action.ReleaseCut != nil && (action.Button == "" || action.Launch == nil) {
			v.problems.Add(path+".release_cut", "needs the action to have a button to let go of, and a launch to cut")
		}
		v.amounts(path+".cost", action.Cost)
		for i, cancel := range action.Cancel {
			v.cancel(path+".cancel."+strconv.Itoa(i), cancel, action.Duration)
		}
	}
}

func (v *validator) optionalButton(path, button string) {
	if button != "" {
		checkName(&v.problems, path, button)
	}
}

func (v *validator) timing(path string, action Action) {
	v.absolute(path+".duration", action.Duration)
	v.absolute(path+".coyote", action.Coyote)
	v.absolute(path+".cooldown", action.Cooldown)
	switch {
	case !action.Duration.IsZero():
	case action.Dash != nil:
		v.problems.Add(path+".duration", "a dash needs a duration, in which to cover its distance")
	case len(action.Cancel) > 0:
		v.problems.Add(path+".duration", "an action needs a duration to be cancelled; without one it ends on the tick it starts")
	}
}

func (v *validator) cancel(path string, cancel Cancel, duration Span) {
	switch into, found := v.Actions[cancel.Into]; {
	case cancel.Into == "":
		v.problems.Add(path+".into", "needs the name of the action to cancel into")
	case !found:
		v.problems.Add(path+".into", "unknown action %s%s", document.Quote(cancel.Into), v.actionNames.Hint(cancel.Into))
	case cancel.Button == "" && into.Button == "":
		v.problems.Add(path+".button", "needs a button, since %s has none of its own", document.Quote(cancel.Into))
	}
	v.optionalButton(path+".button", cancel.Button)
	if duration.Magnitude() > 0 && !duration.IsPercent() { // or the duration is what is wrong
		v.window(path, cancel.From, cancel.To, duration)
	}
}

// window compares unrounded spans, so that one written in seconds is valid at every tick rate or none.
func (v *validator) window(path string, from Span, to *Span, duration Span) {
	opens := from.Of(duration)
	switch {
	case v.leastLead(opens, duration) > -wholeSlack:
		v.problems.Add(path+".from", "the window opens at %v, but its action lasts only %v", from, duration)
	case to != nil && v.leastLead(opens, to.Of(duration)) > wholeSlack:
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

// bindings refuses two actions that one press could start, with nothing to choose between them.
func (v *validator) bindings() {
	type binding struct {
		button    string
		priority  int
		situation string
	}
	// Besides its own situations, an action claims these: no situation has such a name.
	const somewhere, everywhere = " some", " every"
	claims := map[binding]string{}
	for _, name := range v.actionNames.Valid {
		action := v.Actions[name]
		if action.Button == "" {
			continue
		}
		claimed, contested := []string{somewhere, everywhere}, []string{somewhere}
		if when := covered(action.When); len(when) > 0 {
			claimed, contested = slices.Concat(when, []string{somewhere}), slices.Concat(when, []string{everywhere})
		}
		rival := ""
		for _, situation := range contested {
			rival = cmp.Or(rival, claims[binding{action.Button, action.Priority, situation}])
		}
		if rival != "" {
			v.problems.Add("actions."+name+".button", "%s and %s can both start on the button %s; give one a higher priority, or another when",
				document.Quote(rival), document.Quote(name), document.Quote(action.Button))
		}
		for _, situation := range claimed {
			claims[binding{action.Button, action.Priority, situation}] = name
		}
	}
}

// covered adds the situations that others imply for an idle actor: gliding is in the air.
func covered(when Names) Names {
	if slices.Contains(when, "air") {
		return slices.Concat(when, Names{"glide"})
	}
	return when
}
