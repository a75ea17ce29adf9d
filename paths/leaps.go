package paths

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
)

const (
	longestLeap   = tileSide // columns
	longestFlight = 4        // s
	// leapGap is the metres between the leaps that join the same two regions.
	leapGap = 2
	// leapCost makes a walk better than a leap, unless it is some metres longer.
	leapCost = 4 * perMetre
)

// A scan is the search for leaps along one line, either from a node or up to it.
type scan struct {
	// done is the heights at which the line needs no further leap.
	done []float32
	// failed has a region once for each leap to or from it that was tried in vain.
	failed []*region
}

// findLeaps looks out from a node in a direction in which it cannot always walk. It tries leaps to the nodes there
// that are no higher, and jumps back from those that are lower. A higher node finds its own.
func (l *linker) findLeaps(edge spot, step [2]int32) {
	way := mgl32.Vec3{exact.Mul(float32(step[0]), spacing), 0, exact.Mul(float32(step[1]), spacing)}
	columns := int32(l.room(edge.feet(), exact.Unit(way)) / exact.Len(way))
	level := float32(l.body.Rise())
	var out, back scan
	x, z := edge.column()
	lowest := edge.feet()[1]
	for range columns {
		x, z = x+step[0], z+step[1]
		lowest = l.fallsTo(l.tile.finder.centre(x, z), lowest)
		holder := l.tile.around[l.tile.holding(x, z)]
		for index, end := holder.column(x, z); index < end; index++ {
			other := spot{holder, index}.joined()
			if other.feet()[1] < lowest-float32(l.body.Height) { // on a storey that a floor shuts off
				continue
			}
			rise := other.feet()[1] - edge.feet()[1]
			if rise <= level || l.jump > 0 && rise <= l.peak(l.jump) && !other.joint().brink {
				l.try(&out, edge, other, other)
			}
			if rise < -level {
				l.try(&back, other, edge, other)
			}
		}
	}
}

// try adds a leap between two nodes, one of which is on the scan's line, if it is needed and can be made.
func (l *linker) try(s *scan, from, to, other spot) {
	const sameStorey, mostFailures = 0.25, 5 // m
	height, failures := other.feet()[1], 0
	for _, r := range s.failed {
		if r == other.region() {
			failures++
		}
	}
	given, possible := from.condition().and(to.condition())
	if !possible || failures == mostFailures ||
		slices.ContainsFunc(s.done, func(done float32) bool { return mgl32.Abs(done-height) < sameStorey }) {
		return
	}
	served := from.region() == to.region() || l.walksInto(from.region(), to.region()) || l.hasLeap(from, to, given)
	for _, move := range [...]Move{Drop, Jump} {
		if served || !l.inReach(from.feet(), to.feet(), move) {
			continue
		}
		when, lands := l.when(given, from.feet(), to.feet(), l.peak(l.jump), func() bool {
			return l.lands(from.feet(), to.feet(), move)
		})
		if lands && !l.hasLeap(from, to, when) {
			l.add(crossing{from, to, move, leapCost + cost(exact.Mul(apart(from.feet(), to.feet()), 2*perMetre))}, when)
		}
		served = lands && len(when) == len(given)
		if !served && (move == Jump || l.jump == 0) {
			s.failed = append(s.failed, other.region())
		}
	}
	if served && other.condition().within(from.condition()) && other.condition().within(to.condition()) {
		s.done = append(s.done, height)
	}
}

// inReach rules out most of the leaps that would fail, by their sizes alone.
func (g *gait) inReach(from, to mgl32.Vec3, move Move) bool {
	const spare = 1.25 // for a hang at the apex, and a landing on the rim
	rise, up := to[1]-from[1], g.jump
	if move == Drop {
		up = 0
	}
	if move == Drop && rise >= 0 || move == Jump && (up == 0 || rise > g.peak(up)+float32(g.body.Radius)) {
		return false
	}
	reach := exact.Mul(max(g.ground.Speed, g.air.Speed), g.airTime(up, rise))
	return apart(from, to) <= exact.Mul(reach, spare)+2*spacing
}

// walksInto reports whether an edge leads from one region to another whenever both hold.
func (l *linker) walksInto(from, to *region) bool {
	pair := [2]*region{from, to}
	walks, known := l.walkable[pair]
	if known {
		return walks
	}
	both, _ := from.anchor.condition().and(to.anchor.condition())
	for rank := range from.nodes {
		at := from.spot(rank)
		walks = walks || slices.ContainsFunc(at.edges(), func(e edge) bool {
			end := at.along(e)
			return end.tile == to.tile && end.region() == to && at.tile.edgeConditions.at(e.condition).within(both)
		})
	}
	l.walkable[pair] = walks
	return walks
}

// hasLeap reports whether one near another joins the same regions, under the same condition or a lesser.
func (l *linker) hasLeap(from, to spot, when condition) bool {
	return slices.ContainsFunc(l.between[[2]*region{from.region(), to.region()}], func(e *exit) bool {
		return e.condition.within(when) && slices.ContainsFunc(e.crossings, func(c crossing) bool {
			return apart(c.from.feet(), from.feet()) < leapGap || apart(c.to.feet(), to.feet()) < leapGap
		})
	})
}
