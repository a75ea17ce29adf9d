// Command gen writes the vector forms of package kernel. It is a module of its own so that programs
// which use the engine never download the assembler.
package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// Predicates of VCMPPS. All are false on a NaN, as Go's comparisons are.
const (
	less           = operand.U8(0x11)
	lessOrEqual    = operand.U8(0x12)
	greaterOrEqual = operand.U8(0x1d)
	greater        = operand.U8(0x1e)
)

func main() {
	eight := newAVX2()
	for _, w := range []writer{{eight}, {avx512{}}} {
		w.due()
		w.pressed()
		w.sticks()
		w.gravity()
		w.steer()
		w.move()
		w.outside()
		w.meeting()
		w.fingerprints()
	}
	w := writer{paired{}}
	w.overlapping()
	w.reaching()
	w = writer{eight}
	w.within()
	w.closest()
	w.slots()
	w.under()
	w.farther()
	prefetch()
	prefetchAll()
	asm.Generate()
}

func prefetch() {
	asm.TEXT("prefetch", asm.NOSPLIT, "func(column *byte, stride int, rows []int32)")
	column, stride := asm.Load(asm.Param("column"), asm.GP64()), asm.Load(asm.Param("stride"), asm.GP64())
	rows, left := asm.Load(asm.Param("rows").Base(), asm.GP64()), asm.Load(asm.Param("rows").Len(), asm.GP64())
	offset := asm.GP64()
	asm.Label("row")
	asm.MOVLQSX(operand.Mem{Base: rows, Index: left, Scale: 4, Disp: -4}, offset)
	asm.IMULQ(stride, offset)
	asm.PREFETCHT0(operand.Mem{Base: column, Index: offset, Scale: 1})
	asm.DECQ(left)
	asm.JG(operand.LabelRef("row"))
	asm.RET()
}

func prefetchAll() {
	const cacheLine = 64
	asm.TEXT("prefetchAll", asm.NOSPLIT, "func(from *byte, size int)")
	from, left := asm.Load(asm.Param("from"), asm.GP64()), asm.Load(asm.Param("size"), asm.GP64())
	asm.Label("line")
	asm.PREFETCHT0(operand.Mem{Base: from})
	asm.ADDQ(operand.U8(cacheLine), from)
	asm.SUBQ(operand.U8(cacheLine), left)
	asm.JG(operand.LabelRef("line"))
	asm.RET()
}

func (w writer) due() {
	w.begin("due", "func(count int, deadlines *int32, now, first int32, out *int32) int")
	deadlines, now := w.column("deadlines", 1), w.broadcast("now")
	list := w.rowList()
	list.eachGroup([]column{deadlines}, func() { list.addClear(w.greaterInteger(deadlines.load(0), now)) })
	finish(list.length)
}

func (w writer) pressed() {
	w.begin("pressed", "func(count int, latches *uint32, first int32, out *int32) int")
	latches, zero := w.column("latches", 1), w.integers(0)
	list := w.rowList()
	list.eachGroup([]column{latches}, func() { list.addClear(w.equalInteger(zero, latches.at(0))) })
	finish(list.length)
}

func (w writer) sticks() {
	w.begin("sticks", "func(count int, moves, sticks, facings *float32) int")
	moves, sticks, facings := w.column("moves", 2), w.column("sticks", 2), w.column("facings", 2)
	resting, zero, one, tame := w.floats(1e-12), w.floats(0), w.floats(1), w.floats(1e30)
	pairs, unpair, done := w.pairs(), w.unpair(), asm.GP64()
	asm.XORQ(done, done)
	w.eachGroup([]column{moves, sticks, facings}, func() {
		x, z := pairs(moves.two())
		square := w.sumOfSquares(x, z)
		asm.CMPL(w.bits(w.compare(square, lessOrEqual, tame)).As32(), operand.U32(1<<w.lanes()-1))
		asm.JNE(operand.LabelRef("untame"))

		length := w.sqrt(w.max(square, one))
		x, z = w.add(w.div(x, length), zero), w.add(w.div(z, length), zero) // turns -0 into 0
		stick, squares := unpair(x, z), unpair(square, square)
		sticks.store(stick[:]...)
		for i := range stick {
			stick[i] = w.choose(w.compare(squares[i], greater, resting), stick[i], facings.load(i))
		}
		facings.store(stick[:]...)
		asm.ADDQ(operand.U8(w.lanes()), done)
	})
	asm.Label("untame")
	finish(done)
}

func (w writer) gravity() {
	w.begin("gravity", "func(count int, velocities, falling, before *float32)")
	velocities, falling, before := w.column("velocities", 3), w.column("falling", 2), w.column("before", 1)
	pairs, vertical := w.pairs(), w.axis(1)
	w.eachGroup([]column{velocities, falling, before}, func() {
		v := velocities.three()
		change, least := pairs(falling.two())
		old := vertical.gather(v)
		before.store(w.inRowOrder(old))
		v = vertical.scatter(v, w.max(w.add(old, change), least))
		velocities.store(v[:]...)
	})
	finish()
}

func (w writer) steer() {
	w.begin("steer", "func(count int, velocities, sticks, steering *float32)")
	velocities, sticks, steering := w.column("velocities", 3), w.column("sticks", 2), w.column("steering", 2)
	pairs, xAxis, zAxis := w.pairs(), w.axis(0), w.axis(2)
	w.eachGroup([]column{velocities, sticks, steering}, func() {
		v := velocities.three()
		speed, change := pairs(steering.two())
		x, z := pairs(sticks.two())
		x, z = w.mul(x, speed), w.mul(z, speed)
		vx, vz := xAxis.gather(v), zAxis.gather(v)
		dx, dz := w.sub(x, vx), w.sub(z, vz)
		gap := w.sqrt(w.sumOfSquares(dx, dz))
		share, far := w.div(change, gap), w.compare(gap, greater, change) // 0/0 is never chosen
		v = xAxis.scatter(v, w.choose(far, w.add(vx, w.mul(dx, share)), x))
		v = zAxis.scatter(v, w.choose(far, w.add(vz, w.mul(dz, share)), z))
		velocities.store(v[:]...)
	})
	finish()
}

func (w writer) move() {
	w.begin("move", "func(count int, positions, velocities, before, paces, low, high *float32, "+
		"slack float32, first int32, out *int32) int")
	positions, velocities := w.column("positions", 3), w.column("velocities", 3)
	before, paces := w.column("before", 1), w.column("paces", 1)
	low, high := w.column("low", 3), w.column("high", 3)
	slack, half, zero := w.broadcast("slack"), w.floats(0.5), w.floats(0)
	withHeights, allThree := w.withHeights(), w.allThree()
	list := w.rowList()
	list.eachGroup([]column{positions, velocities, before, paces, low, high}, func() {
		// The coordinates stay interleaved. The mean of X or Z with itself is exact.
		var moved triple
		var inside [3]mask
		halfPace := w.mul(half, paces.at(0))
		for i, rows := range thrice(w) {
			v := velocities.load(i)
			step := w.mul(w.add(v, withHeights(i, v, before.at(0))), apply(w, asm.VPERMPS, halfPace, rows))
			moved[i] = w.add(step, positions.at(i))
			probe := w.choose(w.compare(step, less, zero), w.sub(moved[i], slack), moved[i])
			inside[i] = w.both(w.compare(probe, greaterOrEqual, low.at(i)), w.compare(moved[i], lessOrEqual, high.at(i)))
		}
		// In most groups all are free, and that takes half the work to tell.
		w.jumpIfAll(w.both(w.both(inside[0], inside[1]), inside[2]), "store")
		free, byCoordinate := allThree(inside)
		for i := range moved {
			asm.VMOVUPS(w.choose(byCoordinate[i], moved[i], positions.load(i)), moved[i])
		}
		list.addClear(free)
		asm.Label("store")
		positions.store(moved[:]...)
	})
	finish(list.length)
}

func (w writer) outside() {
	w.begin("outside", "func(count int, positions, low, high *float32, first int32, out *int32) int")
	positions, low, high := w.column("positions", 3), w.column("low", 3), w.column("high", 3)
	allThree := w.allThree()
	list := w.rowList()
	list.eachGroup([]column{positions, low, high}, func() {
		var inside [3]mask
		for i, at := range positions.three() {
			inside[i] = w.both(w.compare(at, greaterOrEqual, low.at(i)), w.compare(at, lessOrEqual, high.at(i)))
		}
		held, _ := allThree(inside)
		list.addClear(held)
	})
	finish(list.length)
}

func (w writer) meeting() {
	w.begin("meeting", "func(count int, low, high, boxLow, boxHigh *float32, first int32, out *int32) int")
	low, high := w.column("low", 3), w.column("high", 3)
	boxLow, boxHigh := w.column("boxLow", 3), w.column("boxHigh", 3) // each is a whole group of the same corner
	allThree := w.allThree()
	list := w.rowList()
	list.eachGroup([]column{low, high}, func() {
		var meet [3]mask
		for i := range meet {
			meet[i] = w.both(
				w.compare(low.load(i), lessOrEqual, boxHigh.at(i)), w.compare(high.load(i), greaterOrEqual, boxLow.at(i)))
		}
		met, _ := allThree(meet)
		list.addClear(w.not(met))
	})
	finish(list.length)
}

func (w writer) fingerprints() {
	w.begin("fingerprints", "func(count int, vectors *float32, out *uint32)")
	vectors, out := w.column("vectors", 3), w.column("out", 1)
	axes, zero := [3]axis{w.axis(0), w.axis(1), w.axis(2)}, w.floats(0)
	factors := [3]vector{w.integers(0x9e3779b1), w.integers(0x85ebca77), w.integers(0xc2b2ae3d)}
	w.eachGroup([]column{vectors, out}, func() {
		v := vectors.three()
		term := func(i int) vector {
			bits := w.add(axes[i].gather(v), zero)
			return apply(w, asm.VPMULLD, factors[i], apply(w, asm.VPADDD, bits, apply(w, asm.VPSRLD, operand.U8(15), bits)))
		}
		out.store(w.inRowOrder(apply(w, asm.VPADDD, apply(w, asm.VPADDD, term(0), term(1)), term(2))))
	})
	finish()
}
