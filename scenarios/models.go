package scenarios

import (
	"cmp"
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

// Models says what the level takes of its models. Do not write to what it returns.
func (s *Scenario) Models() []Model { return s.models }

// describeModels also warns of each collider that could not be taken. The meshes have been built.
func (l *loader) describeModels(meshes []level.Mesh) (models []Model) {
	type settings struct {
		shape   *level.Shape
		choices string
	}
	known := map[settings]int{}
	for i, m := range meshes {
		key := settings{m.Shape, fmt.Sprintf("%q %q %q %v", m.Only, m.Except, m.Name, m.CollidersOnly)}
		if index, ok := known[key]; ok && len(m.Pieces) == 0 {
			models[index].Meshes = append(models[index].Meshes, i)
			continue
		}
		if len(m.Pieces) == 0 {
			known[key] = len(models)
		}
		model := describeModel(&m)
		model.Meshes = []int{i}
		models = append(models, model)
		for _, nodes := range model.PassedOver {
			if nodes.Use == level.UseShapeless {
				l.warnOfShapeless(i, nodes.Names)
			}
		}
	}
	return models
}

func describeModel(m *level.Mesh) Model {
	choice, _ := m.Choose() // Build has found no problem
	model := Model{File: m.File, Triangles: choice.Triangles(), Taken: []Nodes{}, PassedOver: []Nodes{}, Pieces: []string{}}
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

func (l *loader) warnOfShapeless(mesh int, names []string) {
	others := ""
	if len(names) > 1 {
		others = fmt.Sprintf(" (and %d more)", len(names)-1)
	}
	l.warnings.Add(fmt.Sprint("level.meshes.", mesh, ".file"),
		"the collider %s%s blocks nothing, since the file has no shape for it, or one with no area: "+
			"give it a mesh, or name it under except", document.Quote(cmp.Or(names[0], "(no name)")), others)
}
