package main

import (
	"math/bits"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx2 has eight lanes, and keeps masks in vectors.
type avx2 struct {
	clearBits operand.Mem // for each byte, the numbers of its clear bits
}

func newAVX2() avx2 {
	table := asm.GLOBL("clearBits", asm.RODATA|asm.NOPTR)
	for set := range 256 {
		entry, count := uint64(0), 0
		for left := ^uint8(set); left != 0; left, count = left&(left-1), count+1 {
			entry |= uint64(bits.TrailingZeros8(left)) << (8 * count)
		}
		asm.DATA(8*set, operand.U64(entry))
	}
	return avx2{clearBits: table}
}

func (avx2) name() string     { return "AVX2" }
func (avx2) lanes() int       { return 8 }
func (avx2) register() vector { return asm.YMM() }

func (s avx2) compare(a vector, predicate operand.U8, b operand.Op) mask {
	return apply(s, asm.VCMPPS, predicate, b, a)
}
func (s avx2) greaterInteger(a vector, b operand.Op) mask { return apply(s, asm.VPCMPGTD, b, a) }
func (s avx2) equalInteger(a vector, b operand.Op) mask   { return apply(s, asm.VPCMPEQD, b, a) }
func (s avx2) both(a, b mask) mask                        { return apply(s, asm.VANDPS, b, a) }

func (s avx2) not(m mask) mask {
	return apply(s, asm.VXORPS, constant(s, func(int) int { return -1 }), m)
}

func (avx2) choose(m mask, whenSet, whenClear vector) vector {
	result := asm.YMM()
	asm.VBLENDVPS(m, whenSet, whenClear, result)
	return result
}

func (avx2) bits(m mask) reg.GPVirtual {
	result := asm.GP64()
	asm.VMOVMSKPS(m, result.As32())
	return result
}

// An order says which row of the group each lane holds.
type order [8]int

var (
	rowOrder  = order{0, 1, 2, 3, 4, 5, 6, 7}
	pairOrder = order{0, 1, 4, 5, 2, 3, 6, 7} // what pairs gives without crossing halves
)

func (s avx2) pairs() func(low, high vector) (first, second vector) {
	return func(low, high vector) (first, second vector) {
		return apply(s, asm.VSHUFPS, operand.U8(0x88), high, low), apply(s, asm.VSHUFPS, operand.U8(0xdd), high, low)
	}
}

func (s avx2) unpair() func(first, second vector) [2]vector {
	return func(first, second vector) [2]vector {
		return [2]vector{apply(s, asm.VUNPCKLPS, second, first), apply(s, asm.VUNPCKHPS, second, first)}
	}
}

func (s avx2) inRowOrder(paired vector) vector {
	return apply(s, asm.VPERMPD, operand.U8(0xd8), paired)
}

// Three and eight share no factor, so a coordinate's eight values lie in eight different lanes of a
// triple: blends collect them, and one permutation orders them.
func blendCoordinate(coordinate, i int, v, with operand.Op) vector {
	lanes, result := operand.U8(0), asm.YMM()
	for lane := range 8 {
		if (8*i+lane)%3 == coordinate {
			lanes |= 1 << lane
		}
	}
	asm.VBLENDPS(lanes, with, v, result)
	return result
}

func collect(coordinate int, a, b, c operand.Op) vector {
	return blendCoordinate(coordinate, 2, blendCoordinate(coordinate, 1, a, b), c)
}

func (s avx2) fromLanes(coordinate int, rows order) vector {
	return constant(s, func(lane int) int { return (3*rows[lane] + coordinate) % 8 })
}

func (s avx2) toLanes(coordinate int, rows order) vector {
	var into order
	for lane, row := range rows {
		into[(3*row+coordinate)%8] = lane
	}
	return constant(s, func(lane int) int { return into[lane] })
}

// There are too few registers to hold these permutations outside the loop.
func (s avx2) axis(coordinate int) axis {
	return axis{
		gather: func(t triple) vector {
			return apply(s, asm.VPERMPS, collect(coordinate, t[0], t[1], t[2]), s.fromLanes(coordinate, pairOrder))
		},
		scatter: func(t triple, values vector) triple {
			arranged := apply(s, asm.VPERMPS, values, s.toLanes(coordinate, pairOrder))
			for i := range t {
				t[i] = blendCoordinate(coordinate, i, t[i], arranged)
			}
			return t
		},
	}
}

func (s avx2) withHeights() func(i int, v vector, heights operand.Mem) vector {
	var arranged vector
	return func(i int, v vector, heights operand.Mem) vector {
		if i == 0 {
			arranged = apply(s, asm.VPERMPS, heights, s.toLanes(1, rowOrder))
		}
		return blendCoordinate(1, i, v, arranged)
	}
}

func (s avx2) allThree() func([3]mask) (mask, [3]mask) {
	return func(m [3]mask) (rows mask, back [3]mask) {
		var axes [3]mask
		for c := range axes {
			axes[c] = apply(s, asm.VPERMPS, collect(c, m[0], m[1], m[2]), s.fromLanes(c, rowOrder))
		}
		rows = s.both(s.both(axes[0], axes[1]), axes[2])
		for i, spread := range thrice(s) {
			back[i] = apply(s, asm.VPERMPS, rows, spread)
		}
		return rows, back
	}
}

func (s avx2) listClear() func(mask, vector, operand.Mem) reg.GPVirtual {
	table := asm.GP64()
	asm.LEAQ(s.clearBits, table)
	return func(m mask, rows vector, into operand.Mem) reg.GPVirtual {
		set := s.bits(m)
		lanes := apply(s, asm.VPMOVZXBD, operand.Mem{Base: table, Index: set, Scale: 8})
		asm.VMOVUPS(apply(s, asm.VPERMPS, rows, lanes), into)
		asm.XORL(operand.U32(0xff), set.As32())
		asm.POPCNTL(set.As32(), set.As32())
		return set
	}
}
