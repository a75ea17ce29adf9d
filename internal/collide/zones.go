package collide

import (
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
