package systems

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
)

// pulsesPerSecond is how often an effect hurts or heals. The total does not depend on it.
const pulsesPerSecond = 4

// EffectsOf returns an actor's slots for effects. Effects run on the world's clock.
func (w *World) EffectsOf(row int32) []components.Effect {
	return w.Affections[int(row)*w.EffectSlots:][:w.EffectSlots]
}

// addEffect refreshes the effect of the same name, or else takes a free slot or the one that ends first.
func (c *Chunk) addEffect(row int32, kind uint16, source ecs.ID, action components.ActionID) {
	aura, effects := &c.Effects[kind], c.EffectsOf(row)
	slot, pulsed := &effects[0], c.coming
	for i := range effects {
		if e := &effects[i]; e.Kind != 0 && c.Effects[e.Kind].Name == aura.Name {
			slot, pulsed = e, e.Pulsed
			break
		} else if e.Until < slot.Until {
			slot = e
		}
	}
	*slot = components.Effect{Source: source, Until: c.coming + aura.Ticks, Pulsed: pulsed, Shield: aura.Shield, Kind: kind, Action: action}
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
		for _, e := range w.EffectsOf(row) {
			if e.Kind != 0 {
				speed, until = min(exact.Mul(speed, w.Effects[e.Kind].Speed), 100), min(until, e.Until)
			}
		}
	}
	return speed, until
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

func (c *Chunk) pulseEffects(row int32) {
	for i, effects := 0, c.EffectsOf(row); i < len(effects); i++ {
		e := &effects[i]
		if c.pulseTick(e) > c.Tick {
			continue
		}
		aura, seconds := &c.Effects[e.Kind], float32(c.Tick+1-e.Pulsed)/float32(c.TickRate)
		e.Pulsed = c.Tick + 1
		c.Heal(row, exact.Mul(aura.Heal, seconds))
		c.harm(row, exact.Mul(aura.Damage, seconds), e.Source, e.Action)
	}
}

// absorb returns the damage that an actor's shields let through.
func (c *Chunk) absorb(row int32, damage float32) float32 {
	for i, effects := 0, c.EffectsOf(row); i < len(effects); i++ {
		taken := min(damage, effects[i].Shield)
		effects[i].Shield, damage = effects[i].Shield-taken, damage-taken
	}
	return damage
}
