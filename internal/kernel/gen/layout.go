package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// column points at eight rows of width floats each.
type column struct {
	pointer reg.Register
	width   int
}

func newColumn(parameter string, width int) column {
	return column{pointer: asm.Load(asm.Param(parameter), asm.GP64()), width: width}
}

func (c column) vector(i int) operand.Mem { return operand.Mem{Base: c.pointer, Disp: 4 * lanes * i} }

// An order says which row of the group each lane holds.
type order [lanes]uint32

var (
	rowOrder  = order{0, 1, 2, 3, 4, 5, 6, 7}
	pairOrder = order{0, 1, 4, 5, 2, 3, 6, 7} // what column.pairs gives without crossing halves
)

// pairs splits a column of two floats into its fields, in pairOrder.
func (c column) pairs() (first, second vector) {
	low, high := load(c.vector(0)), load(c.vector(1))
	return apply(asm.VSHUFPS, operand.U8(0x88), high, low), apply(asm.VSHUFPS, operand.U8(0xdd), high, low)
}

func toRowOrder(inPairOrder vector) vector { return apply(asm.VPERMPD, operand.U8(0xd8), inPairOrder) }

// triple is eight interleaved three-float rows, as they lie in memory.
type triple [3]vector

func (c column) triples() triple {
	return triple{load(c.vector(0)), load(c.vector(1)), load(c.vector(2))}
}

func (c column) store(t triple) {
	for i, v := range t {
		asm.VMOVUPS(v, c.vector(i))
	}
}

// axis moves one coordinate between a triple and a vector of its own. Three and eight share no
// factor, so a coordinate's eight values lie in eight different lanes: blends collect them and
// one permutation orders them.
type axis struct {
	masks         [3]operand.U8 // the coordinate's lanes in each vector of a triple
	into, outFrom operand.Mem
}

func newAxis(coordinate uint32, rows order) axis {
	var a axis
	var into, outFrom order
	for lane, row := range rows {
		at := 3*row + coordinate
		a.masks[at/lanes] |= 1 << (at % lanes)
		outFrom[lane], into[at%lanes] = at%lanes, uint32(lane)
	}
	a.into, a.outFrom = constant(into), constant(outFrom)
	return a
}

// blend replaces the coordinate's lanes in the i-th vector of a triple.
func (a axis) blend(i int, v, with vector) vector {
	result := asm.YMM()
	asm.VBLENDPS(a.masks[i], with, v, result)
	return result
}

func (a axis) gather(t triple) vector {
	return apply(asm.VPERMPS, a.blend(2, a.blend(1, t[0], t[1]), t[2]), load(a.outFrom))
}

// arrange puts a coordinate's values in the lanes that they have in a triple.
func (a axis) arrange(values operand.Op) vector { return apply(asm.VPERMPS, values, load(a.into)) }

func (a axis) scatter(t triple, values vector) triple {
	arranged := a.arrange(values)
	return triple{a.blend(0, t[0], arranged), a.blend(1, t[1], arranged), a.blend(2, t[2], arranged)}
}

// spread repeats each row's one value for its three coordinates.
type spread [3]vector

func newSpread() spread {
	var s spread
	for i := range s {
		var rows order
		for lane := range rows {
			rows[lane] = uint32(i*lanes+lane) / 3
		}
		s[i] = load(constant(rows))
	}
	return s
}

func (s spread) of(i int, values operand.Op) vector { return apply(asm.VPERMPS, values, s[i]) }
