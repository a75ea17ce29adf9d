package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/sim"
	"github.com/riposte-sim/riposte/systems/actor"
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

// noteProtection shows the stronger of the two tags, whatever gives it.
func (s timelineWriter) noteProtection(a state.Actor) {
	if actor.Invulnerable(a) {
		s.extend("guard", "", "invulnerable")
	} else if actor.Armored(a) {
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
