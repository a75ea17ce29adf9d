package mesh

import (
	"encoding/json"
	"fmt"

	"github.com/qmuntal/gltf"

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
	Extensions  map[string]json.RawMessage
}

// A placement is a node that has a mesh.
type placement struct {
	node    int
	mesh    *modelMesh
	weights []float64
	world   affine
	copies  int
	// Under GPU instancing, these give each copy its own transform. Any may be nil.
	translations, rotations, scales *accessor
}

// addScene counts all the scene's triangles before it makes any.
func (m *model) addScene(out *welder) error {
	placements, err := m.place()
	if err != nil {
		return err
	}
	triangles := 0
	for _, p := range placements {
		triangles += p.copies * p.mesh.triangles
	}
	// Growing step by step would leave several times as much garbage. A small file gets no more than it holds.
	out.Triangles = make([][3]uint32, 0, min(int64(triangles), m.geometryBytes))
	for _, p := range placements {
		for instance := range p.copies {
			if err := p.mesh.add(out, p.transform(instance), p.weights); err != nil {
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

func (m *model) place() (placements []placement, err error) {
	type family struct {
		parent   affine
		children []int
	}
	roots, err := m.roots()
	if err != nil {
		return nil, err
	}
	seen, room := make([]bool, len(m.Nodes)), level.MaxTriangles
	for queue := []family{{identity, roots}}; len(queue) > 0; queue = queue[1:] {
		for _, index := range queue[0].children {
			node, err := item(m.Nodes, index, "node")
			if err != nil {
				return nil, err
			}
			if seen[index] {
				return nil, fmt.Errorf("%s is in a cycle, or has two parents", m.nodeName(index))
			}
			seen[index] = true
			p := placement{node: index, world: queue[0].parent.after(localTransform(node)), copies: 1}
			if len(node.Children) > 0 {
				queue = append(queue, family{p.world, node.Children})
			}
			if node.Mesh == nil {
				continue
			}
			if err := m.furnish(&p, node); err != nil {
				return nil, fmt.Errorf("%s: %w", m.nodeName(index), err)
			}
			if p.mesh.triangles == 0 {
				continue
			}
			if p.copies > room/p.mesh.triangles {
				return nil, errTooMany
			}
			placements, room = append(placements, p), room-p.copies*p.mesh.triangles
		}
	}
	return placements, nil
}

// furnish finds a node's mesh, and its copies.
func (m *model) furnish(p *placement, node *modelNode) (err error) {
	p.mesh, err = m.mesh(*node.Mesh)
	if err != nil {
		return err
	}
	p.weights = node.Weights
	if p.weights == nil {
		p.weights = p.mesh.Weights
	}
	if node.Skin != nil {
		p.world = identity // joints place a skin, and it is taken in its bind pose
	}
	raw, instanced := node.Extensions[instancing]
	if !instanced {
		return nil
	}
	var extension struct{ Attributes map[string]int }
	if err := json.Unmarshal(raw, &extension); err != nil {
		return fmt.Errorf("%s: %w", instancing, err)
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
