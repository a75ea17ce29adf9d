package mesh

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/level"
)

// These are the extensions that hold colliders.
const (
	omiBody     = "OMI_physics_body"
	omiShape    = "OMI_physics_shape"
	omiCollider = "OMI_collider" // what omiShape was first called
	khrBody     = "KHR_physics_rigid_bodies"
	khrShapes   = "KHR_implicit_shapes"
)

// extensions is those of a node or of the whole document. Each is decoded only if it is needed.
type extensions map[string]json.RawMessage

// decode reads an extension into a value, and reports whether it is there.
func decode[T any](all extensions, name string, into *T) (given bool, err error) {
	raw, given := all[name]
	if !given {
		return false, nil
	}
	if err := unmarshal(raw, into); err != nil {
		return true, fmt.Errorf("%s: %w", name, err)
	}
	return true, nil
}

// physicsBody is a node's omiBody or khrBody.
type physicsBody struct {
	Motion, Trigger *struct{}
	Collider        *struct {
		geometry
		Geometry *geometry
	}
	// Type is all that the first form of omiBody has.
	Type string
}

// geometry says where a collider's shape is.
type geometry struct {
	Shape, Mesh, Node *int
	ConvexHull        bool
	// Collider is omiCollider's word for Shape.
	Collider *int

	// list is the extension whose shapes Shape counts in.
	list string
}

// A shape is an item of such a list. Its dimensions are under the name of its type or, in omiCollider, beside it.
type shape struct {
	Type string
	dimensions
	Box, Sphere, Capsule, Cylinder, Convex, Trimesh *dimensions

	faces [][3]mgl32.Vec3 // of a primitive, once they are needed
	solid bool
}

type dimensions struct {
	Size, Extents                           *[3]float64 // whole and half
	Radius, RadiusBottom, RadiusTop, Height *float64
	Mesh                                    *int
	IsTrigger                               bool
}

// readPhysics notes what a node's extensions say of its body, and returns its collider if it has one.
func (m *model) readPhysics(o *outline, number int, all extensions) (collider *geometry, err error) {
	n := &o.nodes[number]
	n.body, n.trigger = o.nodes[n.Parent].body, o.nodes[n.Parent].trigger
	for _, names := range [][2]string{{khrBody, khrShapes}, {omiBody, omiShape}} {
		var body physicsBody
		if _, err := decode(all, names[0], &body); err != nil {
			return nil, err
		}
		if body.Motion != nil || body.Type != "" {
			n.body, n.trigger = number, body.Type == "trigger"
		}
		n.trigger = n.trigger || body.Trigger != nil
		if c := body.Collider; c != nil {
			g := cmp.Or(c.Geometry, &c.geometry)
			g.list, n.trigger = names[1], false
			if g.Shape != nil && *g.Shape >= 0 || g.Mesh != nil || g.Node != nil {
				collider = g
			} else { // its shapes are those of the nodes under it
				n.body, n.standsIn = number, n.standsIn || !n.hasMesh
			}
		}
	}
	for _, name := range []string{omiShape, omiCollider} { // as a node had them before omiBody held its collider
		g := geometry{list: name}
		given, err := decode(all, name, &g)
		if err != nil {
			return nil, err
		}
		if !given || collider != nil {
			continue
		}
		g.Shape = cmp.Or(g.Shape, g.Collider)
		if g.Shape == nil {
			return nil, fmt.Errorf("its %s is of an early draft, which cannot be read: export it again", name)
		}
		s, err := m.shape(&g)
		if err != nil {
			return nil, err
		}
		n.trigger = n.trigger || s.own().IsTrigger
		if !n.trigger {
			collider = &g
		}
	}
	if collider != nil {
		n.collides, n.use = true, level.UseConvex // until its shape is read
	}
	return collider, nil
}

func (m *model) shape(g *geometry) (*shape, error) {
	if _, read := m.shapes[g.list]; !read {
		var lists struct{ Shapes, Colliders []shape }
		if _, err := decode(m.Extensions, g.list, &lists); err != nil {
			return nil, err
		}
		m.shapes[g.list] = append(lists.Shapes, lists.Colliders...)
	}
	return item(m.shapes[g.list], *g.Shape, g.list+" shape")
}

func (s *shape) own() *dimensions {
	byType := map[string]*dimensions{
		"box": s.Box, "sphere": s.Sphere, "capsule": s.Capsule, "cylinder": s.Cylinder, "convex": s.Convex,
		"trimesh": s.Trimesh,
	}
	return cmp.Or(byType[s.Type], &s.dimensions)
}

// collider finds the triangles of an extension's collider, and how they are to be taken.
func (m *model) collider(g *geometry) (source, form, error) {
	how := asDrawn
	if g.ConvexHull {
		how = asHull
	}
	if g.Shape == nil && g.Node != nil {
		from, err := m.subtree(*g.Node)
		return from, how, err
	}
	mesh := g.Mesh
	if g.Shape != nil {
		s, err := m.shape(g)
		if err != nil {
			return nil, 0, err
		}
		switch s.Type {
		case "convex", "hull":
			mesh, how = s.own().Mesh, asHull
		case "trimesh":
			mesh = s.own().Mesh
		default:
			return s.primitive(g.list)
		}
	}
	if mesh == nil {
		return nil, 0, errors.New("its collider names no mesh")
	}
	from, err := m.morphed(*mesh, nil)
	return from, how, err
}

func (s *shape) primitive(list string) (source, form, error) {
	if s.faces == nil {
		points, err := s.points(list)
		if err != nil {
			return nil, 0, err
		}
		s.faces, s.solid = convexHull(points)
	}
	if !s.solid {
		return faces(s.faces), asDrawn, nil
	}
	return faces(s.faces), asSolid, nil
}

func (s *shape) points(list string) ([]mgl32.Vec3, error) {
	d, radius, height := s.own(), 0.5, 2.0
	switch {
	case list == khrShapes && s.Type != "sphere":
		radius, height = 0.25, 0.5
	case s.Type == "capsule" && d.Radius == nil:
		height = 1
	}
	radius, height = *cmp.Or(d.Radius, &radius), *cmp.Or(d.Height, &height)
	bottom, top := *cmp.Or(d.RadiusBottom, &radius), *cmp.Or(d.RadiusTop, &radius)
	size := vector(cmp.Or(d.Size, &[3]float64{1, 1, 1})[:])
	if d.Size == nil && d.Extents != nil {
		size = vector(d.Extents[:]).Scale(2)
	}
	for _, length := range []float64{radius, height, bottom, top, size.X, size.Y, size.Z} {
		if length < 0 || length > 1e30 {
			return nil, fmt.Errorf("its %.20q collider has a size of %v", s.Type, length)
		}
	}
	switch s.Type {
	case "box":
		return boxPoints(size), nil
	case "sphere":
		return capsulePoints(0, radius, radius), nil
	case "cylinder":
		return cylinderPoints(height, bottom, top), nil
	case "capsule":
		if d.Radius != nil && list != khrShapes { // the form that Godot writes, whose height is from tip to tip
			height = max(height-exact.Mul(2, radius), 0)
		}
		return capsulePoints(height, bottom, top), nil
	}
	return nil, fmt.Errorf("its collider is a %.20q, which cannot be read: "+
		"make it a box, sphere, capsule, cylinder, convex or trimesh", s.Type)
}

// faces is a source whose triangles are at hand.
type faces [][3]mgl32.Vec3

func (f faces) count() int { return len(f) }

func (f faces) add(out *welder, transform affine) error {
	for _, corners := range f {
		for i := range corners {
			transform.point(collide.Wide(&corners[i])).Store(&corners[i])
		}
		if err := out.add(corners); err != nil {
			return err
		}
	}
	return nil
}

// A compound is a source of several meshes, each in its own place.
type compound []placement

func (c compound) count() (triangles int) {
	for _, p := range c {
		triangles += p.source.count()
	}
	return triangles
}

func (c compound) add(out *welder, transform affine) error {
	for _, p := range c {
		if err := p.source.add(out, transform.after(p.world)); err != nil {
			return err
		}
	}
	return nil
}

// subtree gathers the meshes in and under a node, which need not be in the scene, as they lie in that node's own space.
func (m *model) subtree(root int) (meshes compound, err error) {
	if known, ok := m.subtrees[root]; ok {
		return known, nil
	}
	triangles := 0
	err = m.walk([]int{root}, func(index int, node *modelNode, above placement) (placement, error) {
		p := placement{world: identity}
		if index != root {
			p.world = above.world.after(localTransform(node))
		}
		m.visits++
		if m.visits > level.MaxTriangles {
			return p, fmt.Errorf("its colliders are over the limit of %d nodes", level.MaxTriangles)
		}
		if node.Mesh == nil {
			return p, nil
		}
		from, err := m.morphed(*node.Mesh, node.Weights)
		if err != nil || from.count() == 0 {
			return p, err
		}
		p.source, triangles = from, triangles+from.count()
		if triangles > level.MaxTriangles {
			return p, errTooMany
		}
		meshes = append(meshes, p)
		return p, nil
	})
	m.subtrees[root] = meshes
	return meshes, err
}
