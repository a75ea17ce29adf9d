package paths

import (
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
)

const (
	spacing  = 0.5 // m between the columns of the lattice
	tileSide = 16  // columns
	// planeSpacing is the metres between the rows of characters in a plane, whose tiles have one row each.
	planeSpacing = 1.0 / 16
	mostStoreys  = 250
)

// A tile is a square of the level. It is surveyed in stages, each when it is first needed, and each from the
// stage before of the tiles round it. So what a tile holds does not depend on the order in which tiles are asked for.
type tile struct {
	finder *Finder
	key    tileKey

	plot   *plot
	placed sync.Once
	places

	joined sync.Once
	// around is the nine tiles round it and, last, itself again. Those beyond the level are nil.
	around         [inRegion + 1]*tile
	joints         []joint // by node
	edges          []edge
	edgeConditions conditions
	regions        []region
	lanes          [tileSide * tileSide]lane // by column

	linked  sync.Once
	exits   []*exit // those that its own nodes have found
	entered sync.Once
}

type tileKey struct{ x, z int32 }

// A node is a place to stand.
type node struct {
	feet      mgl32.Vec3
	condition uint16
	column    uint8
}

// A joint is how a node is joined to others.
type joint struct {
	firstEdge, edges uint32
	// toAnchor is the cost of the walk to its region's anchor.
	toAnchor cost
	// rank is its place among the nodes of its region.
	region, rank uint16
	// cramped says that there is some direction in which it has no edge. Brink says that the ground ends there, or is
	// so uneven that a walk a little to one side of an edge may fail.
	cramped, brink bool
	// careful says that some walk from it was made step by step, and so went by the character's speed.
	careful bool
}

// An edge is a walk to a node of a neighbouring column.
type edge struct {
	to, condition uint16
	// back is the cost of walking it the other way, if it is inRegion.
	back      uint16
	direction uint8
	// tile indexes those around.
	tile uint8
}

// The values of [edge.tile] for the tile itself. An edge that is inRegion can also be walked back.
const here, inRegion = 4, 9

// directions is the steps along X and Z to a column's neighbours. A plane has only the first two.
var directions = [...][2]int32{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}

func (f *Finder) directions() [][2]int32 {
	if f.planar {
		return directions[:2]
	}
	return directions[:]
}

// A spot is a node of some tile. The zero value is none.
type spot struct {
	tile  *tile
	index uint16
}

func (s spot) feet() mgl32.Vec3 { return s.tile.nodes[s.index].feet }

func (s spot) condition() condition { return s.tile.nodeConditions.at(s.tile.nodes[s.index].condition) }

// column is in spacings from the origin.
func (s spot) column() (x, z int32) {
	column := int32(s.tile.nodes[s.index].column)
	return s.tile.key.x*tileSide + column%tileSide, s.tile.key.z*s.tile.finder.rows + column/tileSide
}

// The rest of a spot's methods are for one whose tile is joined.

func (s spot) joint() *joint { return &s.tile.joints[s.index] }

func (s spot) region() *region { return &s.tile.regions[s.joint().region] }

func (s spot) edges() []edge { return s.tile.edges[s.joint().firstEdge:][:s.joint().edges] }

// along is where an edge leads. That tile may not be joined yet.
func (s spot) along(e edge) spot { return spot{s.tile.around[e.tile], e.to} }

func (s spot) joined() spot {
	s.tile.join()
	return s
}

// centre is the point of the lattice in a column, at a height of 0.
func (f *Finder) centre(x, z int32) mgl32.Vec3 {
	return mgl32.Vec3{exact.Mul(float32(x), spacing), 0, exact.Mul(float32(z), f.rowSpacing)}
}

func (f *Finder) columnAt(at mgl32.Vec3) (x, z int32) {
	return int32(math.Round(float64(at[0] / spacing))), int32(math.Round(float64(at[2] / f.rowSpacing)))
}

func (f *Finder) keyOf(x, z int32) tileKey {
	if f.planar {
		return tileKey{x >> 4, z}
	}
	return tileKey{x >> 4, z >> 4}
}

// tile returns nil beyond the level.
func (f *Finder) tile(key tileKey) *tile {
	if key.x < f.first.x || key.x > f.last.x || !f.planar && (key.z < f.first.z || key.z > f.last.z) {
		return nil
	}
	f.tilesMutex.RLock()
	t := f.tiles[key]
	f.tilesMutex.RUnlock()
	if t != nil {
		return t
	}
	f.tilesMutex.Lock()
	defer f.tilesMutex.Unlock()
	if f.tiles[key] == nil {
		f.tiles[key] = &tile{finder: f, key: key, plot: f.site.plot(key)}
	}
	return f.tiles[key]
}

// column lists the nodes of a column of the tile, from first up to end. A nil tile has none.
func (t *tile) column(x, z int32) (first, end uint16) {
	if t == nil {
		return 0, 0
	}
	t.placed.Do(t.place)
	column := x&(tileSide-1) + z&(t.finder.rows-1)*tileSide
	return t.columns[column], t.columns[column+1]
}

// holding returns the index in around of the tile that has a column.
func (t *tile) holding(x, z int32) uint8 {
	key := t.finder.keyOf(x, z)
	return uint8(here + key.x - t.key.x + 3*(key.z-t.key.z))
}

// join finds the edges and the regions.
func (t *tile) join() {
	t.joined.Do(func() {
		f := t.finder
		t.placed.Do(t.place)
		for i := range int32(inRegion) {
			if dx, dz := i%3-1, i/3-1; dz == 0 || !f.planar {
				t.around[i] = f.tile(tileKey{t.key.x + dx, t.key.z + dz})
			}
		}
		t.around[inRegion] = t
		t.joints, t.edges = make([]joint, len(t.nodes)), make([]edge, 0, len(t.nodes)*len(f.directions()))
		s, other := f.survey(t), t.plot.walked.Load()
		for index := range uint16(len(t.nodes)) {
			if !t.copyEdges(other, index) {
				t.findEdges(s, spot{t, index})
			}
		}
		t.findRegions()
		t.findLanes()
		if other != nil {
			t.share(other)
		} else if len(s.pieces) == 0 {
			t.plot.walked.CompareAndSwap(nil, t)
		}
	})
}

// findEdges tries a node's walks again, and harder, if it turns out to be cramped on uneven ground.
func (t *tile) findEdges(s *survey, from spot) {
	const bump = 0.05 // m
	j := from.joint()
	j.firstEdge, s.careful = uint32(len(t.edges)), false
	for _, tricky := range [...]bool{false, true} {
		t.edges = t.edges[:j.firstEdge]
		for direction := range t.finder.directions() {
			t.findEdge(s, from, uint8(direction), tricky)
		}
		j.edges = uint32(len(t.edges)) - j.firstEdge
		if !j.cramped || !slices.ContainsFunc(from.edges(), func(e edge) bool {
			return mgl32.Abs(from.along(e).feet()[1]-from.feet()[1]) > bump
		}) {
			break
		}
		j.brink = true
	}
	j.careful = s.careful
}

// findEdge adds those to one column. If there is none, it finds out why.
func (t *tile) findEdge(s *survey, from spot, direction uint8, tricky bool) {
	x, z := from.column()
	x, z = x+directions[direction][0], z+directions[direction][1]
	before, holder, start := len(t.edges), t.holding(x, z), from.feet()
	for index, end := t.around[holder].column(x, z); index < end; index++ {
		to := spot{t.around[holder], index}
		given, possible := from.condition().and(to.condition())
		climb := mgl32.Abs(to.feet()[1] - start[1])
		if !possible || climb > s.body.Climb(apart(start, to.feet())) {
			continue
		}
		ledge := climb > float32(s.body.Rise())/2
		c, walks := s.when(given, start, to.feet(), 0, func() bool { return s.joins(start, to.feet(), tricky || ledge) })
		if number, ok := t.edgeConditions.number(c); walks && ok {
			t.edges = append(t.edges, edge{to: index, condition: number, direction: direction, tile: holder})
		}
	}
	if j := from.joint(); len(t.edges) == before && !j.brink {
		j.cramped = true
		s.mover.With(from.condition(), func() {
			s.walks(start, t.finder.centre(x, z).Add(mgl32.Vec3{0, start[1], 0}), false)
			j.brink = s.mover.Walls.Len() == 0
		})
	}
}
