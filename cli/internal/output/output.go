// Package output writes a command's files so that each is whole or untouched, and none replaces an input.
//
//   - Name the inputs and open the outputs: [NewSet], [Set.Open].
//   - Put them all in place, or none: [Set.Commit], [Set.Discard].
package output

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Set is the outputs of one command.
type Set struct {
	stdout, stderr io.Writer
	inputs         []string
	files          []*File
}

// NewSet starts a set that leaves the inputs alone, and knows the command's streams by their other names.
func NewSet(stdout, stderr io.Writer, inputs []string) *Set {
	return &Set{stdout: stdout, stderr: stderr, inputs: inputs}
}

// File is one output. After a write fails, every later one does, and so does [Set.Commit].
type File struct {
	// Stdout says that this is the command's standard output.
	Stdout bool

	flag, path string
	found      fs.FileInfo // what the path led to, or nil
	target     string      // where a draft goes, past any links; empty for a stream
	file       *os.File    // the draft, or a stream opened here
	writer     *bufio.Writer
}

// Open starts the output that a flag asks for. The path "-" is standard output. Pipes and devices
// are written as the command goes, and anything else to a draft beside it.
func (s *Set) Open(flag, path string) (*File, error) {
	f := &File{flag: flag, path: path}
	stream, err := s.locate(f)
	if err == nil {
		err = s.admit(f)
	}
	if err == nil && stream == nil {
		err = f.open()
		stream = f.file
	}
	if err != nil {
		return nil, f.explain(err)
	}
	f.writer = bufio.NewWriterSize(stream, 64<<10)
	s.files = append(s.files, f)
	return f, nil
}

// locate finds what a path leads to, and returns the command's own stream if it is one of those.
func (s *Set) locate(f *File) (stream io.Writer, err error) {
	if f.path == "-" {
		f.found, f.Stdout = statStream(s.stdout), true
		return s.stdout, nil
	}
	f.found, err = os.Stat(f.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	switch {
	case isFile(f.found, os.DevNull):
		f.found = nil // so that any number of outputs can go there
		return io.Discard, nil
	case os.SameFile(f.found, statStream(s.stdout)):
		f.Stdout = true
		return s.stdout, nil
	case os.SameFile(f.found, statStream(s.stderr)):
		return s.stderr, nil
	case f.found != nil && f.found.IsDir() || os.IsPathSeparator(f.path[len(f.path)-1]):
		return nil, errors.New("that is a folder: name a file in it")
	case f.found == nil || f.found.Mode().IsRegular() && !strings.HasPrefix(f.path, "/dev/fd/"):
		f.target, err = resolve(f.path)
	}
	return nil, err
}

func (s *Set) admit(f *File) error {
	for _, input := range s.inputs {
		if isFile(f.found, input) && f.found.Mode().IsRegular() {
			return fmt.Errorf("that would replace the input %s", input)
		}
	}
	for _, other := range s.files {
		if f.Stdout && other.Stdout || os.SameFile(f.found, other.found) || f.sharesNewName(other) {
			return fmt.Errorf("%s writes there too", other.flag)
		}
	}
	return nil
}

// sharesNewName ignores case, as the usual file systems of Windows and macOS do.
func (f *File) sharesNewName(other *File) bool {
	if f.target == "" || other.target == "" || !strings.EqualFold(filepath.Base(f.target), filepath.Base(other.target)) {
		return false
	}
	folder, _ := os.Stat(filepath.Dir(f.target))
	return isFile(folder, filepath.Dir(other.target))
}

func (f *File) open() (err error) {
	if f.target == "" {
		f.file, err = os.OpenFile(f.path, os.O_WRONLY|os.O_APPEND, 0)
		return err
	}
	if f.found != nil && f.found.Mode().Perm()&0o200 == 0 {
		return errors.New("that file is read-only")
	}
	draft := filepath.Join(filepath.Dir(f.target), ".headless-"+rand.Text()+".tmp")
	f.file, err = os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil && f.found != nil {
		_ = f.file.Chmod(f.found.Mode().Perm()) // fails only where files have no modes to keep
	}
	return err
}

// Write adds to the output.
func (f *File) Write(p []byte) (int, error) {
	n, err := f.writer.Write(p)
	return n, f.explain(err)
}

// Flush passes on what has been written, so that a stream's reader sees whole lines.
func (f *File) Flush() error { return f.explain(f.writer.Flush()) }

// Commit puts the outputs in place, once all of them are safely on disk.
func (s *Set) Commit() error {
	defer s.Discard()
	for _, f := range s.files {
		if err := f.finish(); err != nil {
			return f.explain(err)
		}
	}
	for _, f := range s.files {
		if f.target == "" {
			continue
		}
		if err := os.Rename(f.file.Name(), f.target); err != nil {
			return f.explain(err)
		}
	}
	return nil
}

func (f *File) finish() error {
	if err := f.writer.Flush(); err != nil || f.file == nil {
		return err
	}
	if f.target != "" {
		if err := f.file.Sync(); err != nil {
			return err
		}
	}
	return f.file.Close()
}

// Discard drops whatever is not in place yet. It is safe to defer.
func (s *Set) Discard() {
	for _, f := range s.files {
		if f.file != nil {
			f.file.Close()
		}
		if f.target != "" {
			os.Remove(f.file.Name())
		}
	}
	s.files = nil
}

// explain names the output as the user did, rather than by its draft.
func (f *File) explain(err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("%s %s: %w", f.flag, f.path, err)
}

// resolve follows links to where a file is or would be, so that the file is replaced and not its link.
func resolve(path string) (string, error) {
	const mostLinks = 255
	for range mostLinks {
		// Split and not Dir, which would cancel a ".." against a link.
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(folder + ".")
		if err != nil {
			return "", err
		}
		path = filepath.Join(folder, name)
		link, err := os.Readlink(path)
		if err != nil {
			return path, nil //nolint:nilerr // not a link, so this is the place
		}
		path = link
		if !filepath.IsAbs(link) {
			path = folder + string(filepath.Separator) + link
		}
	}
	return "", errors.New("too many links")
}

func isFile(info fs.FileInfo, path string) bool {
	other, err := os.Stat(path)
	return err == nil && os.SameFile(info, other)
}

func statStream(stream io.Writer) fs.FileInfo {
	if file, ok := stream.(*os.File); ok {
		if info, err := file.Stat(); err == nil {
			return info
		}
	}
	return nil
}
