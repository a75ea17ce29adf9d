package kernel

import (
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/bit"
)

// These kernels build and search a grid of points. The cells of a line hold a handful, so one vector mostly takes them
// all, and no branch hangs on their number. Every vector form shares one version, which the zero Set runs too.

// Point is a copy of where an entity was when a grid was built, so it can be read while entities move.
type Point struct {
	X, Y, Z float32
	Row     int32
	// Team is 0 for none.
	Team uint16
}

// Position is the point as a vector.
func (p *Point) Position() mgl32.Vec3 { return mgl32.Vec3{p.X, p.Y, p.Z} }

const (
	pointGroup = 8
	// Spare is the room that points and lists need past their ends, since whole groups are read and written.
	Spare = pointGroup + 1
	// CellOrigin keeps every coordinate positive, so that truncation rounds one way. It is in metres.
	CellOrigin = 1 << 16
)

// Cell numbers the cell that holds a coordinate.
func Cell(coordinate, perMetre float32) int32 { return int32((coordinate + CellOrigin) * perMetre) }

// Table is points in the order of their slots. A line of cells has neighbouring slots, and wraps round.
type Table struct {
	Points []Point
	// Ends has 0, and then the end in Points of each slot.
	Ends []int32
	// PerMetre is the cells in a metre. At 0 there is only one.
	PerMetre float32
	// Mask is the last slot, and Skew the slots from the start of one line to that of the next.
	Mask, Skew int32
}

// Slot is that of a cell.
func (t *Table) Slot(column, line int32) int32 { return (column + line*t.Skew) & t.Mask }

// Cells is a rectangle of them, from its first column and line. It has at least one, and no more than there are slots.
type Cells struct{ Column, Line, Columns, Lines int32 }

// Runs goes through the points of some cells, in stretches of one line each. Other cells may share their slots.
func (t *Table) Runs(c *Cells) iter.Seq2[int32, [2]int32] {
	return func(yield func(line int32, startAndEnd [2]int32) bool) {
		for i := range c.Lines {
			from := t.Slot(c.Column, c.Line+i)
			for to := from + c.Columns; to > 0; from, to = 0, to-t.Mask-1 {
				if !yield(c.Line+i, [2]int32{t.Ends[from], t.Ends[min(to, t.Mask+1)]}) {
					return
				}
			}
		}
	}
}

// Sieve is what a search wants of points.
type Sieve struct {
	// Radius is half the side of a square about X and Z.
	X, Y, Z, Radius float32
	// Except is a row to leave out, and Team a team. Below 0, they leave out none.
	Except, Team int32
	Cells
	// RowMask is -1 to list rows, or 0 to list places in the table.
	RowMask int32
}

func (v *Sieve) keeps(p *Point) int {
	return bit.Of(p.Row != v.Except) & bit.Of(int32(p.Team) != v.Team)
}

// Passes is 1 for a point that is wanted, in the square and in a line of cells, and otherwise 0.
func (v *Sieve) Passes(p *Point, line int32, perMetre float32) int {
	return bit.Of(p.X >= v.X-v.Radius) & bit.Of(p.X <= v.X+v.Radius) & bit.Of(p.Z >= v.Z-v.Radius) &
		bit.Of(p.Z <= v.Z+v.Radius) & bit.Of(Cell(p.Z, perMetre) == line) & v.keeps(p)
}

// Within lists the points of a sieve's cells that pass it, and returns their number. That is -1 if out lacks room for
// all of a run.
func (s Set) Within(t *Table, v *Sieve, out []int32) (found int) {
	if s.culls() {
		return withinAVX2(t, v, &out[0], len(out)-Spare)
	}
	for line, run := range t.Runs(&v.Cells) {
		if found+int(run[1]-run[0]) > len(out)-Spare {
			return -1
		}
		for at := run[0]; at < run[1]; at++ {
			p := &t.Points[at]
			out[found] = at ^ (at^p.Row)&v.RowMask
			found += v.Passes(p, line, t.PerMetre)
		}
	}
	return found
}

// Nowhere is the bits of the square of the distance to no point.
const Nowhere = math.MaxUint32

// Closest finds the wanted point of a sieve's cells that is nearest, in three dimensions. It returns the bits of the
// square of that distance, and the point's place, which is -1 if another is as near. Each run and each point takes one
// from its budget, and it gives up when that would go below 0.
func (s Set) Closest(t *Table, v *Sieve, budget int) (square uint32, place int32, left int) {
	if s.culls() {
		return closestAVX2(t, v, budget)
	}
	best, second := uint64(Nowhere)<<32, uint32(Nowhere)
	for _, run := range t.Runs(&v.Cells) {
		budget -= 1 + int(run[1]-run[0])
		if budget < 0 {
			break
		}
		for at := run[0]; at < run[1]; at++ {
			p := &t.Points[at]
			dx, dy, dz := p.X-v.X, p.Y-v.Y, p.Z-v.Z
			square := math.Float32bits(float32(dx*dx)+float32(dy*dy)+float32(dz*dz)) | uint32(v.keeps(p)-1)
			best, second = min(best, uint64(square)<<32|uint64(at)), min(second, max(uint32(best>>32), square))
		}
	}
	square = uint32(best >> 32)
	return square, int32(best) | -int32(bit.Of(second == square)), budget
}

// grouped is how many of some rows the vector form does.
func (s Set) grouped(count int) int { return count & -pointGroup & -bit.Of(s.culls()) }

// Slots finds the slot of each position.
func (s Set) Slots(t *Table, positions []components.Position, out []int32) {
	out = out[:len(positions)]
	bulk := s.grouped(len(positions))
	if bulk > 0 {
		slotsAVX2(bulk, &positions[0], t, &out[0])
	}
	for i := bulk; i < len(positions); i++ {
		out[i] = t.Slot(Cell(positions[i].Vec3[0], t.PerMetre), Cell(positions[i].Vec3[2], t.PerMetre))
	}
}

// Under lists the modes that have any of some conditions, as [Set.Due] does.
func (s Set) Under(modes []components.MovementMode, some components.Conditions, first int32, out []int32) []int32 {
	out = out[:len(modes)]
	bulk, found := s.grouped(len(modes)), 0
	if bulk > 0 {
		found = underAVX2(bulk, &modes[0], some, first, &out[0])
	}
	for i := bulk; i < len(modes); i++ {
		out[found] = first + int32(i)
		found += bit.Of(modes[i].Is(some))
	}
	return out[:found]
}

// Travel is the farthest that two places are apart along X or Z.
func Travel(from, to *mgl32.Vec3) float32 {
	// Sizes compare as their bits do, which spares the tests for NaN in a max of floats.
	const size = 1<<31 - 1
	return math.Float32frombits(max(math.Float32bits(to[0]-from[0])&size, math.Float32bits(to[2]-from[2])&size))
}

// Farther lists the rows whose [Travel] is more than some metres, as [Set.Due] does.
func (s Set) Farther(from, to []components.Position, metres float32, first int32, out []int32) []int32 {
	to, out = to[:len(from)], out[:len(from)]
	bulk, found := s.grouped(len(from)), 0
	if bulk > 0 {
		found = fartherAVX2(bulk, &from[0], &to[0], metres, first, &out[0])
	}
	for i := bulk; i < len(from); i++ {
		out[found] = first + int32(i)
		found += bit.Of(Travel(&from[i].Vec3, &to[i].Vec3) > metres)
	}
	return out[:found]
}
