package replay

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/riposte-sim/riposte/scenarios"
)

// The walker passes a guide and a sign, and stops at the gate. The block is the hull of two walls, with no lid.
const (
	yard = `o Guide-noimp
v 1 0 -5
v 1 0 5
v 1 9 0
f -1 -2 -3
o Sign
v 2 0 -5
v 2 0 5
v 2 9 0
f -1 -2 -3
o Gate-col
v 3 0 -5
v 3 0 5
v 3 9 0
f -1 -2 -3
o UCX_Block
v -9 0 -3
v -9 0 3
v -9 3 3
v -9 3 -3
f -1 -2 -3 -4
v -3 0 -3
v -3 0 3
v -3 3 3
v -3 3 -3
f -1 -2 -3 -4
`
	inTheYard = `duration: 1s
level: {floor: 0, meshes: [{file: yard.obj, except: Sign, pieces: {Gate: {}}}]}
actors: [{name: walker, script: [{at: 0t, move: [1, 0]}]}, {name: buried, position: [-6, 0.5, 0]}]
`
)

func TestARecordingKeepsItsModelsNodes(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{"yard.obj": yard, "s.yaml": inTheYard} {
		must(0, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	file := recordScenario(scenarios.Source{Path: filepath.Join(folder, "s.yaml")})
	p := must(play(file, Options{}))
	if got := p.World().Game().Digest().Level; got != p.Header.Digest.Level {
		t.Errorf("the level's digest is %x, and was %x", got, p.Header.Digest.Level)
	}
	const radius = 0.4
	for set, want := range map[string]float32{
		"seed=1": 3 - radius, "level.meshes.0.except=null": 2 - radius, "level.meshes.0.pieces.Gate.enabled=false": 6,
	} {
		p, _ := play(file, Options{Set: []string{set}})
		if x := must(p.World().State(p.World().IDs()[0])).Position.X(); x < want-0.02 || x > want+0.02 {
			t.Errorf("with %s the walker is at %v, want %v", set, x, want)
		}
	}
	_, err := Open(bytes.NewReader(file), Options{Set: []string{"level.meshes.0.raw=true"}})
	if err == nil || !strings.Contains(err.Error(), "already been read") {
		t.Errorf("got %v, want a refusal to read the model again", err)
	}
}
