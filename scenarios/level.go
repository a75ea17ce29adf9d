package scenarios

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/level/mesh"
)

// buildLevel reads the level's models, each once, and builds it. One that cannot be read counts as empty.
func (l *loader) buildLevel(d level.Definition) *level.Level {
	shapes, failures, triangles := map[string]*level.Shape{}, map[string]error{}, 0
	for i := range d.Meshes {
		m, key := &d.Meshes[i], "level.meshes."+strconv.Itoa(i)+".file"
		m.Shape = new(level.Shape)
		if m.File == "" {
			l.problems.Add(key, "a mesh needs a file, as in {file: arena.glb}")
			continue
		}
		path := resolve(l.folderOf(key), m.File)
		if shapes[path] == nil && failures[path] == nil && triangles <= level.MaxTriangles { // past that, Build refuses
			shapes[path], failures[path] = l.readModel(path)
		}
		l.refuse(key, failures[path])
		if shapes[path] != nil {
			m.Shape, triangles = shapes[path], triangles+len(shapes[path].Triangles)
		}
	}
	built, err := level.Build(d)
	l.refuse("level", err)
	return built
}

// folderOf is the folder of the file in which a value was written. A value from a set counts as the scenario's.
func (l *loader) folderOf(key string) string {
	file := l.root.Find(key).Position().File
	if !slices.ContainsFunc(l.includer.inputs, func(in input) bool { return in.path == file }) {
		file = l.path
	}
	return filepath.Dir(file)
}

func (l *loader) readModel(path string) (*level.Shape, error) {
	if _, err := l.includer.files.stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, errNoFile(path)
	}
	return mesh.ReadFS(watchedFolder{l.includer.files, filepath.Dir(path), &l.models}, filepath.Base(path))
}

// A watchedFolder lists the files that are opened in it, since a model may have several.
type watchedFolder struct {
	files  *Bundle
	path   string
	opened *[]string
}

func (f watchedFolder) Open(name string) (fs.File, error) {
	if path := filepath.Join(f.path, name); !slices.Contains(*f.opened, path) {
		*f.opened = append(*f.opened, path)
	}
	return f.files.open(filepath.Join(f.path, name))
}

func (f watchedFolder) Stat(name string) (fs.FileInfo, error) {
	return f.files.stat(filepath.Join(f.path, name))
}
