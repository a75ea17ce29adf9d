package main

import (
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// narrow has four lanes, for the kernels that hold one piece of a level in a vector.
type narrow struct{ avx2 }

func (narrow) name() string     { return "AVX" }
func (narrow) lanes() int       { return 4 }
func (narrow) register() vector { return asm.XMM() }

func (s narrow) compare(a vector, predicate operand.U8, b operand.Op) mask {
	return apply(s, asm.VCMPPS, predicate, b, a)
}
func (s narrow) both(a, b mask) mask { return apply(s, asm.VANDPS, b, a) }

func (w writer) four(lanes ...float32) vector {
	return constant(w, func(lane int) int { return int(math.Float32bits(lanes[lane])) })
}

// field repeats one float of a struct. The caller has just written those one by one, so a wider load would stall.
func (w writer) field(of column, i int) vector {
	return apply(w, asm.VBROADCASTSS, operand.Mem{Base: of.pointer, Disp: 4 * i})
}

// cull lists in out the candidates for which no lane of some mask is set. Each has a record of so many bytes.
func (w writer) cull(records string, size int, ruledOut func(record operand.Mem) mask) {
	load := func(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }
	left, candidates, base, out := load("count"), load("candidates"), load(records), load("out")
	found, index, offset := asm.GP64(), asm.GP64(), asm.GP64()
	asm.XORQ(found, found)
	asm.Label("candidate")
	asm.MOVL(operand.Mem{Base: candidates}, index.As32())
	asm.IMUL3Q(operand.U32(size), index, offset)
	asm.MOVL(index.As32(), operand.Mem{Base: out, Index: found, Scale: 4})
	asm.CMPL(w.bits(ruledOut(operand.Mem{Base: base, Index: offset, Scale: 1})).As32(), operand.U8(1))
	asm.ADCQ(operand.U8(0), found)
	asm.ADDQ(operand.U8(4), candidates)
	asm.DECQ(left)
	asm.JG(operand.LabelRef("candidate"))
	asm.Store(found, asm.ReturnIndex(0))
	asm.RET()
}

func (w writer) overlapping() {
	w.begin("overlapping", "func(count int, candidates *int32, boxes, box *float32, out *int32) int")
	box, far := w.column("box", 0), float32(math.Inf(1))
	// A box is read as its first four floats and its last four. The lane that each has to spare passes.
	corner := func(into vector, first, firstLane int) vector {
		for axis := range 3 {
			from := operand.Mem{Base: box.pointer, Disp: 4 * (first + axis)}
			asm.VINSERTPS(operand.U8((firstLane+axis)<<4), from, into, into)
		}
		return into
	}
	low, high := corner(w.floats(-far), 0, 1), corner(w.floats(far), 3, 0)
	w.cull("boxes", 24, func(other operand.Mem) mask {
		return apply(w, asm.VORPS, w.compare(high, less, other), w.compare(low, greater, other.Offset(8)))
	})
}

func (w writer) reaching() {
	w.begin("reaching", "func(count int, candidates *int32, prisms, capsule *float32, out *int32) int")
	c := w.column("capsule", 0)
	x, y, z, spine, radius := w.field(c, 0), w.field(c, 1), w.field(c, 2), w.field(c, 3), w.field(c, 4)
	square, beyond := w.mul(w.mul(radius, radius), w.four(1, 1, 1, 2)), w.four(0, 0, 0, float32(math.Inf(-1)))
	zero, flattest := w.floats(0), w.floats(-1e-30)
	ofFace := func(v vector) vector { return apply(w, asm.VPERMILPS, operand.U8(0xff), v) }
	w.cull("prisms", 64, func(p operand.Mem) mask {
		lean := load(w, p.Offset(16))
		out := w.add(w.add(w.mul(x, p), w.mul(y, lean)), w.add(w.mul(z, p.Offset(32)), p.Offset(48)))
		over, rise := ofFace(out), ofFace(lean)
		up := w.div(w.add(w.mul(out, lean), w.mul(over, rise)), w.sub(flattest, w.sumOfSquares(lean, rise)))
		up = apply(w, asm.VMINPS, spine, w.max(up, zero))
		out, over = w.add(out, w.mul(lean, up)), w.add(over, w.mul(rise, up))
		return w.both(w.compare(out, greater, beyond), w.compare(w.sumOfSquares(out, over), greater, square))
	})
}
