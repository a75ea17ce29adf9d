package collide

import (
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/kernel"
)

// killDepth is how far under the level an actor dies, unless the definition says otherwise, in metres.
const killDepth = 100

// MaxPieces is the most triangles and boxes that a geometry has.
const MaxPieces = 1<<numberBits - 1

// Builder makes a geometry. It numbers the pieces: the loose ones, and then each mesh's triangles. Those are made only
// when their place is known, so that a large mesh is never held twice.
type Builder struct {
	*Geometry
	loose       []part
	looseBounds []bounds
	meshes      []placedMesh
	count       int
	extent      bounds
}

type placedMesh struct {
	vertices  []mgl32.Vec3
	triangles [][3]uint32
	first     int // among the meshes' triangles
	surface   Surface
}

// Surface is what a part of a level is, besides its shape.
type Surface struct {
	Climbable bool
	// Name is what [Builder.AddName] gave, or 0.
	Name uint16
}

// A part is a piece that has no place yet.
type part struct {
	piece
	tag
}

func (s Surface) of(kind pieceKind, detail int) part {
	return part{piece{detail: uint32(detail)}, tag{kind: kind, climbable: s.Climbable, name: s.Name}}
}

// NewBuilder starts with empty space.
func NewBuilder() *Builder {
	return &Builder{Geometry: &Geometry{numbers: map[string]uint16{}, kept: new(sync.Map)}, extent: noBounds()}
}

// AddName numbers a new name, of which there are at most [MaxNamed]. Its [Named] may be set until the end.
func (b *Builder) AddName(name string) uint16 {
	b.named = append(b.named, Named{Name: name, Enabled: true, solid: noBounds(), zone: noBounds()})
	b.numbers[name] = uint16(len(b.named))
	return b.numbers[name]
}

// Pieces counts the pieces that have been added.
func (b *Builder) Pieces() int { return b.count }

// Finish returns the geometry, with an endless floor unless that is nil. A nil kill height is well under all the rest.
func (b *Builder) Finish(floor, killHeight *float32) *Geometry {
	b.arrange()
	b.arrangeZones()
	b.breaks = slices.ContainsFunc(b.named, func(n Named) bool { return n.Health > 0 })
	b.enclose(floor, killHeight)
	return b.Geometry
}

func (b *Builder) add(p part, box bounds) {
	b.loose, b.looseBounds = append(b.loose, p), append(b.looseBounds, box)
	b.count++
	b.include(&box, Surface{p.climbable, p.name})
}

// include notes that the level has some surface within a box.
func (b *Builder) include(box *bounds, s Surface) {
	b.extent.include(box)
	b.climbable = b.climbable || s.Climbable
	if s.Name != 0 {
		named := b.Named(int(s.Name))
		named.Solid, b.switches = true, true
		named.solid.include(box)
	}
}

// AddBox adds a solid block along the axes.
func (b *Builder) AddBox(low, high mgl32.Vec3, s Surface) {
	b.add(s.of(boxPiece, 0), bounds{low, high})
}

// AddPlatform adds a block that travels.
func (b *Builder) AddPlatform(low, high mgl32.Vec3, route Route, s Surface) {
	p, swept := newPlatform(bounds{low, high}, route)
	b.add(s.of(platformPiece, len(b.platforms)), swept)
	if s.Name != 0 {
		named := b.Named(int(s.Name))
		p.clock, named.Platforms = b.clocks, append(named.Platforms, uint16(len(b.platforms)+1))
		p.name = s.Name
		b.clocks++
	}
	b.platforms, b.fastest = append(b.platforms, p), most(b.fastest, p.fastest)
}

// AddWater adds a volume to swim in.
func (b *Builder) AddWater(low, high mgl32.Vec3) {
	b.add(Surface{}.of(waterPiece, 0), bounds{low, high})
}

// AddCheckout adds a volume in which carts pay.
func (b *Builder) AddCheckout(low, high mgl32.Vec3) {
	b.add(Surface{}.of(checkoutPiece, len(b.checkouts)), bounds{low, high})
	b.checkouts = append(b.checkouts, bounds{low, high})
}

// AddMesh adds triangles, whose indices have been checked.
func (b *Builder) AddMesh(vertices []mgl32.Vec3, triangles [][3]uint32, s Surface) {
	extent := noBounds()
	for _, triangle := range triangles {
		for _, index := range triangle {
			extent.includePoint(vertices[index])
		}
	}
	b.include(&extent, s)
	b.meshes = append(b.meshes, placedMesh{vertices, triangles, b.count - len(b.loose), s})
	b.count += len(triangles)
}

// AddSolid adds the faces of a convex solid with the corners of a box, and its inside. The bits of a corner's
// index say whether it is at the box's max along X, Y and Z.
func (b *Builder) AddSolid(all [8]mgl32.Vec3, s Surface) {
	centre, extent := Vec{}, noBounds()
	for _, corner := range all {
		centre = centre.Along(Wide(&corner), 1.0/8)
		extent.includePoint(corner)
	}
	var outside []plane
	for _, face := range [...][4]int{{0, 2, 6, 4}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 5, 7, 6}} {
		for half := range 2 {
			triangle, box, ok := newTriangle(all[face[0]], all[face[half+1]], all[face[half+2]], s)
			if !ok {
				continue
			}
			b.add(triangle, box)
			outside = append(outside, facingAway(triangle.normal, Wide(&all[face[0]]), centre))
		}
	}
	if len(outside) > 2*2 { // not a sheet, which has no inside
		b.addInside(outside, extent, s)
	}
}

// AddInside makes solid the convex body whose faces are some triangles of a mesh.
func (b *Builder) AddInside(vertices []mgl32.Vec3, faces [][3]uint32, s Surface) {
	centre, extent := Vec{}, noBounds()
	for _, face := range faces {
		for _, index := range face {
			centre = centre.Along(Wide(&vertices[index]), 1/float64(3*len(faces)))
			extent.includePoint(vertices[index])
		}
	}
	// Rounding may tip a sliver any way, and its plane would then cut through the body. Its neighbours do without it.
	narrowest := mul(1e-4, Wide(&extent.max).Sub(Wide(&extent.min)).Len()) + mul(1e-6, centre.Len())
	var outside []plane
	for _, face := range faces {
		corner := Wide(&vertices[face[0]])
		u, v := Wide(&vertices[face[1]]).Sub(corner), Wide(&vertices[face[2]]).Sub(corner)
		if cross := u.Cross(v); cross.Len() > mul(narrowest, max(u.Len(), v.Len())) {
			outside = append(outside, facingAway(cross.Unit(), corner, centre))
		}
	}
	if len(outside) >= 4 { // the fewest that enclose anything
		b.addInside(outside, extent, s)
	}
}

func (b *Builder) addInside(outside []plane, extent bounds, s Surface) {
	b.add(Surface{Name: s.Name}.of(insidePiece, len(b.solids)), extent)
	b.solids = append(b.solids, outside)
}

// facingAway is the plane through a corner, with its normal turned away from a body's centre.
func facingAway(normal, corner, centre Vec) plane {
	if normal.Dot(corner.Sub(centre)) < 0 {
		normal = Vec{}.Sub(normal)
	}
	return plane{normal, normal.Dot(corner)}
}

func newTriangle(a, b, c mgl32.Vec3, s Surface) (p part, box bounds, ok bool) {
	const leastArea = 1e-14 // m², doubled
	cross := Wide(&b).Sub(Wide(&a)).Cross(Wide(&c).Sub(Wide(&a)))
	if cross.Y < 0 {
		b, c, cross = c, b, Vec{}.Sub(cross)
	}
	box = bounds{a, a}
	box.includePoint(b)
	box.includePoint(c)
	p = s.of(trianglePiece, 0)
	p.normal, p.corners = cross.Unit(), [3]mgl32.Vec3{a, b, c}
	return p, box, cross.Len() > leastArea
}

// piece makes the piece that has a number. It reports false for a triangle with no area.
func (b *Builder) piece(number int) (p part, box bounds, ok bool) {
	if number < len(b.loose) {
		return b.loose[number], b.looseBounds[number], true
	}
	number -= len(b.loose)
	after, _ := slices.BinarySearchFunc(b.meshes, number+1, func(m placedMesh, n int) int { return m.first - n })
	mesh := &b.meshes[after-1]
	corners := &mesh.triangles[number-mesh.first]
	return newTriangle(mesh.vertices[corners[0]], mesh.vertices[corners[1]], mesh.vertices[corners[2]], mesh.surface)
}

// arrange lays the pieces out along the tree's curve.
func (b *Builder) arrange() {
	keys := alongCurve(&b.extent, b.count, func(number int) (bounds, bool) {
		_, box, ok := b.piece(number)
		return box, ok
	})
	const enclosing = 6
	count := len(keys)
	b.pieces = make([]piece, count+enclosing)
	b.tags, b.bounds = make([]tag, count, count+enclosing), make([]bounds, count, count+enclosing)
	b.plain = !b.switches
	for i, key := range keys {
		p, box, _ := b.piece(numberOf(key))
		b.pieces[i], b.tags[i], b.bounds[i], b.plain = p.piece, p.tag, box, b.plain && p.kind <= boxPiece
		if p.kind == waterPiece {
			b.waters = append(b.waters, int32(i))
		}
		if p.kind == trianglePiece {
			if b.prisms == nil {
				b.prisms = make([]kernel.Prism, count+enclosing)
			}
			setPrism(&b.prisms[i], &p.piece)
		}
	}
	b.tree = newTree(keys, b.bounds)
	b.grid = newGrid(&b.tree, b.bounds)
}

// enclose adds the floor, first, and the walls and lid of the world.
func (b *Builder) enclose(floor, killHeight *float32) {
	const far = 4 * Edge
	all := bounds{mgl32.Vec3{-far, -far, -far}, mgl32.Vec3{far, far, far}}
	b.open = bounds{mgl32.Vec3{-Edge, -far, -Edge}, mgl32.Vec3{Edge, Edge, Edge}}
	lowest := b.extent.min[1]
	if floor != nil {
		b.open.min[1], lowest = *floor, min(lowest, *floor)
	} else if b.count == 0 {
		lowest = 0
	}
	b.killHeight = lowest - killDepth
	if killHeight != nil {
		b.killHeight = *killHeight
	}
	for _, axis := range []int{1, 0, 2} {
		below, above := all, all
		below.max[axis], above.min[axis] = b.open.min[axis], b.open.max[axis]
		if axis != 1 || floor != nil {
			b.tags, b.bounds = append(b.tags, tag{kind: boxPiece}), append(b.bounds, below)
		}
		b.tags, b.bounds = append(b.tags, tag{kind: boxPiece}), append(b.bounds, above)
	}
	b.pieces = b.pieces[:len(b.tags)]
}
