package main

import (
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// paired is AVX2 with one piece of a level in each half of a vector.
type paired struct{ avx2 }

func (paired) name() string { return "Paired" }

// halves repeats four floats.
func (w writer) halves(lanes ...float32) vector {
	return constant(w, func(lane int) int { return int(math.Float32bits(lanes[lane%4])) })
}

// field repeats one float of a struct. The caller has just written those one by one, so a wider load would stall.
func (w writer) field(of column, i int) vector {
	return apply(w, asm.VBROADCASTSS, operand.Mem{Base: of.pointer, Disp: 4 * i})
}

// A pair loads four floats, at some byte, from each of two records.
type pair func(offset int) vector

// cull lists in out the candidates for which no lane of some mask is set. Each has a record of so many bytes.
func (w writer) cull(records string, size int, ruledOut func(pair) mask) {
	load := func(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }
	left, candidates, base, out := load("count"), load("candidates"), load(records), load("out")
	found, spare := asm.GP64(), asm.GP64()
	indices, offsets := [2]reg.GPVirtual{asm.GP64(), asm.GP64()}, [2]reg.GPVirtual{asm.GP64(), asm.GP64()}
	asm.XORQ(found, found)
	// With an odd count the first candidate is paired with itself, and ruled out once.
	asm.MOVL(operand.Mem{Base: candidates}, indices[0].As32())
	asm.MOVQ(left, spare)
	asm.ANDQ(operand.U8(1), spare)
	asm.IMUL3Q(operand.U32(4), spare, offsets[0])
	asm.SUBQ(offsets[0], candidates)

	asm.Label("pair")
	asm.MOVL(operand.Mem{Base: candidates, Disp: 4}, indices[1].As32())
	for i, index := range indices {
		asm.IMUL3Q(operand.U32(size), index, offsets[i])
	}
	set := w.bits(ruledOut(func(offset int) vector {
		both := w.register()
		asm.VBROADCASTF128(operand.Mem{Base: base, Index: offsets[0], Scale: 1, Disp: offset}, both)
		asm.VINSERTF128(operand.U8(1), operand.Mem{Base: base, Index: offsets[1], Scale: 1, Disp: offset}, both, both)
		return both
	}))
	asm.ORL(set.As32(), spare.As32())
	asm.ANDL(operand.U8(0x0f), spare.As32())
	for i, lanes := range []struct {
		bits  reg.GPVirtual
		first operand.U8
	}{{spare, 0x01}, {set, 0x10}} {
		asm.MOVL(indices[i].As32(), operand.Mem{Base: out, Index: found, Scale: 4})
		asm.CMPL(lanes.bits.As32(), lanes.first)
		asm.ADCQ(operand.U8(0), found)
	}
	asm.SUBQ(operand.U8(2), left)
	asm.JLE(operand.LabelRef("done"))
	asm.ADDQ(operand.U8(8), candidates)
	asm.MOVL(operand.Mem{Base: candidates}, indices[0].As32())
	asm.XORL(spare.As32(), spare.As32())
	asm.JMP(operand.LabelRef("pair"))

	asm.Label("done")
	asm.Store(found, asm.ReturnIndex(0))
	asm.VZEROUPPER()
	asm.RET()
}

func (w writer) overlapping() {
	w.begin("overlapping", "func(count int, candidates *int32, boxes, box *float32, out *int32) int")
	box, far := w.column("box", 0), float32(math.Inf(1))
	// A box is read as its first four floats and its last four. The lane that each has to spare passes.
	corner := func(into vector, first, firstLane int) vector {
		for axis := range 3 {
			asm.VBLENDPS(operand.U8(0x11<<(firstLane+axis)), w.field(box, first+axis), into, into)
		}
		return into
	}
	low, high := corner(w.floats(-far), 0, 1), corner(w.floats(far), 3, 0)
	w.cull("boxes", 24, func(other pair) mask {
		return apply(w, asm.VORPS, w.compare(high, less, other(0)), w.compare(low, greater, other(8)))
	})
}

func (w writer) reaching() {
	w.begin("reaching", "func(count int, candidates *int32, prisms, capsule *float32, out *int32) int")
	c := w.column("capsule", 0)
	x, y, z, spine, radius := w.field(c, 0), w.field(c, 1), w.field(c, 2), w.field(c, 3), w.field(c, 4)
	square, beyond := w.mul(w.mul(radius, radius), w.halves(1, 1, 1, 2)), w.halves(0, 0, 0, float32(math.Inf(-1)))
	zero, flattest := w.floats(0), w.floats(-1e-30)
	ofFace := func(v vector) vector { return apply(w, asm.VPERMILPS, operand.U8(0xff), v) }
	w.cull("prisms", 64, func(p pair) mask {
		lean := p(16)
		out := w.add(w.add(w.mul(x, p(0)), w.mul(y, lean)), w.add(w.mul(z, p(32)), p(48)))
		over, rise := ofFace(out), ofFace(lean)
		up := w.div(w.add(w.mul(out, lean), w.mul(over, rise)), w.sub(flattest, w.sumOfSquares(lean, rise)))
		up = apply(w, asm.VMINPS, spine, w.max(up, zero))
		out, over = w.add(out, w.mul(lean, up)), w.add(over, w.mul(rise, up))
		return w.both(w.compare(out, greater, beyond), w.compare(w.sumOfSquares(out, over), greater, square))
	})
}
