package combat

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// pulseEffects hurts and heals for the time since the last pulse. Namesakes pulse together, so that
// the time of each that a stronger one covers is known.
func pulseEffects(a state.Actor) {
	set, effects := a.Rules(), a.Effects()
	var due [components.MaxEffects]bool
	for i := range effects {
		if e := &effects[i]; e.Kind != 0 && actor.PulseTick(set, e) <= a.Tick() {
			for j := range effects {
				due[j] = due[j] || actor.Namesakes(set, &effects[j], e)
			}
		}
	}
	if due == [components.MaxEffects]bool{} {
		return
	}
	var copies [components.MaxEffects]components.Effect
	before := copies[:copy(copies[:], effects)]
	for i := range before {
		if !due[i] || a.Is(components.Dead) {
			continue
		}
		a.Chunk.Actors.Effects.At(a.Row, i).Pulsed = a.Tick() + 1 // only this system's wake time follows from that
		actor.Heal(a, pointsOf(a, before, i, func(e *compiled.Effect) float32 { return e.Heal }))
		damage := pointsOf(a, before, i, func(e *compiled.Effect) float32 { return e.Damage })
		actor.Harm(a, damage, before[i].Source, before[i].Action)
		if source, lives := a.Chunk.Find(before[i].Source); lives && source != a {
			outliveTarget(source, a)
		}
	}
}

// pointsOf is what the effect in one slot gives at some rate, from its last pulse until a stronger namesake took over.
func pointsOf(a state.Actor, effects []components.Effect, slot int, rateOf func(*compiled.Effect) float32) float32 {
	set, e := a.Rules(), &effects[slot]
	rate, until := rateOf(&set.Effects[e.Kind]), min(a.Tick()+1, e.Until)
	for i := 0; i < len(effects) && rate > 0; i++ {
		other := &effects[i]
		theirs, older := rateOf(&set.Effects[other.Kind]), other.Since < e.Since || other.Since == e.Since && i < slot
		if (theirs > rate || theirs == rate && older) && actor.Namesakes(set, other, e) {
			until = min(until, other.Pulsed)
		}
	}
	return exact.Mul(rate, float32(max(until-e.Pulsed, 0))/float32(set.TickRate))
}
