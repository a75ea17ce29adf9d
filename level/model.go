package level

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/collide"
)

// Mesh is triangles, which block from both sides. It is scaled, then turned, then moved.
type Mesh struct {
	Piece
	// File is a glTF, GLB or OBJ model, relative to the file that names it. [Build] reads no files:
	// a scenario puts what it holds into Shape, and a program does so with package level/mesh.
	File  string `yaml:"file"`
	Shape *Shape `yaml:"-"`
	// Raw takes every mesh of the file as it is drawn, whatever its name or its collider says.
	Raw bool `yaml:"raw"`
	// CollidersOnly takes the colliders that the artist made, and no other mesh.
	CollidersOnly bool `yaml:"colliders_only"`
	// Only names the nodes to take, each with all that is under it. In a name, * is any text and ? any one character.
	Only []string `yaml:"only"`
	// Except names nodes to leave out, in the same way. It prevails over Only.
	Except []string `yaml:"except"`
	// Pieces makes named pieces of nodes, which its keys name in the same way. A piece's name defaults to its node's.
	Pieces map[string]Piece `yaml:"pieces"`
	// Scale defaults to 1.
	Scale *float32 `yaml:"scale" above:"0"`
	// Rotation is about the model's origin, as for a [Box].
	Rotation  mgl32.Vec3 `yaml:"rotation"`
	Position  mgl32.Vec3 `yaml:"position"`
	Climbable bool       `yaml:"climbable"`
}

// Shape is a model's triangles. Their winding does not matter, and those with no area are left out.
type Shape struct {
	Vertices  []mgl32.Vec3
	Triangles [][3]uint32 // indices into Vertices
	// Nodes is the model's outline, with each parent before its children. The first is number 1. It may be empty.
	Nodes []Node
	// Parts shares out the triangles, in their order. Any that are left over belong to no node.
	Parts []Part
}

// Node is an object or a group in a model.
type Node struct {
	Name string
	// Aliases are other names that it answers to, such as Gate for Gate-col. A piece that a glob makes of it
	// takes the first.
	Aliases []string
	// Parent is the number of the node that holds it, or 0.
	Parent int
	// For is the number of the drawn node that it is a collider for, or 0. Whatever chooses that node chooses this one.
	For int
	Use Use
}

// Part is some triangles of one node.
type Part struct {
	// Node is the node's number, or 0.
	Node int
	// Triangles is how many it has.
	Triangles int
	// Solid says that they are the faces of a convex body, which is solid inside as a [Box] is.
	Solid bool
}

// Use is what becomes of a node, and why. It is empty for one that only holds others. Recordings store these words.
type Use string

// These are the uses of a node that is taken.
const (
	// UseDrawn and UseHidden are meshes with no collider, which block as they are drawn or would be.
	UseDrawn  Use = "drawn"
	UseHidden Use = "hidden"
	// UseTriangles is a collider that is a hollow surface.
	UseTriangles Use = "triangles"
	// UseConvex is a collider that is a hull or a primitive.
	UseConvex Use = "convex"
)

// These are the reasons for which a model's reader passes over a node.
const (
	UseNoImport Use = "noimp"
	UseNavMesh  Use = "navmesh"
	UseOccluder Use = "occluder"
	UseSocket   Use = "socket"
	// UseLOD is a coarser copy of another mesh.
	UseLOD Use = "lod"
	// UseReplaced is a drawn mesh that has a collider.
	UseReplaced Use = "replaced"
	// UseTrigger is a trigger volume, or what is drawn for one.
	UseTrigger Use = "trigger"
	// UseNoArea is a drawn mesh of only points and lines.
	UseNoArea Use = "no_area"
	// UseShapeless is a collider for which the file holds no shape, or one with no area.
	UseShapeless Use = "shapeless"
)

// These are the reasons for which a [Mesh] passes over a node: its Except, its Only and its CollidersOnly.
const (
	UseExcepted   Use = "excepted"
	UseNotChosen  Use = "not_chosen"
	UseNoCollider Use = "no_collider"
)

// Taken reports whether a node with this use blocks.
func (u Use) Taken() bool { return u.Drawn() || u == UseTriangles || u == UseConvex }

// Drawn reports whether a node with this use blocks only for want of a collider.
func (u Use) Drawn() bool { return u == UseDrawn || u == UseHidden }

// Describe says what a node with this use is, to follow "it is".
func (u Use) Describe() string { return cmp.Or(descriptions[u], string(u)) }

var descriptions = map[Use]string{
	UseDrawn: "a drawn mesh", UseHidden: "a hidden mesh", UseTriangles: "a triangle collider",
	UseConvex: "a convex collider", UseNoImport: "marked -noimp", UseNavMesh: "a navigation mesh",
	UseOccluder: "an occluder", UseSocket: "a socket", UseLOD: "a coarser LOD", UseReplaced: "replaced by a collider",
	UseTrigger: "a trigger", UseNoArea: "a mesh with no area", UseShapeless: "a collider with no shape",
	UseExcepted: "left out by except", UseNotChosen: "left out by only", UseNoCollider: "left out by colliders_only",
}

// addMesh places the chosen sections of the mesh at a path, such as meshes.2.
func addMesh(named *pieces, path string, mesh *Mesh, sections []Section) error {
	vertices, sections, err := usedVertices(mesh.Shape.Vertices, sections)
	if err != nil {
		return err
	}
	mesh.Place(vertices)
	if len(sections) == 0 {
		named.surface(path, mesh.Piece, false) // so that its name is known
	}
	for _, section := range sections {
		if err := checkWithinEdge(vertices, section.Triangles); err != nil {
			return err
		}
		at := path
		if section.key != "" {
			at += ".pieces." + section.key
		}
		surface := named.surface(at, section.Piece, mesh.Climbable)
		named.builder.AddMesh(vertices, section.Triangles, surface)
		if section.Solid {
			named.builder.AddInside(vertices, section.Triangles, surface)
		}
	}
	return nil
}

// usedVertices checks the sections' indices, and copies the vertices. Where that is less, as for one wall of a large
// kit, it copies only the sections' corners, and returns the sections numbered to suit.
func usedVertices(all []mgl32.Vec3, sections []Section) ([]mgl32.Vec3, []Section, error) {
	corners := 0
	for _, section := range sections {
		for i, triangle := range section.Triangles {
			if index := max(triangle[0], triangle[1], triangle[2]); int64(index) >= int64(len(all)) {
				return nil, nil, fmt.Errorf("triangle %d has the vertex %d, but there are only %d",
					section.first+i, index, len(all))
			}
		}
		corners += 3 * len(section.Triangles)
	}
	if 2*corners >= len(all) {
		return slices.Clone(all), sections, nil
	}
	used, sections := make([]mgl32.Vec3, 0, corners), slices.Clone(sections)
	for i := range sections {
		triangles := slices.Clone(sections[i].Triangles)
		for j := range triangles {
			for k, index := range triangles[j] {
				triangles[j][k], used = uint32(len(used)), append(used, all[index])
			}
		}
		sections[i].Triangles = triangles
	}
	return used, sections, nil
}

// Place scales, turns and moves some vertices of the mesh's shape to where the level has them.
func (m *Mesh) Place(vertices []mgl32.Vec3) {
	scale := 1.0
	if m.Scale != nil {
		scale = float64(*m.Scale)
	}
	turn, offset := rotation(m.Rotation), collide.Wide(&m.Position)
	for i := range vertices {
		turn(collide.Wide(&vertices[i]).Scale(scale)).Add(offset).Store(&vertices[i])
	}
}

func checkWithinEdge(vertices []mgl32.Vec3, triangles [][3]uint32) error {
	for _, triangle := range triangles {
		for _, index := range triangle {
			if v := vertices[index]; !(mgl32.Abs(v[0]) <= Edge && mgl32.Abs(v[1]) <= Edge && mgl32.Abs(v[2]) <= Edge) {
				return fmt.Errorf("a vertex is at %v, and not within %d m of the origin: is the scale right?", v, Edge)
			}
		}
	}
	return nil
}
