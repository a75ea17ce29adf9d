package sim

import (
	"fmt"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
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

// SetStat gives one actor its own value of a stat, in place of its character's. Effects add to that and scale it.
// The character must list the stat in settable_stats. The value outlasts death, and a change to another character
// that lists it too.
func (w *World) SetStat(id ID, name string, value float64) error {
	least := -compiled.MostPoints
	if stat, found := w.core.Game.Rules.Names.Stats.Find(name); found && stat < facts.EngineStats {
		least = 0 // since it multiplies something
	}
	if !(value >= least && value <= compiled.MostPoints) {
		return fmt.Errorf("actor %v: the stat %q is %v, but must be %g to %g", id, name, value, least, compiled.MostPoints)
	}
	call := Call{Kind: CallSetStat, ID: id, Name: name, Amount: value}
	return w.setOwnStat(&call, components.OwnStat{Value: value + 0, IsSet: true}) // never -0
}

// ResetStat undoes [World.SetStat], so that the actor has its character's value again.
func (w *World) ResetStat(id ID, name string) error {
	return w.setOwnStat(&Call{Kind: CallResetStat, ID: id, Name: name}, components.OwnStat{})
}

func (w *World) setOwnStat(call *Call, own components.OwnStat) error {
	a, err := w.change(call.ID)
	if err != nil {
		return err
	}
	stat, err := numberOf("stat", call.Name, &a.Rules().Names.Stats)
	if err != nil {
		return err
	}
	slot := a.Rules().StatSlot(a.Character(), stat)
	if slot < 0 {
		return fmt.Errorf("the character %q does not list the stat %q in settable_stats", a.Character().Name, call.Name)
	}
	w.note(*call)
	actor.SetOwnStat(a, slot, own)
	return nil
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
	if err != nil {
		return a, 0, err
	}
	number, err := numberOf(what, name, list)
	return a, number, err
}

func numberOf(what, name string, list *facts.List) (uint16, error) {
	number, found := list.Find(name)
	if !found {
		return 0, unknown(what, name, list.Words)
	}
	return uint16(number), nil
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
