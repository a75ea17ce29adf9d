package combat

import (
	"cmp"
	"math"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// land applies what some seekers found. All those on one target land together, and attackers are rewarded
// after that, so the order of the actors changes nothing.
func (h *Hits) land(seekers []*seeker) {
	h.landing = true
	defer func() { h.landing = false }()
	c, all := &h.world.Serial, h.groupByTarget(seekers)
	large := h.world.Outgrows(state.CoreCacheRows)
	for from, to, fetched := 0, 0, 0; from < len(all); from = to {
		if large && from >= fetched {
			fetched = from + prefetchParties(c, all[from:])
		}
		for to < len(all) && all[to].target == all[from].target {
			to++
		}
		takeHits(c.Actor(all[from].target), all[from:to])
		actor.Refresh(c) // while its rows are in cache
	}
	for i := range all {
		attacker, lives := c.Find(all[i].attacker)
		if lives && !attacker.Is(components.Dead) && attacker.Role() != components.Proxy {
			reward(attacker, &all[i])
			actor.Refresh(c)
		}
	}
}

// prefetchParties starts loading the actors of the next few hits, and returns how many those are.
func prefetchParties(c *state.Chunk, hits []pendingHit) int {
	const few = 32
	hits, rows := hits[:min(few, len(hits))], c.Scratch.Rows[:0]
	for i := range hits {
		attacker, _ := c.World.Locate(hits[i].attacker)
		rows = append(rows, hits[i].target, attacker)
	}
	c.World.Prefetch(rows)
	c.Scratch.Rows = rows
	return len(hits)
}

// groupByTarget takes the seekers' hits, and puts those on each target side by side, by a counting sort.
func (h *Hits) groupByTarget(seekers []*seeker) []pendingHit {
	if ids := h.world.Actors.IDs; len(h.counts) < len(ids) {
		h.counts = make([]int32, cap(ids))
	}
	total := 0
	for _, s := range seekers {
		for i := range s.found {
			h.counts[s.found[i].target]--
		}
		total += len(s.found)
	}
	h.pending = slices.Grow(h.pending[:0], total)[:total]
	placed := int32(0)
	for _, s := range seekers {
		for i := range s.found {
			next := &h.counts[s.found[i].target]
			if *next < 0 { // minus its count, until its place is known
				*next, placed = placed, placed-*next
			}
			h.pending[*next] = s.found[i]
			*next++
		}
		s.found = s.found[:0]
	}
	for i := range h.pending {
		h.counts[h.pending[i].target] = 0
	}
	return h.pending
}

// heavierFirst orders the hits on one target by what can be seen of them. Only between twins does it go by id.
func heavierFirst(a, b pendingHit) int {
	switch { // in steps, since cmp.Or works out all its arguments
	case a.damage != b.damage:
		return cmp.Compare(b.damage, a.damage)
	case a.action != b.action || a.index != b.index:
		return cmp.Or(cmp.Compare(a.action, b.action), cmp.Compare(a.index, b.index))
	case a.from != b.from:
		return slices.Compare(a.from[:], b.from[:])
	case a.direction != b.direction:
		return slices.Compare(a.direction[:], b.direction[:])
	}
	return cmp.Or(cmp.Compare(a.outcome(), b.outcome()), cmp.Compare(a.level, b.level),
		cmp.Compare(a.attacker, b.attacker))
}

// takeHits lands all of a tick's hits on one target. The heaviest is the one that kills.
func takeHits(target state.Actor, hits []pendingHit) {
	if len(hits) > 1 {
		slices.SortFunc(hits, heavierFirst)
	}
	var sum impact
	var heaviest *pendingHit
	for i := range hits {
		if hit := &hits[i]; announce(target, hit) {
			sum.add(hit, hit.outcome() == facts.OutcomeBlocked)
			if heaviest == nil && (!hit.hitbox.Allies || hit.damage > 0) {
				heaviest = hit
			}
		}
	}
	armored := actor.Armored(target)
	died := heaviest != nil && actor.TakeDamage(target, sum.damage, heaviest.attacker, heaviest.blow)
	if !died {
		afflict(target, &sum)
		for i := range hits {
			if !defended(hits[i].outcome()) {
				takeRest(target, &hits[i])
			}
		}
		if held := sum.statuses[components.Hitstop] + sum.statuses[components.Stun]; heaviest != nil {
			if culprit := cmp.Or(sum.pusher, heaviest.attacker); culprit != 0 { // a trap leaves the blame where it is
				actor.Blame(target, culprit, held)
			}
		}
	}
	// Armor keeps an action going, and so a dash on its way.
	if sum.pushed && (!armored || !target.In(components.Dash)) {
		velocity := sum.knockback()
		if !sum.lifts {
			velocity[1] = target.Velocity()[1]
		}
		actor.Launch(target, velocity)
	}
	hang(target, sum.statuses[components.Hang], !sum.pushed)
	actor.AddStatus(target, components.Hitstop, sum.statuses[components.Hitstop])
}

// announce gives a hit its event and its healing, and reports whether it has any force: it lands, or is blocked.
func announce(target state.Actor, hit *pendingHit) bool {
	outcome := hit.outcome()
	kind, first, second := components.Hit, hit.attacker, target.ID()
	if defended(outcome) {
		kind, first, second = components.Defended, second, first
	} else if heal := &hit.hitbox.Heal; heal.Given() {
		actor.Heal(target, float32(heal.At(hit.level, hit.gift().Values)))
	}
	event := target.Chunk.Emit(kind, first)
	event.Target, event.Action, event.Value, event.From = second, hit.action, hit.damage, components.Mode(outcome)
	return !defended(outcome) || outcome == facts.OutcomeBlocked
}

// takeRest counts a hit that has landed on a living target toward its combo, and gives that its drains and effects.
func takeRest(target state.Actor, hit *pendingHit) {
	hitbox := hit.hitbox
	if target.Is(components.Stunned) && !hitbox.Allies {
		f := target.EditFighter()
		f.HitsTaken = min(f.HitsTaken, math.MaxUint16-1) + 1
	}
	if len(hitbox.Drains)+len(hitbox.Effects) == 0 {
		return
	}
	gift := hit.gift()
	actor.Give(target, hitbox.Drains, gift)
	actor.AddEffects(target, hitbox.Effects, gift)
}

// afflict gives a living target an impact's statuses, but for hang and hit-stop, which come after the knockback.
func afflict(target state.Actor, sum *impact) {
	for status := range components.Statuses {
		switch ticks := sum.statuses[status]; {
		case ticks == 0, status == components.Hang, status == components.Hitstop:
		case status == components.Stun:
			actor.Stun(target, ticks)
		case status == components.Blockstun && target.Is(components.Stunned):
		default:
			actor.AddStatus(target, status, ticks)
		}
	}
}

// reward gives an attacker what its hit earns it.
func reward(a state.Actor, hit *pendingHit) {
	hitbox, force, running := hit.hitbox, hit.force(), a.Busy() && a.Combo().Action == hit.action
	switch outcome := hit.outcome(); {
	case outcome == facts.OutcomeBlocked && running:
		a.EditFighter().Blocked = true
	case outcome == facts.OutcomeBlocked:
	case defended(outcome):
		return
	default:
		actor.Give(a, hitbox.Gains, hit.gift())
		if running && !a.Fighter().Connected {
			a.EditFighter().Connected = true
		}
		// An attacker that was itself knocked away on this tick keeps that velocity.
		if hitbox.HangsAttacker && !hitbox.Shoots() && !a.Is(components.Pushed) {
			hang(a, force.Statuses[components.Hang], true)
		}
	}
	actor.OutliveTarget(a, a.Chunk.Actor(hit.target))
	if !hitbox.Shoots() {
		actor.AddStatus(a, components.Hitstop, force.Statuses[components.Hitstop])
	}
}

// hang holds an actor that is in the air without gravity, and with still stops its rise or fall too.
func hang(a state.Actor, ticks components.LocalTick, still bool) {
	if ticks == 0 || !compiled.SituationOf(a.Mode()).Includes(components.Air) || a.Is(components.Dead) {
		return
	}
	if still {
		a.Velocity()[1] = 0
	}
	actor.AddStatus(a, components.Hang, ticks)
}
