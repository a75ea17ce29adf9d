package report

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/level"
)

// scenery is a level as convex shapes.
type scenery struct {
	Floor *float32 `json:"floor"`
	// Shapes is those that never change.
	Shapes    shapes      `json:"shapes"`
	Platforms []*platform `json:"platforms,omitempty"`
	// Pieces is the named pieces and zones, from number 1.
	Pieces []*piece `json:"pieces,omitempty"`

	numbers map[string]int // of all the level's pieces, shown or not
	// notes says what is left out.
	notes []string
}

// shapes has the coordinates of each shape's corners, by kind: solid, climbable, zone, water or checkout.
type shapes map[string][]numbers

func cornerRow(corners []mgl32.Vec3) (row numbers) {
	for i, corner := range corners {
		if !slices.Contains(corners[:i], corner) {
			row = row.with(corner[:]...)
		}
	}
	return row
}

func volumeRow(volume level.Volume) numbers {
	corners := level.Box{Volume: volume}.Corners()
	return cornerRow(corners[:])
}

// newScenery turns a level into shapes.
func newScenery(d *level.Definition, built *level.Level) *scenery {
	s := &scenery{Shapes: shapes{}, numbers: map[string]int{}}
	if height, ok := built.Floor(); ok {
		s.Floor = &height
	}
	for i, name := range built.Pieces() {
		s.numbers[name] = i + 1
		if i < mostPieces {
			s.Pieces = append(s.Pieces, &piece{Name: clip(name), Shapes: shapes{}, name: name})
		}
	}
	if len(s.numbers) > mostPieces {
		s.note("The first %d of %d named pieces and zones are shown.", mostPieces, len(s.numbers))
	}
	s.addSolids(d)
	s.addPlatforms(d.Platforms)
	s.addMeshes(d.Meshes)
	s.standInForLostShapes(built)
	return s
}

func (s *scenery) note(format string, values ...any) {
	s.notes = append(s.notes, fmt.Sprintf(format, values...))
}

// numberOf finds the piece of a part that blocks, from its place in a list of the definition. It is 0 for a fixed part.
func (s *scenery) numberOf(p level.Piece, list string, index int) int {
	if p.Fixed() {
		return 0
	}
	return s.numbers[cmp.Or(p.Name, fmt.Sprint(list, ".", index))]
}

func (s *scenery) add(piece int, kind string, corners numbers) {
	into := s.Shapes
	if piece > 0 {
		into = s.Pieces[piece-1].Shapes
	}
	into[kind] = append(into[kind], corners)
}

// solid is a box, a ramp or a volume.
type solid struct {
	corners [8]mgl32.Vec3
	kind    string
	piece   int
	size    float32
}

func (s *scenery) addSolids(d *level.Definition) {
	var solids []solid
	add := func(volume level.Volume, corners [8]mgl32.Vec3, kind string, piece int) {
		if piece <= mostPieces {
			solids = append(solids, solid{corners, kind, piece, volume.Max.Sub(volume.Min).LenSqr()})
		}
	}
	addVolume := func(v level.Volume, kind string, piece int) { add(v, level.Box{Volume: v}.Corners(), kind, piece) }
	for i, box := range d.Boxes {
		add(box.Volume, box.Corners(), solidKind(box.Climbable), s.numberOf(box.Piece, "boxes", i))
	}
	for i, ramp := range d.Ramps {
		add(ramp.Volume, ramp.Corners(), solidKind(ramp.Climbable), s.numberOf(ramp.Piece, "ramps", i))
	}
	for i, zone := range d.Zones {
		addVolume(zone.Volume, "zone", s.numbers[cmp.Or(zone.Name, fmt.Sprint("zones.", i))])
	}
	for _, volume := range d.Water {
		addVolume(volume, "water", 0)
	}
	for _, volume := range d.Checkouts {
		addVolume(volume, "checkout", 0)
	}
	if len(solids) > mostSolids {
		const largest = "The largest %d of the level's %d boxes, ramps and volumes are shown, named ones first."
		s.note(largest, mostSolids, len(solids))
		slices.SortStableFunc(solids, func(a, b solid) int {
			return cmp.Or(min(b.piece, 1)-min(a.piece, 1), cmp.Compare(b.size, a.size))
		})
		solids = solids[:mostSolids]
	}
	for _, each := range solids {
		s.add(each.piece, each.kind, cornerRow(each.corners[:]))
	}
}

func solidKind(climbable bool) string {
	if climbable {
		return "climbable"
	}
	return "solid"
}

// standInForLostShapes gives its bounding box to each piece of which the limits have left nothing.
func (s *scenery) standInForLostShapes(built *level.Level) {
	moves, lost := map[int]bool{}, 0
	for _, p := range s.Platforms {
		moves[p.Piece] = true
	}
	for i, p := range s.Pieces {
		bounds := built.PieceBounds(i + 1) // inside out for a mesh with no triangles
		if len(p.Shapes) == 0 && !moves[i+1] && bounds.Min[0] <= bounds.Max[0] {
			kind := "solid"
			if built.Rules().Pieces[i].Zone {
				kind = "zone"
			}
			s.add(i+1, kind, volumeRow(bounds))
			lost++
		}
	}
	if lost > 0 {
		s.note("Named pieces drawn as their bounding boxes: %d.", lost)
	}
}

func (s *scenery) addMeshes(meshes []level.Mesh) {
	for cell := float32(0); ; cell = max(cell*1.5, 0.05) {
		if triangles, ok := s.weld(meshes, cell); ok {
			for _, t := range triangles {
				s.add(t.piece, t.kind, cornerRow(t.corners[:]))
			}
			if cell > 0 {
				s.note("Meshes are simplified to %d triangles, on a grid of %.2f m.", len(triangles), cell)
			}
			return
		}
	}
}

type triangle struct {
	corners [3]mgl32.Vec3
	kind    string
	piece   int
}

// weld places the meshes' triangles, with their corners moved to a grid unless its cell is 0, and drops
// those that collapse or repeat. It gives up when there are too many.
func (s *scenery) weld(meshes []level.Mesh, cell float32) (kept []triangle, ok bool) {
	seen := map[triangle]bool{}
	for i := range meshes {
		mesh := &meshes[i]
		choice, _ := mesh.Choose() // the level has been built
		for _, section := range choice.Sections {
			t := triangle{kind: solidKind(mesh.Climbable), piece: s.numberOf(section.Piece, "meshes", i)}
			if t.piece > mostPieces {
				continue
			}
			for c := range placed(mesh, section.Triangles) {
				t.corners = [3]mgl32.Vec3{snap(c[0], cell), snap(c[1], cell), snap(c[2], cell)}
				if c := t.corners; c[0] == c[1] || c[1] == c[2] || c[0] == c[2] || seen[t] {
					continue
				}
				seen[t], kept = true, append(kept, t)
				if len(kept) > mostTriangles {
					return nil, false
				}
			}
		}
	}
	return kept, true
}

// placed goes through the corners of some triangles of a mesh, where the level has them.
func placed(mesh *level.Mesh, triangles [][3]uint32) iter.Seq[[]mgl32.Vec3] {
	return func(yield func([]mgl32.Vec3) bool) {
		const batchSize = 1024 // triangles for each working out of the mesh's rotation
		var corners []mgl32.Vec3
		for batch := range slices.Chunk(triangles, batchSize) {
			corners = corners[:0]
			for _, t := range batch {
				corners = append(corners, mesh.Shape.Vertices[t[0]], mesh.Shape.Vertices[t[1]], mesh.Shape.Vertices[t[2]])
			}
			mesh.Place(corners)
			for three := range slices.Chunk(corners, 3) {
				if !yield(three) {
					return
				}
			}
		}
	}
}

func snap(point mgl32.Vec3, cell float32) mgl32.Vec3 {
	if cell > 0 {
		for axis, value := range point {
			point[axis] = float32(math.Round(float64(value/cell))) * cell
		}
	}
	return point
}
