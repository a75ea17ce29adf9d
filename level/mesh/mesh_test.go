package mesh_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/level/mesh"
)

func pack(values ...any) []byte {
	var b bytes.Buffer
	for _, v := range values {
		_ = binary.Write(&b, binary.LittleEndian, v)
	}
	return b.Bytes()
}

// data holds a unit square in XZ in several forms, one to a view.
var data = pack(
	[]float32{0, 0, 0, 9, 1, 0, 0, 9, 0, 0, 1, 9, 1, 0, 1, 9}, // interleaved, as a strip
	[]uint8{0, 1, 3, 2}, []uint16{0, 1, 2, 1, 3, 2}, []uint32{0, 1, 2, 1, 3, 2},
	[]int16{0, 0, 0, -32768, 0, 0, 0, 0, 32767, -32767, 0, 32767}, []float32{float32(math.NaN()), 0, 0})

// document is a glTF of the square, with some top-level keys replaced.
func document(keys ...string) string {
	all := map[string]string{
		"asset": `{"version":"2.0"}`, "scenes": `[{"nodes":[0]}]`, "nodes": `[{"mesh":0}]`, "meshes": primitive(`"mode":5`),
		"buffers": `[{"uri":"data:application/gltf-buffer;base64,` + base64.StdEncoding.EncodeToString(data) + `"}]`,
		"bufferViews": `[{"byteLength":64,"byteStride":16},{"byteOffset":64,"byteLength":4},{"byteOffset":68,"byteLength":12},
			{"byteOffset":80,"byteLength":24},{"byteOffset":104,"byteLength":24},{"byteOffset":128,"byteLength":12}]`,
		"accessors": accessors(`"bufferView":0,"componentType":5126,"count":4`),
	}
	for i := 0; i < len(keys); i += 2 {
		all[keys[i]] = keys[i+1]
	}
	var pairs []string
	for key, value := range all {
		pairs = append(pairs, `"`+key+`":`+value)
	}
	return "{" + strings.Join(pairs, ",") + "}"
}

func primitive(keys string) string {
	return `[{"primitives":[{"attributes":{"POSITION":0},` + keys + `}]}]`
}

func accessors(positions string) string {
	return `[{"type":"VEC3",` + positions + `},{"type":"SCALAR","bufferView":1,"componentType":5121,"count":4},
		{"type":"SCALAR","bufferView":2,"componentType":5123,"count":6},
	{"type":"SCALAR","bufferView":3,"componentType":5125,"count":6},
		{"type":"VEC3","componentType":5126,"count":2500001}]`
}

func glb(document string, chunk []byte) string {
	return string(pack([]byte("glTF"), uint32(2), uint32(28+len(document)+len(chunk)),
		uint32(len(document)), []byte("JSON"+document), uint32(len(chunk)), []byte("BIN\x00"), chunk))
}

func read(name, content string) (*level.Shape, error) {
	files := fstest.MapFS{"art/" + name: {Data: []byte(content)}, "art/b/é 1.bin": {Data: data}, "up.bin": {Data: data}}
	return mesh.ReadFS(files, "art/"+name)
}

func measure(s *level.Shape) (area float64, centre collide.Vec) {
	for _, t := range s.Triangles {
		a, b, c := collide.Wide(&s.Vertices[t[0]]), collide.Wide(&s.Vertices[t[1]]), collide.Wide(&s.Vertices[t[2]])
		part := b.Sub(a).Cross(c.Sub(a)).Len() / 2
		area, centre = area+part, centre.Along(a.Add(b).Add(c), part/3)
	}
	return area, centre.Scale(1 / area)
}

const square = "v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\n"

var middle = mgl32.Vec3{0.5, 0, 0.5}

var sound = map[string]struct {
	content string
	area    float64
	centre  mgl32.Vec3
}{
	"strip.gltf": {"\ufeff" + document(), 1, middle},
	"fan.gltf":   {document("meshes", primitive(`"mode":6,"indices":1`)), 1, middle},
	"short.gltf": {
		document("meshes", primitive(`"indices":2`), "extensionsRequired", `["KHR_texture_transform"]`), 1, middle,
	},
	"long.GLB":      {glb(document("meshes", primitive(`"indices":3`), "buffers", "[{}]")+"\x00", data), 1, middle},
	"external.gltf": {document("buffers", `[{"uri":"./b/%C3%A9%201.bin"}]`, "scenes", "[]"), 1, middle},
	"quantized.gltf": {document("accessors", accessors(`"bufferView":4,"componentType":5122,"normalized":true,"count":4`),
		"extensionsRequired", `["KHR_mesh_quantization"]`), 1, mgl32.Vec3{-0.5, 0, 0.5}},
	"sparse.gltf": {document("accessors", accessors(`"componentType":5126,"count":4,"sparse":{"count":2,
		"indices":{"bufferView":1,"byteOffset":1,"componentType":5121},"values":{"bufferView":0,"byteOffset":16}}`)),
		0.5, mgl32.Vec3{1. / 3, 0, 1. / 3}},
	"morphed.gltf": {
		document("meshes", primitive(`"mode":5,"targets":[{"POSITION":0}]`), "nodes", `[{"mesh":0,"weights":[1]}]`), 4,
		mgl32.Vec3{1, 0, 1},
	},
	// The centre is mirrored to (-1, 0, 0.5), turned 90° about Y to (0.5, 0, 1), raised by 1, doubled and moved.
	"nested.gltf": {document("scene", "1", "scenes", `[{},{"nodes":[0]}]`, "nodes", `[
		{"children":[1],"matrix":[2,0,0,0,0,2,0,0,0,0,2,0,10,0,0,1]},
		{"mesh":0,"scale":[-2,1,1],"rotation":[0,0.707,0,0.707],"translation":[0,1,0]},{"mesh":0}]`),
		8, mgl32.Vec3{11, 2, 2}},
	"twice.gltf": {
		document("nodes", `[{"mesh":0,"children":[1]},{"mesh":0,"translation":[0,2,0]}]`), 2, mgl32.Vec3{0.5, 1, 0.5},
	},
	"copies.gltf": {
		document("nodes", `[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0}}}}]`), 4,
		mgl32.Vec3{1, 0, 1},
	},
	"forms.obj":   {square + "vt 0 0\ng C:\\a\\\nf 1/1 2//1 \\\n 3/1/1 -1 # quad\nl 1 2\nf 1 1 2\nf 1 2", 1, middle},
	"windows.obj": {"\ufeff" + strings.ReplaceAll(square+"f 1 2\\\n3 4", "\n", " \r\n"), 1, middle},
	"early.obj":   {"f 1 2 3 4\r" + strings.ReplaceAll(square, "\n", "\t1 .5 0\r"), 1, middle},
	"keyhole.obj": {square + "v -1 0 -1\nv 2 0 -1\nv 2 0 2\nv -1 0 2\nf 5 6 7 8 5 1 4 3 2 1", 8, middle},
}

func TestModelsHaveTheirAreaAndCentre(t *testing.T) {
	for name, want := range sound {
		shape, err := read(name, want.content)
		if err != nil {
			t.Error(err)
		} else if area, centre := measure(shape); !(math.Abs(area-want.area) < 1e-5 &&
			centre.Sub(collide.Wide(&want.centre)).Len() < 1e-5) {
			t.Errorf("%s has %v m² about %v, want %v about %v", name, area, centre, want.area, want.centre)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for _, c := range [][3]string{
		{"a.gltf", document("extensionsRequired", `["KHR_draco_mesh_compression"]`), "Draco"},
		{"a.gltf", document("extensionsRequired", `["EXT_meshopt_compression"]`), "meshopt compression"},
		{"a.gltf", document("extensionsRequired", `["ACME_bend"]`), "ACME_bend"},
		{"a.gltf", `{"asset":{"version":"1.0"},"nodes":{}}`, "glTF 1"},
		{"a.glb", "glTF\x01\x00\x00\x00", "glTF 1"},
		{"a.glb", glb(document(), data)[:99], "cut short"},
		{"a.glb", "version https://git-lfs.github.com/spec/v1\n", "Git LFS"},
		{"a.gltf", document("nodes", `[{"children":[1]},{"children":[0]}]`), "cycle"},
		{"a.gltf", document("nodes", `[{"mesh":1}]`), "mesh 1 is out of range"},
		{"a.gltf", document("meshes", primitive(`"mode":1`)), "no triangles"},
		{"a.gltf", document("buffers", `[{"uri":"%2E%2E/up.bin"}]`), "model's folder"},
		{"a.gltf", document("bufferViews", `[{"byteLength":2000000000}]`), "cut short"},
		{"a.gltf", document("accessors", accessors(`"bufferView":0,"componentType":5126,"count":5`)), "do not fit"},
		{
			"a.gltf",
			document("accessors", accessors(`"bufferView":5,"componentType":5126,"count":1`),
				"meshes", primitive(`"indices":2`)),
			"index 1 is out of range",
		},
		{"a.gltf", document("accessors", accessors(`"componentType":5126,"count":3,"sparse":{"count":1,
			"indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":5}}`)), "NaN"},
		{
			"a.gltf", document("nodes", `[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":4}}}}]`),
			"5000000 triangles",
		},
		{"a.obj", square + "cstype bspline\nsurf 0 1 0 1 1 2 3 4", "line 6: a NURBS"},
		{"a.obj", square + "f 1 2 5\n\n", "line 5: the index 5"},
		{"a.obj", square + "f 1 2 -5", "index -5"},
		{"a.obj", "v 0 nan 0", `y is "nan"`},
		{"a.obj", "v 1,5 0 0", `"1,5"`},
		{"a.obj", square + "f" + strings.Repeat(" 1", 10_001), "10000 corners"},
		{"a.fbx", "Kaydara", "only .gltf"},
	} {
		if _, err := read(c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("got %v, want %s", err, c[2])
		}
	}
}

// A skyline is columns of random heights: concave, and with many corners in line.
func TestConcavePolygonsKeepTheirArea(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		columns, want, axis := 1+random.IntN(12), 0, random.IntN(3)
		ring := [][2]int{{columns, 0}, {0, 0}}
		for x := range columns {
			height := 1 + random.IntN(4)
			ring, want = append(ring, [2]int{x, height}, [2]int{x + 1, height}), want+height
		}
		text, face, first, step := "", "f", random.IntN(len(ring)), 1+random.IntN(2)*(len(ring)-2)
		for i, corner := range ring {
			var v [3]int
			v[axis], v[(axis+1)%3] = corner[0], corner[1]
			text, face = text+fmt.Sprintln("v", v[0], v[1], v[2]), fmt.Sprint(face, " ", (first+i*step)%len(ring)+1)
		}
		shape, err := read("a.obj", text+face)
		if err != nil {
			t.Fatal(err)
		}
		if area, _ := measure(shape); area != float64(want) {
			t.Fatalf("the area is %v, want %d:\n%s", area, want, text+face)
		}
	}
}

func FuzzOBJ(f *testing.F)  { fuzz(f, "a.obj") }
func FuzzGLTF(f *testing.F) { fuzz(f, "a.gltf") }

func fuzz(f *testing.F, name string) {
	for _, model := range sound {
		f.Add(model.content)
	}
	for _, content := range conventionSeeds() {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		if shape, err := read(name, content); err == nil {
			if area, _ := measure(shape); math.IsNaN(area) || len(shape.Triangles) == 0 {
				t.Errorf("%d triangles of %v m²", len(shape.Triangles), area)
			}
			choice, err := (&level.Mesh{Shape: shape}).Choose()
			if err != nil || choice.Triangles() != len(shape.Triangles) {
				t.Errorf("%d of %d triangles are taken (%v)", choice.Triangles(), len(shape.Triangles), err)
			}
		}
	})
}
