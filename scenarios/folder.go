package scenarios

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/riposte-sim/riposte/internal/document"
)

// A search lists the scenarios in and under a folder. It passes over hidden files and folders, and files
// that are only there to be included.
type search struct {
	sources []Source
	entered map[string]bool // folders, by their absolute paths past any links
}

func findUnder(folder string) ([]Source, error) {
	s := search{entered: map[string]bool{}}
	err := s.enter(folder)
	return s.sources, err
}

// enter searches a folder, unless another way has led to it before.
func (s *search) enter(folder string) error {
	place, err := realPath(folder)
	if err != nil || s.entered[place] {
		return err
	}
	s.entered[place] = true
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path, isLink := filepath.Join(folder, entry.Name()), entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0
		info, unreadable := os.Stat(path) // such a file is kept, for Load to say why
		switch {
		case strings.HasPrefix(entry.Name(), "."):
		case unreadable == nil && info.IsDir() && isLink:
			err = s.follow(path, place)
		case unreadable == nil && info.IsDir():
			err = s.enter(path)
		case (unreadable != nil || info.Mode().IsRegular()) && hasScenarioExtension(path) && !isLibrary(path):
			s.sources = append(s.sources, Source{Name: stem(path), Path: path})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// follow enters a linked folder by its own path, so that a ../ in its files means what it does there.
// A link to a folder around the one that holds it is a loop, and is passed over.
func (s *search) follow(link, holder string) error {
	place, err := realPath(link)
	if err != nil {
		return err
	}
	if way, err := filepath.Rel(place, holder); err == nil && filepath.IsLocal(way) {
		return nil
	}
	target, err := filepath.EvalSymlinks(link)
	if err != nil {
		return err
	}
	return s.enter(target)
}

func realPath(path string) (string, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil || filepath.IsAbs(path) {
		return path, err
	}
	here, err := os.Getwd()
	if err != nil {
		return "", err
	}
	here, err = filepath.EvalSymlinks(here)
	return filepath.Join(here, path), err
}

func isLibrary(path string) bool {
	root, _ := document.ReadFile(path) // a file that cannot be read is kept, for Load to say why
	return holdsLibrary(root)
}

// holdsLibrary reports whether a file has only the keys that an included one may.
func holdsLibrary(root *document.Node) bool {
	keys, allowed := root.Without(schemaKey).Keys(), document.Keys[Library]()
	return len(keys) > 0 && !slices.ContainsFunc(keys, func(key string) bool { return !slices.Contains(allowed, key) })
}
