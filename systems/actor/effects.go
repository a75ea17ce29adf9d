package actor

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/state"
)

// Effects run on the world's clock. Those of one name do not stack: each runs its own time, and in each
// respect the strongest acts.

// pulsesPerSecond is how often an effect hurts or heals. The total does not depend on it.
const pulsesPerSecond = 4

// Namesakes reports whether an effect is on, and has the name of another.
func Namesakes(set *compiled.RuleSet, e, other *components.Effect) bool {
	return e.Kind != 0 && (e.Kind == other.Kind || set.Effects[e.Kind].Name == set.Effects[other.Kind].Name)
}

// stronger reports whether one factor of speed is farther from 1 than another, or as far and slower.
func stronger(speed, other float32) bool {
	a, b := mgl32.Abs(speed-1), mgl32.Abs(other-1)
	return a > b || a == b && speed < other
}

// AddEffect renews an effect that is just like it, or else takes a free slot or the one that ends first.
// One that a namesake outdoes in every respect, for as long, adds nothing.
func AddEffect(a state.Actor, kind uint16, source ecs.ID, action components.ActionID) {
	set, now, effects := a.Rules(), a.Chunk.Coming, a.EditEffects()
	fresh := &set.Effects[kind]
	added := components.Effect{
		Source: source, Since: now, Until: now + fresh.Ticks, Pulsed: now,
		Shield: float64(fresh.Shield), Kind: kind, Action: action,
	}
	slot := &effects[0]
	for i := range effects {
		e := &effects[i]
		if e.Until < slot.Until {
			slot = e
		}
		if !Namesakes(set, e, &added) {
			continue
		}
		old := &set.Effects[e.Kind]
		if old.Speed == fresh.Speed && old.Shield == fresh.Shield && old.Heal == fresh.Heal && old.Damage == fresh.Damage {
			added.Since, added.Pulsed = e.Since, e.Pulsed
			if e.Until > added.Until {
				added.Until, added.Kind = e.Until, e.Kind
			}
			slot = e
			break
		}
		if e.Until >= added.Until && !stronger(fresh.Speed, old.Speed) && e.Shield >= added.Shield &&
			old.Heal >= fresh.Heal && old.Damage >= fresh.Damage {
			return
		}
	}
	*slot = added
	a.Set(components.Affected)
}

// ExpireEffects frees the slots of those whose time is up.
func ExpireEffects(a state.Actor) {
	effects, anyLeft := a.EditEffects(), false
	for i := range effects {
		if effects[i].Until > a.Tick() {
			anyLeft = true
		} else {
			effects[i] = components.Effect{}
		}
	}
	a.SetIf(components.Affected, anyLeft)
}

func clearEffects(a state.Actor) {
	clear(a.EditEffects())
	a.Clear(components.Affected)
}

func firstEffectEnd(a state.Actor) ecs.Tick {
	first, effects := ecs.Never, a.Effects()
	for i := range effects {
		if effects[i].Kind != 0 {
			first = min(first, effects[i].Until)
		}
	}
	return first
}

// Haste is the factor by which an actor's effects change its speed.
func Haste(a state.Actor) float32 {
	const most = 100
	haste, effects := float32(1), a.Effects()
	for i := range effects {
		if effects[i].Kind != 0 {
			haste = min(exact.Mul(haste, speedOf(a.Rules(), effects, i)), most)
		}
	}
	return haste
}

// speedOf is the factor of the effect in one slot, or 1 if a namesake's acts in its place.
func speedOf(set *compiled.RuleSet, effects []components.Effect, slot int) float32 {
	own := set.Effects[effects[slot].Kind].Speed
	for i := 0; i < len(effects) && own != 1; i++ {
		other := set.Effects[effects[i].Kind].Speed
		if (stronger(other, own) || other == own && i < slot) && Namesakes(set, &effects[i], &effects[slot]) {
			return 1
		}
	}
	return own
}

// PulseTick is when an effect next hurts or heals: after a while, and on its last tick.
func PulseTick(set *compiled.RuleSet, e *components.Effect) ecs.Tick {
	if rules := &set.Effects[e.Kind]; rules.Heal == 0 && rules.Damage == 0 || e.Pulsed >= e.Until {
		return ecs.Never
	}
	return min(e.Pulsed+ecs.Tick((set.TickRate+pulsesPerSecond-1)/pulsesPerSecond), e.Until) - 1
}

func nextPulse(a state.Actor) ecs.Tick {
	next, effects := ecs.Never, a.Effects()
	for i := range effects {
		if e := &effects[i]; e.Kind != 0 {
			next = min(next, PulseTick(a.Rules(), e))
		}
	}
	return next
}

// absorb returns the damage that an actor's shields let through. Namesakes wear down together.
func absorb(a state.Actor, damage float64) float64 {
	effects := a.EditEffects()
	for i := range effects {
		taken := min(damage, effects[i].Shield)
		for j := i; j < len(effects) && taken > 0; j++ {
			if Namesakes(a.Rules(), &effects[j], &effects[i]) {
				effects[j].Shield = max(effects[j].Shield-taken, 0)
			}
		}
		damage -= taken
	}
	return damage
}
