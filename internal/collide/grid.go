package collide

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// grid spares a small query the walk down the tree. Each cell lists the pieces that a box can touch if the box's lowest
// corner is in the cell and it is no wider than gridReach. A cell is a whole column of the level or, where there are
// storeys, one layer of a column. It gives the same answers as the tree.
type grid struct {
	x, y, z, perMetre float32
	columns, rows     int
	cells             []cell // the columns, and then their layers
	pieces            []int32
}

type cell struct {
	// first is into the pieces or, for a column in layers, into the cells. It is negative for what is left to the tree.
	first int32
	// count is of the pieces or, for a column in layers, of the layers that would fit under its lowest.
	count  uint16
	layers uint16
}

const (
	gridReach     = 1.25 // m: a person's width and a step
	smallestCell  = 0.75 // m
	mostCellsWide = 640
	mostInCell    = 256
	// A level of more than manyPieces has larger cells, or its grid would add a quarter to its memory.
	manyPieces, largeCell = 400_000, 2 // m
	// cellsPerPiece keeps the grid of a wide, empty level small.
	cellsPerPiece = 64

	// A layer serves boxes up to layerReach high: a person, with what one may step up or down.
	layerHeight, layerReach = 2, 4 // m
	mostLayers              = 128
	// A column is cut into layers if it has more pieces than fewInColumn, that no one layer would hold.
	fewInColumn = 24
)

func newGrid(t *tree, pieces []bounds) grid { return gridOf(t, pieces, cellsPerPiece) }

func gridOf(t *tree, pieces []bounds, cellsPerPiece float64) grid {
	if t.count <= leafPieces {
		return grid{}
	}
	all := &t.nodes[0].bounds
	g := grid{x: all.min[0] - gridReach, y: all.min[1] - layerReach, z: all.min[2] - gridReach}
	width, depth := all.max[0]-g.x, all.max[2]-g.z
	across := min(mostCellsWide, float32(math.Sqrt(mul(float64(t.count), cellsPerPiece))))
	size := max(smallestCell, max(width, depth)/across)
	if t.count > manyPieces {
		size = max(size, largeCell)
	}
	g.perMetre, g.columns, g.rows = 1/size, int(width/size)+1, int(depth/size)+1
	g.cells = make([]cell, g.columns*g.rows)

	// These keep a heap of large pieces from being tried in every cell, and listed there. The rest is left to the tree.
	tries, entries := 1<<26+64*int(t.count), 1<<22+16*int(t.count)
	g.pieces = make([]int32, 0, min(g.mostEntries(pieces[:t.count]), entries))
	var inColumn []int32
	for column := range g.columns * g.rows {
		x, z := g.x+float32(float32(column%g.columns)*size), g.z+float32(float32(column/g.columns)*size)
		box := bounds{
			min: mgl32.Vec3{x - gridMargin, all.min[1], z - gridMargin},
			max: mgl32.Vec3{x + size + gridReach + gridMargin, all.max[1], z + size + gridReach + gridMargin},
		}
		inColumn = inColumn[:0]
		whole := tries > 0 && len(g.pieces)+len(g.cells) < entries
		t.visit(func(b *bounds) bool { return whole && b.overlaps(&box) }, func(index int32) bool {
			if pieces[index].overlaps(&box) {
				inColumn = append(inColumn, index)
			}
			whole = len(inColumn) <= 8*mostInCell
			return whole
		})
		listed := cell{first: -1}
		if whole {
			listed = g.column(inColumn, pieces)
		}
		g.cells[column], tries = listed, tries-len(inColumn)*(1+int(listed.layers))
	}
	if len(g.pieces) < cap(g.pieces)/2 {
		g.pieces = slices.Clone(g.pieces)
	}
	return g
}

// mostEntries is what some pieces can take if no column has layers. Growing the list instead would add a quarter to a
// large level's peak of memory.
func (g *grid) mostEntries(pieces []bounds) (entries int) {
	for i := range pieces {
		across := func(axis int) int {
			return int((pieces[i].max[axis]-pieces[i].min[axis]+gridReach+2*gridMargin)*g.perMetre) + 2
		}
		entries += across(0) * across(2)
	}
	return entries
}

const gridMargin = 0.01 // m, for rounding

// column lists a column's pieces, in layers if they lie one over another.
func (g *grid) column(inColumn []int32, pieces []bounds) cell {
	// Below the lowest top and above the highest bottom, more layers would part nothing.
	low, high := float32(math.MaxFloat32), float32(-math.MaxFloat32)
	for _, index := range inColumn {
		low, high = least(low, pieces[index].max[1]), most(high, pieces[index].min[1])
	}
	if len(inColumn) <= fewInColumn || high-low <= layerHeight+layerReach {
		return g.list(inColumn, pieces, -math.MaxFloat32, math.MaxFloat32)
	}
	lowest := g.layer(low)
	layered := cell{int32(len(g.cells)), uint16(lowest), uint16(min(g.layer(high-layerReach)+1-lowest, mostLayers))}
	for layer := range int(layered.layers) {
		bottom, top := g.layerSpan(&layered, layer)
		g.cells = append(g.cells, g.list(inColumn, pieces, bottom-gridMargin, top+gridMargin))
	}
	return layered
}

// list makes a cell of those of a column's pieces that come between two heights.
func (g *grid) list(inColumn []int32, pieces []bounds, bottom, top float32) cell {
	first := len(g.pieces)
	for _, index := range inColumn {
		if pieces[index].max[1] >= bottom && pieces[index].min[1] <= top {
			g.pieces = append(g.pieces, index)
		}
	}
	if len(g.pieces)-first > mostInCell {
		g.pieces = g.pieces[:first]
		return cell{first: -1}
	}
	return cell{first: int32(first), count: uint16(len(g.pieces) - first)}
}

// layer numbers that of a height, counting from under the level.
func (g *grid) layer(height float32) int {
	return int(clamp(float64(height-g.y)/layerHeight, 0, math.MaxUint16))
}

// layerOf is the layer of a column that serves a box. The lowest and the highest serve all beyond them.
func (g *grid) layerOf(column *cell, box *bounds) int {
	return min(max(g.layer(box.min[1])-int(column.count), 0), int(column.layers)-1)
}

// layerSpan is the heights between which a layer lists every piece of its column.
func (g *grid) layerSpan(column *cell, layer int) (bottom, top float32) {
	bottom = g.y + float32((int(column.count)+layer)*layerHeight)
	top = bottom + layerHeight + layerReach
	if layer == 0 {
		bottom = -4 * Edge
	}
	if layer == int(column.layers)-1 {
		top = 4 * Edge
	}
	return bottom, top
}

// cell returns the pieces that a box may touch, if the grid can tell.
func (g *grid) cell(box *bounds) (pieces []int32, ok bool) {
	x, z := (box.min[0]-g.x)*g.perMetre, (box.min[2]-g.z)*g.perMetre
	if !(x >= 0 && z >= 0 && x < float32(g.columns) && z < float32(g.rows)) ||
		box.max[0]-box.min[0] > gridReach || box.max[2]-box.min[2] > gridReach {
		return nil, false
	}
	c := &g.cells[int(z)*g.columns+int(x)]
	if c.layers > 0 {
		if !(box.max[1]-box.min[1] <= layerReach) {
			return nil, false
		}
		c = &g.cells[int(c.first)+g.layerOf(c, box)]
	}
	if c.first < 0 {
		return nil, false
	}
	return g.pieces[c.first:][:c.count], true
}

// covered sets a box to the space for which another's cell lists every piece. That box must have a cell.
func (g *grid) covered(space, box *bounds) {
	side, x, z := 1/g.perMetre, int((box.min[0]-g.x)*g.perMetre), int((box.min[2]-g.z)*g.perMetre)
	space.min[0], space.min[1], space.min[2] = g.x+float32(float32(x)*side), -4*Edge, g.z+float32(float32(z)*side)
	space.max[0], space.max[1], space.max[2] = space.min[0]+side+gridReach, 4*Edge, space.min[2]+side+gridReach
	if column := &g.cells[z*g.columns+x]; column.layers > 0 {
		space.min[1], space.max[1] = g.layerSpan(column, g.layerOf(column, box))
	}
}
