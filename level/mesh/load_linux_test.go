package mesh_test

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/level/mesh"
)

// BenchmarkMillionTriangles reads and builds a terrain, and reports the process's peak resident memory.
func BenchmarkMillionTriangles(b *testing.B) {
	for _, name := range []string{"quads.obj", "smooth.glb", "flat.glb", "external.gltf", "embedded.gltf"} {
		b.Run(name, func(b *testing.B) {
			path := filepath.Join(b.TempDir(), name)
			if err := writeTerrain(path); err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				b.StopTimer()
				debug.FreeOSMemory()
				if err := os.WriteFile("/proc/self/clear_refs", []byte("5"), 0); err != nil {
					b.Skip("the peak cannot be reset: ", err)
				}
				b.StartTimer()
				shape, err := mesh.Read(path)
				if err != nil || len(shape.Triangles) != 2*cells*cells {
					b.Fatal("the terrain was not read whole: ", err)
				}
				if _, err := level.Build(level.Definition{Meshes: []level.Mesh{{Shape: shape}}}); err != nil {
					b.Fatal(err)
				}
			}
			status, _ := os.ReadFile("/proc/self/status")
			_, peak, _ := strings.Cut(string(status), "VmHWM:")
			var kibibytes float64
			if _, err := fmt.Sscan(peak, &kibibytes); err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(kibibytes*1024/1e6, "peak-MB")
		})
	}
}

const cells = 708 // a side: 1,002,528 triangles

func writeTerrain(path string) error {
	var vertices [][3]float32
	var indices []uint32
	var obj bytes.Buffer
	for i := range uint32((cells + 1) * (cells + 1)) {
		x, z := float64(i%(cells+1)), float64(i/(cells+1))
		y := 2 * math.Sin(x/9) * math.Cos(z/7)
		vertices = append(vertices, [3]float32{float32(x), float32(y), float32(z)})
		fmt.Fprintf(&obj, "v %f %f %f\nvn 0.0000 1.0000 0.0000\n", x, y, z)
		if before := i - cells - 1; x > 0 && z > 0 {
			indices = append(indices, before-1, before, i, before-1, i, i-1)
			fmt.Fprintf(&obj, "f %[1]d//%[1]d %[2]d//%[2]d %[3]d//%[3]d %[4]d//%[4]d\n", before, before+1, i+1, i)
		}
	}
	name := filepath.Base(path)
	if name == "quads.obj" {
		return os.WriteFile(path, obj.Bytes(), 0o600)
	}
	if name == "flat.glb" { // flat shading gives each triangle its own vertices
		split := make([][3]float32, len(indices))
		for i, index := range indices {
			split[i], indices[i] = vertices[index], uint32(i)
		}
		vertices = split
	}
	d := gltf.NewDocument()
	indexAccessor := modeler.WriteIndices(d, indices)
	d.Meshes = []*gltf.Mesh{{Primitives: []*gltf.Primitive{{Indices: new(indexAccessor), Attributes: map[string]int{
		gltf.POSITION: modeler.WritePosition(d, vertices), gltf.NORMAL: modeler.WriteNormal(d, vertices),
	}}}}}
	d.Nodes, d.Scenes[0].Nodes = []*gltf.Node{{Mesh: new(0)}}, []int{0}
	switch name {
	case "external.gltf":
		d.Buffers[0].URI = "terrain.bin"
	case "embedded.gltf":
		d.Buffers[0].EmbeddedResource()
	default:
		return gltf.SaveBinary(d, path)
	}
	return gltf.Save(d, path)
}
