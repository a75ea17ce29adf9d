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

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/kernel"
)

// Point is a copy of where an entity was when the grid was built.
type Point = kernel.Point

// Grid sorts points into square columns. Its table wraps round, so its size follows the number of
// points and not their spread. The zero value is empty, and a rebuild reuses its memory.
type Grid struct {
	// Kernels chooses how points are sorted and searched, and cannot change a result.
	Kernels kernel.Set

	// whole has the same points as table, in one cell.
	table, whole kernel.Table
	added        []Point
	slots        []int32 // of each point that is being sorted
	width        float32
	fullest      int32 // at least the points in any one slot
}

// Farthest is a radius that takes in every point of a world, in metres.
const Farthest = kernel.CellOrigin / 2

// few is the most points that are left in one cell.
const few = 8

// Reset empties the grid.
func (g *Grid) Reset() {
	g.added = g.added[:0]
	g.size(0, 0, 0)
}

// TradeRoom swaps the memory that points are added to, for two grids that take turns. Neither may be half built.
func (g *Grid) TradeRoom(other *Grid) { g.added, other.added = other.added, g.added }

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

// Len is the number of points that it was built of.
func (g *Grid) Len() int { return len(g.table.Points) }

// Build sorts the points that were added into columns of some width in metres, keeping their order within each.
func (g *Grid) Build(width float32) {
	added, t := g.added, &g.table
	g.size(len(added), len(added), width)
	if len(added) <= few {
		copy(t.Points, added)
		return
	}
	slots := g.slots[:len(added)]
	for i := range added {
		slots[i] = t.Slot(g.cell(added[i].X), g.cell(added[i].Z))
	}
	sorted, next := t.Points, g.count()
	for i, slot := range slots {
		at := next[slot]
		sorted[at], next[slot] = added[i], at+1
	}
}

// BuildOfRows is [Grid.Build] for the rows of some columns, but for an ordered list of absent ones.
// It is quicker than adding them.
func (g *Grid) BuildOfRows(at []components.Position, who []components.Identity, absent []int32, width float32) {
	t := &g.table
	g.size(len(at)-len(absent), len(at), width)
	slots, sorted := g.slots[:len(at)], t.Points[:len(at)]
	put := func(p *Point, row int) {
		at := &at[row].Vec3
		p.X, p.Y, p.Z, p.Row, p.Team = at[0], at[1], at[2], int32(row), uint16(who[row].Team)
	}
	who = who[:len(at)]
	if g.Len() <= few {
		for row, count := 0, 0; row < len(at); row++ {
			put(&sorted[count], row)
			count += bit.Of(row-count >= len(absent) || absent[row-count] != int32(row))
		}
		return
	}
	g.Kernels.Slots(t, at, slots)
	for _, row := range absent {
		slots[row] = t.Mask + 1
	}
	next := g.count()
	for row, slot := range slots {
		place := next[slot]
		next[slot] = place + 1
		put(&sorted[place], row)
	}
}

// size readies the tables for some points, which are some of those to be sorted.
func (g *Grid) size(points, sorted int, width float32) {
	const narrowest = 0.05
	t := &g.table
	if cap(t.Points) < sorted+kernel.Spare {
		t.Points = slices.Grow(t.Points[:0], max(sorted, few)+kernel.Spare)
		g.slots, g.whole.Points, g.whole.Ends = make([]int32, cap(t.Points)), t.Points, make([]int32, 2)
	}
	t.Points, g.whole.Points, g.slots = t.Points[:points], g.whole.Points[:points], g.slots[:sorted]
	g.whole.Ends[1], t.Mask = int32(points), 0
	if points > few {
		order := bits.Len(uint(points))
		size := 1 << order
		g.width = max(width, narrowest)
		// Lines of cells start an odd number of slots apart, so that no straight line of points crowds a few slots.
		t.PerMetre, t.Mask, t.Skew = 1/g.width, int32(size-1), int32(size*5/8/(1<<(order/2-order/8))|1)
		t.Ends = slices.Grow(t.Ends[:0], size+2)[:size+2]
	}
}

// count returns where each slot's points begin. Moving those on, a point at a time, leaves the table's ends.
// One more slot, past the last, is for the absent.
func (g *Grid) count() (next []int32) {
	clear(g.table.Ends)
	next = g.table.Ends[1:]
	for _, slot := range g.slots {
		next[slot]++
	}
	var sum, fullest int32
	for slot, count := range next[:len(next)-1] {
		next[slot], sum, fullest = sum, sum+count, fullest|count
	}
	next[len(next)-1], g.fullest = sum, fullest
	return next
}

func (g *Grid) cell(coordinate float32) int32 { return kernel.Cell(coordinate, g.table.PerMetre) }

// about finds the cells of a square, and the table to look for them in. Where they are more than the slots, it is
// quicker to look at every point.
func (g *Grid) about(c *kernel.Cells, x, z, radius float32) *kernel.Table {
	if slots := uint64(g.table.Mask); slots > 0 {
		column, line := g.cell(x-radius), g.cell(z-radius)
		wide, long := uint64(uint32(g.cell(x+radius)-column)), uint64(uint32(g.cell(z+radius)-line))
		if wide|long <= slots && (wide+1)*(long+1) <= slots {
			c.Column, c.Line, c.Columns, c.Lines = column, line, int32(wide+1), int32(long+1)
			return &g.table
		}
	}
	c.Column, c.Line, c.Columns, c.Lines = 0, 0, 1, 1
	return &g.whole
}

// aim readies a sieve for a square, and returns the table for it.
func (g *Grid) aim(v *kernel.Sieve, x, z, radius float32, except int32, team uint16) *kernel.Table {
	v.X, v.Z, v.Radius, v.Except, v.Team = x, z, radius, except, unwantedTeam(team)
	if radius > Farthest {
		v.Radius = Farthest
	}
	return g.about(&v.Cells, x, z, v.Radius)
}

// Near calls visit once for each point within a square about a place, until it returns false.
// The order depends only on the points.
func (g *Grid) Near(x, z, radius float32, visit func(*Point) bool) {
	g.NearOthers(x, z, radius, none, 0, visit)
}

// NearOthers is [Grid.Near] but for the point of one row, and for those of a team unless that is 0.
func (g *Grid) NearOthers(x, z, radius float32, except int32, team uint16, visit func(*Point) bool) {
	if g.Len() == 0 {
		return
	}
	var sieve kernel.Sieve
	var places [128]int32
	t := g.aim(&sieve, x, z, radius, except, team)
	// Lines are taken all at once or, if their points are too many for that, one by one.
	for left := sieve.Lines; left > 0; sieve.Line, left = sieve.Line+sieve.Lines, left-sieve.Lines {
		found := g.Kernels.Within(t, &sieve, places[:])
		if found < 0 && sieve.Lines > 1 {
			sieve.Lines = 1
			found = g.Kernels.Within(t, &sieve, places[:])
		}
		if found < 0 && !visitPile(t, &sieve, visit) {
			return
		}
		for _, at := range places[:max(found, 0)] {
			if !visit(&t.Points[at]) {
				return
			}
		}
	}
}

func visitPile(t *kernel.Table, v *kernel.Sieve, visit func(*Point) bool) (goesOn bool) {
	for line, run := range t.Runs(&v.Cells) {
		for at := run[0]; at < run[1]; at++ {
			if p := &t.Points[at]; v.Passes(p, line, t.PerMetre) != 0 && !visit(p) {
				return false
			}
		}
	}
	return true
}

// RowsNear lists the rows of the points that [Grid.NearOthers] visits, in memory that it reuses.
func (g *Grid) RowsNear(memory []int32, x, z, radius float32, except int32, team uint16) []int32 {
	if g.Len() == 0 {
		return memory[:0]
	}
	var sieve kernel.Sieve
	t := g.aim(&sieve, x, z, radius, except, team)
	sieve.RowMask = -1
	for ; ; memory = make([]int32, 2*cap(memory)+4*kernel.Spare) {
		if cap(memory) > 0 {
			if found := g.Kernels.Within(t, &sieve, memory[:cap(memory)]); found >= 0 {
				return memory[:found]
			}
		}
	}
}

// Runs goes through runs of points that hold all those within a square about a place. They hold others too, and may
// hold a point twice. It is for a wide search whose caller tests each point anyway.
func (g *Grid) Runs(x, z, radius float32) iter.Seq[[]Point] {
	return func(yield func([]Point) bool) {
		if g.Len() == 0 {
			return
		}
		var cells kernel.Cells
		t := g.about(&cells, x, z, min(radius, Farthest))
		for _, run := range t.Runs(&cells) {
			if !yield(t.Points[run[0]:run[1]]) {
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
	side := int(2*float32((min(radius, Farthest)+rounding)*g.table.PerMetre)) + 2
	if int64(side)*int64(side) > int64(g.table.Mask) {
		return g.Len()
	}
	return side * side * int(g.fullest)
}

// Count is how many points [Grid.Near] would look at: at least those in its square.
func (g *Grid) Count(x, z, radius float32) (count int) {
	var cells kernel.Cells
	if g.about(&cells, x, z, min(radius, Farthest)) == &g.whole {
		return g.Len()
	}
	for _, run := range g.table.Runs(&cells) {
		count += int(run[1] - run[0])
	}
	return count
}

// Warm brings into cache what searches about some places will read. Its loads overlap, where each
// search would wait for its own. The result means nothing, but must be kept for the loads to happen.
func (g *Grid) Warm(count int, place func(i int) *mgl32.Vec3, radius float32) (sum int32) {
	const batch = 64
	var starts [2 * batch]int32
	t := &g.table
	for first := 0; first < count && g.Len() > few; first += batch {
		size := min(batch, count-first)
		for i := range size {
			at := place(first + i)
			column := g.cell(at[0] - radius)
			starts[2*i] = t.Ends[t.Slot(column, g.cell(at[2]-radius))]
			starts[2*i+1] = t.Ends[t.Slot(column, g.cell(at[2]+radius))]
		}
		for _, start := range starts[:2*size] {
			group := t.Points[start : start+kernel.Spare] // which a search reads whole, three points to a cache line
			sum += group[0].Row + group[3].Row + group[6].Row + group[8].Row
		}
	}
	return sum
}
