package workload

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/level"
)

const (
	// PlotSide is that of each of the arena's plots, in metres.
	PlotSide = 30
	// bedrock is below the terrain's lowest point, and sky above all that an actor can reach, in metres.
	bedrock, sky = -3, 20
)

// Arena is one mesh: a fenced square of terrain round the origin, cut into plots. Each plot has a terrace with stairs
// on one side and a ramp on the other, two walls that make a corner, and three pillars. A strip 6 m wide along its +Z
// edge is left open. The second result is the plots' low corners.
func Arena(plotsPerSide int) (shape *level.Shape, plots []mgl32.Vec3) {
	m, reach := masonry{terrain(uint32(plotsPerSide * (PlotSide / terrainCell)))}, float32(plotsPerSide*PlotSide/2)
	m.fence(reach)
	for i := range plotsPerSide * plotsPerSide {
		corner := mgl32.Vec3{float32(i%plotsPerSide*PlotSide) - reach, 0, float32(i/plotsPerSide*PlotSide) - reach}
		m.terrace(corner.Add(mgl32.Vec3{11, 0, 3}))
		m.wall(corner.Add(mgl32.Vec3{3, 0, 15}), 9, 0.5)
		m.wall(corner.Add(mgl32.Vec3{3, 0, 15}), 0.5, 6)
		for _, x := range []float32{17, 21, 25} {
			m.wall(corner.Add(mgl32.Vec3{x, 0, 19}), 1, 1)
		}
		plots = append(plots, corner)
	}
	return m.Shape, plots
}

// masonry adds solids to the terrain.
type masonry struct{ *level.Shape }

// wall stands 3 m above the ground at its corner.
func (m masonry) wall(corner mgl32.Vec3, width, depth float32) {
	x, z := corner[0], corner[2]
	m.block(mgl32.Vec3{x, bedrock, z}, mgl32.Vec3{x + width, GroundAt(x, z) + 3, z + depth})
}

// terrace is 7 m square. Ten stairs of 0.2 m lead up to it from -X, and a ramp 9 m long from +X.
func (m masonry) terrace(corner mgl32.Vec3) {
	const stairs, rise, tread = 10, 0.2, 0.4
	x, z := corner[0], corner[2]
	top := GroundAt(x-stairs*tread, z+3.5) + stairs*rise
	m.block(mgl32.Vec3{x, bedrock, z}, mgl32.Vec3{x + 7, top, z + 7})
	for i := range stairs {
		back, down := x-exact.Mul(tread, float32(i)), exact.Mul(rise, float32(i))
		m.block(mgl32.Vec3{back - tread, bedrock, z + 2}, mgl32.Vec3{back, top - down, z + 5})
	}
	m.slab(mgl32.Vec3{x + 7, bedrock, z + 2}, mgl32.Vec3{x + 16, top, z + 5}, GroundAt(x+16, z+3.5)-0.2)
}

func (m masonry) block(low, high mgl32.Vec3) { m.slab(low, high, high[1]) }

// slab is a block whose top slopes to another height at its +X end.
func (m masonry) slab(low, high mgl32.Vec3, end float32) {
	m.quad(m.sides(low, high, end), [4]uint32{3, 7, 6, 2})
}

func (m masonry) fence(reach float32) {
	m.sides(mgl32.Vec3{-reach, bedrock, -reach}, mgl32.Vec3{reach, sky, reach}, sky)
}

// sides adds a slab with no top, and returns the first of its eight vertices.
func (m masonry) sides(low, high mgl32.Vec3, end float32) (first uint32) {
	first = uint32(len(m.Vertices))
	for _, z := range []float32{low[2], high[2]} {
		m.Vertices = append(m.Vertices, mgl32.Vec3{low[0], low[1], z}, mgl32.Vec3{high[0], low[1], z},
			mgl32.Vec3{high[0], end, z}, mgl32.Vec3{low[0], high[1], z})
	}
	for _, face := range [][4]uint32{{3, 2, 1, 0}, {4, 5, 6, 7}, {0, 4, 7, 3}, {1, 2, 6, 5}} {
		m.quad(first, face)
	}
	return first
}

func (m masonry) quad(first uint32, corners [4]uint32) {
	a, b, c, d := first+corners[0], first+corners[1], first+corners[2], first+corners[3]
	m.Triangles = append(m.Triangles, [3]uint32{a, b, c}, [3]uint32{a, c, d})
}
