package rules

import (
	"fmt"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/internal/span"
)

// mostHits is the most hits that one action has.
const mostHits = 255

func (v *validator) combat(path string, a Action) {
	v.levels(path+".cooldown", len(a.Cooldown))
	v.levels(path+".range", len(a.Range))
	v.skill(path, a)
	if a.Grab != nil {
		v.absolute(path+".grab.reel", a.Grab.Reel)
		if v.Capacity == 0 {
			v.problems.Add(path+".grab", "needs the character to have a capacity")
		}
	}
	v.effects(path, a.Effects, facts.Scope{Own: v.own})
	for key, period := range map[string]*Period{".armor": a.Armor, ".invulnerable": a.Invulnerable} {
		if period.On() && a.Length().IsZero() && !a.Unbounded() {
			v.problems.Add(path+key, "needs the action to have a duration")
		} else if period.On() {
			v.window(path+key, period.From, period.To, a)
		}
	}
	if len(a.Hits) > mostHits {
		v.problems.Add(path+".hits", "there are %d, and an action has at most %d", len(a.Hits), mostHits)
	}
	for i, hit := range a.Hits {
		v.hit(fmt.Sprint(path, ".hits.", i), hit, a)
	}
}

func (v *validator) levels(path string, count int) {
	if count > components.MaxSkillLevel {
		v.problems.Add(path, "has %d values, but a skill has only %d levels", count, components.MaxSkillLevel)
	}
}

func (v *validator) skill(path string, a Action) {
	if a.Target != "" && a.Target != "none" && len(a.Range) == 0 {
		v.problems.Add(path+".range", "a skill with a target needs a range")
	}
	if a.Charges > 1 && len(a.Cooldown) == 0 {
		v.problems.Add(path+".charges", "charges need a cooldown, in which each comes back")
	}
	if a.Homing != nil && (a.Target != "single" || a.Length().IsZero() || a.Dash != nil) {
		v.problems.Add(path+".homing", "needs target: single and a duration, and takes the place of a dash")
	}
	if channel := a.Channel; channel != nil {
		v.absolute(path+".channel.max", channel.Max)
		v.absolute(path+".channel.pulse", channel.Pulse)
		if !channel.Pulse.IsZero() && v.leastLead(Ticks(1), channel.Pulse) > span.Slack {
			v.problems.Add(path+".channel.pulse", "%v is shorter than a tick, so some pulses could not land", channel.Pulse)
		}
		if !a.Duration.IsZero() {
			v.problems.Add(path+".duration", "a channel lasts while its button is held, up to its max: it has no duration")
		}
	}
	switch _, found := v.Actions[a.Then]; {
	case a.Then == "":
	case !found:
		v.problems.Add(path+".then", "unknown action %s%s", document.Quote(a.Then), v.actionNames.Hint(a.Then))
	case a.Length().IsZero() && !a.Unbounded():
		v.problems.Add(path+".then", "an action needs a duration or a channel for another to follow it")
	}
}

func (v *validator) hit(path string, h Hit, a Action) {
	scope := facts.Scope{Own: v.own, Other: true}
	v.given(path+".tags", h.Tags)
	v.condition(path+".if", h.If, scope)
	v.amount(path+".damage", h.Damage, scope)
	v.amount(path+".chip", h.Chip, scope)
	v.amount(path+".heal", h.Heal, scope)
	for status, spans := range h.Statuses() {
		path := path + "." + components.Status(status).Traits().Name
		v.levels(path, len(spans))
		for _, span := range spans {
			v.absolute(path, span)
		}
	}
	v.points(path+".gain", h.Gain, true, scope)
	v.points(path+".drain", h.Drain, false, scope)
	v.effects(path, h.Effects, scope)
	if pulses := a.Channel != nil && !a.Channel.Pulse.IsZero(); !pulses && (!a.Length().IsZero() || a.Unbounded()) {
		v.window(path, h.From, h.To, a)
	} else if !h.From.IsZero() || h.To != nil && (pulses || !h.To.IsZero()) {
		v.problems.Add(path, "cannot have a window: it lands on each pulse or, in an action with no duration, at once")
	}

	switch shape := h.ShapeName(); {
	case h.Projectile != nil:
		v.absolute(path+".projectile.lifetime", h.Projectile.Lifetime)
		if shape != "sphere" || h.Radius == 0 {
			v.problems.Add(path+".radius", "a projectile is a sphere, and needs a radius")
		}
		if h.Projectile.Lifetime.IsZero() && len(a.Range) == 0 {
			v.problems.Add(path+".projectile", "needs a lifetime, or the action a range")
		}
		if h.Projectile.Pierce && h.Projectile.Blast > 0 {
			v.problems.Add(path+".projectile.blast", "goes off at the first enemy, so the projectile cannot pierce")
		}
	case shape == "ray":
		if len(a.Range) == 0 {
			v.problems.Add(path+".shape", "a ray needs the action to have a range")
		}
	case shape == "box" && h.Size == [3]float32{}:
		v.problems.Add(path+".size", "a box needs a size: width, height and depth")
	case shape == "cone" && h.Angle == 0:
		v.problems.Add(path+".angle", "a cone needs an angle")
	case shape != "box" && h.Radius == 0 && len(a.Range) == 0:
		v.problems.Add(path+".radius", "a %s needs a radius, or the action a range", shape)
	}
}
