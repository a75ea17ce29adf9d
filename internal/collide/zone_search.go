package collide

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/bit"
)

// ZoneSearch finds the zones that a move touches. It is for one goroutine at a time.
type ZoneSearch struct {
	// Ends is the zones that hold the end of the last move, and Passed the others that it touched. Both are sorted.
	Ends, Passed []uint16

	view     View
	from, to *mgl32.Vec3
	span     bounds
	// stride is at least as far as the move goes along any axis.
	stride float32
	// room is how far the free box reaches from the move's end on each side, and ease how slowly such moves use that up.
	room, ease sides
}

// sides has a number for each side of a point: -X, +X, -Z, +Z, -Y and +Y.
type sides [6]float32

// setGaps finds how far a box lies to each side of a point. All are 0 or less within it.
func (s *sides) setGaps(b *bounds, at *mgl32.Vec3) {
	s[0], s[1], s[2], s[3] = at[0]-b.max[0], b.min[0]-at[0], at[2]-b.max[2], b.min[2]-at[2]
	s[4], s[5] = at[1]-b.max[1], b.min[1]-at[1]
}

// Find searches the zones that are enabled, along a straight move. It sets a box about the move's end in which no
// move enters or leaves any zone, enabled or not.
func (s *ZoneSearch) Find(view View, from, to, low, high *mgl32.Vec3) {
	const far, stray = 4 * Edge, 0.02 // m; m in a tick, which allows for a turn
	z, x, y, depth := &view.zones, to[0]-from[0], to[1]-from[1], to[2]-from[2]
	s.Ends, s.Passed, s.view, s.from, s.to = s.Ends[:0], s.Passed[:0], view, from, to
	for axis := range 3 {
		s.span.min[axis], s.span.max[axis] = min(from[axis], to[axis]), max(from[axis], to[axis])
	}
	s.stride, s.room = abs(x)+abs(y)+abs(depth), sides{far, far, far, far, far, far}
	ease := func(speed float32) float32 { return 2 / (abs(speed) + speed + 2*stray) } // 0 speed if it goes the other way
	s.ease[0], s.ease[1], s.ease[2], s.ease[3] = ease(-x), ease(x), ease(-depth), ease(depth)
	if cell, ok := z.grid.cell(&s.span); ok {
		var space bounds
		var all sides
		z.grid.covered(&space, &s.span)
		all.setGaps(&space, to)
		s.keepWithin(&all)
		for _, index := range cell {
			s.try(index)
		}
	} else {
		z.tree.visit(s.worthEntering, s.try)
	}
	for side, axis := range [...]int{0, 2, 1} {
		low[axis] = to[axis] - max(s.room[2*side]-freeMargin, 0)
		high[axis] = to[axis] + max(s.room[2*side+1]-freeMargin, 0)
	}
	if len(s.Ends)+len(s.Passed) > 1 {
		slices.Sort(s.Ends)
		slices.Sort(s.Passed)
		s.Ends = slices.Compact(s.Ends)
		ends := func(zone uint16) bool { return slices.Contains(s.Ends, zone) }
		s.Passed = slices.DeleteFunc(slices.Compact(s.Passed), ends)
	}
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// point is a body of no size.
var point Body

func (s *ZoneSearch) worthEntering(b *bounds) bool {
	var all sides
	all.setGaps(b, s.to)
	side := s.parting(&all)
	if all[side] < farEnough || b.overlaps(&s.span) {
		return true
	}
	s.room[side] = min(s.room[side], all[side])
	return false
}

// try looks at one volume. It always asks for the next.
func (s *ZoneSearch) try(index int32) bool {
	volume := &s.view.zones.volumes[index]
	var all sides
	all.setGaps(volume, s.to)
	side := s.parting(&all)
	if all[side] <= 0 {
		s.keepWithin(&all)
		s.Ends = s.add(s.Ends, index)
		return true
	}
	s.room[side] = min(s.room[side], all[side])
	if all[side] <= s.stride+freeMargin && volume.overlaps(&s.span) {
		path := sweep{body: &point, from: Wide(s.from), move: Wide(s.to).Sub(Wide(s.from))}
		path.begin()
		if path.crosses(volume) {
			s.Passed = s.add(s.Passed, index)
		}
	}
	return true
}

// keepWithin shrinks the free box to one that holds the move's end, by its gaps.
func (s *ZoneSearch) keepWithin(all *sides) {
	for side := range s.room {
		s.room[side] = min(s.room[side], -all[side^1])
	}
}

// add appends a volume's zone, if that is enabled.
func (s *ZoneSearch) add(zones []uint16, volume int32) []uint16 {
	if zone := s.view.zones.names[volume]; s.view.Enabled(int(zone)) {
		return append(zones, zone)
	}
	return zones
}

// parting picks a side with a gap above 0, if there is one: the level side on which that takes longest to close.
// Which it is cannot be guessed, so it is chosen with no branch.
func (s *ZoneSearch) parting(all *sides) int {
	x, z := bit.Of(all[1] > all[0]), 2+bit.Of(all[3] > all[2])
	side := x + (z-x)*bit.Of(all[z]*s.ease[z] > all[x]*s.ease[x])
	if all[side] > 0 {
		return side
	}
	return 4 + bit.Of(all[5] > all[4])
}
