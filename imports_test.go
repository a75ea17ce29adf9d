package riposte_test

import (
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/riposte-sim/riposte/"

// layers lists the folders from the bottom up. A package imports only from its own folder and from lower layers.
var layers = [][]string{
	{"ecs", "exact", "internal/bit", "internal/heap", "internal/span", "internal/document"},
	{"components", "internal/plane", "internal/wire", "internal/formula"},
	{"internal/facts", "internal/kernel"},
	{"internal/collide", "internal/spatial"},
	{"rules"},
	{"level", "internal/compiled"},
	{"systems/state"},
	{"systems/actor"},
	{"systems/pieces"},
	{"systems/input", "systems/movement", "systems/combat", "systems/shop", "systems/react"},
	{"systems"}, {"internal/access"},
	{"internal/replication", "internal/stored"},
	{"sim"},
	{"netcode", "internal/visible", "internal/simtest"},
	{"internal/roster", "internal/summons", "paths"}, {"internal/expression"}, {"internal/bots"}, {"bots"},
	{"scenarios"}, {"batch"}, {"report"}, {"cli"},
	{"cmd", "examples", "bench"},
}

func list(t *testing.T, arguments ...string) []string {
	t.Helper()
	out, err := exec.Command("go", append([]string{"list"}, arguments...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

// layerOf finds the nearest listed folder that holds a package. The layer is -1 if there is none.
func layerOf(name string) (folder string, layer int) {
	for folder = strings.TrimPrefix(name, module); folder != "."; folder = path.Dir(folder) {
		layer = slices.IndexFunc(layers, func(names []string) bool { return slices.Contains(names, folder) })
		if layer >= 0 {
			return folder, layer
		}
	}
	return "", -1
}

func TestImportsRunOneWay(t *testing.T) {
	for _, line := range list(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")[1:] { // the root imports nothing
		names := strings.Fields(line)
		folder, layer := layerOf(names[0])
		if layer < 0 || folder == "systems" && names[0] != module+"systems" {
			t.Errorf("%s is in no layer", names[0])
		}
		for _, name := range names[1:] {
			if other, below := layerOf(name); strings.HasPrefix(name, module) && other != folder && below >= layer {
				t.Errorf("%s imports %s", names[0], name)
			}
		}
	}
}

func TestEmbeddingPullsInFewModules(t *testing.T) {
	allowed := []string{
		"", strings.TrimSuffix(module, "/"), "github.com/mlange-42/arche", "github.com/zeebo/xxh3", "go.yaml.in/yaml/v4",
		"github.com/expr-lang/expr",                     // parses formulas
		"github.com/go-gl/mathgl", "golang.org/x/image", // mathgl takes its array types from x/image
		"github.com/klauspost/cpuid/v2", "golang.org/x/sys", // CPU detection
	}
	for _, name := range list(t, "-deps", "-f", "{{with .Module}}{{.Path}}{{end}}", "./sim") {
		if !slices.Contains(allowed, name) {
			t.Errorf("sim depends on %s", name)
		}
	}
}
