package collide

import (
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/kernel"
)

// Edge is how far the world reaches from the origin along each axis, in metres.
const Edge = 8192

// Geometry is a built level. It is immutable, and any number of worlds can share it.
type Geometry struct {
	// These four go together: the pieces in the tree's order, then the floor and the world's walls. A level with no
	// triangle has no prisms.
	pieces []piece
	tags   []tag
	bounds []bounds
	prisms []kernel.Prism
	// plain says that every piece blocks, stays put and is always there.
	plain bool
	tree  tree
	grid  grid
	// open is the space that the floor and the walls leave.
	open bounds

	platforms []platform
	// fastest is the speed of the fastest platform, in m/s.
	fastest    float64
	solids     [][]plane
	checkouts  []bounds
	killHeight float32
	climbable  bool
	waters     []int32 // pieces

	named   []Named
	numbers map[string]uint16
	// switches says that some piece has a name, and breaks that one of those has health.
	switches, breaks bool
	clocks           int // platforms that have a name
	zones            zones

	kept *sync.Map // see [Kept]
}

// Kept returns a level's one value of a type, which starts as zero. It is for what follows from the level alone, and is
// slow to work out.
func Kept[T any](g *Geometry) *T {
	value, _ := g.kept.LoadOrStore((*T)(nil), new(T))
	kept, _ := value.(*T)
	return kept
}

// Handle is what a level.Level embeds, so that the engine's packages can reach its geometry and users cannot.
type Handle struct{ geometry *Geometry }

// Handle returns one.
func (g *Geometry) Handle() Handle { return Handle{g} }

func (h Handle) open() *Geometry { return h.geometry }

// Of returns a level's geometry.
func Of(level interface{ open() *Geometry }) *Geometry { return level.open() }

// A piece is one convex part of a level, and fills a cache line. A box is its own bounds.
type piece struct {
	normal  Vec // of a triangle, never downward
	corners [3]mgl32.Vec3
	detail  uint32 // for a platform, a checkout or the inside of a solid, its index
}

// A tag is what a search asks of each piece that it meets.
type tag struct {
	name      uint16 // numbers the [Named] that it is a part of, or is 0
	kind      pieceKind
	climbable bool
}

type pieceKind uint8

const (
	trianglePiece pieceKind = iota
	boxPiece
	platformPiece // its bounds hold it all along its path
	// The rest block nothing.
	waterPiece
	insidePiece // of a ramp or a turned box, whose faces are triangles
	checkoutPiece
)

// plane is the half of space where normal·x >= offset.
type plane struct {
	normal Vec
	offset float64
}

func (p plane) height(x Vec) float64 { return p.normal.Dot(x) - p.offset }

// KillHeight is the height below which an actor dies.
func (g *Geometry) KillHeight() float32 { return g.killHeight }

// Floor returns the height of the endless plane, if there is one.
func (g *Geometry) Floor() (height float32, ok bool) { return g.open.min[1], g.open.min[1] >= -Edge }

// Climbable reports whether any of the level can be climbed.
func (g *Geometry) Climbable() bool { return g.climbable }

// Bare reports whether the level holds nothing but, perhaps, a floor and checkouts.
func (g *Geometry) Bare() bool { return int(g.tree.count) == len(g.checkouts) }

// HasWater reports whether the level has any water.
func (g *Geometry) HasWater() bool { return len(g.waters) > 0 }

// HasPlatforms reports whether any of the level moves.
func (g *Geometry) HasPlatforms() bool { return len(g.platforms) > 0 }

// Checkouts is how many checkout volumes there are.
func (g *Geometry) Checkouts() int { return len(g.checkouts) }

// CheckoutBounds returns the corners of a checkout.
func (g *Geometry) CheckoutBounds(index int) (low, high mgl32.Vec3) {
	return g.checkouts[index].min, g.checkouts[index].max
}

// HasBreakables reports whether any piece takes hits.
func (g *Geometry) HasBreakables() bool { return g.breaks }

// View is a level at one moment.
type View struct {
	*Geometry
	Moment
}

// Moment is all that places a level's platforms and switches its pieces.
type Moment struct {
	state           *State // nil for the level as it was built
	ticks, tickRate int32
	// early is the share of a tick by which the moment comes before that.
	early float64
}

// At returns the level as it is after a number of ticks, if nothing changes it.
func (g *Geometry) At(ticks int32, tickRate int) View { return g.In(nil, ticks, tickRate) }

// In is [Geometry.At] in a world. The view follows later changes to the state.
func (g *Geometry) In(state *State, ticks int32, tickRate int) View {
	return View{g, Moment{state: state, ticks: ticks, tickRate: int32(tickRate)}}
}

// find appends to an empty list, in the order of their indices, the present pieces whose bounds overlap a box.
func (v *View) find(found []int32, box *bounds) []int32 {
	found = v.overlapping(kernel.Best(), found, box)
	if v.switches {
		return v.present(found)
	}
	return found
}

func (g *Geometry) overlapping(kernels kernel.Set, found []int32, box *bounds) []int32 {
	// The floor comes first after the tree's pieces, and the world's walls are seldom within reach.
	first, last := g.tree.count, g.tree.count
	if !(box.max[1] < g.open.max[1] && box.min[0] > g.open.min[0] && box.max[0] < g.open.max[0] &&
		box.min[2] > g.open.min[2] && box.max[2] < g.open.max[2]) {
		last = int32(len(g.bounds))
	} else if box.min[1] <= g.open.min[1] {
		last++
	}
	if first <= leafPieces {
		first = 0
	} else if cell, ok := g.grid.cell(box); ok {
		found = g.filter(kernels, found, cell, box)
	} else {
		found = g.tree.find(found, g.bounds, box)
	}
	for index := first; index < last; index++ {
		if g.bounds[index].overlaps(box) {
			found = append(found, index)
		}
	}
	return found
}
