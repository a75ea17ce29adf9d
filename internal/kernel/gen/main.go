// Command gen writes the AVX2 form of package kernel. It is a module of its own so that programs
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
	setBits := setBitsTable()
	due(setBits)
	sticks()
	gravity()
	steer()
	move(setBits)
	asm.Generate()
}

func due(setBits operand.Mem) {
	asm.TEXT("dueAVX2", asm.NOSPLIT, "func(count int, deadlines *int32, now, first int32, out *int32) int")
	deadlines := newColumn("deadlines", 1)
	now, list := broadcast("now"), newRowList(setBits)
	eachGroup([]column{deadlines}, func() {
		list.addClear(apply(asm.VPCMPGTD, now, load(deadlines.vector(0))))
	})
	asm.Store(list.length, asm.ReturnIndex(0))
	finish()
}

func sticks() {
	asm.TEXT("sticksAVX2", asm.NOSPLIT, "func(count int, moves, sticks, facings *float32) int")
	moves, sticks, facings := newColumn("moves", 2), newColumn("sticks", 2), newColumn("facings", 2)
	zero, one, tame := floats(0), floats(1), floats(1e30)
	done, mask := asm.GP64(), asm.GP32()
	asm.XORQ(done, done)
	eachGroup([]column{moves, sticks, facings}, func() {
		x, z := moves.pairs()
		square := sumOfSquares(x, z)
		asm.VMOVMSKPS(compare(square, lessOrEqual, tame), mask)
		asm.CMPL(mask, operand.U32(0xff))
		asm.JNE(operand.LabelRef("untame"))

		length := sqrt(apply(asm.VMAXPS, one, square))
		x, z = div(x, length), div(z, length)
		pointed := compare(square, greater, zero)
		for half, unpack := range []instruction{asm.VUNPCKLPS, asm.VUNPCKHPS} {
			stick := apply(unpack, z, x)
			asm.VMOVUPS(stick, sticks.vector(half))
			facing := choose(apply(unpack, pointed, pointed), stick, load(facings.vector(half)))
			asm.VMOVUPS(facing, facings.vector(half))
		}
		asm.ADDQ(operand.U8(lanes), done)
	})
	asm.Label("untame")
	asm.Store(done, asm.ReturnIndex(0))
	finish()
}

func gravity() {
	asm.TEXT("gravityAVX2", asm.NOSPLIT, "func(count int, velocities, falling, before *float32)")
	velocities, falling, before := newColumn("velocities", 3), newColumn("falling", 2), newColumn("before", 1)
	vertical := newAxis(1, pairOrder)
	eachGroup([]column{velocities, falling, before}, func() {
		v := velocities.triples()
		change, least := falling.pairs()
		old := vertical.gather(v)
		asm.VMOVUPS(toRowOrder(old), before.vector(0))
		velocities.store(vertical.scatter(v, apply(asm.VMAXPS, least, add(old, change))))
	})
	finish()
}

func steer() {
	asm.TEXT("steerAVX2", asm.NOSPLIT, "func(count int, velocities, sticks, steering *float32)")
	velocities, sticks, steering := newColumn("velocities", 3), newColumn("sticks", 2), newColumn("steering", 2)
	xAxis, zAxis := newAxis(0, pairOrder), newAxis(2, pairOrder)
	eachGroup([]column{velocities, sticks, steering}, func() {
		v := velocities.triples()
		speed, change := steering.pairs()
		x, z := sticks.pairs()
		x, z = mul(x, speed), mul(z, speed)
		vx, vz := xAxis.gather(v), zAxis.gather(v)
		dx, dz := sub(x, vx), sub(z, vz)
		gap := sqrt(sumOfSquares(dx, dz))
		share, far := div(change, gap), compare(gap, greater, change) // 0/0 is never chosen
		v = xAxis.scatter(v, choose(far, add(vx, mul(dx, share)), x))
		velocities.store(zAxis.scatter(v, choose(far, add(vz, mul(dz, share)), z)))
	})
	finish()
}

func move(setBits operand.Mem) {
	asm.TEXT("moveAVX2", asm.NOSPLIT, "func(count int, positions, velocities, before, paces, low, high *float32, "+
		"slack float32, first int32, out *int32) int")
	positions, velocities := newColumn("positions", 3), newColumn("velocities", 3)
	before, paces := newColumn("before", 1), newColumn("paces", 1)
	low, high := newColumn("low", 3), newColumn("high", 3)
	slack, list := broadcast("slack"), newRowList(setBits)
	zero, half := floats(0), floats(0.5)
	axes := [3]axis{newAxis(0, rowOrder), newAxis(1, rowOrder), newAxis(2, rowOrder)}
	thrice := newSpread()
	eachGroup([]column{positions, velocities, before, paces, low, high}, func() {
		// The coordinates stay interleaved. The mean of X or Z with itself is exact.
		old := axes[1].arrange(before.vector(0))
		var moved, inside triple
		for i := range moved {
			v := load(velocities.vector(i))
			mean := mul(add(v, axes[1].blend(i, v, old)), half)
			step := mul(mean, thrice.of(i, paces.vector(0)))
			moved[i] = add(step, positions.vector(i))
			probe := sub(moved[i], and(compare(step, less, zero), slack))
			inside[i] = and(compare(probe, greaterOrEqual, low.vector(i)), compare(moved[i], lessOrEqual, high.vector(i)))
		}
		free := and(and(axes[0].gather(inside), axes[1].gather(inside)), axes[2].gather(inside))
		for i := range moved {
			asm.VMOVUPS(choose(thrice.of(i, free), moved[i], load(positions.vector(i))), positions.vector(i))
		}
		list.addClear(free)
	})
	asm.Store(list.length, asm.ReturnIndex(0))
	finish()
}
