package combat

import (
	"math/bits"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// pulseEffects hurts and heals for the time since the last pulse. Namesakes pulse together, so that
// the time of each that a stronger one covers is known.
func pulseEffects(a state.Actor) {
	set, effects := a.Rules(), a.Effects()
	var due uint64 // by slot
	for i := range effects {
		if e := &effects[i]; e.Kind != 0 && actor.PulseTick(set, e) <= a.Tick() {
			for j := range effects {
				due |= uint64(bit.Of(actor.Namesakes(set, &effects[j], e))) << j
			}
		}
	}
	if due == 0 {
		return
	}
	before := append(a.Chunk.Scratch.Effects[:0], effects...)
	a.Chunk.Scratch.Effects = before
	for ; due != 0 && !a.Is(components.Dead); due &= due - 1 {
		i := bits.TrailingZeros64(due)
		e := a.Chunk.Actors.Effects.At(a.Row, i) // only this system's wake time follows from these
		e.Pulsed, e.Unstacked = a.Tick()+1, 0
		actor.Heal(a, pointsOf(a, before, i, true))
		actor.Harm(a, pointsOf(a, before, i, false), before[i].Source, before[i].Action, before[i].Kind)
		if source, lives := a.Chunk.Find(before[i].Source); lives && source != a {
			actor.OutliveTarget(source, a)
		}
	}
}

// pointsOf is what the effect in one slot heals or else hurts, from its last pulse until a stronger namesake took over.
func pointsOf(a state.Actor, effects []components.Effect, slot int, heals bool) float32 {
	set, e := a.Rules(), &effects[slot]
	rateOf := func(e *components.Effect) float32 {
		if heals {
			return actor.HealRate(set, e)
		}
		return actor.DamageRate(set, e)
	}
	stacked := func(e *components.Effect) float32 { return exact.Mul(rateOf(e), float32(e.MoreStacks)+1) }
	rate, until := stacked(e), min(a.Tick()+1, e.Until)
	for i := 0; i < len(effects) && rate > 0; i++ {
		if other := &effects[i]; i != slot && actor.Namesakes(set, other, e) {
			theirs, older := stacked(other), other.Since < e.Since || other.Since == e.Since && i < slot
			if theirs > rate || theirs == rate && older {
				until = min(until, other.Pulsed)
			}
		}
	}
	stackTicks := max(int64(until-e.Pulsed)*(int64(e.MoreStacks)+1)-int64(e.Unstacked), 0)
	return min(exact.Mul(rateOf(e), float32(stackTicks)/float32(set.TickRate)), compiled.MostPoints)
}
