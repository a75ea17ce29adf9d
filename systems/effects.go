package systems

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/compiled"
)

// pulsesPerSecond is how often an effect hurts or heals. The total does not depend on it.
const pulsesPerSecond = 4

// EffectsOf returns an actor's slots for effects. Effects run on the world's clock.
func (w *World) EffectsOf(row int32) []components.Effect {
	return w.Affections[int(row)*w.EffectSlots:][:w.EffectSlots]
}

// Effects of one name do not stack. Each runs its own time, and in each respect the strongest acts.

// namesakes reports whether an effect is on, and has the name of another.
func (w *World) namesakes(e, other *components.Effect) bool {
	return e.Kind != 0 && (e.Kind == other.Kind || w.Effects[e.Kind].Name == w.Effects[other.Kind].Name)
}

// stronger reports whether one factor of speed is farther from 1 than another, or as far and slower.
func stronger(speed, other float32) bool {
	a, b := mgl32.Abs(speed-1), mgl32.Abs(other-1)
	return a > b || a == b && speed < other
}

// addEffect refreshes an effect that is just like it, or else takes a free slot or the one that ends first.
// One that a namesake outdoes in every respect, for as long, adds nothing.
func (c *Chunk) addEffect(row int32, kind uint16, source ecs.ID, action components.ActionID) {
	aura, effects := &c.Effects[kind], c.EffectsOf(row)
	added := components.Effect{
		Source: source, Since: c.coming, Until: c.coming + aura.Ticks, Pulsed: c.coming,
		Shield: float64(aura.Shield), Kind: kind, Action: action,
	}
	slot := &effects[0]
	for i := range effects {
		e := &effects[i]
		if e.Until < slot.Until {
			slot = e
		}
		if !c.namesakes(e, &added) {
			continue
		}
		old := &c.Effects[e.Kind]
		if old.Speed == aura.Speed && old.Shield == aura.Shield && old.Heal == aura.Heal && old.Damage == aura.Damage {
			if added.Since, added.Pulsed = e.Since, e.Pulsed; e.Until > added.Until {
				added.Until, added.Kind = e.Until, e.Kind
			}
			slot = e
			break
		}
		if e.Until >= added.Until && !stronger(aura.Speed, old.Speed) && e.Shield >= added.Shield &&
			old.Heal >= aura.Heal && old.Damage >= aura.Damage {
			return
		}
	}
	*slot = added
	c.Modes[row].Conditions |= components.Affected
}

func (c *Chunk) expireEffects(row int32) {
	c.Modes[row].Conditions &^= components.Affected
	for i, effects := 0, c.EffectsOf(row); i < len(effects); i++ {
		if effects[i].Until > c.Tick {
			c.Modes[row].Conditions |= components.Affected
		} else {
			effects[i] = components.Effect{}
		}
	}
}

// effectsNow returns what an actor's effects do to its speed, and when the first of them ends.
func (w *World) effectsNow(row int32) (speed float32, until ecs.Tick) {
	speed, until = 1, ecs.Never
	if w.Modes[row].Is(components.Affected) {
		for i, effects := 0, w.EffectsOf(row); i < len(effects); i++ {
			if e := &effects[i]; e.Kind != 0 {
				speed, until = min(exact.Mul(speed, w.speedOf(effects, i)), 100), min(until, e.Until)
			}
		}
	}
	return speed, until
}

// speedOf is the factor of the effect in one slot, or 1 if a namesake's acts in its place.
func (w *World) speedOf(effects []components.Effect, slot int) float32 {
	own := w.Effects[effects[slot].Kind].Speed
	for i := 0; i < len(effects) && own != 1; i++ {
		other := w.Effects[effects[i].Kind].Speed
		if (stronger(other, own) || other == own && i < slot) && w.namesakes(&effects[i], &effects[slot]) {
			return 1
		}
	}
	return own
}

// pulseTick is when an effect next hurts or heals: after a while, and on its last tick.
func (w *World) pulseTick(e *components.Effect) ecs.Tick {
	if aura := &w.Effects[e.Kind]; aura.Heal == 0 && aura.Damage == 0 || e.Pulsed >= e.Until {
		return ecs.Never
	}
	return min(e.Pulsed+ecs.Tick((w.TickRate+pulsesPerSecond-1)/pulsesPerSecond), e.Until) - 1
}

func (w *World) nextPulse(row int32) ecs.Tick {
	next := ecs.Never
	for i, effects := 0, w.EffectsOf(row); i < len(effects); i++ {
		next = min(next, w.pulseTick(&effects[i]))
	}
	return next
}

// pulseEffects hurts and heals for the time since the last pulse. Namesakes pulse together, so that
// the time of each that a stronger one covers is known.
func (c *Chunk) pulseEffects(row int32) {
	effects, due := c.EffectsOf(row), 0 // a bit for each slot
	for i := range effects {
		if e := &effects[i]; e.Kind != 0 && c.pulseTick(e) <= c.Tick {
			for j := range effects {
				due |= bit.Of(c.namesakes(&effects[j], e)) << j
			}
		}
	}
	if due == 0 {
		return
	}
	var all [components.MaxEffects]components.Effect
	before := all[:copy(all[:], effects)]
	for i := range before {
		e := &before[i]
		if due>>i&1 == 0 || c.Modes[row].Is(components.Dead) {
			continue
		}
		effects[i].Pulsed = c.Tick + 1
		c.Heal(row, c.pointsOf(before, i, func(a *compiled.Effect) float32 { return a.Heal }))
		c.harm(row, c.pointsOf(before, i, func(a *compiled.Effect) float32 { return a.Damage }), e.Source, e.Action)
		if source, lives := c.sights.Locate(e.Source); lives && source != row {
			c.outliveTarget(source, row)
		}
	}
}

// pointsOf is what the effect in one slot gives at some rate, from its last pulse until a stronger namesake took over.
func (w *World) pointsOf(effects []components.Effect, slot int, rateOf func(*compiled.Effect) float32) float32 {
	e := &effects[slot]
	rate, until := rateOf(&w.Effects[e.Kind]), min(w.Tick+1, e.Until)
	for i := 0; i < len(effects) && rate > 0; i++ {
		other := &effects[i]
		older := other.Since < e.Since || other.Since == e.Since && i < slot
		if theirs := rateOf(&w.Effects[other.Kind]); (theirs > rate || theirs == rate && older) && w.namesakes(other, e) {
			until = min(until, other.Pulsed)
		}
	}
	return exact.Mul(rate, float32(max(until-e.Pulsed, 0))/float32(w.TickRate))
}

// absorb returns the damage that an actor's shields let through. Namesakes wear down together.
func (c *Chunk) absorb(row int32, damage float64) float64 {
	for i, effects := 0, c.EffectsOf(row); i < len(effects); i++ {
		taken := min(damage, effects[i].Shield)
		for j := i; j < len(effects) && taken > 0; j++ {
			if c.namesakes(&effects[j], &effects[i]) {
				effects[j].Shield = max(effects[j].Shield-taken, 0)
			}
		}
		damage -= taken
	}
	return damage
}
