package riposte_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Go itself keeps another module out of internal. Nothing but this keeps the arena out of systems.
func TestTheArenaImportsNoSystems(t *testing.T) {
	const imports = `{{.ImportPath}}: {{.Imports}} {{.TestImports}} {{.XTestImports}}`
	for _, line := range list(t, "-f", imports, "./examples/arena/...") {
		if strings.Contains(line, module+"systems") {
			t.Error(line)
		}
	}
}

func TestTheArenaBuildsAsAModuleOfItsOwn(t *testing.T) {
	const own = "example.com/arena"
	root, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("examples/arena")); err != nil {
		t.Fatal(err)
	}
	err = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".go" {
			write(t, path, strings.ReplaceAll(read(t, path), module+"examples/arena", own))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	// The engine's own requirements stand in for `go mod tidy`, which would need the network.
	write(t, filepath.Join(folder, "go.mod"), read(t, "go.mod"))
	write(t, filepath.Join(folder, "go.sum"), read(t, "go.sum"))
	engine := strings.TrimSuffix(module, "/")
	for _, args := range [][]string{
		{"mod", "edit", "-module", own, "-require", engine + "@v0.0.0", "-replace", engine + "=" + root},
		{"build", "./..."},
		{"list", "-test", "-deps", "./..."}, // which checks the imports of the tests too
	} {
		command := exec.CommandContext(t.Context(), "go", args...)
		command.Dir, command.Env = folder, append(os.Environ(), "GOPROXY=off", "GOWORK=off")
		if out, err := command.CombinedOutput(); err != nil {
			t.Fatalf("go %v: %v\n%s", args, err, out)
		}
	}
}
