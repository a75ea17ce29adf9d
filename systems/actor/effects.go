package actor

import (
	"cmp"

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
	return e.Kind != 0 && set.Effects[e.Kind].Family == set.Effects[other.Kind].Family
}

// Gift is where some effects or other amounts come from, and what their formulas came to.
type Gift struct {
	Source ecs.ID
	Values []float64
	Action components.ActionID
	Level  components.SkillLevel
}

// addEffect renews an effect that is just like it, or else takes a free slot or the one that ends first.
// One that a namesake outdoes in every respect, for as long, adds nothing.
func addEffect(a state.Actor, kind uint16, gift *Gift) {
	set, now, pace := a.Rules(), a.Chunk.Coming, cooldownSpeed(a)
	rules := &set.Effects[kind]
	added := components.Effect{
		Source: gift.Source, Since: now, Until: a.Chunk.Later(rules.Ticks), Pulsed: now, Kind: kind, Action: gift.Action,
		Shield: float64(float32(rules.Shield.At(gift.Level, gift.Values))),
		Heal:   float32(rules.Heal.Worked(gift.Values)), Damage: float32(rules.Damage.Worked(gift.Values)),
	}
	if rules.Levelled {
		added.Level = gift.Level
	}
	if !mergeEffect(a, &added) {
		slot := slotFor(a, rules)
		endEffect(a, slot)
		*slot = added
		raiseOfEffect(a, slot, compiled.OnStart)
	}
	a.Set(components.Affected)
	repaceCooldowns(a, pace)
}

// AddEffects puts some on an actor, and interrupts its action if one of them forbids that and is not the action's own.
func AddEffects(a state.Actor, kinds []uint16, gift *Gift) {
	for _, kind := range kinds {
		addEffect(a, kind, gift)
		own := gift.Source == a.ID() && gift.Action == a.Combo().Action
		if !own && a.Action().HasAnyTag(a.Rules().Effects[kind].Forbids) {
			Interrupt(a)
		}
	}
}

// mergeEffect reports whether an effect that an actor has already can stand for a new one too.
func mergeEffect(a state.Actor, added *components.Effect) (merged bool) {
	set, effects := a.Rules(), a.EditEffects()
	rules := &set.Effects[added.Kind]
	for i := range effects {
		e := &effects[i]
		if !Namesakes(set, e, added) {
			continue
		}
		same := e.Heal == added.Heal && e.Damage == added.Damage && e.Level == added.Level
		if set.Effects[e.Kind].Likeness == rules.Likeness && (same || rules.Stacks > 1) {
			renew(e, added, rules.Stacks)
			return true
		}
		if outdoes(set, e, added) {
			return true
		}
	}
	return false
}

// renew adds a stack if there is room for one, and never shortens or weakens an effect.
func renew(e, added *components.Effect, mostStacks uint16) {
	if e.MoreStacks+1 < mostStacks {
		e.MoreStacks, e.Unstacked = e.MoreStacks+1, e.Unstacked+uint32(max(added.Since-e.Pulsed, 0))
	}
	if e.Until <= added.Until {
		e.Until, e.Kind = added.Until, added.Kind
	}
	e.Shield = max(e.Shield, min(e.Shield+added.Shield, exact.Mul(added.Shield, float64(e.MoreStacks)+1)))
	e.Heal, e.Damage, e.Level = max(e.Heal, added.Heal), max(e.Damage, added.Damage), max(e.Level, added.Level)
	e.Source, e.Action = added.Source, added.Action
}

// outdoes reports whether a namesake would add nothing to an effect.
func outdoes(set *compiled.RuleSet, e, added *components.Effect) bool {
	rules := &set.Effects[added.Kind]
	for _, modifier := range rules.Modifiers {
		add, scale := modifierOf(set, e, modifier.Stat)
		newAdd, newScale := modifierOf(set, added, modifier.Stat)
		if stronger(newAdd, add, 0) || stronger(newScale, scale, 1) {
			return false
		}
	}
	onlyNumbers := len(rules.Tags)+len(rules.Forbids)+len(rules.Reactions.List) == 0 && rules.Stacks == 1
	return onlyNumbers && e.Until >= added.Until && e.Shield >= added.Shield &&
		HealRate(set, e) >= HealRate(set, added) && DamageRate(set, e) >= DamageRate(set, added)
}

// slotFor finds a free slot, unless an actor has its fill of timed effects, or of equipment. Then it is that of the
// one which ends first, or is the oldest.
func slotFor(a state.Actor, rules *compiled.Effect) *components.Effect {
	var free, first *components.Effect
	effects, count, most := a.EditEffects(), 0, components.MaxEffects
	if rules.Forever() {
		most = a.Rules().EquipmentSlots
	}
	for i := range effects {
		switch e := &effects[i]; {
		case e.Kind == 0:
			free = cmp.Or(free, e)
		case (e.Until == ecs.Never) == rules.Forever():
			count++
			if first == nil || e.Until < first.Until || rules.Forever() && e.Since < first.Since {
				first = e
			}
		}
	}
	if count < most && free != nil {
		return free
	}
	return cmp.Or(first, &effects[0])
}

func endEffect(a state.Actor, e *components.Effect) {
	if e.Kind != 0 {
		if e.Until <= a.Tick() {
			raiseOfEffect(a, e, compiled.OnFinish)
		}
		raiseOfEffect(a, e, compiled.OnEnd)
		*e = components.Effect{}
	}
}

// EndEffects ends those of an actor's that pass a test.
func EndEffects(a state.Actor, ends func(*components.Effect) bool) {
	effects, anyLeft, pace := a.EditEffects(), false, cooldownSpeed(a)
	for i := range effects {
		if e := &effects[i]; e.Kind != 0 && ends(e) {
			endEffect(a, e)
		}
		anyLeft = anyLeft || effects[i].Kind != 0
	}
	a.SetIf(components.Affected, anyLeft)
	repaceCooldowns(a, pace)
}

// ExpireEffects ends those whose time is up.
func ExpireEffects(a state.Actor) {
	EndEffects(a, func(e *components.Effect) bool { return e.Until <= a.Tick() })
}

// clearEffects takes them all away, with no reaction to their ends.
func clearEffects(a state.Actor) {
	pace := cooldownSpeed(a)
	clear(a.EditEffects())
	a.Clear(components.Affected)
	repaceCooldowns(a, pace)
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

// HealRate is the points a second that each stack of an effect heals.
func HealRate(set *compiled.RuleSet, e *components.Effect) float32 {
	return float32(set.Effects[e.Kind].Heal.Fixed(e.Level)) + e.Heal
}

// DamageRate is [HealRate] for damage.
func DamageRate(set *compiled.RuleSet, e *components.Effect) float32 {
	return float32(set.Effects[e.Kind].Damage.Fixed(e.Level)) + e.Damage
}

// PulseTick is when an effect next hurts or heals: after a while, and on its last tick.
func PulseTick(set *compiled.RuleSet, e *components.Effect) ecs.Tick {
	if rules := &set.Effects[e.Kind]; !rules.Heal.Given() && !rules.Damage.Given() || e.Pulsed >= e.Until {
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
