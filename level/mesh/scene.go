package mesh

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/qmuntal/gltf"

	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/level"
)

// A modelNode stands in for gltf.Node, whose extensions change type with what the rest of the program registers.
type modelNode struct {
	Name        string
	Children    []int
	Mesh, Skin  *int
	Weights     []float64
	Matrix      [16]float64 // zeros if not given, like the rotation
	Translation [3]float64
	Rotation    [4]float64
	Scale       *[3]float64
	Extensions  extensions
	Extras      json.RawMessage
}

// A source is triangles in a node's own space.
type source interface {
	count() int
	add(out *welder, transform affine) error
}

// A placement is a node in the scene.
type placement struct {
	// node is its index in the file, and number that in the outline.
	node, number int
	world        affine
	collider     *geometry

	// The rest is for a node that is taken.

	source source
	form   form
	copies int
	// Under GPU instancing, these give each copy its own transform. Any may be nil.
	translations, rotations, scales *accessor
}

// addScene counts all the scene's triangles before it makes any. It never loads a mesh that is passed over.
func (m *model) addScene(out *welder, o *outline) error {
	placements, err := m.place(o)
	if err != nil {
		return err
	}
	o.decide()
	triangles := 0
	for i := range placements {
		p := &placements[i]
		if !o.nodes[p.number].Use.Taken() {
			continue
		}
		if err := m.furnish(p, &o.nodes[p.number]); err != nil {
			return fmt.Errorf("%s: %w", m.nodeName(p.node), err)
		}
		each := p.source.count()
		if p.form == asRound && each > 0 {
			each = max(each, segments*segments) // about as many as it becomes
		}
		if each == 0 {
			p.copies = 0
		} else if p.copies > (level.MaxTriangles-triangles)/each {
			return errTooMany
		}
		triangles += p.copies * each
	}
	// Growing step by step would leave several times as much garbage. A small file gets no more than it holds.
	out.Triangles = make([][3]uint32, 0, min(int64(triangles), m.geometryBytes))
	for _, p := range placements {
		for instance := range p.copies {
			err := out.addPart(p.number, p.form, func(to *welder) error { return p.source.add(to, p.transform(instance)) })
			if err != nil {
				return fmt.Errorf("%s: %w", m.nodeName(p.node), err)
			}
		}
	}
	return nil
}

func (m *model) nodeName(index int) string {
	if name := m.Nodes[index].Name; name != "" {
		return fmt.Sprintf("node %d (%.60q)", index, name)
	}
	return fmt.Sprint("node ", index)
}

// roots is the default scene's nodes or, with no scenes, those that have no parent.
func (m *model) roots() (roots []int, err error) {
	if len(m.Scenes) > 0 {
		scene, err := item(m.Scenes, m.Scene, "scene")
		if err != nil {
			return nil, err
		}
		return scene.Nodes, nil
	}
	isChild := map[int]bool{}
	for i := range m.Nodes {
		for _, child := range m.Nodes[i].Children {
			isChild[child] = true
		}
	}
	for i := range m.Nodes {
		if !isChild[i] {
			roots = append(roots, i)
		}
	}
	return roots, nil
}

// walk visits some nodes and all that are under them, a generation at a time. Each gets its parent's placement.
func (m *model) walk(roots []int, visit func(index int, node *modelNode, above placement) (placement, error)) error {
	type family struct {
		parent   placement
		children []int
	}
	seen := map[int]bool{}
	for queue := []family{{placement{world: identity}, roots}}; len(queue) > 0; queue = queue[1:] {
		for _, index := range queue[0].children {
			node, err := item(m.Nodes, index, "node")
			if err != nil {
				return err
			}
			if seen[index] {
				return fmt.Errorf("%s is in a cycle, or has two parents", m.nodeName(index))
			}
			seen[index] = true
			p, err := visit(index, node, queue[0].parent)
			if err != nil {
				return fmt.Errorf("%s: %w", m.nodeName(index), err)
			}
			if len(node.Children) > 0 {
				queue = append(queue, family{p, node.Children})
			}
		}
	}
	return nil
}

// place puts the scene's nodes in the outline, and returns those that have a mesh or a collider.
func (m *model) place(o *outline) (placements []placement, err error) {
	roots, err := m.roots()
	if err != nil {
		return nil, err
	}
	numbers, coarser := make([]int, len(m.Nodes)), []int{}
	err = m.walk(roots, func(index int, node *modelNode, above placement) (p placement, err error) {
		p = placement{node: index, number: o.add(above.number, node.Name), world: above.world.after(localTransform(node))}
		numbers[index], o.nodes[p.number].hasMesh = p.number, node.Mesh != nil
		if !o.raw {
			var lods struct{ IDs []int }
			_, err = decode(node.Extensions, lodList, &lods)
			coarser, err = append(coarser, lods.IDs...), errors.Join(err, m.describe(o, &p, node))
		}
		if node.Mesh != nil || o.nodes[p.number].collides {
			placements = append(placements, p)
		}
		return p, err
	})
	for _, index := range coarser {
		if index >= 0 && index < len(numbers) && numbers[index] != 0 {
			o.nodes[numbers[index]].listedLOD = true
		}
	}
	return placements, err
}

// describe tells the outline what the file says of a node, besides its name.
func (m *model) describe(o *outline, p *placement, node *modelNode) (err error) {
	n := &o.nodes[p.number]
	shown := struct{ Visible bool }{true}
	if _, err := decode(node.Extensions, visibility, &shown); err != nil {
		return err
	}
	n.hidden = !shown.Visible || o.nodes[n.Parent].hidden
	n.dropped = o.nodes[n.Parent].dropped
	if n.use == level.UseNoImport || n.dropped != "" { // so that a collider which cannot be read can be left out
		n.dropped = level.UseNoImport
		return nil
	}
	if n.hasMesh && n.use == "" { // Godot lets the mesh's own name ask for a collider
		mesh, err := item(m.Meshes, *node.Mesh, "mesh")
		if err != nil {
			return err
		}
		if mark, _ := readSuffix(mesh.Name); mark.use.Taken() && !mark.standsIn {
			n.mark = mark
		}
	}
	if n.standsIn && !n.hasMesh {
		p.source = emptyShape(node.Extras)
		n.collides = p.source != nil
	}
	p.collider, err = m.readPhysics(o, p.number, node.Extensions)
	return err
}

// emptyShape is the collider that Godot makes of an empty, or nil. It needs the empty's draw type, which glTF keeps
// only if the artist has made it a custom property.
func emptyShape(extras json.RawMessage) source {
	var properties struct {
		DrawType string `json:"empty_draw_type"`
	}
	_ = json.Unmarshal(extras, &properties) // extras may be anything
	points := boxPoints(collide.Vec{X: 2, Y: 2, Z: 2})
	switch properties.DrawType {
	case "", "SINGLE_ARROW", "IMAGE": // the last two are a ray and an endless plane
		return nil
	case "CUBE":
	default:
		points = capsulePoints(0, 1, 1)
	}
	triangles, _ := convexHull(points)
	return faces(triangles)
}

// furnish finds the triangles of a node that is taken, and its copies.
func (m *model) furnish(p *placement, n *node) (err error) {
	node := &m.Nodes[p.node]
	switch {
	case p.collider != nil:
		p.source, p.form, err = m.collider(p.collider)
		if p.form == asDrawn {
			n.Use = level.UseTriangles
		}
	case p.source != nil:
		p.form, n.Use = asSolid, level.UseConvex
	default:
		p.form = n.form
		p.source, err = m.morphed(*node.Mesh, node.Weights)
		if node.Skin != nil {
			p.world = identity // joints place a skin, and it is taken in its bind pose
		}
	}
	if err != nil {
		return err
	}
	p.copies = 1
	var extension struct{ Attributes map[string]int }
	if _, err := decode(node.Extensions, instancing, &extension); err != nil {
		return err
	}
	counted := false
	for _, attribute := range []struct {
		name  string
		width int
		into  **accessor
	}{{"TRANSLATION", 3, &p.translations}, {"ROTATION", 4, &p.rotations}, {"SCALE", 3, &p.scales}} {
		index, given := extension.Attributes[attribute.name]
		if !given {
			continue
		}
		a, err := m.accessor(index, attribute.width)
		if err != nil {
			return err
		}
		if counted && a.Count != p.copies {
			return fmt.Errorf("the attributes of %s differ in count", instancing)
		}
		*attribute.into, p.copies, counted = a, a.Count, true
	}
	return nil
}

func (p *placement) transform(instance int) affine {
	or := func(a *accessor, otherwise [4]float64) [4]float64 {
		if a == nil {
			return otherwise
		}
		return a.at(instance)
	}
	translation, scale := or(p.translations, [4]float64{}), or(p.scales, [4]float64{1, 1, 1})
	return p.world.after(compose(vector(translation[:]), or(p.rotations, gltf.DefaultRotation), vector(scale[:])))
}
