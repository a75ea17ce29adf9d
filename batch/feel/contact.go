package feel

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/rules"
)

// mostPlaces is how many of the places of its hits an attack is tried at.
const mostPlaces = 8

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
	// The hitboxes of an action with no duration are never seen.
	for _, hit := range action.Hits[:min(len(action.Hits), mostPlaces)] {
		inLine = append(inLine, d.ahead(height, hit.Offset[2]))
		feet := max(whiff.height+hit.Offset[1]-d.character.Body.Height/2, 0)
		aside = append(aside, d.ahead(feet, hit.Offset[2]).Add(d.line.left().at(0, hit.Offset[0])))
	}
	for i, spot := range slices.Concat(inLine, aside) {
		if d.tryAt(spot) != crossed {
			continue
		}
		if i >= len(inLine) {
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
