package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/sim"
	"github.com/riposte-sim/riposte/systems/state"
)

// noteHit marks a hit or a defence, for either party, with its damage and its outcome.
func (s timelineWriter) noteHit(event sim.Event) {
	kind := "dealt"
	if event.Kind == sim.Hit && event.Target == s.id {
		kind = "taken"
	} else if event.Kind == sim.Defended && event.Actor == s.id {
		kind = "defended"
	}
	label := s.game.OutcomeName(event.Outcome())
	if event.Kind == sim.Hit || event.Value > 0 {
		label = strings.TrimSpace(fmt.Sprintf("%.4g %s", event.Value, label))
	}
	s.add(s.lane(kind, ""), s.tick, label, s.game.ActionName(event.Action))
}

// noteEffects gives each effect a lane, and a bar for each count of its stacks.
func (s timelineWriter) noteEffects(world *sim.World) {
	s.effects, _ = world.Effects(s.id, s.effects[:0]) // it is in the world
	for _, effect := range s.effects {
		label := ""
		if effect.Stacks > 1 {
			label = fmt.Sprint("×", effect.Stacks)
		}
		s.extend("effect", effect.Name, label)
	}
}

// noteProtection goes by the tick that has run. The world's own answer is for the tick to come.
func (s timelineWriter) noteProtection(a state.Actor, now sim.State) {
	has := func(tag uint16) bool {
		byAction := func(own compiled.TagWindow) bool {
			return own.Tag == tag && s.pace.Window(own.Window).Holds(components.LocalTick(now.ActionTicks-1))
		}
		byEffect := func(e components.Effect) bool { return e.Kind != 0 && a.Rules().Effects[e.Kind].Tags.Has(tag) }
		return a.Character().Tags.Has(tag) || slices.ContainsFunc(a.Action().Tags, byAction) ||
			a.Is(components.Affected) && slices.ContainsFunc(a.Effects(), byEffect)
	}
	if has(facts.Invulnerable) {
		s.extend("guard", "", "invulnerable")
	} else if has(facts.SuperArmor) {
		s.extend("guard", "", "armor")
	}
}

// noteReactionWindows shows the outcomes that the running action can give a hit on its actor.
func (s timelineWriter) noteReactionWindows(action *compiled.Action, elapsed components.LocalTick) {
	var outcomes []string
	for i := range action.Reactions.List {
		r := &action.Reactions.List[i]
		name := s.game.OutcomeName(r.Outcome)
		open := r.Trigger == compiled.OnStruck && s.pace.Window(r.Window).Holds(elapsed)
		if open && name != "" && !slices.Contains(outcomes, name) {
			outcomes = append(outcomes, name)
		}
	}
	if outcomes != nil {
		s.extend("defence", "", strings.Join(outcomes, ", "))
	}
}
