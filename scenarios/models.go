package scenarios

import (
	"fmt"
	"slices"

	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/level"
)

// Model says what a level takes of a model's file, and what it passes over.
type Model struct {
	// File is as the first of its meshes gives it.
	File string `json:"file"`
	// Meshes is the indices of the level's meshes that take the same of it.
	Meshes []int `json:"meshes"`
	// Triangles is how many each of those takes.
	Triangles int `json:"triangles"`
	// Taken and PassedOver list the nodes by what becomes of them, in the order in which each use first comes.
	Taken      []Nodes `json:"taken"`
	PassedOver []Nodes `json:"passed_over"`
	// Pieces is the names of the pieces that the triangles are in, sorted.
	Pieces []string `json:"pieces"`
}

// Nodes is those of a model's nodes that have one use.
type Nodes struct {
	Use level.Use `json:"use"`
	// Names has an empty one for each node with no name.
	Names []string `json:"names"`
}

// Models says what the level takes of its models.
func (s *Scenario) Models() (models []Model) {
	if s.Level == nil {
		return nil
	}
	known := map[settings]int{}
	for i := range s.Level.Meshes {
		m := &s.Level.Meshes[i]
		key := settingsOf(m)
		if _, ok := known[key]; !ok {
			known[key], models = len(models), append(models, describeModel(m))
		}
		models[known[key]].Meshes = append(models[known[key]].Meshes, i)
	}
	return models
}

// settings is the same for meshes that take the same of one model.
type settings struct {
	shape   *level.Shape
	choices string
}

func settingsOf(m *level.Mesh) settings {
	pieces := map[string]string{}
	for key, piece := range m.Pieces {
		pieces[key] = piece.Name
	}
	return settings{m.Shape, fmt.Sprintf("%q %q %q %q %v", m.Only, m.Except, m.Name, pieces, m.CollidersOnly)}
}

func describeModel(m *level.Mesh) Model {
	choice, _ := m.Choose() // Build has found no problem
	model := Model{
		File: m.File, Triangles: choice.Triangles(), Taken: []Nodes{}, PassedOver: []Nodes{}, Pieces: []string{},
	}
	for i, use := range choice.Uses {
		if use == "" {
			continue
		}
		list := &model.PassedOver
		if use.Taken() {
			list = &model.Taken
		}
		at := slices.IndexFunc(*list, func(nodes Nodes) bool { return nodes.Use == use })
		if at < 0 {
			at, *list = len(*list), append(*list, Nodes{Use: use})
		}
		(*list)[at].Names = append((*list)[at].Names, m.Shape.Nodes[i].Name)
	}
	for _, section := range choice.Sections {
		if section.Name != "" {
			model.Pieces = append(model.Pieces, section.Name)
		}
	}
	slices.Sort(model.Pieces)
	model.Pieces = slices.Compact(model.Pieces)
	return model
}

// warnOfShapeless warns, once for each model, of colliders that would have been taken if they had a shape.
func (l *loader) warnOfShapeless(meshes []level.Mesh) {
	suspect := map[*level.Shape]bool{}
	for i := range meshes {
		m := &meshes[i]
		if _, seen := suspect[m.Shape]; !seen {
			suspect[m.Shape] = slices.ContainsFunc(m.Shape.Nodes, func(n level.Node) bool { return n.Use == level.UseShapeless })
		}
		if !suspect[m.Shape] {
			continue
		}
		choice, _ := m.Choose() // Build has found no problem
		if first := slices.Index(choice.Uses, level.UseShapeless); first >= 0 {
			suspect[m.Shape] = false
			l.warnings.Add(fmt.Sprint("level.meshes.", i, ".file"),
				"the collider %s blocks nothing, since the file has no shape for it, or one with no area: "+
					"give it a mesh, or name it under except", document.Quote(m.Shape.Nodes[first].Name))
		}
	}
}
