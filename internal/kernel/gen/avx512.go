package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx512 has sixteen lanes, registers for masks, and a permutation of two vectors. Pairs stay in row order.
type avx512 struct{}

const wide = 16

func (avx512) name() string     { return "AVX512" }
func (avx512) lanes() int       { return wide }
func (avx512) register() vector { return asm.ZMM() }

func intoMask(op instruction, operands ...operand.Op) mask {
	result := asm.K()
	op(append(operands, result)...)
	return result
}

func (avx512) compare(a vector, predicate operand.U8, b operand.Op) mask {
	return intoMask(asm.VCMPPS, predicate, b, a)
}
func (avx512) greaterInteger(a vector, b operand.Op) mask { return intoMask(asm.VPCMPGTD, b, a) }
func (avx512) equalInteger(a vector, b operand.Op) mask   { return intoMask(asm.VPCMPEQD, b, a) }

func (avx512) both(a, b mask) mask {
	result := asm.K()
	asm.KANDW(a, b, result)
	return result
}

func (avx512) not(m mask) mask {
	result := asm.K()
	asm.KNOTW(m, result)
	return result
}

func (s avx512) choose(m mask, whenSet, whenClear vector) vector {
	return apply(s, asm.VBLENDMPS, whenSet, whenClear, m)
}

func (avx512) bits(m mask) reg.GPVirtual {
	result := asm.GP64()
	asm.KMOVW(m, result.As32())
	return result
}

// shuffle makes each lane from the lane that pick names: of a, or from 16 on, of b.
func (s avx512) shuffle(pick func(lane int) int) func(a vector, b operand.Op) vector {
	indices := constant(s, pick)
	return func(a vector, b operand.Op) vector {
		result := load(s, a)
		asm.VPERMT2PS(b, indices, result)
		return result
	}
}

func (s avx512) pairs() func(low, high vector) (first, second vector) {
	even, odd := s.shuffle(func(lane int) int { return 2 * lane }), s.shuffle(func(lane int) int { return 2*lane + 1 })
	return func(low, high vector) (first, second vector) { return even(low, high), odd(low, high) }
}

func (s avx512) unpair() func(first, second vector) [2]vector {
	low := s.shuffle(func(lane int) int { return lane/2 + lane%2*wide })
	high := s.shuffle(func(lane int) int { return lane/2 + lane%2*wide + wide/2 })
	return func(first, second vector) [2]vector { return [2]vector{low(first, second), high(first, second)} }
}

func (avx512) inRowOrder(paired vector) vector { return paired }

// replacers put a coordinate's values into each vector of a triple.
func (s avx512) replacers(coordinate int) (replace [3]func(vector, operand.Op) vector) {
	for i := range replace {
		replace[i] = s.shuffle(func(lane int) int {
			if at := i*wide + lane; at%3 == coordinate {
				return wide + at/3
			}
			return lane
		})
	}
	return replace
}

func (s avx512) axis(coordinate int) axis {
	replace := s.replacers(coordinate)
	fromTwo := s.shuffle(func(row int) int { return (3*row + coordinate) % (2 * wide) })
	fromThird := s.shuffle(func(row int) int {
		if at := 3*row + coordinate; at >= 2*wide {
			return at - wide
		}
		return row
	})
	return axis{
		gather: func(t triple) vector { return fromThird(fromTwo(t[0], t[1]), t[2]) },
		scatter: func(t triple, values vector) triple {
			return triple{replace[0](t[0], values), replace[1](t[1], values), replace[2](t[2], values)}
		},
	}
}

func (s avx512) withHeights() func(i int, v vector, heights operand.Mem) vector {
	replace := s.replacers(1)
	return func(i int, v vector, heights operand.Mem) vector { return replace[i](v, heights) }
}

// allThree works on the 48 truths as the bits of an integer.
func (s avx512) allThree() func([3]mask) (mask, [3]mask) {
	everyThird := asm.GP64()
	asm.MOVQ(operand.U64(0x249249249249), everyThird)
	return func(m [3]mask) (rows mask, back [3]mask) {
		all, shifted := s.bits(m[0]), asm.GP64()
		for i := 1; i < len(m); i++ {
			next := s.bits(m[i])
			asm.SHLQ(operand.U8(i*wide), next)
			asm.ORQ(next, all)
		}
		for range 2 {
			asm.RORXQ(operand.U8(1), all, shifted)
			asm.ANDQ(shifted, all)
		}
		asm.PEXTQ(everyThird, all, shifted)
		rows = asm.K()
		asm.KMOVW(shifted.As32(), rows)
		asm.ANDQ(everyThird, all)
		asm.IMUL3Q(operand.U8(0b111), all, all)
		for i := range back {
			back[i] = asm.K()
			asm.RORXQ(operand.U8(i*wide), all, shifted)
			asm.KMOVW(shifted.As32(), back[i])
		}
		return rows, back
	}
}

func (s avx512) listClear() func(mask, vector, operand.Mem) reg.GPVirtual {
	return func(m mask, rows vector, into operand.Mem) reg.GPVirtual {
		chosen, packed := asm.K(), load(s, rows) // merging into a copy: zeroing waits for the old value on some CPUs
		asm.KNOTW(m, chosen)
		asm.VPCOMPRESSD(rows, chosen, packed)
		asm.VMOVUPS(packed, into)
		count := s.bits(chosen)
		asm.POPCNTL(count.As32(), count.As32())
		return count
	}
}
