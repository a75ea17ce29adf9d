package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The kernels for a grid of points are for AVX2 alone. These are where the fields of its types are, in words.
const (
	pointX, pointY, pointZ, pointRow, pointTeam, pointWords       = 0, 1, 2, 3, 4, 5
	tablePoints, tableEnds, tablePerMetre, tableMask, tableSkew   = 0, 6, 12, 13, 14
	sieveRadius, sieveExcept, sieveTeam, sieveRowMask             = 3, 4, 5, 10
	sieveColumn, sieveLine, sieveColumns, sieveLines, cellsOrigin = 6, 7, 8, 9, 1 << 16
)

func (c column) word(i int) operand.Mem { return operand.Mem{Base: c.pointer, Disp: 4 * i} }

// pointIn is the point of a group whose fields a lane gets. Five and eight share no factor, so each point has its own.
func pointIn(lane int) int { return lane * pointWords % 8 }

// ofPoints gathers one field of a group.
func (w writer) ofPoints(group column, field int) vector {
	all := load(w, group.word(field))
	for i := 1; i < pointWords; i++ {
		lanes := operand.U8(0)
		for lane := range w.lanes() {
			if (w.lanes()*i+lane)%pointWords == 0 {
				lanes |= 1 << lane
			}
		}
		asm.VBLENDPS(lanes, group.word(w.lanes()*i+field), all, all)
	}
	return all
}

func (w writer) repeat(value reg.GPVirtual) vector {
	low := asm.XMM()
	asm.VMOVD(value.As32(), low)
	return apply(w, asm.VPBROADCASTD, low)
}

func (w writer) either(a, b mask) vector { return apply(w, asm.VORPS, b, a) }

func (w writer) cell(coordinate, perMetre vector) vector {
	return apply(w, asm.VCVTTPS2DQ, w.mul(w.add(coordinate, w.floats(cellsOrigin)), perMetre))
}

// A group is eight points of a run, of which some may be past its end.
type group struct {
	column
	line reg.GPVirtual
	// unwanted is set for those, and for the ones that the sieve leaves out.
	places, rows, unwanted vector
}

// eachGroupOfRuns is kernel.Table.Runs. Before each run, charge may jump to the label done, which comes at the end.
func (w writer) eachGroupOfRuns(table, sieve column, charge func(length reg.GPVirtual), body func(group)) {
	line, lines, from, to, at, end := asm.GP64(), asm.GP64(), asm.GP64(), asm.GP64(), asm.GP64(), asm.GP64()
	slots, scratch := asm.GP64(), asm.GP64()
	asm.MOVL(sieve.word(sieveLine), line.As32())
	asm.MOVL(sieve.word(sieveLines), lines.As32())
	asm.MOVL(table.word(tableMask), slots.As32())
	asm.INCQ(slots)

	asm.Label("line")
	asm.MOVL(table.word(tableSkew), from.As32())
	asm.IMULL(line.As32(), from.As32())
	asm.ADDL(sieve.word(sieveColumn), from.As32())
	asm.ANDL(table.word(tableMask), from.As32())
	asm.MOVL(sieve.word(sieveColumns), to.As32())
	asm.ADDQ(from, to)

	asm.Label("run")
	asm.MOVQ(to, end)
	asm.CMPQ(end, slots)
	asm.CMOVQGT(slots, end)
	asm.MOVQ(table.word(tableEnds), scratch)
	asm.MOVL(operand.Mem{Base: scratch, Index: from, Scale: 4}, at.As32())
	asm.MOVL(operand.Mem{Base: scratch, Index: end, Scale: 4}, end.As32())
	asm.MOVQ(end, scratch)
	asm.SUBQ(at, scratch)
	charge(scratch)
	last := w.repeat(end)

	asm.Label("group")
	asm.IMUL3Q(operand.U8(4*pointWords), at, scratch)
	asm.ADDQ(table.word(tablePoints), scratch)
	g := group{column: column{set: w, pointer: scratch}, line: line}
	g.places, g.rows = apply(w, asm.VPADDD, w.repeat(at), constant(w, pointIn)), w.ofPoints(g.column, pointRow)
	team := apply(w, asm.VANDPS, w.ofPoints(g.column, pointTeam), w.integers(0xffff))
	named := w.either(w.equalInteger(g.rows, w.field(sieve, sieveExcept)), w.equalInteger(team, w.field(sieve, sieveTeam)))
	g.unwanted = w.either(named, w.not(w.greaterInteger(last, g.places)))
	body(g)
	asm.ADDQ(operand.U8(w.lanes()), at)
	asm.CMPQ(at, end)
	asm.JL(operand.LabelRef("group"))

	asm.XORL(from.As32(), from.As32())
	asm.SUBQ(slots, to)
	asm.JG(operand.LabelRef("run"))
	asm.INCL(line.As32())
	asm.DECL(lines.As32())
	asm.JG(operand.LabelRef("line"))
	asm.Label("done")
}

func (w writer) within() {
	w.begin("within", "func(table, sieve *float32, out *int32, room int) int")
	table, sieve, out, found := w.column("table", 0), w.column("sieve", 0), w.column("out", 0), asm.GP64()
	radius, list := w.field(sieve, sieveRadius), w.listClear()
	between := func(axis int) func(vector) mask {
		centre := w.field(sieve, axis)
		low, high := w.sub(centre, radius), w.add(centre, radius)
		return func(at vector) mask {
			return w.both(w.compare(at, greaterOrEqual, low), w.compare(at, lessOrEqual, high))
		}
	}
	alongX, alongZ, inOrder := between(pointX), between(pointZ), constant(w, pointIn) // which is its own inverse
	room, err := asm.Param("room").Resolve()
	if err != nil {
		panic(err)
	}
	asm.XORQ(found, found)
	charge := func(length reg.GPVirtual) {
		asm.ADDQ(found, length)
		asm.CMPQ(length, room.Addr)
		asm.JG(operand.LabelRef("full"))
	}
	w.eachGroupOfRuns(table, sieve, charge, func(g group) {
		z := w.ofPoints(g.column, pointZ)
		inLine := w.equalInteger(w.cell(z, w.field(table, tablePerMetre)), w.repeat(g.line))
		outside := w.either(w.not(w.both(w.both(alongX(w.ofPoints(g.column, pointX)), alongZ(z)), inLine)), g.unwanted)
		values := w.choose(w.field(sieve, sieveRowMask), g.rows, g.places)
		into := operand.Mem{Base: out.pointer, Index: found, Scale: 4}
		asm.ADDQ(list(apply(w, asm.VPERMPS, outside, inOrder), apply(w, asm.VPERMPS, values, inOrder), into), found)
	})
	finish(found)
	asm.Label("full")
	asm.MOVQ(operand.I32(-1), found)
	finish(found)
}

func (w writer) closest() {
	w.begin("closest", "func(table, sieve *float32, budget int) (square uint32, place int32, left int)")
	table, sieve, budget := w.column("table", 0), w.column("sieve", 0), asm.Load(asm.Param("budget"), asm.GP64())
	centre := triple{w.field(sieve, pointX), w.field(sieve, pointY), w.field(sieve, pointZ)}
	best, second, places := w.integers(-1), w.integers(-1), w.integers(-1)
	charge := func(length reg.GPVirtual) {
		asm.NOTQ(length)
		asm.ADDQ(length, budget)
		asm.JS(operand.LabelRef("done"))
	}
	w.eachGroupOfRuns(table, sieve, charge, func(g group) {
		offset := func(axis int) vector { return w.sub(w.ofPoints(g.column, axis), centre[axis]) }
		dz := offset(pointZ)
		square := w.either(w.add(w.sumOfSquares(offset(pointX), offset(pointY)), w.mul(dz, dz)), g.unwanted)
		asm.VPMINUD(apply(w, asm.VPMAXUD, square, best), second, second)
		asm.VPMINUD(square, best, best)
		asm.VBLENDVPS(w.equalInteger(square, best), g.places, places, places)
	})
	least := apply(w, asm.VPMINUD, best, apply(w, asm.VPERMPD, operand.U8(0x4e), best))
	for _, order := range []operand.U8{0x4e, 0xb1} {
		least = apply(w, asm.VPMINUD, least, apply(w, asm.VPSHUFD, order, least))
	}
	square, place, lane := asm.GP32(), asm.GP32(), asm.GP64()
	leading, tied := w.bits(w.equalInteger(best, least)), w.bits(w.equalInteger(second, least))
	asm.VMOVD(least.AsX(), square)
	asm.BSFL(leading.As32(), lane.As32())
	asm.VMOVD(apply(w, asm.VPERMPS, places, w.repeat(lane)).AsX(), place)
	asm.BTRL(lane.As32(), leading.As32())
	asm.ORL(leading.As32(), tied.As32())
	asm.NEGL(tied.As32()) // sets the carry unless it is 0
	asm.SBBL(tied.As32(), tied.As32())
	asm.ORL(tied.As32(), place)
	finish(square, place, budget)
}

func (w writer) slots() {
	w.begin("slots", "func(count int, positions, table *float32, out *int32)")
	positions, table, out := w.column("positions", 3), w.column("table", 0), w.column("out", 1)
	perMetre, mask, skew := w.field(table, tablePerMetre), w.field(table, tableMask), w.field(table, tableSkew)
	w.eachGroup([]column{positions, out}, func() {
		at := positions.three()
		column, line := w.cell(w.axis(0).gather(at), perMetre), w.cell(w.axis(2).gather(at), perMetre)
		out.store(w.inRowOrder(apply(w, asm.VANDPS, apply(w, asm.VPADDD, column, apply(w, asm.VPMULLD, line, skew)), mask)))
	})
	finish()
}

func (w writer) under() {
	w.begin("under", "func(count int, modes *uint32, some uint32, first int32, out *int32) int")
	modes, some, zero, pairs := w.column("modes", 2), w.broadcast("some"), w.integers(0), w.pairs()
	list := w.rowList()
	list.eachGroup([]column{modes}, func() {
		_, conditions := pairs(modes.two())
		list.addClear(w.equalInteger(zero, apply(w, asm.VANDPS, w.inRowOrder(conditions), some)))
	})
	finish(list.length)
}

func (w writer) farther() {
	w.begin("farther", "func(count int, from, to *float32, metres float32, first int32, out *int32) int")
	from, to, metres, size := w.column("from", 3), w.column("to", 3), w.broadcast("metres"), w.integers(1<<31-1)
	list := w.rowList()
	list.eachGroup([]column{from, to}, func() {
		shift := to.three()
		for i := range shift {
			shift[i] = apply(w, asm.VANDPS, w.sub(shift[i], from.at(i)), size)
		}
		travel := apply(w, asm.VPMAXUD, w.axis(0).gather(shift), w.axis(2).gather(shift))
		list.addClear(w.not(w.compare(w.inRowOrder(travel), greater, metres)))
	})
	finish(list.length)
}
