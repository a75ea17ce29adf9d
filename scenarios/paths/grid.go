// Package paths finds a way on foot round a level's obstacles.
//
// The level is a lattice of points half a metre apart, on any number of storeys. Whether a body can walk
// from one to the next is asked of the level when it is first needed, so an answer depends only on the
// question, and never on what was asked before or on another goroutine.
//
//   - One for each level and body, shared by all runs: [NewGrid].
//   - Is the straight way open: [Grid.Clear].
//   - Where to head for: [Searches.Find].
package paths

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/rules"
)

const (
	spacing     = 0.5   // m between points
	layer       = 0.125 // m to which heights are rounded
	longestDrop = 4     // m
	cacheBits   = 18    // 2 MiB of steps
	// farthest is the most points that a straight way is checked for.
	farthest = 128
)

// Grid is where one body can walk in one level. It is safe for concurrent use.
type Grid struct {
	view  level.View
	body  rules.Body
	stand collide.Body
	// steps remembers answers, each in one word with its question. A new one replaces any in its slot.
	steps func() *answers
}

type answers [1 << cacheBits]atomic.Uint64

// slot keeps the steps of neighbours together, and those within any 85 m square of one storey apart.
func (a *answers) slot(from point, way int32) *atomic.Uint64 {
	const ways, row, storey = 9, 170, 162_013
	return &a[((from.x*row+from.z)*ways+way+from.y*storey)&(1<<cacheBits-1)]
}

// NewGrid costs nothing until it is used, and nothing at all on a bare level. Platforms count where they start.
func NewGrid(l *level.Level, body rules.Body) *Grid {
	return &Grid{
		view: l.At(0, rules.MinTickRate), body: body,
		stand: collide.NewBody(body.Radius, body.Height, body.Step, body.MaxSlope),
		steps: sync.OnceValue(func() *answers { return new(answers) }),
	}
}

// A point is in spacings along X and Z, and in layers along Y.
type point struct{ x, y, z int32 }

func pointAt(at mgl32.Vec3) point {
	round := func(metres float32) int32 { return int32(math.Round(float64(metres))) }
	return point{round(at[0] / spacing), round(at[1] / layer), round(at[2] / spacing)}
}

func (p point) position() mgl32.Vec3 {
	return mgl32.Vec3{exact.Mul(float32(p.x), spacing), exact.Mul(float32(p.y), layer), exact.Mul(float32(p.z), spacing)}
}

// key has 48 bits, which tell apart all the points in the world.
func (p point) key() uint64 {
	return uint64(p.x)&0x7fff | uint64(p.z)&0x7fff<<15 | uint64(p.y)&0x3ffff<<30
}

func scatter(key uint64, bits int) uint64 { return key * 0x9e3779b97f4a7c15 >> (64 - bits) }

// step walks to the neighbour at dx and dz, each from -1 to 1.
func (g *Grid) step(known *answers, from point, dx, dz int32) (to point, ok bool) {
	const answerBits, level0 = 12, 1 << 11 // an answer is 0 for no way, or the rise plus level0
	way := 3*dx + dz + 4
	question, slot := from.key()<<4|uint64(way+1), known.slot(from, way)
	word := slot.Load()
	to = point{from.x + dx, from.y, from.z + dz}
	if word>>answerBits != question {
		word = question << answerBits
		if height, open := g.probe(from.position(), to.position()); open {
			word |= uint64(pointAt(mgl32.Vec3{0, height, 0}).y - from.y + level0)
		}
		slot.Store(word)
	}
	answer := int32(word & (1<<answerBits - 1))
	to.y += answer - level0
	return to, answer != 0
}

// probe asks the level for the height at which a walk to a neighbouring point ends.
func (g *Grid) probe(from, to mgl32.Vec3) (height float32, ok bool) {
	ledge := g.body.Step + layer/2
	ground, found := g.ground(to, max(ledge, min(2*spacing, g.body.Height)))
	if !found || !g.stand.Walkable(collide.Wide(&ground.Normal)) {
		return 0, false
	}
	height = ground.Point[1]
	if height-from[1] > ledge { // a slope or stairs if it is in two halves, and else a ledge
		half, found := g.ground(exact.Scale(from.Add(to), 0.5), height-from[1])
		if !found || max(half.Point[1]-from[1], height-half.Point[1]) > ledge {
			return 0, false
		}
	}
	lift := max(g.body.Step, exact.Mul(g.body.Radius, 0.5)) + layer/2
	body := level.Capsule{Feet: from.Add(mgl32.Vec3{0, lift, 0}), Radius: g.body.Radius, Height: g.body.Height - lift}
	to[1] = max(height, from[1])
	_, blocked := g.view.Sweep(body, to.Sub(from))
	return height, !blocked
}

func (g *Grid) ground(at mgl32.Vec3, above float32) (level.Hit, bool) {
	return g.view.Ray(at.Add(mgl32.Vec3{0, above, 0}), at.Sub(mgl32.Vec3{0, longestDrop, 0}))
}

// footing is the point on the ground under some feet.
func (g *Grid) footing(feet mgl32.Vec3) point {
	p := pointAt(feet)
	if known, ok := g.step(g.steps(), p, 0, 0); ok && known == p { // the usual case, which spares a ray
		return p
	}
	if ground, found := g.ground(feet, layer); found {
		feet[1] = ground.Point[1]
	}
	return pointAt(feet)
}

// Clear reports whether the body can walk straight from one place to another, with no wall or pit in
// the first 64 m.
func (g *Grid) Clear(from, to mgl32.Vec3) bool {
	return g.view.Bare() || g.straight(g.footing(from), g.footing(to))
}

func (g *Grid) straight(from, to point) bool {
	dx, dz := to.x-from.x, to.z-from.z
	count, at, known := max(abs(dx), abs(dz)), from, g.steps()
	alongX, alongZ := pace{whole: dx}, pace{whole: dz}
	for range min(count, farthest) {
		var ok bool
		at, ok = g.step(known, at, alongX.next(count), alongZ.next(count))
		if !ok {
			return at.beside(to) // which may itself be too near a wall
		}
	}
	return count > farthest || at.beside(to)
}

// A pace shares a whole distance along one axis among some steps, rounding halves away from the start.
type pace struct{ whole, owed int32 }

func (p *pace) next(steps int32) int32 {
	p.owed += 2 * abs(p.whole)
	if p.owed < steps {
		return 0
	}
	p.owed -= 2 * steps
	return max(-1, min(p.whole, 1))
}

func (p point) beside(q point) bool {
	return abs(p.x-q.x) <= 1 && abs(p.z-q.z) <= 1 && abs(p.y-q.y) <= 1/layer
}

func abs(n int32) int32 { return max(n, -n) }
