package actor

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/state"
)

// Amount is the units that an actor holds of a resource.
func Amount(a state.Actor, slot int) int64 {
	return a.Chunk.Actors.Resources.At(a.Row, slot).At(a.Chunk.Coming, a.Character().Resources[slot].Max)
}

// SetAmount sets the units that an actor starts afresh with of a resource. Nothing reacts to that.
func SetAmount(a state.Actor, slot int, units int64) {
	resource := a.Chunk.Actors.Resources.At(a.Row, slot)
	resource.Value, resource.Since = units, a.Chunk.Coming
	a.MarkStale()
}

// AddAmount gives an actor units of a resource or, below 0, takes them. A change against its regen pauses that.
func AddAmount(a state.Actor, slot int, units int64) {
	rules, resource, now := &a.Character().Resources[slot], a.Chunk.Actors.Resources.At(a.Row, slot), a.Chunk.Coming
	before := Amount(a, slot)
	after := max(0, min(before+units, rules.Max))
	pauses := rules.Delay > 0 && units != 0 && units < 0 == (rules.Regen > 0) && !drained(rules, resource.Rate)
	if after == before && !pauses {
		return
	}
	noteCrossing(a, slot)
	resource.Value, resource.Since = after, max(resource.Since, now)
	if pauses {
		resource.Since = now + rules.Delay
	}
	a.MarkStale()
	raiseCrossing(a, rules, before, after)
}

// Give changes those of some resources that an actor has.
func Give(a state.Actor, gains []compiled.Gain, gift *Gift) {
	for i := range gains {
		character, points := a.Character(), exact.Mul(gains[i].Sign, gains[i].At(gift.Level, gift.Values))
		slot := character.SlotOf(gains[i].Resource)
		if slot < 0 {
			continue
		}
		if rules := &character.Resources[slot]; points < 0 || rules.Delay > 0 || Amount(a, slot) < rules.Max {
			AddAmount(a, slot, a.Rules().Units(points))
		}
	}
}

// CostOf is the units that an action takes of one resource, at a level.
func CostOf(a state.Actor, cost *compiled.Cost, level components.SkillLevel) int64 {
	if cost.Formula == nil {
		return cost.Units[level]
	}
	points, _ := cost.Formula.Evaluate(Alone(a, level), level)
	return a.Rules().Units(points)
}

// drained reports whether a rate is that of a mode or a run which uses a resource up.
func drained(rules *compiled.Resource, rate int32) bool { return rate < min(rules.Regen, 0) }

// matchRates gives an actor's resources the rates of its mode and ground.
func matchRates(a state.Actor, mode components.MovementMode) {
	all := a.Character().Resources
	for slot := range all {
		rules, resource := &all[slot], a.Chunk.Actors.Resources.At(a.Row, slot)
		switch rate, now := rules.Rate(mode), a.Chunk.Coming; {
		case rate == resource.Rate:
		case rules.Plain:
			*resource = components.Resource{Value: resource.At(now, rules.Max), Rate: rate, Since: now}
		default:
			changeRate(a, slot, rate)
		}
	}
}

// changeRate keeps a delay that is running, and begins one where a drain ends.
func changeRate(a state.Actor, slot int, rate int32) {
	noteCrossing(a, slot)
	rules, resource, now := &a.Character().Resources[slot], a.Chunk.Actors.Resources.At(a.Row, slot), a.Chunk.Coming
	since := max(now, resource.Since)
	switch {
	case drained(rules, rate):
		since = now
	case drained(rules, resource.Rate) && rules.Regen > 0:
		since = now + rules.Delay
	}
	*resource = components.Resource{Value: resource.At(now, rules.Max), Rate: rate, Since: since}
}

// SetSprinting says whether an actor pays for running.
func SetSprinting(a state.Actor, sprints bool) {
	if sprints != a.Is(components.Sprinting) {
		a.SetIf(components.Sprinting, sprints)
		matchRates(a, a.Mode())
	}
}

const crossings = compiled.OnEmpty | compiled.OnFull

func raiseCrossing(a state.Actor, rules *compiled.Resource, before, after int64) (heard bool) {
	switch {
	case a.Rules().Triggers&crossings == 0 || before == after:
	case after == 0:
		return Raise(a, &Cause{Trigger: compiled.OnEmpty, Resource: rules.Number})
	case after == rules.Max:
		return Raise(a, &Cause{Trigger: compiled.OnFull, Resource: rules.Number})
	}
	return false
}

// noteCrossing raises the event of a resource that its rate has only just emptied or filled.
func noteCrossing(a state.Actor, slot int) {
	if a.Rules().Triggers&crossings != 0 {
		noteCrossingNow(a, slot)
	}
}

func noteCrossingNow(a state.Actor, slot int) {
	rules, resource, now := &a.Character().Resources[slot], a.Chunk.Actors.Resources.At(a.Row, slot), a.Chunk.Coming
	if resource.Rate == 0 || now <= resource.Since {
		return
	}
	if after := resource.At(now, rules.Max); raiseCrossing(a, rules, resource.At(now-1, rules.Max), after) {
		resource.Value, resource.Since = after, now // so that it is not raised again
	}
}

// NoteCrossings does that for all of an actor's resources.
func NoteCrossings(a state.Actor) {
	for slot := range a.Character().Resources {
		noteCrossing(a, slot)
	}
}

// nextCrossing is the tick on which a rate next empties or fills any of an actor's resources.
func nextCrossing(a state.Actor) ecs.Tick {
	next := state.Forever
	for slot := range a.Character().Resources {
		resource := a.Chunk.Actors.Resources.At(a.Row, slot)
		way, rate, trigger := resource.Value, -int64(resource.Rate), compiled.OnEmpty
		if rate < 0 {
			way, rate, trigger = a.Character().Resources[slot].Max-way, -rate, compiled.OnFull
		}
		if way > 0 && rate > 0 && a.Rules().Triggers&trigger != 0 {
			if tick := int64(resource.Since) + (way+rate-1)/rate; tick >= int64(a.Chunk.Coming) {
				next = min(next, tick)
			}
		}
	}
	return ecs.Tick(next)
}
