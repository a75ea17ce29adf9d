// Package mesh reads what blocks in glTF 2, GLB and OBJ models, for a [level.Mesh].
//
//   - From disk: [Read]. From an embedded folder or an archive: [ReadFS].
//   - Every mesh as it is drawn: [Reader].
//
// It follows the conventions of Godot, Unreal and glTF's physics extensions for colliders and for what is no wall.
// The shape's Nodes say what became of each node. Points, lines, materials and animation are passed over. Geometry that
// cannot be read is an error that names it. A file gives the same bits on every machine.
package mesh

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime/debug"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/riposte-sim/riposte/level"
)

const largeModel = 500_000 // triangles

var errTooMany = fmt.Errorf("it is over the limit of %d triangles", level.MaxTriangles)

// Read reads a .gltf, .glb or .obj file. Corners at one place become one vertex.
func Read(path string) (*level.Shape, error) { return Reader{}.Read(path) }

// ReadFS is [Read] in a file system. It opens nothing but the model and the buffers in or under its folder.
func ReadFS(files fs.FS, name string) (*level.Shape, error) { return Reader{}.ReadFS(files, name) }

// Reader holds the settings for reading a model.
type Reader struct {
	// Raw takes every mesh as it is drawn, whatever its name or its collider says.
	Raw bool
}

// Read is the function [Read], with the reader's settings.
func (r Reader) Read(path string) (*level.Shape, error) {
	return r.ReadFS(os.DirFS(filepath.Dir(path)), filepath.Base(path))
}

// ReadFS is the function [ReadFS], with the reader's settings.
func (r Reader) ReadFS(files fs.FS, name string) (*level.Shape, error) {
	shape, err := read(files, name, newOutline(r.Raw))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(shape.Triangles) > largeModel {
		debug.FreeOSMemory() // or the file's bytes would still be resident under the level that is built next
	}
	return shape, nil
}

func read(files fs.FS, name string, o *outline) (*level.Shape, error) {
	f := folder{files: files, path: path.Dir(name), opened: map[string]*blob{}}
	defer f.close()
	model, err := f.open(path.Base(name))
	if err != nil {
		return nil, err
	}
	var w welder
	switch strings.ToLower(path.Ext(name)) {
	case ".obj":
		err = readOBJ(&w, o, text(model))
	case ".gltf", ".glb":
		err = readGLTF(&w, o, model.SectionReader, &f)
	default:
		err = errors.New("only .gltf, .glb and .obj models can be read: export it as one of those")
	}
	if err != nil {
		return nil, err
	}
	shape := w.Shape // a copy, which lets go of the welder's table
	o.finish(&shape)
	if len(shape.Triangles) > 0 {
		return &shape, nil
	}
	for _, n := range shape.Nodes {
		if n.Use != "" && n.Use != level.UseNoArea && n.Use != level.UseReplaced {
			return nil, fmt.Errorf("it has no triangles that block: %.60q is %s", n.Name, n.Use.Describe())
		}
	}
	return nil, errors.New("it has no triangles: points, lines and curves block nothing")
}

// text decodes by the byte order mark, if there is one.
func text(r io.Reader) io.Reader {
	return transform.NewReader(bufio.NewReaderSize(r, 1<<16), unicode.BOMOverride(transform.Nop))
}

// A folder opens a model's files, each once.
type folder struct {
	files   fs.FS
	path    string
	opened  map[string]*blob
	closers []io.Closer
}

func (f *folder) close() {
	for _, file := range f.closers {
		_ = file.Close() // it was only read
	}
}

func (f *folder) open(name string) (*blob, error) {
	if b := f.opened[name]; b != nil {
		return b, nil
	}
	info, err := fs.Stat(f.files, path.Join(f.path, name)) // first, since opening a pipe would wait
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a plain file")
	}
	file, err := f.files.Open(path.Join(f.path, name))
	if err != nil {
		return nil, err
	}
	f.closers = append(f.closers, file)
	var b *blob
	if seekable, ok := file.(io.ReaderAt); ok {
		b = &blob{SectionReader: io.NewSectionReader(seekable, 0, info.Size())}
	} else if data, err := io.ReadAll(file); err != nil {
		return nil, err
	} else {
		b = blobOf(data)
	}
	if startsWith(b, "version https://git-lfs") {
		return nil, errors.New("it is a Git LFS pointer, not the file itself: run git lfs pull")
	}
	f.opened[name] = b
	return b, nil
}

func startsWith(r io.ReaderAt, prefix string) bool {
	start := make([]byte, len(prefix))
	n, _ := r.ReadAt(start, 0) // a failure comes again when the file is read
	return string(start[:n]) == prefix
}

// A blob is bytes that are loaded as they are needed, so that textures and normals stay on disk.
type blob struct {
	*io.SectionReader
	whole  []byte
	loaded int64
}

func blobOf(data []byte) *blob {
	return &blob{SectionReader: io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), whole: data}
}

// slice loads some bytes. However the slices overlap, they take at most twice the blob's size.
func (b *blob) slice(offset, length int64) ([]byte, error) {
	if offset < 0 || length < 0 || length > b.Size()-offset {
		return nil, fmt.Errorf("it wants %d bytes from byte %d of a buffer of %d: is a file cut short?",
			length, offset, b.Size())
	}
	if b.whole == nil {
		b.loaded += length
		if b.loaded <= b.Size() {
			return b.load(offset, length)
		}
		var err error
		b.whole, err = b.load(0, b.Size())
		if err != nil {
			return nil, err
		}
	}
	return b.whole[offset : offset+length], nil
}

func (b *blob) load(offset, length int64) ([]byte, error) {
	data := make([]byte, length)
	_, err := io.ReadFull(io.NewSectionReader(b, offset, length), data)
	return data, err
}
