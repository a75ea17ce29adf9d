// Package spatial finds which of many moving points are near a place.
//
//   - All that are in a square: [Grid], built afresh when they have moved.
//   - The nearest few: [Finder] over such a grid, or [Index] for points that seldom move. Both take a [Query].
//     They look in the cells about it and, where that is too much work, in the tree of tree.go.
package spatial

import (
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Point is a copy of where an entity was when the grid was built, so it can be read while entities move.
type Point struct {
	X, Y, Z float32
	Row     int32
	// Team is 0 for none. See [Query.Team].
	Team uint16
}

// Position is the point as a vector.
func (p *Point) Position() mgl32.Vec3 { return mgl32.Vec3{p.X, p.Y, p.Z} }

// Grid sorts points into square columns. Its table wraps round, so its size follows the number of
// points and not their spread. The zero value is empty, and a rebuild reuses its memory.
type Grid struct {
	added, sorted   []Point
	slots           []int32 // of each added point
	ends            []int32 // in sorted, by slot
	width, perMetre float32
	mask, skew      int32
}

// reach keeps every coordinate positive, so that truncation rounds one way.
const reach = 1 << 16

// Farthest is a radius that takes in every point of a world, in metres.
const Farthest = reach / 2

// few is the most points that are searched one by one.
const few = 8

// Reset empties the grid.
func (g *Grid) Reset() { g.added, g.sorted = g.added[:0], g.sorted[:0] }

// Reserve makes room for that many points at once, where growing by steps would leave four times that as garbage.
func (g *Grid) Reserve(points int) { g.added = slices.Grow(g.added, points) }

// Add adds a point with no team, which is found once the grid is built.
func (g *Grid) Add(position *mgl32.Vec3, row int32) { g.AddMember(position, row, 0) }

// AddMember adds a point of a team.
func (g *Grid) AddMember(position *mgl32.Vec3, row int32, team uint16) {
	g.added = append(g.added, Point{})
	p := &g.added[len(g.added)-1] // filled in place, which is quicker than a copy
	p.X, p.Y, p.Z, p.Row, p.Team = position[0], position[1], position[2], row, team
}

// Len is the number of points.
func (g *Grid) Len() int { return len(g.added) }

func (g *Grid) cell(coordinate float32) int32 { return int32((coordinate + reach) * g.perMetre) }

// Build sorts the points into columns of some width in metres, keeping their order within each.
func (g *Grid) Build(width float32) {
	const narrowest = 0.05
	if len(g.added) <= few {
		g.sorted = append(g.sorted[:0], g.added...)
		return
	}
	order := bits.Len(uint(len(g.added)))
	size := 1 << order
	g.width = max(width, narrowest)
	// Lines of cells start an odd number of slots apart, so that no straight line of points crowds a few slots.
	g.perMetre, g.mask, g.skew = 1/g.width, int32(size-1), int32(size*5/8/(1<<(order/2-order/8))|1)
	g.ends, g.slots = slices.Grow(g.ends[:0], size+1)[:size+1], slices.Grow(g.slots[:0], len(g.added))[:len(g.added)]
	g.sorted = slices.Grow(g.sorted[:0], len(g.added))[:len(g.added)]
	clear(g.ends)
	ends := g.ends[1:]
	for i := range g.added {
		p := &g.added[i]
		slot := (g.cell(p.X) + g.cell(p.Z)*g.skew) & g.mask
		g.slots[i] = slot
		ends[slot]++
	}
	sum := int32(0)
	for slot, count := range ends {
		ends[slot], sum = sum, sum+count
	}
	for i, slot := range g.slots {
		g.sorted[ends[slot]] = g.added[i]
		ends[slot]++
	}
}

// cells is the columns and the lines of a square of cells, both ends included.
type cells struct{ first, last, firstLine, lastLine int32 }

func (g *Grid) cellsAbout(x, z, radius float32) cells {
	return cells{g.cell(x - radius), g.cell(x + radius), g.cell(z - radius), g.cell(z + radius)}
}

// overflows reports whether there are more cells than slots, so that it is quicker to look at every point.
func (g *Grid) overflows(c cells) bool {
	return int64(c.last-c.first+1)*int64(c.lastLine-c.firstLine+1) > int64(g.mask)
}

// span is the points of one line of the cells, in sorted. Where the table wraps round, its end is past the last point.
func (g *Grid) span(c cells, line int32) (start, end int) {
	from := (c.first + line*g.skew) & g.mask
	to := from + c.last - c.first
	start, end = int(g.ends[from]), int(g.ends[to&g.mask+1])
	if to > g.mask {
		end += len(g.sorted)
	}
	return start, end
}

// Near calls visit once for each point within a square about a place, until it returns false.
// The order depends only on the points.
func (g *Grid) Near(x, z, radius float32, visit func(*Point) bool) {
	radius = min(radius, Farthest)
	west, east, south, north := x-radius, x+radius, z-radius, z+radius
	if len(g.sorted) <= few {
		for i := range g.sorted {
			if p := &g.sorted[i]; p.X >= west && p.X <= east && p.Z >= south && p.Z <= north && !visit(p) {
				return
			}
		}
		return
	}
	square := g.cellsAbout(x, z, radius)
	everything := g.overflows(square)
	for line, lastLine := square.firstLine, square.lastLine; line <= lastLine; line++ {
		start, end := g.span(square, line)
		if everything {
			start, end, lastLine = 0, len(g.sorted), line
		}
		for i := start; i < end; i++ {
			at := i
			if at >= len(g.sorted) {
				at -= len(g.sorted)
			}
			p := &g.sorted[at]
			inside := p.X >= west && p.X <= east && p.Z >= south && p.Z <= north
			if inside && (everything || g.cell(p.Z) == line) && !visit(p) {
				return
			}
		}
	}
}

// Count is how many points [Grid.Near] would look at: at least those in its square.
func (g *Grid) Count(x, z, radius float32) (count int) {
	if len(g.sorted) <= few {
		return len(g.sorted)
	}
	square := g.cellsAbout(x, z, min(radius, Farthest))
	if g.overflows(square) {
		return len(g.sorted)
	}
	for line := square.firstLine; line <= square.lastLine; line++ {
		start, end := g.span(square, line)
		count += end - start
	}
	return count
}

// Warm brings into cache what searches about some places will read. Its loads overlap, where each
// search would wait for its own. The result means nothing, but must be kept for the loads to happen.
func (g *Grid) Warm(count int, place func(i int) *mgl32.Vec3, radius float32) (sum int32) {
	const batch = 64
	var starts [2 * batch]int32
	for first := 0; first < count && len(g.sorted) > few; first += batch {
		size := min(batch, count-first)
		for i := range size {
			at := place(first + i)
			column := g.cell(at[0] - radius)
			starts[2*i] = g.ends[(column+g.cell(at[2]-radius)*g.skew)&g.mask]
			starts[2*i+1] = g.ends[(column+g.cell(at[2]+radius)*g.skew)&g.mask]
		}
		for _, start := range starts[:2*size] {
			sum += g.sorted[min(int(start), len(g.sorted)-1)].Row
		}
	}
	return sum
}
