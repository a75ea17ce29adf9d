package main

import (
	"fmt"
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type (
	vector      = reg.VecVirtual
	instruction = func(...operand.Op)
	// A mask is a truth for each lane, in whatever register the instruction set keeps one.
	mask = reg.Register
	// A triple is a group of three-float rows, interleaved as they lie in memory.
	triple [3]vector
)

// isa is what differs between instruction sets. The kernels are written once, on top of it.
// Methods that return a function load their constants when called, so call them outside the loop.
type isa interface {
	name() string
	lanes() int
	register() vector

	compare(a vector, predicate operand.U8, b operand.Op) mask
	greaterInteger(a vector, b operand.Op) mask
	equalInteger(a vector, b operand.Op) mask
	both(a, b mask) mask
	not(m mask) mask
	choose(m mask, whenSet, whenClear vector) vector
	bits(m mask) reg.GPVirtual

	// pairs splits two vectors of two-float rows into their fields, in an order of rows that it
	// shares with axis; unpair and inRowOrder undo it.
	pairs() func(low, high vector) (first, second vector)
	unpair() func(first, second vector) [2]vector
	inRowOrder(paired vector) vector
	axis(coordinate int) axis
	// withHeights gives the i-th vector of a triple with each Y replaced, from values in row order.
	withHeights() func(i int, v vector, heights operand.Mem) vector
	// allThree is set for the rows whose three coordinates are; back repeats it for each of them.
	allThree() func(coordinates [3]mask) (rows mask, back [3]mask)
	// listClear stores, at the front of a whole vector, the rows whose lanes of a mask are clear.
	listClear() func(m mask, rows vector, into operand.Mem) (count reg.GPVirtual)
}

// axis moves one coordinate between a triple and a vector of its own.
type axis struct {
	gather  func(triple) vector
	scatter func(triple, vector) triple
}

// writer emits kernels for one instruction set.
type writer struct{ isa }

// apply emits an instruction into a new register. Operands are in the assembler's order.
func apply(set isa, op instruction, operands ...operand.Op) vector {
	result := set.register()
	op(append(operands, result)...)
	return result
}

func load(set isa, from operand.Op) vector { return apply(set, asm.VMOVUPS, from) }

func (w writer) add(a vector, b operand.Op) vector { return apply(w, asm.VADDPS, b, a) }
func (w writer) sub(a vector, b operand.Op) vector { return apply(w, asm.VSUBPS, b, a) }
func (w writer) mul(a vector, b operand.Op) vector { return apply(w, asm.VMULPS, b, a) }
func (w writer) div(a vector, b operand.Op) vector { return apply(w, asm.VDIVPS, b, a) }
func (w writer) max(a vector, b operand.Op) vector { return apply(w, asm.VMAXPS, b, a) }
func (w writer) sqrt(a vector) vector              { return apply(w, asm.VSQRTPS, a) }
func (w writer) sumOfSquares(a, b vector) vector   { return w.add(w.mul(a, a), w.mul(b, b)) }

func (w writer) broadcast(parameter string) vector {
	component, err := asm.Param(parameter).Resolve()
	if err != nil {
		panic(err)
	}
	return apply(w, asm.VBROADCASTSS, component.Addr)
}

var constants = map[string]operand.Mem{}

// constant loads a vector whose every lane holds a word worked out from its number.
func constant(set isa, word func(lane int) int) vector {
	words := make([]uint32, set.lanes())
	for lane := range words {
		words[lane] = uint32(word(lane))
	}
	key := fmt.Sprint(words)
	if _, known := constants[key]; !known {
		constants[key] = asm.GLOBL(fmt.Sprintf("constant%d", len(constants)), asm.RODATA|asm.NOPTR)
		for i := 0; i < len(words); i += 2 {
			asm.DATA(4*i, operand.U64(uint64(words[i+1])<<32|uint64(words[i])))
		}
	}
	return load(set, constants[key])
}

func (w writer) integers(n int) vector   { return constant(w, func(int) int { return n }) }
func (w writer) floats(x float32) vector { return w.integers(int(math.Float32bits(x))) }

// thrice holds, for each vector of a triple, the row that each lane belongs to.
func thrice(set isa) (rows triple) {
	for i := range rows {
		rows[i] = constant(set, func(lane int) int { return (i*set.lanes() + lane) / 3 })
	}
	return rows
}

// column points at a group of rows of width floats each.
type column struct {
	set     isa
	pointer reg.Register
	width   int
}

func (w writer) column(parameter string, width int) column {
	return column{set: w, pointer: asm.Load(asm.Param(parameter), asm.GP64()), width: width}
}

func (c column) at(i int) operand.Mem {
	return operand.Mem{Base: c.pointer, Disp: 4 * c.set.lanes() * i}
}
func (c column) load(i int) vector  { return load(c.set, c.at(i)) }
func (c column) two() (a, b vector) { return c.load(0), c.load(1) }
func (c column) three() triple      { return triple{c.load(0), c.load(1), c.load(2)} }

func (c column) store(vectors ...vector) {
	for i, v := range vectors {
		asm.VMOVUPS(v, c.at(i))
	}
}

func (w writer) begin(kernel, signature string) { asm.TEXT(kernel+w.name(), asm.NOSPLIT, signature) }

// eachGroup repeats body for each group of the count rows, and steps the columns along.
func (w writer) eachGroup(columns []column, body func()) {
	left := asm.Load(asm.Param("count"), asm.GP64())
	asm.Label("group")
	body()
	for _, c := range columns {
		asm.ADDQ(operand.U32(4*w.lanes()*c.width), c.pointer)
	}
	asm.SUBQ(operand.U8(w.lanes()), left)
	asm.JG(operand.LabelRef("group"))
}

func finish(results ...reg.Register) {
	for i, result := range results {
		asm.Store(result, asm.ReturnIndex(i))
	}
	asm.VZEROUPPER()
	asm.RET()
}

func (w writer) jumpIfAll(m mask, label string) {
	asm.CMPL(w.bits(m).As32(), operand.U32(1<<w.lanes()-1))
	asm.JE(operand.LabelRef(label))
}

// rowList is row numbers in the parameter out.
type rowList struct {
	// addClear appends the rows of the group whose lanes of a mask are clear. It has no branch: it always stores a
	// whole vector, and counts only those.
	addClear func(mask)
	// eachGroup is the writer's, and also counts the rows.
	eachGroup func(columns []column, body func())
	length    reg.Register
}

func (w writer) rowList() rowList {
	out, length := asm.Load(asm.Param("out"), asm.GP64()), asm.GP64()
	rows := apply(w, asm.VPADDD, w.broadcast("first"), constant(w, func(lane int) int { return lane }))
	stride, list := w.integers(w.lanes()), w.listClear()
	asm.XORQ(length, length)
	return rowList{
		addClear: func(m mask) { asm.ADDQ(list(m, rows, operand.Mem{Base: out, Index: length, Scale: 4}), length) },
		eachGroup: func(columns []column, body func()) {
			w.eachGroup(columns, func() {
				body()
				asm.VPADDD(stride, rows, rows)
			})
		},
		length: length,
	}
}
