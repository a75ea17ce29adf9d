package sim

import (
	"slices"

	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// Stat returns one of an actor's stats, with all its effects. One that only other characters have is 0.
func (w *World) Stat(id ID, name string) (float64, error) {
	a, stat, err := w.findNamed(id, "stat", name, &w.core.Game.Rules.Names.Stats)
	if err != nil {
		return 0, err
	}
	return actor.Stat(a, stat), nil
}

// HasTag reports whether an actor's character, its running action or any of its effects has a tag.
func (w *World) HasTag(id ID, name string) (bool, error) {
	a, tag, err := w.findNamed(id, "tag", name, &w.core.Game.Rules.Names.Tags)
	return err == nil && actor.HasTag(a, tag), err
}

// Stacks counts those that an actor has of an effect. It is 0 without the effect.
func (w *World) Stacks(id ID, effect string) (int, error) {
	a, family, err := w.findNamed(id, "effect", effect, &w.core.Game.Rules.Names.Effects)
	if err != nil {
		return 0, err
	}
	return actor.Stacks(a, family), nil
}

func (w *World) findNamed(id ID, what, name string, list *facts.List) (state.Actor, uint16, error) {
	a, err := w.locate(id)
	number, found := list.Find(name)
	if err == nil && !found {
		err = unknown(what, name, list.Words)
	}
	return a, uint16(number), err
}

// StatNames lists the game's stats, the engine's first.
func (g *Game) StatNames() []string { return slices.Clone(g.core.Rules.Names.Stats.Words) }

// TagNames lists the game's tags, the engine's first.
func (g *Game) TagNames() []string { return slices.Clone(g.core.Rules.Names.Tags.Words) }

// EffectNames lists the names of the game's effects.
func (g *Game) EffectNames() []string { return slices.Clone(g.core.Rules.Names.Effects.Words) }

// OutcomeNames lists what reactions can make of a hit, by [Event.Outcome]. The first is empty.
func (g *Game) OutcomeNames() []string { return slices.Clone(g.core.Rules.Names.Outcomes.Words) }

// OutcomeName names an event's outcome.
func (g *Game) OutcomeName(outcome uint8) string {
	return at(g.core.Rules.Names.Outcomes.Words, int(outcome))
}
