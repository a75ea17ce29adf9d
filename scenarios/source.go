package scenarios

import (
	"cmp"
	"embed"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/riposte-sim/riposte/internal/document"
)

// Source is a scenario that has not been loaded: a file, or text in memory.
type Source struct {
	// Name names the scenario, unless its text does.
	Name string
	// Path is the file. With none, the scenario is Data, and it includes from the working directory.
	Path string
	Data []byte
	// Description is one line about a shipped scenario.
	Description string
}

// String gives the name by which messages know the source.
func (s Source) String() string {
	if s.Path != "" {
		return s.Path
	}
	return s.Name
}

func (s Source) parse(files *Bundle) (*document.Node, Problems) {
	if s.Path != "" {
		return files.parse(s.Path)
	}
	return document.Parse(s.Name, s.Data)
}

//go:embed shipped/*.yaml
var shippedFiles embed.FS

//go:embed starter.yaml
var starter string

// Starter returns a commented scenario to begin from.
func Starter() []byte { return []byte(starter) }

// Shipped lists the scenarios that are built in, sorted by name.
func Shipped() []Source {
	entries, _ := shippedFiles.ReadDir("shipped") // embedded files always read
	sources := make([]Source, len(entries))
	for i, entry := range entries {
		data, _ := shippedFiles.ReadFile("shipped/" + entry.Name())
		comment, _, _ := strings.Cut(string(data), "\n")
		sources[i] = Source{Name: stem(entry.Name()), Data: data, Description: strings.Trim(comment, "# \r")}
	}
	return sources
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// Find returns the scenarios that an argument stands for: a file, the files in and under a folder, or
// else the shipped one of that name. The error is [Problems].
func Find(argument string) ([]Source, error) {
	info, err := os.Stat(argument)
	if err == nil && !info.IsDir() {
		return []Source{{Name: stem(argument), Path: argument}}, nil
	}
	if err == nil {
		var sources []Source
		sources, err = findUnder(argument)
		if len(sources) > 0 && err == nil {
			return sources, nil
		}
	}
	names := map[string]string{}
	for _, source := range Shipped() {
		if source.Name == argument {
			return []Source{source}, nil
		}
		names[source.Name] = source.Name
	}
	var problems Problems
	switch {
	case err == nil:
		problems.Add("", "the folder %q holds no scenario: "+
			"no .yaml, .yml or .json file with more than characters and a level", argument)
	case errors.Is(err, fs.ErrNotExist):
		shipped := "; the shipped ones are " + strings.Join(slices.Sorted(maps.Keys(names)), ", ")
		problems.Add("", "there is no file, folder or shipped scenario %q%s", argument,
			cmp.Or(nearestFile(argument), didYouMean(stem(argument), names), shipped))
	default:
		problems.Add("", "%v", err)
	}
	return nil, problems
}

// nearestFile hints at a file of the same kind, a model or a scenario, beside one that does not exist.
func nearestFile(path string) string {
	folder, name := filepath.Split(path)
	entries, _ := os.ReadDir(filepath.Clean(folder)) // with no folder there is no hint
	files := map[string]string{}                     // by stem, so that a shared extension is no likeness
	sameKind := hasScenarioExtension
	if hasModelExtension(name) {
		sameKind = hasModelExtension
	}
	for _, entry := range entries {
		if sameKind(entry.Name()) {
			files[stem(entry.Name())] = folder + entry.Name()
		}
	}
	return didYouMean(stem(name), files)
}

// didYouMean hints at what to write for the key that is a name, or is nearest to it.
func didYouMean(name string, written map[string]string) string {
	suggested := document.Suggest(name, slices.Collect(maps.Keys(written)))
	if nearest := cmp.Or(written[name], written[suggested]); nearest != "" {
		return "; did you mean " + strconv.Quote(nearest) + "?"
	}
	return ""
}

func hasScenarioExtension(path string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(path)))
}

func hasModelExtension(path string) bool {
	return slices.Contains([]string{".gltf", ".glb", ".obj"}, strings.ToLower(filepath.Ext(path)))
}
