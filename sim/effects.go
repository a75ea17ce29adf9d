package sim

import (
	"fmt"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// AddEffect puts an effect on a living actor as a hit would, at level 1. So it renews one that the actor has, or adds
// a stack. The source, which may be 0, gets the credit for its damage.
//
// The name is first looked for in the effects of the actor's character, then in those of the others, and then among
// the effects that actions and reactions give. In its amounts, self is the source, or with none the actor; other is
// the actor.
func (w *World) AddEffect(id ID, name string, source ID) error {
	a, err := w.change(id)
	if err != nil {
		return err
	}
	set := a.Rules()
	family, err := numberOf("effect", name, &set.Names.Effects)
	if err != nil {
		return err
	}
	kind := [...]uint16{set.EffectNamed(a.Character(), family)}
	effect := &set.Effects[kind[0]]
	giver, err := w.giver(a, source, effect)
	if err == nil {
		err = needCombat(a, "add effect")
	}
	if err != nil {
		return err
	}
	w.note(Call{Kind: CallAddEffect, ID: id, Other: source, Name: name})
	if !a.Is(components.Dead) {
		gift := actor.Gift{Source: source, Level: 1}
		if effect.Computed() {
			noHit := &a.Chunk.Scratch.Blow
			*noHit = state.Blow{}
			gift.Values = actor.Between(a.Chunk, giver.Party(), a.Party(), noHit, 1).Work(effect.Sheet)
		}
		actor.AddEffects(a, kind[:], &gift)
	}
	w.settle()
	return nil
}

// giver finds whom an effect's formulas read as self. A parallel system can name any actor if there are none.
func (w *World) giver(bearer state.Actor, source ID, effect *compiled.Effect) (state.Actor, error) {
	if source == 0 || w.Has(source) && !effect.Computed() {
		return bearer, nil
	}
	giver, err := w.locate(source)
	if err != nil {
		return giver, fmt.Errorf("the source of %q: %w", effect.Name, err)
	}
	return giver, nil
}

// RemoveEffect ends an actor's effects that have some name or tag, if it has any. Their end reactions run.
func (w *World) RemoveEffect(id ID, name string) error {
	a, err := w.change(id)
	if err != nil {
		return err
	}
	set := a.Rules()
	family, isName := set.Names.Effects.Find(name)
	tag, isTag := set.Names.Tags.Find(name)
	if !isName && !isTag {
		return unknown("effect or tag", name, slices.Concat(set.Names.Effects.Words, set.Names.Tags.Words))
	}
	w.note(Call{Kind: CallRemoveEffect, ID: id, Name: name})
	if a.Is(components.Affected) {
		actor.EndEffects(a, func(e *components.Effect) bool {
			effect := &set.Effects[e.Kind]
			return isName && int(effect.Family) == family || isTag && effect.Tags.Has(uint16(tag))
		})
	}
	w.settle()
	return nil
}
