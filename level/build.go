package level

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/document"
)

// killDepth is how far under the level an actor dies, unless the definition says otherwise, in metres.
const killDepth = 100

// Build checks a definition and makes its level, which keeps no reference to the meshes' shapes.
// The error is [rules.Problems], with paths such as boxes.3.max.
func Build(d Definition) (*Level, error) {
	b := builder{Level: &Level{checkouts: slices.Clone(d.Checkouts), water: len(d.Water) > 0}, extent: noBounds()}
	if b.problems = document.Check(d).Then(check(d)); len(b.problems) > 0 {
		return nil, b.problems
	}
	for _, box := range d.Boxes {
		b.addBox(box)
	}
	for _, ramp := range d.Ramps {
		b.addRamp(ramp)
	}
	for i, definition := range d.Platforms {
		p, swept := newPlatform(definition)
		b.platforms, b.fastest = append(b.platforms, p), most(b.fastest, p.speed)
		b.add(piece{kind: platformPiece, detail: uint32(i)}, swept)
	}
	for _, water := range d.Water {
		b.add(piece{kind: waterPiece}, bounds{water.Min, water.Max})
	}
	for i, checkout := range d.Checkouts {
		b.add(piece{kind: checkoutPiece, detail: uint32(i)}, bounds{checkout.Min, checkout.Max})
	}
	for i, mesh := range d.Meshes {
		b.addMesh(fmt.Sprint("meshes.", i), mesh)
	}
	if b.count >= 1<<numberBits {
		b.problems.Add("", "the level has %d pieces, and may have at most %d", b.count, 1<<numberBits-1)
	}
	if len(b.problems) > 0 {
		return nil, b.problems
	}
	b.arrange()
	b.enclose(d)
	return b.Level, nil
}

func check(d Definition) (problems document.Problems) {
	volume := func(list string, i int, v Volume) {
		if v.Max[0] < v.Min[0] || v.Max[1] < v.Min[1] || v.Max[2] < v.Min[2] {
			problems.Add(fmt.Sprint(list, ".", i, ".max"), "%v is less than min, %v, on some axis", v.Max, v.Min)
		} else if v.Max == v.Min {
			problems.Add(fmt.Sprint(list, ".", i), "needs a min and a max that differ")
		}
	}
	for i, box := range d.Boxes {
		volume("boxes", i, box.Volume)
	}
	for i, ramp := range d.Ramps {
		volume("ramps", i, ramp.Volume)
	}
	for i, water := range d.Water {
		volume("water", i, water)
	}
	for i, checkout := range d.Checkouts {
		volume("checkouts", i, checkout)
	}
	for i, platform := range d.Platforms {
		if volume("platforms", i, platform.Volume); len(platform.Path) == 0 {
			problems.Add(fmt.Sprint("platforms.", i, ".path"), "needs at least one stop")
		}
		if platform.Pause.IsPercent() {
			problems.Add(fmt.Sprint("platforms.", i, ".pause"), "cannot be a percentage")
		}
	}
	if len(d.Platforms) > MaxPlatforms {
		problems.Add("platforms", "there are %d, and a level has at most %d", len(d.Platforms), MaxPlatforms)
	}
	triangles := 0
	for i, mesh := range d.Meshes {
		if mesh.Shape == nil {
			problems.Add(fmt.Sprint("meshes.", i), "has no shape: name a file, or read one with package level/mesh")
		} else if triangles += len(mesh.Shape.Triangles); triangles > MaxTriangles {
			problems.Add(fmt.Sprint("meshes.", i), "takes the level past the limit of %d triangles", MaxTriangles)
			break
		}
	}
	return problems
}

// builder numbers the pieces: the loose ones, and then each mesh's triangles. Those are made only
// when their place is known, so that a large mesh is never held twice.
type builder struct {
	*Level
	loose       []piece
	looseBounds []bounds
	meshes      []placedMesh
	count       int
	extent      bounds
	problems    document.Problems
}

type placedMesh struct {
	Shape
	first     int
	climbable bool
}

func (b *builder) add(p piece, box bounds) {
	b.loose, b.looseBounds = append(b.loose, p), append(b.looseBounds, box)
	b.count++
	b.extent.include(&box)
	b.climbable = b.climbable || p.climbable
}

func (b *builder) addMesh(path string, mesh Mesh) {
	scale := 1.0
	if mesh.Scale != nil {
		scale = float64(*mesh.Scale)
	}
	turn, offset := rotation(mesh.Rotation), Wide(&mesh.Position)
	placed := placedMesh{first: b.count, climbable: mesh.Climbable}
	placed.Triangles, placed.Vertices = mesh.Shape.Triangles, make([]mgl32.Vec3, len(mesh.Shape.Vertices))
	for i := range placed.Vertices {
		turn(Wide(&mesh.Shape.Vertices[i]).Scale(scale)).Add(offset).Store(&placed.Vertices[i])
	}
	for i, triangle := range placed.Triangles {
		for _, index := range triangle {
			if int64(index) >= int64(len(placed.Vertices)) {
				b.problems.Add(path, "triangle %d has the vertex %d, but there are only %d", i, index, len(placed.Vertices))
				return
			}
			v := placed.Vertices[index]
			if !(mgl32.Abs(v[0]) <= Edge && mgl32.Abs(v[1]) <= Edge && mgl32.Abs(v[2]) <= Edge) {
				b.problems.Add(path, "a vertex is at %v, and not within %d m of the origin: is the scale right?", v, Edge)
				return
			}
			b.extent.includePoint(v)
		}
	}
	b.meshes, b.count = append(b.meshes, placed), b.count+len(placed.Triangles)
	b.climbable = b.climbable || mesh.Climbable
}

// piece makes the piece of a number. A triangle with no area is none.
func (b *builder) piece(number int) (p piece, box bounds, ok bool) {
	if number < len(b.loose) {
		return b.loose[number], b.looseBounds[number], true
	}
	after, _ := slices.BinarySearchFunc(b.meshes, number+1, func(m placedMesh, n int) int { return m.first - n })
	mesh := &b.meshes[after-1]
	corners := &mesh.Triangles[number-mesh.first]
	return newTriangle(mesh.Vertices[corners[0]], mesh.Vertices[corners[1]], mesh.Vertices[corners[2]], mesh.climbable)
}

// arrange lays the pieces out along the tree's curve.
func (b *builder) arrange() {
	origin := Wide(&b.extent.min)
	size := Wide(&b.extent.max).Sub(origin)
	side, keys := max(size.X, size.Y, size.Z, 1), make([]uint64, 0, b.count)
	for number := range b.count {
		if _, box, ok := b.piece(number); ok {
			keys = append(keys, mortonKey(&box, origin, side, number))
		}
	}
	slices.Sort(keys)
	const enclosing = 6
	b.pieces, b.bounds = make([]piece, len(keys), len(keys)+enclosing), make([]bounds, len(keys), len(keys)+enclosing)
	for i, key := range keys {
		b.pieces[i], b.bounds[i], _ = b.piece(int(key & (1<<numberBits - 1)))
	}
	b.tree = newTree(keys, b.bounds)
	b.grid = newGrid(&b.tree, b.bounds)
}

// enclose adds the floor, first, and the walls and lid of the world.
func (b *builder) enclose(d Definition) {
	const far = 4 * Edge
	all := bounds{mgl32.Vec3{-far, -far, -far}, mgl32.Vec3{far, far, far}}
	b.open = bounds{mgl32.Vec3{-Edge, -far, -Edge}, mgl32.Vec3{Edge, Edge, Edge}}
	lowest := b.extent.min[1]
	if d.Floor != nil {
		b.open.min[1], lowest = *d.Floor, min(lowest, *d.Floor)
	} else if b.count == 0 {
		lowest = 0
	}
	if b.killHeight = lowest - killDepth; d.KillHeight != nil {
		b.killHeight = *d.KillHeight
	}
	for _, axis := range []int{1, 0, 2} {
		below, above := all, all
		below.max[axis], above.min[axis] = b.open.min[axis], b.open.max[axis]
		if axis != 1 || d.Floor != nil {
			b.pieces, b.bounds = append(b.pieces, piece{kind: boxPiece}), append(b.bounds, below)
		}
		b.pieces, b.bounds = append(b.pieces, piece{kind: boxPiece}), append(b.bounds, above)
	}
}
