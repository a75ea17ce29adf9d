package mesh_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/qmuntal/gltf"
)

func TestWholeNumbersMayHaveAPointOrAnExponent(t *testing.T) {
	const nodes = `[{"mesh":0.0,"name":"a\"1.0"}]`
	spelt := accessors(`"bufferView":0,"componentType":5.126e3,"count":4.0`)
	shape, err := read("a.gltf", document("nodes", nodes, "accessors", spelt))
	if err != nil {
		t.Fatal(err)
	}
	if area, _ := measure(shape); area != 1 {
		t.Errorf("the area is %v, want 1", area)
	}
	if _, err := read("a.gltf", document("nodes", `[{"mesh":0.5}]`)); err == nil || !strings.Contains(err.Error(), "0.5") {
		t.Errorf("got %v, want a refusal of 0.5", err)
	}
}

func TestChunkOfAnotherTypeIsNotGeometry(t *testing.T) {
	content := strings.Replace(glb(document("buffers", "[{}]"), data), "BIN\x00", "ACME", 1)
	if _, err := read("a.glb", content); err == nil || !strings.Contains(err.Error(), "no data") {
		t.Errorf("got %v, want a buffer with no data", err)
	}
}

// The library's registry is the whole program's, so a game's renderer may have filled it.
func TestCopiesSurviveARegisteredExtension(t *testing.T) {
	const name = "EXT_mesh_gpu_instancing"
	gltf.RegisterExtension(name, func([]byte) (any, error) { return new(struct{}), nil })
	defer gltf.RegisterExtension(name, func(data []byte) (any, error) { return json.RawMessage(data), nil })
	want := sound["copies.gltf"]
	shape, err := read("a.gltf", want.content)
	if err != nil {
		t.Fatal(err)
	}
	if area, _ := measure(shape); area != want.area {
		t.Errorf("the area is %v, want %v", area, want.area)
	}
}
