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

// addPart adds a part of a node, in some form, from the triangles that a function gives.
func (w *welder) addPart(node int, how form, give func(*welder) error) error {
	first, solid := len(w.Triangles), how == asSolid
	if how == asHull || how == asRound {
		var cloud welder
		if err := give(&cloud); err != nil {
			return err
		}
		if how == asRound {
			cloud.Vertices = rounded(cloud.Vertices)
		}
		var triangles faces
		triangles, solid = convexHull(cloud.Vertices)
		give = func(to *welder) error { return triangles.add(to, identity) }
	}
	if err := give(w); err != nil {
		return err
	}
	if len(w.Triangles) > level.MaxTriangles {
		return errTooMany
	}
	count, last := len(w.Triangles)-first, len(w.Parts)-1
	if last >= 0 && w.Parts[last].Node == node && !solid && !w.Parts[last].Solid {
		w.Parts[last].Triangles += count
	} else if count > 0 {
		w.Parts = append(w.Parts, level.Part{Node: node, Triangles: count, Solid: solid})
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
