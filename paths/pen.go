package paths

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/collide"
)

// largestPen is in regions.
const largestPen = 256

// A pen finds out whether a character is shut into a small part of the level. That spares a field the survey of all
// the rest, in search of a way that is not there. The zero value is ready.
type pen struct {
	regions []*region
	members regionTable
}

// standIn is nil unless a region is in a pen that the goal's is not. It is then the nearest to a point of the regions
// that the character can go to and come back from.
func (p *pen) standIn(view *collide.View, from, goal *region, point mgl32.Vec3) *region {
	if !p.flood(view, from, false) || goal != nil && p.members.at(goal) != 0 {
		return nil
	}
	p.flood(view, from, true)
	nearest, least := from, from.distance(point)
	for _, r := range p.regions {
		if r.boxDistance(point) > least {
			continue
		}
		// A tie must not depend on where the flood began.
		distance, first, second := r.distance(point), r.anchor.feet(), nearest.anchor.feet()
		if cmp.Or(cmp.Compare(distance, least), slices.Compare(first[:], second[:])) < 0 {
			nearest, least = r, distance
		}
	}
	return nearest
}

// flood lists the regions that one leads to, and reports whether that is all of them.
func (p *pen) flood(view *collide.View, from *region, bothWays bool) bool {
	for _, r := range p.regions {
		p.members.set(r, 0)
	}
	p.regions = append(p.regions[:0], from)
	p.members.set(from, 1)
	for i := 0; i < len(p.regions) && len(p.regions) <= largestPen; i++ {
		p.regions[i].tile.enter()
		for _, e := range p.regions[i].exits {
			if p.members.at(e.to) == 0 && e.condition.holds(view) && (!bothWays || e.returns(view)) {
				p.regions = append(p.regions, e.to)
				p.members.set(e.to, 1)
			}
		}
	}
	return len(p.regions) <= largestPen
}
