package workload

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/level"
)

// The terrain is a square of cells, centred on the origin. Its vertices run along X, row by row.
const (
	terrainCells = 128
	terrainCell  = 1.5 // metres
)

// Course is a level to roam. It holds only boxes along the axes and at most one mesh, with no transform.
type Course struct {
	Name  string
	Level level.Definition
	// Starts is the space in which actors start, each on the highest surface at its place.
	// Where there is a mesh, they start on that.
	Starts level.Volume
}

// Fell reports whether feet at that height have gone through or off the course.
func (c Course) Fell(height float32) bool { return !(height > c.Starts.Min.Y()-0.5) }

// Courses returns the generated levels: ground, boxes and terrain.
func Courses() []Course {
	return []Course{
		{"ground", level.Definition{Boxes: []level.Box{{Volume: square(200, -1, 0)}}}, square(100, 0, 0)},
		{"boxes", boxes(), square(99, 0, 3)},
		// Half a loop at full speed is 24 m, which from here does not reach the edge.
		{"terrain", level.Definition{Meshes: []level.Mesh{{Shape: terrain(terrainCells)}}}, square(70, -2, 2)},
	}
}

func square(half, bottom, top float32) level.Volume {
	return level.Volume{Min: mgl32.Vec3{-half, bottom, -half}, Max: mgl32.Vec3{half, top, half}}
}

// pen is a ground and four walls round a space, too high to jump from the top of it.
func pen(space level.Volume) []level.Box {
	outer := level.Volume{Min: space.Min.Sub(mgl32.Vec3{1, 1, 1}), Max: space.Max.Add(mgl32.Vec3{1, 5, 1})}
	sides := []level.Box{{Volume: outer}, {Volume: outer}, {Volume: outer}, {Volume: outer}, {Volume: outer}}
	for axis := range 3 {
		sides[axis].Max[axis] = space.Min[axis]
	}
	sides[3].Min[0], sides[4].Min[2] = space.Max[0], space.Max[2]
	return sides
}

func between(random *exact.Random, low, high float32) float32 {
	return low + exact.Mul(high-low, random.Float())
}

func boxes() level.Definition {
	all, random := pen(square(100, 0, 3)), exact.NewStream(1, "boxes").At(0, 0)
	for range 400 {
		corner := mgl32.Vec3{between(&random, -100, 96), 0, between(&random, -100, 96)}
		size := mgl32.Vec3{between(&random, 1, 4), between(&random, 0.2, 3), between(&random, 1, 4)}
		all = append(all, level.Box{Volume: level.Volume{Min: corner, Max: corner.Add(size)}})
	}
	return level.Definition{Boxes: all}
}

// GroundAt is the terrain's height at its vertices, 2 sin(x/9) cos(z/7), and within 3 cm of it elsewhere.
func GroundAt(x, z float32) float32 {
	const degrees = 180 / math.Pi
	sin, _ := exact.SinCos(exact.Mul(float64(x)/9, degrees))
	_, cos := exact.SinCos(exact.Mul(float64(z)/7, degrees))
	return float32(2 * sin * cos)
}

// terrain has an even number of cells along each side. Its triangles wind so that they face up.
func terrain(cells uint32) *level.Shape {
	shape, side := &level.Shape{}, cells+1
	for i := range side * side {
		column, row := i%side, i/side
		x, z := float32(int32(column-cells/2))*terrainCell, float32(int32(row-cells/2))*terrainCell
		shape.Vertices = append(shape.Vertices, mgl32.Vec3{x, GroundAt(x, z), z})
		if column < cells && row < cells {
			shape.Triangles = append(shape.Triangles, [3]uint32{i, i + side, i + side + 1}, [3]uint32{i, i + side + 1, i + 1})
		}
	}
	return shape
}
