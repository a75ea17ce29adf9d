package riposte_test

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"
)

// guides are the pages whose YAML blocks add up to one file, which their own commands run.
var guides = map[string]string{"docs/making-a-character.md": "lancer.yaml"}

const stage = "duration: 1s\nactors: [{name: p1}]\n"

// surroundings is what goes before a fragment of YAML to make it a scenario, by the fragment's first key.
// Other blocks must be whole scenarios, except for the cookbook's, which have their own test.
var surroundings = map[string]string{
	"level":   stage,
	"metrics": stage,
	"hero":    stage + "characters:\n",
	"hits":    stage + "characters:\n default:\n  actions:\n   air1:\n",
}

func TestTheManualsScenariosPass(t *testing.T) {
	pages := manual(t)
	t.Chdir(t.TempDir())
	model := gltf.NewDocument()
	corners := modeler.WritePosition(model, [][3]float32{{0, 0, 0}, {100, 0, 0}, {0, 0, 100}})
	triangles := &gltf.Primitive{Attributes: gltf.PrimitiveAttributes{gltf.POSITION: corners}}
	model.Meshes = []*gltf.Mesh{{Primitives: []*gltf.Primitive{triangles}}}
	model.Nodes, model.Scenes[0].Nodes = []*gltf.Node{{Mesh: new(0)}}, []int{0}
	if err := gltf.SaveBinary(model, "arena.glb"); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"Gate", "Wall_03", "Sky", "Grass_1"} {
		model.Scenes[0].Nodes = append(model.Scenes[0].Nodes, len(model.Nodes))
		model.Nodes = append(model.Nodes, &gltf.Node{Name: name, Mesh: new(0)})
	}
	if err := gltf.SaveBinary(model, "castle.glb"); err != nil {
		t.Fatal(err)
	}
	for _, p := range pages {
		for _, b := range p.blocksIn("yaml") {
			key, _, _ := strings.Cut(b.text, ":")
			if guides[p.path] != "" || p.path == cookbook || key == "# yaml-language-server" {
				continue
			}
			before := surroundings[key]
			if strings.HasSuffix(before, ":\n") {
				b.text = "    " + strings.ReplaceAll(b.text, "\n", "\n    ")
			}
			name := fmt.Sprintf("%s-%d.yaml", filepath.Base(p.path), b.line)
			write(t, name, before+b.text)
			headless(t, "run", name)
		}
	}
}

// given declares what the manual's Go snippets take from the program around them.
const given = `
var (
	ctx         context.Context
	seed        uint64
	config      sim.Config
	game        *sim.Game
	world       *sim.World
	id          sim.ID
	input       sim.Input
	definition  level.Definition
	source      scenarios.Source
	scenario    *scenarios.Scenario
	run         *scenarios.Run
	eye, target mgl32.Vec3
	file, out   io.Writer
	in          io.Reader
	userID      string
	received    [][]byte
	messages    []struct{ UserID string; Data []byte }
	send, draw  func(...any)
)
`

// Each snippet is type-checked as the body of a function. It may leave results unused.
func TestTheManualsGoCompiles(t *testing.T) {
	paths := []string{"context", "fmt", "io", "slices", "github.com/go-gl/mathgl/mgl32"}
	const public = `sim rules level level/mesh netcode scenarios scenarios/replay scenarios/verify
		bots paths batch batch/feel report`
	for name := range strings.FieldsSeq(public) {
		paths = append(paths, module+name)
	}
	code := "package manual\n"
	for _, path := range paths {
		code += fmt.Sprintf("import %q\n", path)
	}
	code += given
	for _, p := range manual(t) {
		for _, b := range p.blocksIn("go") {
			code += fmt.Sprintf("func _() error {\n//line %s:%d\n%s\nreturn nil\n}\n", p.path, b.line, b.text)
		}
	}
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "given.go", code, parser.AllErrors)
	if err != nil {
		t.Fatal(err)
	}
	compiled := map[string]string{}
	for _, line := range list(t, append([]string{"-export", "-f", "{{.ImportPath}} {{.Export}}"}, paths...)...) {
		path, export, _ := strings.Cut(line, " ")
		compiled[path] = export
	}
	checker := types.Config{
		Importer: importer.ForCompiler(files, "gc", func(path string) (io.ReadCloser, error) {
			return os.Open(compiled[path])
		}),
		Error: func(err error) {
			if !strings.Contains(err.Error(), "and not used") {
				t.Error(err)
			}
		},
	}
	_, _ = checker.Check("manual", files, []*ast.File{file}, nil) // Error has seen each one
}
