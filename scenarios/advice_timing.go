package scenarios

import (
	"cmp"
	"fmt"

	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/rules"
)

// windows warns of an action's windows that the tick rate spoils, and of cancel windows of an unusual length.
func (a adviser) windows(name string) {
	path, action := "actions."+name, a.character.Definition.Actions[name]
	if action.Length().IsZero() && !action.Unbounded() {
		return
	}
	check := func(what, key string, from rules.Span, to *rules.Span) (sound bool) {
		fault := windowFault(action, what == "cancel", from, to, a.clock.TickRate)
		if fault != "" {
			paths := []string{path + "." + key, path + ".duration", path + ".speed"}
			a.warn(paths, "at %d Hz the %s window %s", a.clock.TickRate, what, fault)
		}
		return fault == ""
	}
	for i, cancel := range action.Cancel {
		key := fmt.Sprint("cancel.", i)
		// A way out by another action's own button is often open to the end, and is no link of a chain.
		escape := len(cancel.Button) == 0 && cancel.To == nil
		sound := check("cancel", key, cancel.From, cancel.To)
		if sound && !escape && action.Channel == nil && !action.Unbounded() {
			ticks := func(span rules.Span) float64 { return action.Timed(span).InTicks(a.clock.TickRate) }
			whole := ticks(action.Duration)
			open := min(ticks(*cmp.Or(cancel.To, &action.Duration)), whole) - ticks(cancel.From)
			a.usual("the cancel window, as a share of its action,", 100*open/whole, 25, 45, "%", path+"."+key, path+".duration")
		}
	}
	for i, hit := range action.Hits {
		if hit.Projectile != nil { // it leaves as the window opens
			hit.To = &hit.From
		}
		check("hit", fmt.Sprint("hits.", i), hit.From, hit.To)
	}
	for i, r := range action.Reactions {
		key := "reactions." + action.Reactions.Key(i)
		if r.Event == "start" && compiled.LiveWindowOf(action, r.From, r.To, a.clock.TickRate).From > 0 {
			a.warn([]string{path + "." + key}, "the reaction window never opens in time: start comes before %v", r.From)
		} else {
			check("reaction", key, r.From, r.To)
		}
	}
	if period := action.Armor; period.On() {
		check("armor", "armor", period.From, period.To)
	}
	if period := action.Invulnerable; period.On() {
		check("invulnerable", "invulnerable", period.From, period.To)
	}
}

// windowFault says what rounding to a tick rate does to a window, or nothing if it does no harm.
func windowFault(action rules.Action, cancels bool, from rules.Span, to *rules.Span, rate int) string {
	round := compiled.LiveWindowOf
	if cancels {
		round = compiled.WindowOf
	}
	window, finest := round(action, from, to, rate), round(action, from, to, rules.MaxTickRate)
	switch last := max(action.Length().Up(rate)-1, 0); {
	case int(window.From) > last && !action.Unbounded():
		return fmt.Sprintf("never opens: %v rounds up to %d ticks in, and the action's last tick is %d",
			from, window.From, last)
	case to == nil && window.From == 0: // the whole action, however short
	case window.From == window.To && finest.From < finest.To:
		return fmt.Sprintf("shrinks to one tick, %d ticks in", window.From)
	}
	return ""
}
