package mesh

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"

	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/level"
)

// These are glTF's numbers for how a primitive's corners join. Lower numbers are points and lines.
const (
	modeTriangles = 4 + iota
	modeStrip
	modeFan
)

type modelMesh struct {
	Name       string
	Primitives []primitive
	Weights    []float64 // of the morph targets

	solid     []*primitive // those that have triangles
	triangles int
	ready     bool
}

type primitive struct {
	Attributes map[string]int
	Targets    []map[string]int
	Indices    *int
	Mode       *int
	Extensions gltf.Extensions

	positions, indices *accessor
	targets            []*accessor // nil for one that moves nothing
	mode, triangles    int
}

func (m *model) mesh(index int) (*modelMesh, error) {
	mesh, err := item(m.Meshes, index, "mesh")
	if err != nil || mesh.ready {
		return mesh, err
	}
	for i := range mesh.Primitives {
		p := &mesh.Primitives[i]
		if err := m.readyPrimitive(p); err != nil {
			return nil, fmt.Errorf("mesh %d: %w", index, err)
		}
		if p.triangles > level.MaxTriangles-mesh.triangles {
			return nil, errTooMany
		}
		if p.triangles > 0 {
			mesh.solid, mesh.triangles = append(mesh.solid, p), mesh.triangles+p.triangles
		}
	}
	mesh.ready = true
	return mesh, nil
}

func (m *model) readyPrimitive(p *primitive) (err error) {
	p.mode = modeTriangles
	if p.Mode != nil {
		p.mode = *p.Mode
	}
	if p.mode < 0 || p.mode > modeFan {
		return fmt.Errorf("the primitive mode %d is unknown", p.mode)
	}
	position, placed := p.Attributes[gltf.POSITION]
	if !placed || p.mode < modeTriangles {
		return nil
	}
	p.positions, err = m.accessor(position, 3)
	if err != nil {
		return err
	}
	if _, compressed := p.Extensions[draco]; compressed && p.positions.BufferView == nil {
		return errDraco
	}
	corners := p.positions.Count
	if p.Indices != nil {
		p.indices, err = m.accessor(*p.Indices, 1)
		if err != nil {
			return err
		}
		corners = p.indices.Count
		if p.indices.ComponentType == typeFloat32 || p.indices.Normalized {
			return errors.New("its indices are not whole numbers")
		}
	}
	p.triangles = max(corners-2, 0)
	if p.mode == modeTriangles {
		p.triangles = corners / 3
		if corners%3 != 0 {
			return fmt.Errorf("%d corners do not make whole triangles", corners)
		}
	}
	p.targets = make([]*accessor, len(p.Targets))
	for i, target := range p.Targets {
		if index, moves := target[gltf.POSITION]; moves {
			p.targets[i], err = m.accessor(index, 3)
			if err != nil {
				return err
			}
			if p.targets[i].Count != p.positions.Count {
				return errors.New("a morph target has another count of vertices than its mesh")
			}
		}
	}
	return nil
}

// A morphedMesh is a source: a mesh with the weights of its morph targets.
type morphedMesh struct {
	*modelMesh
	weights []float64
}

// morphed gives a mesh its own weights, if a node gives none.
func (m *model) morphed(index int, weights []float64) (source, error) {
	mesh, err := m.mesh(index)
	if err != nil {
		return nil, err
	}
	if weights == nil {
		weights = mesh.Weights
	}
	return morphedMesh{mesh, weights}, nil
}

func (mesh morphedMesh) count() int { return mesh.triangles }

func (mesh morphedMesh) add(out *welder, transform affine) error {
	for _, p := range mesh.solid {
		for i := range p.triangles {
			numbers := [3]int{i, i + 1, i + 2} // of a strip; winding does not matter
			switch p.mode {
			case modeTriangles:
				numbers = [3]int{3 * i, 3*i + 1, 3*i + 2}
			case modeFan:
				numbers[0] = 0
			}
			var corners [3]mgl32.Vec3
			for j, number := range numbers {
				local, err := p.corner(number, mesh.weights)
				if err != nil {
					return err
				}
				transform.point(local).Store(&corners[j])
			}
			if err := out.add(corners); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *primitive) corner(number int, weights []float64) (collide.Vec, error) {
	if p.indices != nil {
		index := p.indices.at(number)[0]
		if index < 0 || index >= float64(p.positions.Count) {
			return collide.Vec{}, fmt.Errorf("the index %.0f is out of range: there are %d vertices", index, p.positions.Count)
		}
		number = int(index)
	}
	position := p.positions.at(number)
	local := vector(position[:])
	for i := range min(len(weights), len(p.targets)) {
		if weights[i] != 0 && p.targets[i] != nil {
			shift := p.targets[i].at(number)
			local = local.Along(vector(shift[:]), weights[i])
		}
	}
	return local, nil
}
