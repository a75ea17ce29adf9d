package actor

import (
	"math"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/systems/state"
)

// Stats and tags are not stored. They follow from an actor's character or its own stats, its action and its effects.

// Stat is (the character's + the effects' adds) × their scales.
func Stat(a state.Actor, stat uint16) float64 { return statAfter(a, a.Character(), stat, a.Tick()) }

// statAfter starts from some character's base, and counts the effects that last beyond some tick.
func statAfter(a state.Actor, base *compiled.Character, stat uint16, tick ecs.Tick) float64 {
	value := baseStat(a, base, stat)
	if !a.Is(components.Affected) {
		return value
	}
	set, effects, product := a.Rules(), a.Effects(), 1.0
	for i := range effects {
		if effects[i].Until <= tick {
			continue
		}
		add, scale := modifierOf(set, &effects[i], stat)
		for j := 0; j < len(effects) && (add != 0 || scale != 1); j++ {
			if j == i || effects[j].Until <= tick || !Namesakes(set, &effects[j], &effects[i]) {
				continue
			}
			theirAdd, theirScale := modifierOf(set, &effects[j], stat)
			if stronger(theirAdd, add, 0) || theirAdd == add && j < i {
				add = 0
			}
			if stronger(theirScale, scale, 1) || theirScale == scale && j < i {
				scale = 1
			}
		}
		value, product = value+add, min(exact.Mul(product, scale), compiled.MostPoints)
	}
	return max(-compiled.MostPoints, min(exact.Mul(value, product), compiled.MostPoints))
}

// modifierOf is what an effect does to a stat with all its stacks.
func modifierOf(set *compiled.RuleSet, e *components.Effect, stat uint16) (add, scale float64) {
	add, each := set.Effects[e.Kind].ModifierOf(stat, e.Level)
	scale = each
	for stack := uint16(0); stack < e.MoreStacks && each != 1; stack++ {
		scale = min(exact.Mul(scale, each), compiled.MostPoints)
	}
	return exact.Mul(add, float64(e.MoreStacks)+1), scale
}

// stronger reports whether one modifier is farther from doing nothing than another, or as far and lower.
func stronger(modifier, other, neutral float64) bool {
	a, b := float32(math.Abs(modifier-neutral)), float32(math.Abs(other-neutral))
	return a > b || a == b && modifier < other
}

// Factor is one of the stats that the engine reads, which costs nothing in a game that leaves it alone.
func Factor(a state.Actor, stat uint16) float32 {
	if a.Chunk.Rules.Touched>>stat&1 == 0 {
		return 1
	}
	return factor(a, stat)
}

func factor(a state.Actor, stat uint16) float32 {
	if !a.Is(components.Affected) && !a.Character().Modified {
		return 1
	}
	return factorAfter(a, stat, a.Tick())
}

// factorAfter keeps a factor where the rules that read it stay sound.
func factorAfter(a state.Actor, stat uint16, tick ecs.Tick) float32 {
	least, most := float32(0), float32(1/state.SlowestPace)
	switch stat {
	case facts.ActionSpeed, facts.CooldownSpeed:
		least = state.SlowestPace
	case facts.DamageOut, facts.DamageIn:
		most = compiled.MostPoints
	}
	return max(least, min(float32(statAfter(a, a.Character(), stat, tick)), most))
}

// Scaled is some damage times a factor, within the bounds of any amount.
func Scaled(damage, factor float32) float32 {
	if factor == 1 {
		return damage
	}
	return min(exact.Mul(damage, factor), compiled.MostPoints)
}

// HasTag reports whether an actor's character, its running action or any of its effects has a tag.
func HasTag(a state.Actor, tag uint16) bool {
	for _, own := range a.Action().Tags {
		if own.Tag == tag && a.Pace().Window(own.Window).Holds(lastElapsed(a)) {
			return true
		}
	}
	return a.Character().Tags.Has(tag) ||
		a.Is(components.Affected) && anyEffect(a, func(e *compiled.Effect) bool { return e.Tags.Has(tag) })
}

// Forbidden reports whether any of an actor's effects forbids an action.
func Forbidden(a state.Actor, action *compiled.Action) bool {
	return len(action.Tags) > 0 && a.Is(components.Affected) &&
		anyEffect(a, func(e *compiled.Effect) bool { return action.HasAnyTag(e.Forbids) })
}

func anyEffect(a state.Actor, holds func(*compiled.Effect) bool) bool {
	effects := a.Effects()
	for i := range effects {
		if effects[i].Until > a.Tick() && holds(&a.Rules().Effects[effects[i].Kind]) {
			return true
		}
	}
	return false
}

// Stacks counts those that an actor has of the effect with some name.
func Stacks(a state.Actor, family uint16) (stacks int) {
	for _, e := range a.Effects() {
		if e.Until > a.Tick() && a.Rules().Effects[e.Kind].Family == family {
			stacks = max(stacks, int(e.MoreStacks)+1)
		}
	}
	return stacks
}

// lastElapsed is the last tick of its action that an actor has run, or the first if it has run none.
func lastElapsed(a state.Actor) components.LocalTick { return max(a.NextClock()-1-a.Combo().Start, 0) }
