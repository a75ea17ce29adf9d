package collide

import (
	"math"
	"slices"
	"unsafe"

	"github.com/riposte-sim/riposte/internal/kernel"
)

// A move finds the pieces whose bounds are near its body, culls those that are plainly clear of it, and tests the
// rest exactly. The cull never drops a piece that the body touches, so it cannot change a result.

// filter appends to an empty list the candidates whose bounds overlap a box.
func (g *Geometry) filter(kernels kernel.Set, found, candidates []int32, box *bounds) []int32 {
	boxes := *(*[]kernel.Corners)(unsafe.Pointer(&g.bounds))
	found = slices.Grow(found, len(candidates))
	return kernels.Overlapping(boxes, candidates, (*kernel.Corners)(unsafe.Pointer(box)), found)
}

// setPrism gives a triangle the planes by which it is culled.
func setPrism(prism *kernel.Prism, p *piece) {
	set := func(i int, normal, through Vec) {
		prism.X[i], prism.Y[i], prism.Z[i] = float32(normal.X), float32(normal.Y), float32(normal.Z)
		prism.W[i] = float32(-normal.Dot(through))
	}
	for i, next := range [3]int{1, 2, 0} {
		corner := Wide(&p.corners[i])
		out := Wide(&p.corners[next]).Sub(corner).Cross(p.normal)
		set(i, out.Scale(1/out.Len()), corner)
	}
	set(3, p.normal, Wide(&p.corners[0]))
}

// roughness is many times what a prism's single precision can lose along a spine, in metres.
func roughness(from Vec, spine float64) float64 {
	return 1e-4 + mul(0x1p-20, math.Abs(from.X)+math.Abs(from.Y)+math.Abs(from.Z)+spine)
}

// culls reports whether a list is long enough for a cull to pay.
func (m *Mover) culls(pieces []int32) bool {
	return len(pieces) > 1 && len(m.prisms) > 0 && !m.NoShortcuts
}

// reached lists, of some pieces, at least those that the body touches at any height from its feet to another.
// The list overwrites out.
func (m *Mover) reached(out *[]int32, pieces []int32, feet Vec, upTo float64) []int32 {
	if !m.culls(pieces) {
		return pieces
	}
	spine := m.Body.spine + (upTo - feet.Y)
	c := kernel.Capsule{
		X: float32(feet.X), Y: float32(feet.Y + m.Body.Radius), Z: float32(feet.Z),
		Spine: float32(spine), Radius: float32(m.Body.Radius + roughness(feet, spine)),
	}
	if cap(*out) < len(pieces) {
		*out = make([]int32, 2*len(pieces))
	}
	return m.Kernels.Reaching(m.prisms, pieces, &c, *out)
}

// guesses holds the piece that each body last stood on. A wrong one only costs time, so they are no part of a world.
type guesses struct {
	pieces []int32
	body   int
	// rest is that of the body on its guess, if it rests there.
	rest  rest
	rests bool
}

// Moves says which of some bodies the next moves are for.
func (m *Mover) Moves(body int32) {
	const mostBodies = 1024 // beyond which they share guesses
	g := &m.guesses
	g.body = int(uint32(body) % mostBodies)
	if g.body >= len(g.pieces) && len(m.prisms) > 0 {
		g.pieces = make([]int32, min(4*g.body+16, mostBodies))
	}
}

func (g *guesses) set(piece int32) {
	if g.body < len(g.pieces) {
		g.pieces[g.body] = piece
	}
}

// guess lowers the body onto the piece that it last stood on. It comes before a gather, so that the two run at once.
func (m *Mover) guess(at Vec, over float64) {
	g := &m.guesses
	g.rests = false
	if g.body < len(g.pieces) && uint(g.pieces[g.body]) < uint(len(m.pieces)) {
		g.rests = m.lower(&g.rest, g.pieces[g.body], m.Body.Radius, at, over)
	}
}

// guessed reports whether the guess gave a rest on a piece that was then gathered.
func (m *Mover) guessed() bool {
	g := &m.guesses
	return g.rests && m.gathered.overlaps(&m.bounds[g.rest.index]) && (m.plain || slices.Contains(m.near, g.rest.index))
}
