package workload

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/level/mesh"
)

// CoursesWithModels is [Courses], and one for each model in the folder that the environment variable
// RIPOSTE_MESHES names, if it is set.
func CoursesWithModels() ([]Course, error) {
	courses, folder := Courses(), os.Getenv("RIPOSTE_MESHES")
	if folder == "" {
		return courses, nil
	}
	files, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		if !slices.Contains([]string{".glb", ".gltf", ".obj"}, strings.ToLower(filepath.Ext(file.Name()))) {
			continue
		}
		shape, err := mesh.Read(filepath.Join(folder, file.Name()))
		if err != nil {
			return nil, err
		}
		courses = append(courses, modelCourse(file.Name(), shape))
	}
	return courses, nil
}

// modelCourse puts a model in a pen, since one need have no ground or walls of its own.
func modelCourse(name string, shape *level.Shape) Course {
	bounds := level.Volume{Min: shape.Vertices[0], Max: shape.Vertices[0]}
	for _, vertex := range shape.Vertices {
		for axis, at := range vertex {
			bounds.Min[axis], bounds.Max[axis] = min(bounds.Min[axis], at), max(bounds.Max[axis], at)
		}
	}
	return Course{name, level.Definition{Boxes: pen(bounds), Meshes: []level.Mesh{{Shape: shape}}}, bounds}
}
