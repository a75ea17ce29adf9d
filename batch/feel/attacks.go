package feel

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/rules"
)

const (
	// mostAttacks is how many get frame data, and mostPlaces how many of the places of its hits each is tried at.
	mostAttacks, mostPlaces = 100, 8
	// longestHold is the most seconds for which an attack's channel is held.
	longestHold = 10
)

func (s *study) attacks(name string) bool {
	action := s.character.Actions[name]
	return len(action.Hits) > 0 && action.Target != "ally"
}

// An opener is an attack that has struck a dummy at some spot, and so may lead to another.
type opener struct {
	*duel
	spot mgl32.Vec3
	// onHit is how that ended.
	onHit bout
}

func (s *study) measureAttacks() {
	names := slices.DeleteFunc(slices.Clone(s.names), func(name string) bool { return !s.attacks(name) })
	if len(names) > mostAttacks {
		s.note("attacks", "only the first %d of %d have frame data", mostAttacks, len(names))
		names = names[:mostAttacks]
	}
	if len(names) > 0 && s.rolls() {
		s.note("attacks", "its rules use chance, so each figure is that of one roll, which the seed changes")
	}
	var openers []opener
	for _, name := range names {
		d, where := s.newDuel(name)
		if d == nil {
			continue
		}
		attack := Attack{Action: name, Where: where, Input: s.routes[name][len(s.routes[name])-1].label()}
		whiff, shown := d.frames(&attack)
		if !shown {
			continue
		}
		spot, found := d.findContact(whiff)
		if found {
			openers = append(openers, d.strike(&attack, spot, whiff))
		}
		if s.over() {
			return
		}
		s.Attacks = append(s.Attacks, attack)
	}
	s.measureLinks(openers)
}

// rolls reports whether chance has a say in any of the character's hits or reactions.
func (s *study) rolls() bool {
	var formulas []rules.Formula
	for _, action := range s.character.Actions {
		for _, hit := range action.Hits {
			formulas = append(append(append(formulas, hit.If), hit.Damage...), hit.Chip...)
		}
	}
	s.character.Visit(rules.Visitor{Reaction: func(_ string, r *rules.Reaction, _ rules.Holder) {
		formulas = append(formulas, r.If)
		if r.Change != nil {
			formulas = slices.Concat(formulas, r.Change.Damage, r.Change.Stun, r.Change.Hitstop)
		}
	}})
	return slices.ContainsFunc(formulas, func(f rules.Formula) bool { return strings.Contains(string(f), "chance(") })
}

// newDuel takes the route to an attack, and keeps the moment before it starts. With no way there, it is nil.
func (s *study) newDuel(name string) (d *duel, where string) {
	r, where, _ := s.stage(name, s.routes[name], true)
	if r == nil {
		return nil, ""
	}
	d = &duel{rig: r, name: name, opening: &moment{}, line: s.forward}
	r.last = d.opening
	r.walk(s.routes[name])
	r.last, d.origin = nil, r.before
	// A motion input can leave an actor that turns slowly facing some other way.
	if row := slices.Index(r.world.IDs(), r.hero); row >= 0 && s.character.Movement.TurnSpeed > 0 {
		d.line = cmp.Or(axis(r.world.Combos()[row].Direction), d.line)
	}
	return d, where
}

// ahead is a spot on the attack's line, at some height and some metres from its origin.
func (d *duel) ahead(height, metres float32) mgl32.Vec3 {
	return mgl32.Vec3{d.origin[0], 0, d.origin[2]}.Add(d.line.at(height, metres))
}

// touching is how far apart two bodies stand that touch.
func (d *duel) touching() float32 { return d.character.Body.Radius + d.character.Body.Radius }

// frames plays an attack at a dummy that evades it, and times it. It reports whether any hit came out.
func (d *duel) frames(attack *Attack) (whiff bout, shown bool) {
	action, metres := d.character.Actions[d.name], d.touching()
	if action.Target == "single" {
		metres = min(metres, action.Range.At(1))
	}
	if !d.begin(d.ghost, d.ahead(d.origin[1], metres), "") {
		d.note(d.name, "it does not start with a fresh dummy in front of it, so it has no frame data")
		return whiff, false
	}
	d.finish(nil)
	whiff = *d.bout
	switch {
	case d.over():
		return whiff, false
	case len(whiff.active) == 0:
		d.note(d.name, "no hit comes out before it ends or within %d s, so it has no frame data: "+
			"see its hits' windows, and the if of any that goes straight to a target", patience)
		return whiff, false
	}
	first, last := whiff.active[0], whiff.active[len(whiff.active)-1]
	attack.Startup, attack.Active, attack.ActiveTicks = first-1, last-first+1, ranges(whiff.active)
	switch {
	case whiff.died:
		d.note(d.name, "the attacker dies, so it has no recovery or advantage")
	case !whiff.free():
		d.note(d.name, "the attacker is not free within %d s, so it has no recovery or advantage", patience)
	default:
		attack.Recovery = new(max(whiff.busy-last, 0))
	}
	if action.Channel != nil && action.Length().Up(d.TickRate) > longestHold*d.TickRate {
		d.note(d.name, "its channel is let go after %d s, and its figures are for that long", longestHold)
	}
	return whiff, true
}

// tryAt tells whether the attack strikes a dummy at a spot.
func (d *duel) tryAt(spot mgl32.Vec3) outcome {
	switch {
	case !d.begin(d.victim, spot, ""):
		return failed
	case !d.finish(func(b *bout) bool { return b.hits > 0 || !b.running && len(b.shots) == 0 }):
		return unknown
	case d.bout.hits > 0:
		return crossed
	}
	return failed
}

// placesOf picks some places of an attack's hits, from the nearest to the furthest.
func (d *duel) placesOf(whiff bout) (some []mgl32.Vec3) {
	all := slices.Clone(whiff.places)
	slices.SortStableFunc(all, func(a, b mgl32.Vec3) int { return cmp.Compare(d.line.of(a), d.line.of(b)) })
	all = slices.Compact(all)
	if len(all) <= mostPlaces {
		return all
	}
	for i := range mostPlaces {
		some = append(some, all[i*(len(all)-1)/(mostPlaces-1)])
	}
	return some
}

// findContact finds a spot at which the attack strikes: touching the attacker, or else further along its line,
// or else wherever a hit goes.
func (d *duel) findContact(whiff bout) (spot mgl32.Vec3, found bool) {
	action, height := d.character.Actions[d.name], whiff.height
	if d.origin[1] <= onTop {
		height = 0
	}
	inLine, aside := []mgl32.Vec3{d.ahead(height, d.touching())}, []mgl32.Vec3(nil)
	for _, place := range d.placesOf(whiff) {
		inLine = append(inLine, d.ahead(height, d.line.of(place.Sub(d.origin))))
		aside = append(aside, mgl32.Vec3{place[0], max(place[1]-d.character.Body.Height/2, 0), place[2]})
	}
	for _, hit := range action.Hits { // those of an action with no duration are never seen
		inLine = append(inLine, d.ahead(height, hit.Offset[2]))
	}
	for i, spot := range slices.Concat(inLine[:min(len(inLine), 2*mostPlaces)], aside) {
		if d.tryAt(spot) != crossed {
			continue
		}
		if i >= min(len(inLine), 2*mostPlaces) {
			d.note(d.name, "it misses a dummy that is level with it and straight ahead, so the dummy is put where it hits")
		}
		return spot, true
	}
	switch {
	case d.over():
	case d.conditional():
		d.note(d.name, "it strikes no dummy, so it has no damage, reach or advantage: "+
			"the if of a hit may not hold for one that is unhurt, idle and facing it")
	default:
		d.note(d.name, "it strikes no dummy at any place that was tried, so it has no damage, reach or advantage")
	}
	return spot, false
}

func (d *duel) conditional() bool {
	return slices.ContainsFunc(d.character.Actions[d.name].Hits, func(hit rules.Hit) bool { return hit.If != "" })
}

// strike measures what an attack does to a dummy at a spot, on hit and on block, and then how far it reaches.
func (d *duel) strike(attack *Attack, spot mgl32.Vec3, whiff bout) opener {
	radius := d.character.Body.Radius
	contact := &Contact{Distance: d.line.of(spot.Sub(d.origin)) - radius}
	attack.Contact = contact

	d.begin(d.victim, spot, "")
	d.finish(nil)
	onHit := *d.bout
	contact.Hits, contact.Damage, contact.OnHit = onHit.hits, onHit.damage, onHit.advantage()
	switch hits := len(d.character.Actions[d.name].Hits); {
	case attack.Recovery == nil:
	case onHit.died:
		d.note(d.name, "one of the two dies, so it has no advantage on hit")
	case !onHit.free():
		d.note(d.name, "on hit, the attacker is not free within %d s, so it has no advantage", patience)
	case onHit.disturbed:
		d.note(d.name, "a summon or another action strikes the dummy too, so it has no advantage")
	case d.conditional() && onHit.hits < hits:
		d.note(d.name, "%d of its %d hits land: the if of a hit may not hold for a dummy", onHit.hits, hits)
	}

	if d.begin(d.guard, spot, "") {
		d.finish(nil)
		contact.Chip, contact.OnBlock = d.bout.damage, d.bout.advantage()
	}

	var further float32 // than the spot
	try := func(metres float32) outcome {
		if metres > largest {
			return unknown
		}
		return d.tryAt(spot.Add(d.line.at(0, metres)))
	}
	for _, place := range slices.Backward(d.placesOf(whiff)) { // a lob passes over the middle of its way
		if metres := d.line.of(place.Sub(spot)); metres > 0 && try(metres) == crossed {
			further = metres
			break
		}
	}
	d.search(&further, &contact.ReachOrMore, try)
	contact.Reach = contact.Distance + further
	return opener{d, spot, onHit}
}

// advantage is the ticks by which the hero can act before the dummy, or nil if the bout does not tell.
func (b *bout) advantage() *int {
	if b.held == 0 || b.died || b.disturbed || !b.free() {
		return nil
	}
	return new(b.held - b.busy)
}
