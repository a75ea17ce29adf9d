package riposte_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/riposte-sim/riposte/"

// layers lists the top-level packages from the bottom up. One imports only from layers below its own.
var layers = [][]string{
	{"ecs", "exact"}, {"components"}, {"rules"}, {"level"}, {"systems"}, {"sim"}, {"netcode"}, {"scenarios"},
	{"batch"}, {"report"}, {"cli"}, {"cmd", "examples", "bench"},
}

func list(t *testing.T, arguments ...string) []string {
	t.Helper()
	out, err := exec.Command("go", append([]string{"list"}, arguments...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

func layerOf(path string) (top string, layer int) {
	top, _, _ = strings.Cut(strings.TrimPrefix(path, module), "/")
	return top, slices.IndexFunc(layers, func(names []string) bool { return slices.Contains(names, top) })
}

func TestImportsRunOneWay(t *testing.T) {
	for _, line := range list(t, "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./...") {
		paths := strings.Fields(line)
		top, layer := layerOf(paths[0])
		for _, path := range paths[1:] {
			if other, below := layerOf(path); strings.HasPrefix(path, module) && layer >= 0 && other != top && below >= layer {
				t.Errorf("%s depends on %s", paths[0], path)
			}
		}
	}
}

func TestEmbeddingPullsInFewModules(t *testing.T) {
	allowed := []string{
		"", strings.TrimSuffix(module, "/"), "github.com/mlange-42/arche", "github.com/zeebo/xxh3", "go.yaml.in/yaml/v4",
		"github.com/go-gl/mathgl", "golang.org/x/image", // mathgl takes its array types from x/image
		"github.com/klauspost/cpuid/v2", "golang.org/x/sys", // CPU detection
	}
	for _, name := range list(t, "-deps", "-f", "{{with .Module}}{{.Path}}{{end}}", "./sim") {
		if !slices.Contains(allowed, name) {
			t.Errorf("sim depends on %s", name)
		}
	}
}
