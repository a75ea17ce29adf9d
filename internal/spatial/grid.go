// Package spatial finds which of many moving points are near a place.
//
//   - All that are in a square: [Grid], built afresh when they have moved.
//   - The nearest few: [Finder] over such a grid, or [Index] for points that seldom move. Both take a [Query].
//     They look in the cells about it and, where that is too much work, in the tree of tree.go.
package spatial

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/bit"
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
	fullest         int32 // the most points in one slot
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

// Fill empties the grid, and returns room for so many points. It is quicker than adding them one by one.
// [Grid.Keep] must follow.
func (g *Grid) Fill(points int) []Point {
	g.Reset()
	g.Reserve(points)
	return g.added[:points]
}

// Keep adds the first so many of those points.
func (g *Grid) Keep(points int) { g.added = g.added[:points] }

// Len is the number of points.
func (g *Grid) Len() int { return len(g.added) }

func (g *Grid) cell(coordinate float32) int32 { return cellOf(coordinate, g.perMetre) }

func cellOf(coordinate, perMetre float32) int32 { return int32((coordinate + reach) * perMetre) }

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
	added, sorted, slots, ends := g.added, g.sorted, g.slots[:len(g.added)], g.ends[1:]
	perMetre, skew, mask := g.perMetre, g.skew, g.mask
	for i := range added {
		slot := (cellOf(added[i].X, perMetre) + cellOf(added[i].Z, perMetre)*skew) & mask
		slots[i] = slot
		ends[slot]++
	}
	var sum, fullest int32
	for slot, count := range ends {
		ends[slot], sum, fullest = sum, sum+count, max(fullest, count)
	}
	for i, slot := range slots {
		at := ends[slot]
		sorted[at], ends[slot] = added[i], at+1
	}
	g.fullest = fullest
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
	return int(g.ends[from]), int(g.ends[to&g.mask+1]) + len(g.sorted)&-bit.Of(to > g.mask)
}

// Near calls visit once for each point within a square about a place, until it returns false.
// The order depends only on the points.
func (g *Grid) Near(x, z, radius float32, visit func(*Point) bool) {
	g.NearOthers(x, z, radius, none, 0, visit)
}

// NearOthers is [Grid.Near] but for the point of one row, and for those of a team unless that is 0.
func (g *Grid) NearOthers(x, z, radius float32, except int32, team uint16, visit func(*Point) bool) {
	radius = min(radius, Farthest)
	west, east, south, north := x-radius, x+radius, z-radius, z+radius
	points, unwanted := g.sorted, unwantedTeam(team)
	var square cells
	var perMetre float32 // at 0, every point is in line 0
	if len(points) > few {
		if about := g.cellsAbout(x, z, radius); !g.overflows(about) {
			square, perMetre = about, g.perMetre
		}
	}
	// Whether a point is inside is a toss-up, so they are listed with no branch, and visited some at a time.
	var inside [16]int32
	count := 0
	flush := func(list []int32) (goesOn bool) {
		for _, at := range list {
			if !visit(&points[at]) {
				return false
			}
		}
		return true
	}
	for line := square.firstLine; line <= square.lastLine; line++ {
		start, end := 0, len(points)
		if perMetre != 0 {
			start, end = g.span(square, line)
		}
		for at := start; at < end; at++ {
			if at >= len(points) {
				at, end = at-len(points), end-len(points)
			}
			p := &points[at]
			inside[count] = int32(at)
			count += bit.Of(p.X >= west) & bit.Of(p.X <= east) & bit.Of(p.Z >= south) & bit.Of(p.Z <= north) &
				bit.Of(cellOf(p.Z, perMetre) == line) & bit.Of(p.Row != except) & bit.Of(int32(p.Team) != unwanted)
			if count == len(inside) {
				if !flush(inside[:]) {
					return
				}
				count = 0
			}
		}
	}
	flush(inside[:count])
}

// Runs goes through runs of points that hold all those within a square about a place. They hold others too, and may
// hold a point twice. It is for a wide search whose caller tests each point anyway.
func (g *Grid) Runs(x, z, radius float32) iter.Seq[[]Point] {
	return func(yield func([]Point) bool) {
		points, square := g.sorted, g.cellsAbout(x, z, min(radius, Farthest))
		if len(points) <= few || g.overflows(square) {
			yield(points)
			return
		}
		for line := square.firstLine; line <= square.lastLine; line++ {
			start, end := g.span(square, line)
			if !yield(points[start:min(end, len(points))]) || end > len(points) && !yield(points[:end-len(points)]) {
				return
			}
		}
	}
}

// unwantedTeam is a team to leave out, as a number that no point has if that is 0.
func unwantedTeam(team uint16) int32 { return int32(team) - int32(bit.Of(team == 0)) }

// Most is at least as much as [Grid.Count] is for a radius, anywhere. It reads no cell.
func (g *Grid) Most(radius float32) int {
	const rounding = 0.1 // m
	side := int(2*float32((min(radius, Farthest)+rounding)*g.perMetre)) + 2
	if len(g.sorted) <= few || int64(side)*int64(side) > int64(g.mask) {
		return len(g.sorted)
	}
	return side * side * int(g.fullest)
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
