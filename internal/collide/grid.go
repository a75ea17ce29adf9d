package collide

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// grid spares a small query the walk down the tree. Each column of the level lists the pieces that
// a box can touch if the box's lowest corner is in the column and it is no wider than gridReach.
// It gives the same answers as the tree.
type grid struct {
	x, z, perMetre float32
	columns, rows  int
	starts         []int32 // by cell, into pieces; negative for a cell that is left to the tree
	pieces         []int32
}

const (
	gridReach     = 1.25 // m: a person's width and a step
	smallestCell  = 0.75 // m
	mostCellsWide = 640
	mostInCell    = 128
	// mostInGrid leaves a huge level to the tree, since its grid would add a quarter to its memory.
	mostInGrid = 400_000
	// cellsPerPiece keeps the grid of a wide, empty level small.
	cellsPerPiece = 64
)

func newGrid(t *tree, pieces []bounds) grid { return gridOf(t, pieces, cellsPerPiece) }

func gridOf(t *tree, pieces []bounds, cellsPerPiece float64) grid {
	if t.count <= leafPieces || t.count > mostInGrid {
		return grid{}
	}
	all := &t.nodes[0].bounds
	g := grid{x: all.min[0] - gridReach, z: all.min[2] - gridReach}
	width, depth := all.max[0]-g.x, all.max[2]-g.z
	across := min(mostCellsWide, float32(math.Sqrt(mul(float64(t.count), cellsPerPiece))))
	size := max(smallestCell, max(width, depth)/across)
	g.perMetre, g.columns, g.rows = 1/size, int(width/size)+1, int(depth/size)+1

	const margin = 0.01 // m, for rounding
	for cell := range g.columns * g.rows {
		x, z := g.x+float32(float32(cell%g.columns)*size), g.z+float32(float32(cell/g.columns)*size)
		box := bounds{
			min: mgl32.Vec3{x - margin, all.min[1], z - margin},
			max: mgl32.Vec3{x + size + gridReach + margin, all.max[1], z + size + gridReach + margin},
		}
		start := len(g.pieces)
		t.visit(func(b *bounds) bool { return b.overlaps(&box) }, func(index int32) bool {
			if pieces[index].overlaps(&box) {
				g.pieces = append(g.pieces, index)
			}
			return len(g.pieces)-start <= mostInCell
		})
		if len(g.pieces)-start > mostInCell {
			g.pieces, start = g.pieces[:start], ^start
		}
		g.starts = append(g.starts, int32(start))
	}
	g.starts, g.pieces = append(g.starts, int32(len(g.pieces))), slices.Clone(g.pieces)
	return g
}

// cell returns the pieces that a box may touch, if the grid can tell.
func (g *grid) cell(box *bounds) (pieces []int32, ok bool) {
	x, z := (box.min[0]-g.x)*g.perMetre, (box.min[2]-g.z)*g.perMetre
	if !(x >= 0 && z >= 0 && x < float32(g.columns) && z < float32(g.rows)) ||
		box.max[0]-box.min[0] > gridReach || box.max[2]-box.min[2] > gridReach {
		return nil, false
	}
	cell := int(z)*g.columns + int(x)
	start, end := g.starts[cell], g.starts[cell+1]
	if start < 0 {
		return nil, false
	}
	return g.pieces[start:max(end, ^end)], true
}

// covered sets a box's sides to those of the ground for which another's cell lists every piece.
func (g *grid) covered(ground, box *bounds) {
	side := 1 / g.perMetre
	for axis, origin := range [...]float32{0: g.x, 2: g.z} {
		if axis != 1 {
			low := origin + float32(float32(int((box.min[axis]-origin)*g.perMetre))*side)
			ground.min[axis], ground.max[axis] = low, low+side+gridReach
		}
	}
}
