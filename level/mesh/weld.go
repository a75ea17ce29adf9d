package mesh

import (
	"fmt"
	"hash/maphash"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/level"
)

// A welder gathers triangles, and keeps one vertex for each place. Exporters split vertices wherever
// normals differ, which makes up to six times as many.
type welder struct {
	level.Shape
	// slots is a hash table of indices into Vertices, plus 1. A Go map would take five times the memory.
	slots []uint32
}

// weldSeed decides only which slots are used, never the order of the vertices.
var weldSeed = maphash.MakeSeed()

func (w *welder) add(corners [3]mgl32.Vec3) error {
	for _, corner := range corners {
		if !exact.Finite(corner[0], corner[1], corner[2]) {
			return fmt.Errorf("a vertex is at %v, which has a NaN or an infinity", [3]float32(corner))
		}
	}
	if corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0] {
		w.Triangles = append(w.Triangles, [3]uint32{w.index(corners[0]), w.index(corners[1]), w.index(corners[2])})
	}
	return nil
}

func (w *welder) index(v mgl32.Vec3) uint32 {
	if 2*len(w.Vertices) >= len(w.slots) {
		w.slots = make([]uint32, max(64, 2*len(w.slots)))
		for i, old := range w.Vertices {
			*w.slot(old) = uint32(i + 1)
		}
	}
	slot := w.slot(v)
	if *slot == 0 {
		w.Vertices = append(w.Vertices, v)
		*slot = uint32(len(w.Vertices))
	}
	return *slot - 1
}

func (w *welder) slot(v mgl32.Vec3) *uint32 {
	var bits [3]uint32
	for axis, at := range v {
		if at != 0 { // so that -0 is 0
			bits[axis] = math.Float32bits(at)
		}
	}
	for at := maphash.Comparable(weldSeed, bits); ; at++ {
		if slot := &w.slots[at&uint64(len(w.slots)-1)]; *slot == 0 || w.Vertices[*slot-1] == v {
			return slot
		}
	}
}
