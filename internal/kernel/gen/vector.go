package main

import (
	"fmt"
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const lanes = 8

type (
	vector      = reg.VecVirtual
	instruction = func(...operand.Op)
)

// apply emits an instruction into a new register. Operands are in the assembler's order.
func apply(op instruction, operands ...operand.Op) vector {
	result := asm.YMM()
	op(append(operands, result)...)
	return result
}

func load(from operand.Mem) vector      { return apply(asm.VMOVUPS, from) }
func add(a vector, b operand.Op) vector { return apply(asm.VADDPS, b, a) }
func sub(a vector, b operand.Op) vector { return apply(asm.VSUBPS, b, a) }
func mul(a vector, b operand.Op) vector { return apply(asm.VMULPS, b, a) }
func div(a vector, b operand.Op) vector { return apply(asm.VDIVPS, b, a) }
func and(a vector, b operand.Op) vector { return apply(asm.VANDPS, b, a) }
func sqrt(a vector) vector              { return apply(asm.VSQRTPS, a) }
func sumOfSquares(a, b vector) vector   { return add(mul(a, a), mul(b, b)) }

func compare(a vector, predicate operand.U8, b operand.Op) vector {
	return apply(asm.VCMPPS, predicate, b, a)
}

func choose(mask, whenSet, whenClear vector) vector {
	result := asm.YMM()
	asm.VBLENDVPS(mask, whenSet, whenClear, result)
	return result
}

func broadcast(parameter string) vector {
	component, err := asm.Param(parameter).Resolve()
	if err != nil {
		panic(err)
	}
	return apply(asm.VBROADCASTSS, component.Addr)
}

var constants = map[[lanes]uint32]operand.Mem{}

// constant returns read-only memory that holds the words.
func constant(words [lanes]uint32) operand.Mem {
	if _, known := constants[words]; !known {
		constants[words] = asm.GLOBL(fmt.Sprintf("constant%d", len(constants)), asm.RODATA|asm.NOPTR)
		for i := 0; i < lanes; i += 2 {
			asm.DATA(4*i, operand.U64(uint64(words[i+1])<<32|uint64(words[i])))
		}
	}
	return constants[words]
}

func integers(n uint32) operand.Mem { return constant([lanes]uint32{n, n, n, n, n, n, n, n}) }
func floats(x float32) operand.Mem  { return integers(math.Float32bits(x)) }

// eachGroup repeats body for each eight of the count rows, and steps the columns along.
func eachGroup(columns []column, body func()) {
	left := asm.Load(asm.Param("count"), asm.GP64())
	asm.Label("group")
	body()
	for _, c := range columns {
		asm.ADDQ(operand.U8(4*lanes*c.width), c.pointer)
	}
	asm.SUBQ(operand.U8(lanes), left)
	asm.JG(operand.LabelRef("group"))
}

func finish() {
	asm.VZEROUPPER()
	asm.RET()
}

// setBitsTable lists, for each byte, the numbers of its set bits.
func setBitsTable() operand.Mem {
	table := asm.GLOBL("setBits", asm.RODATA|asm.NOPTR)
	for mask := range 256 {
		entry := uint64(0)
		for bit := lanes - 1; bit >= 0; bit-- {
			if mask>>bit&1 == 1 {
				entry = entry<<8 | uint64(bit)
			}
		}
		asm.DATA(8*mask, operand.U64(entry))
	}
	return table
}

// rowList appends row numbers to the parameter out with no branch: it always stores eight,
// and counts only the chosen ones.
type rowList struct {
	out, table, length reg.Register
	first              vector // the group's first row, in every lane
}

func newRowList(setBits operand.Mem) rowList {
	l := rowList{out: asm.Load(asm.Param("out"), asm.GP64()), table: asm.GP64(), length: asm.GP64(), first: broadcast("first")}
	asm.LEAQ(setBits, l.table)
	asm.XORQ(l.length, l.length)
	return l
}

// addClear appends the rows of this group whose lanes of mask are clear.
func (l rowList) addClear(mask vector) {
	bits := asm.GP64()
	asm.VMOVMSKPS(mask, bits.As32())
	asm.XORL(operand.U32(0xff), bits.As32())
	rows := apply(asm.VPADDD, l.first, apply(asm.VPMOVZXBD, operand.Mem{Base: l.table, Index: bits, Scale: 8}))
	asm.VMOVDQU(rows, operand.Mem{Base: l.out, Index: l.length, Scale: 4})
	asm.POPCNTL(bits.As32(), bits.As32())
	asm.ADDQ(bits, l.length)
	asm.VPADDD(integers(lanes), l.first, l.first)
}
