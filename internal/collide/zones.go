package collide

import (
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// MaxZoneSlots is the most zones that can all overlap each other.
const MaxZoneSlots = 32

// zoneSlack lets a zone that begins at the ground hold feet that rounding has left a hair under it, in metres.
const zoneSlack = 0.002

// cellsPerZone makes cells so wide that an actor seldom crosses one, since that has it looked at.
const cellsPerZone = 1

// zones has an index of its own, so that collision never looks at them. A zone is all the volumes with one name.
type zones struct {
	volumes []bounds // in the tree's order
	names   []uint16
	tree    tree
	grid    grid
	slots   int
}

// ZoneSlots is how many zones an actor can be in at once.
func (g *Geometry) ZoneSlots() int { return g.zones.slots }

// AddZone adds a volume to the zone with some number.
func (b *Builder) AddZone(low, high mgl32.Vec3, name uint16) {
	low[1], high[1] = low[1]-zoneSlack, high[1]+zoneSlack
	volume, named := bounds{low, high}, b.Named(int(name))
	b.zones.volumes, b.zones.names = append(b.zones.volumes, volume), append(b.zones.names, name)
	named.Zone = true
	named.zone.include(&volume)
}

// arrangeZones makes the index, and bounds how many zones hold one point.
func (b *Builder) arrangeZones() {
	z, extent := &b.zones, noBounds()
	volumes, names := slices.Clone(z.volumes), slices.Clone(z.names)
	for i := range volumes {
		extent.include(&volumes[i])
	}
	keys := alongCurve(&extent, len(volumes), func(number int) (bounds, bool) { return volumes[number], true })
	parts := make([][]int32, len(b.named)+1)
	for i, key := range keys {
		z.volumes[i], z.names[i] = volumes[numberOf(key)], names[numberOf(key)]
		parts[z.names[i]] = append(parts[z.names[i]], int32(i))
	}
	z.tree = newTree(keys, z.volumes)
	z.grid = gridOf(&z.tree, z.volumes, cellsPerZone)
	z.slots = z.colours(parts)
}

// colours gives each zone the first colour that no earlier one which overlaps it has, and counts those used. Zones that
// hold one point all differ. Parts is each zone's volumes. Past [MaxZoneSlots] it stops.
func (z *zones) colours(parts [][]int32) (count int) {
	var near []int32
	colours := make([]int, len(parts))
	for name := 1; name < len(parts) && count <= MaxZoneSlots; name++ {
		var taken uint64
		for _, part := range parts[name] {
			near = z.tree.find(near[:0], z.volumes, &z.volumes[part])
			for _, other := range near {
				if int(z.names[other]) < name {
					taken |= 1 << colours[z.names[other]]
				}
			}
		}
		if len(parts[name]) > 0 {
			colours[name] = bits.TrailingZeros64(^taken)
			count = max(count, colours[name]+1)
		}
	}
	return count
}

// ZoneSearch finds the zones that a move touches. It is for one goroutine at a time.
type ZoneSearch struct {
	// Ends is the zones that hold the end of the last move, and Passed the others that it touched. Both are sorted.
	Ends, Passed []uint16

	view       View
	from, to   mgl32.Vec3
	free, span bounds
}

// Find searches the zones that are enabled, along a straight move. It sets a box about the move's end in which no
// move enters or leaves any zone, enabled or not.
func (s *ZoneSearch) Find(view View, from, to, low, high *mgl32.Vec3) {
	const far = math.MaxFloat32
	z := &view.zones
	s.Ends, s.Passed, s.view, s.from, s.to = s.Ends[:0], s.Passed[:0], view, *from, *to
	for axis := range 3 {
		s.span.min[axis], s.span.max[axis] = least(from[axis], to[axis]), most(from[axis], to[axis])
		s.free.min[axis], s.free.max[axis] = -far, far
	}
	if cell, ok := z.grid.cell(&s.span); ok {
		z.grid.covered(&s.free, &s.span)
		for _, index := range cell {
			s.try(index)
		}
	} else {
		z.tree.visit(s.worthEntering, s.try)
	}
	*low, *high = s.free.min, s.free.max
	if len(s.Ends)+len(s.Passed) > 1 {
		slices.Sort(s.Ends)
		slices.Sort(s.Passed)
		s.Ends = slices.Compact(s.Ends)
		ends := func(zone uint16) bool { return slices.Contains(s.Ends, zone) }
		s.Passed = slices.DeleteFunc(slices.Compact(s.Passed), ends)
	}
}

// point is a body of no size.
var point Body

func (s *ZoneSearch) worthEntering(b *bounds) bool {
	if b.overlaps(&s.span) {
		return true
	}
	if !b.overlaps(&s.free) {
		return false
	}
	axis, gap := s.parting(b)
	if gap >= farEnough {
		s.avoid(b, axis)
	}
	return gap < farEnough
}

// try looks at one volume. It always asks for the next.
func (s *ZoneSearch) try(index int32) bool {
	volume := &s.view.zones.volumes[index]
	axis, gap := s.parting(volume)
	if gap <= 0 {
		for axis := range 3 {
			s.free.min[axis] = most(s.free.min[axis], volume.min[axis])
			s.free.max[axis] = least(s.free.max[axis], volume.max[axis])
		}
		s.Ends = s.add(s.Ends, index)
		return true
	}
	if volume.overlaps(&s.free) {
		s.avoid(volume, axis)
	}
	if volume.overlaps(&s.span) {
		path := sweep{body: &point, from: Wide(&s.from), move: Wide(&s.to).Sub(Wide(&s.from)), reach: s.span, share: 1}
		if path.crosses(volume) {
			s.Passed = s.add(s.Passed, index)
		}
	}
	return true
}

// add appends a volume's zone, if that is enabled.
func (s *ZoneSearch) add(zones []uint16, volume int32) []uint16 {
	if zone := s.view.zones.names[volume]; s.view.Enabled(int(zone)) {
		return append(zones, zone)
	}
	return zones
}

// parting returns an axis along which the move's end is outside a box, and by how much. That is 0 or less within it.
// It prefers the level axis on which such moves would take longest to close the gap.
func (s *ZoneSearch) parting(b *bounds) (axis int, gap float32) {
	along := func(axis int) (gap, closing float32) {
		below, above, move := b.min[axis]-s.to[axis], s.to[axis]-b.max[axis], s.to[axis]-s.from[axis]
		if below > above {
			return below, move
		}
		return above, -move
	}
	const stray = 0.02 // m in a tick, which allows for a turn
	x, closingX := along(0)
	z, closingZ := along(2)
	switch {
	case x <= 0 && z <= 0:
		y, _ := along(1)
		return 1, y
	case z <= 0 || x > 0 && x*(most(closingZ, 0)+stray) > z*(most(closingX, 0)+stray):
		return 0, x
	}
	return 2, z
}

// avoid shrinks the free box away from another, along an axis on which the move's end is outside that.
func (s *ZoneSearch) avoid(b *bounds, axis int) {
	if at := s.to[axis]; at < b.min[axis] {
		s.free.max[axis] = least(s.free.max[axis], most(at, b.min[axis]-freeMargin))
	} else {
		s.free.min[axis] = most(s.free.min[axis], least(at, b.max[axis]+freeMargin))
	}
}
