package scenarios

import (
	"bytes"
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/riposte-sim/riposte/internal/document"
)

// Bundle keeps the files that loads read, so that they can be loaded again anywhere. See [Options].
// Until it is sealed it reads each file from the disk once, and is for one goroutine at a time.
type Bundle struct {
	// Files has the content of each file, by its path with forward slashes.
	Files map[string][]byte `json:"files,omitempty"`
	// Links leads from another name of an included file to the one in Files.
	Links map[string]string `json:"links,omitempty"`
	// Sealed keeps a load off the disk: a file that is not here does not exist.
	Sealed bool `json:"sealed"`
}

// The methods below stand in for the disk. On a nil bundle they are the disk.

func (b *Bundle) key(path string) string {
	return cmp.Or(b.Links[filepath.ToSlash(path)], filepath.ToSlash(path))
}

func (b *Bundle) stat(path string) (fs.FileInfo, error) {
	if b == nil || !b.Sealed {
		return os.Stat(path)
	}
	file, err := b.open(path)
	if err != nil {
		return nil, err
	}
	return file.Stat()
}

func (b *Bundle) same(reached, read input) bool {
	if b != nil && b.Sealed {
		return b.key(reached.path) == b.key(read.path)
	}
	same := os.SameFile(reached.info, read.info)
	if same && b != nil && b.key(reached.path) != b.key(read.path) && b.Files[b.key(reached.path)] == nil {
		put(&b.Links, b.key(reached.path), b.key(read.path))
	}
	return same
}

// open reads a file whose size the caller has checked.
func (b *Bundle) open(path string) (fs.File, error) {
	if b == nil {
		return os.Open(path)
	}
	data, err := b.read(path, 1<<62)
	return bundledFile{bytes.NewReader(data), filepath.Base(path)}, err
}

func (b *Bundle) parse(path string) (*document.Node, Problems) {
	if b == nil {
		return document.ReadFile(path)
	}
	data, err := b.read(path, document.MaxBytes+1)
	if err != nil {
		return nil, Problems{{Position: document.Position{File: path}, Message: err.Error()}}
	}
	return document.Parse(path, data)
}

func (b *Bundle) read(path string, mostBytes int64) ([]byte, error) {
	if data, ok := b.Files[b.key(path)]; ok {
		return data, nil
	}
	if b.Sealed {
		return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, mostBytes))
	if err == nil {
		put(&b.Files, b.key(path), data)
	}
	return data, err
}

func put[V any](into *map[string]V, key string, value V) {
	if *into == nil {
		*into = map[string]V{}
	}
	(*into)[key] = value
}

// A bundledFile is an open file, and its own description.
type bundledFile struct {
	*bytes.Reader
	name string
}

func (f bundledFile) Stat() (fs.FileInfo, error) { return f, nil }
func (f bundledFile) Name() string               { return f.name }
func (bundledFile) Close() error                 { return nil }
func (bundledFile) Mode() fs.FileMode            { return 0o444 }
func (bundledFile) ModTime() time.Time           { return time.Time{} }
func (bundledFile) IsDir() bool                  { return false }
func (bundledFile) Sys() any                     { return nil }
