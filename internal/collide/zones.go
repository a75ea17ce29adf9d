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
	to         mgl32.Vec3
	path       sweep
	free, span bounds
}

// Find searches the zones that are enabled, along a straight move. It sets a box about the move's end in which no
// move enters or leaves any zone, enabled or not.
func (s *ZoneSearch) Find(view View, from, to, low, high *mgl32.Vec3) {
	z, everywhere := &view.zones, noBounds()
	s.Ends, s.Passed, s.view, s.to = s.Ends[:0], s.Passed[:0], view, *to
	s.span, s.free = bounds{*to, *to}, bounds{everywhere.max, everywhere.min}
	s.span.includePoint(*from)
	s.path = sweep{body: &point, from: Wide(from), move: Wide(to).Sub(Wide(from)), reach: s.span, share: 1}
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
		s.Passed = slices.DeleteFunc(slices.Compact(s.Passed), func(zone uint16) bool { return slices.Contains(s.Ends, zone) })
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
	axis, gap := s.widestGap(b)
	if gap >= farEnough {
		s.avoid(b, axis)
	}
	return gap < farEnough
}

// try looks at one volume. It always asks for the next.
func (s *ZoneSearch) try(index int32) bool {
	volume, zone := &s.view.zones.volumes[index], s.view.zones.names[index]
	axis, gap := s.widestGap(volume)
	if gap <= 0 {
		for axis := range 3 {
			s.free.min[axis] = most(s.free.min[axis], volume.min[axis])
			s.free.max[axis] = least(s.free.max[axis], volume.max[axis])
		}
		if s.view.Enabled(int(zone)) {
			s.Ends = append(s.Ends, zone)
		}
		return true
	}
	if volume.overlaps(&s.free) {
		s.avoid(volume, axis)
	}
	if s.path.crosses(volume) && s.view.Enabled(int(zone)) {
		s.Passed = append(s.Passed, zone)
	}
	return true
}

// widestGap is the axis along which the move's end is farthest from a box. The gap is 0 or less within the box.
func (s *ZoneSearch) widestGap(b *bounds) (axis int, gap float32) {
	gap = -math.MaxFloat32
	for each, at := range s.to {
		if apart := most(b.min[each]-at, at-b.max[each]); apart > gap {
			axis, gap = each, apart
		}
	}
	return axis, gap
}

// avoid shrinks the free box away from another, along an axis on which the move's end is outside that.
func (s *ZoneSearch) avoid(b *bounds, axis int) {
	if at := s.to[axis]; at < b.min[axis] {
		s.free.max[axis] = least(s.free.max[axis], most(at, b.min[axis]-freeMargin))
	} else {
		s.free.min[axis] = most(s.free.min[axis], least(at, b.max[axis]+freeMargin))
	}
}
