package scenarios

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/level/mesh"
)

// buildLevel reads the level's models, each once, and builds it. One that cannot be read counts as empty.
func (l *loader) buildLevel(d level.Definition) *level.Level {
	shapes, failures, triangles := map[reading]*level.Shape{}, map[reading]error{}, 0
	for i := range d.Meshes {
		m, key := &d.Meshes[i], "level.meshes."+strconv.Itoa(i)+".file"
		r := reading{resolve(l.folderOf(key), m.File), mesh.Reader{Raw: m.Raw}}
		switch {
		case m.File == "":
			l.problems.Add(key, "a mesh needs a file, as in {file: arena.glb}")
		case shapes[r] != nil || failures[r] != nil:
		case triangles > level.MaxTriangles: // the problem is noted
		default:
			shapes[r], failures[r] = l.readModel(r)
			if failures[r] == nil {
				triangles += len(shapes[r].Triangles)
			}
			if triangles > level.MaxTriangles {
				shapes[r], failures[r] = nil, errTooManyTriangles
			}
		}
		l.refuse(key, failures[r])
		m.Shape = shapes[r]
		if m.Shape == nil {
			m.Shape, m.Only, m.Except, m.Pieces = new(level.Shape), nil, nil, nil
		}
	}
	built, err := l.cache.level(d)
	l.refuse("level", err)
	if err == nil {
		l.warnOfShapeless(d.Meshes)
	}
	return built
}

var errTooManyTriangles = fmt.Errorf("takes the level's models past the limit of %d triangles", level.MaxTriangles)

// folderOf is the folder of the file in which a value was written. A value from a set counts as the scenario's.
func (l *loader) folderOf(key string) string {
	file := l.root.Find(key).Position().File
	if !slices.ContainsFunc(l.includer.inputs, func(in input) bool { return in.path == file }) {
		file = l.path
	}
	return filepath.Dir(file)
}

func (l *loader) readModel(r reading) (*level.Shape, error) {
	m, err := l.cache.model(r, func() (m model, err error) {
		if _, err := l.includer.files.stat(r.path); errors.Is(err, fs.ErrNotExist) {
			return m, errNoFile(r.path)
		}
		m.shape, err = r.ReadFS(watchedFolder{l.includer.files, filepath.Dir(r.path), &m.files}, filepath.Base(r.path))
		return m, err
	})
	for _, file := range m.files {
		if !slices.Contains(l.models, file) {
			l.models = append(l.models, file)
		}
	}
	return m.shape, err
}

// A watchedFolder lists the files that are opened in it, since a model may have several.
type watchedFolder struct {
	files  *Bundle
	path   string
	opened *[]string
}

func (f watchedFolder) Open(name string) (fs.File, error) {
	*f.opened = append(*f.opened, filepath.Join(f.path, name))
	return f.files.open(filepath.Join(f.path, name))
}

func (f watchedFolder) Stat(name string) (fs.FileInfo, error) {
	return f.files.stat(filepath.Join(f.path, name))
}
