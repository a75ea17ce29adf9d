package level

import "github.com/go-gl/mathgl/mgl32"

// Level is a built [Definition]. It is immutable, and any number of worlds can share it.
type Level struct {
	// pieces and bounds go together: those in the tree's order, then the floor and the world's walls.
	pieces []piece
	bounds []bounds
	tree   tree
	grid   grid
	// open is the space that the floor and the walls leave.
	open bounds

	platforms []platform
	// fastest is the speed of the fastest platform, in m/s.
	fastest    float64
	solids     [][]plane
	checkouts  []Volume
	killHeight float32
	climbable  bool
	water      bool
}

// A piece is one convex part of a level. A box is its own bounds.
type piece struct {
	normal    Vec // of a triangle, never downward
	corners   [3]mgl32.Vec3
	detail    uint32 // for a platform, a checkout or the inside of a solid, its index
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

// Flat returns a level that is only a floor at height 0.
func Flat() *Level {
	l, err := Build(Definition{Floor: new(float32)})
	if err != nil {
		panic(err)
	}
	return l
}

// KillHeight is the height below which an actor dies.
func (l *Level) KillHeight() float32 { return l.killHeight }

// Floor returns the height of the endless plane, if there is one.
func (l *Level) Floor() (height float32, ok bool) { return l.open.min[1], l.open.min[1] >= -Edge }

// Climbable reports whether any of the level can be climbed.
func (l *Level) Climbable() bool { return l.climbable }

// Bare reports whether the level holds nothing but, perhaps, a floor and checkouts.
func (l *Level) Bare() bool { return int(l.tree.count) == len(l.checkouts) }

// HasWater reports whether the level has any water.
func (l *Level) HasWater() bool { return l.water }

// HasPlatforms reports whether any of the level moves.
func (l *Level) HasPlatforms() bool { return len(l.platforms) > 0 }

// Checkouts lists the checkout volumes. Do not write to it.
func (l *Level) Checkouts() []Volume { return l.checkouts }

// View is a level at one moment, which places its platforms.
type View struct {
	*Level
	ticks, tickRate int32
	// early is the share of a tick by which the moment comes before that.
	early float64
}

// At returns the level as it is after a number of ticks.
func (l *Level) At(ticks int32, tickRate int) View {
	return View{Level: l, ticks: ticks, tickRate: int32(tickRate)}
}

// box returns the corners of a piece that is a box.
func (v *View) box(index int32) (low, high Vec) {
	if p := &v.pieces[index]; p.kind == platformPiece {
		platform := &v.platforms[p.detail]
		offset := platform.offset(v)
		return platform.low.Add(offset), platform.high.Add(offset)
	}
	b := &v.bounds[index]
	return Wide(&b.min), Wide(&b.max)
}

// find appends, in the order of their indices, the pieces whose bounds overlap a box.
func (l *Level) find(found []int32, box *bounds) []int32 {
	if cell, ok := l.grid.cell(box); ok {
		found = l.filter(found, cell, box)
	} else {
		found = l.tree.find(found, l.bounds, box)
	}
	for index := l.tree.count; int(index) < len(l.bounds); index++ {
		if l.bounds[index].overlaps(box) != 0 {
			found = append(found, index)
		}
		if box.max[1] < l.open.max[1] && box.min[0] > l.open.min[0] && box.max[0] < l.open.max[0] &&
			box.min[2] > l.open.min[2] && box.max[2] < l.open.max[2] {
			break // the floor comes first, and the walls are out of reach
		}
	}
	return found
}

func (l *Level) filter(found, candidates []int32, box *bounds) []int32 {
	count := len(found)
	found = append(found, candidates...)
	for _, index := range candidates {
		found[count] = index
		count += l.bounds[index].overlaps(box)
	}
	return found[:count]
}
