package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/level"
)

// scenery is a level as convex pieces, each the coordinates of its corners.
type scenery struct {
	Floor *float32 `json:"floor"`
	// Pieces is by kind: solid, climbable, platform, water or checkout.
	Pieces map[string][]numbers `json:"pieces"`
}

// newScenery turns a level into pieces. Its notes say what it has left out.
func newScenery(d *level.Definition, built *level.Level) (s scenery, notes []string) {
	s.Pieces = map[string][]numbers{}
	if height, ok := built.Floor(); ok {
		s.Floor = &height
	}
	var solids []solid
	for _, box := range d.Boxes {
		solids = append(solids, solid{level.Ramp{Box: box}, solidKind(box.Climbable)})
	}
	for _, ramp := range d.Ramps {
		ramp.Rises = cmp.Or(ramp.Rises, "+x")
		solids = append(solids, solid{ramp, solidKind(ramp.Climbable)})
	}
	for _, volume := range d.Water {
		solids = append(solids, upright(volume, "water"))
	}
	for _, volume := range d.Checkouts {
		solids = append(solids, upright(volume, "checkout"))
	}
	if len(solids) > mostSolids {
		const note = "The largest %d of the level's %d boxes, ramps and volumes are shown."
		notes = append(notes, fmt.Sprintf(note, mostSolids, len(solids)))
		size := func(s solid) float32 { return s.Max.Sub(s.Min).LenSqr() }
		slices.SortStableFunc(solids, func(a, b solid) int { return cmp.Compare(size(b), size(a)) })
		solids = solids[:mostSolids]
	}
	if len(d.Platforms) > mostPlatforms {
		notes = append(notes, fmt.Sprintf("The first %d of %d moving platforms are shown.", mostPlatforms, len(d.Platforms)))
	}
	for _, platform := range d.Platforms[:min(len(d.Platforms), mostPlatforms)] {
		solids = append(solids, upright(platform.Volume, "platform"))
	}
	for _, piece := range solids {
		s.Pieces[piece.kind] = append(s.Pieces[piece.kind], piece.corners())
	}
	for cell := float32(0); ; cell = max(cell*1.5, 0.05) {
		if triangles, ok := weld(d.Meshes, cell); ok {
			for _, t := range triangles {
				corners := numbers{}.with(t.corners[0][:]...).with(t.corners[1][:]...).with(t.corners[2][:]...)
				s.Pieces[t.kind] = append(s.Pieces[t.kind], corners)
			}
			if cell > 0 {
				const note = "Meshes are simplified to %d triangles, on a grid of %.2f m."
				notes = append(notes, fmt.Sprintf(note, len(triangles), cell))
			}
			return s, notes
		}
	}
}

// solid is a ramp or, if it rises nowhere, a box.
type solid struct {
	level.Ramp
	kind string
}

func upright(volume level.Volume, kind string) solid {
	return solid{level.Ramp{Box: level.Box{Volume: volume}}, kind}
}

func solidKind(climbable bool) string {
	if climbable {
		return "climbable"
	}
	return "solid"
}

func (s solid) corners() (row numbers) {
	turn, centre, half := rotation(s.Rotation), s.Min.Add(s.Max).Mul(0.5), s.Max.Sub(s.Min).Mul(0.5)
	uphill := map[string]mgl32.Vec3{"+x": {1, 0, 0}, "-x": {-1, 0, 0}, "+z": {0, 0, 1}, "-z": {0, 0, -1}}[s.Rises]
	for number := range 8 {
		corner := half
		for axis := range corner {
			corner[axis] *= float32(number>>axis&1*2 - 1)
		}
		if corner[1] <= 0 || corner.Dot(uphill) >= 0 {
			corner = turn.Mul3x1(corner).Add(centre)
			row = row.with(corner[:]...)
		}
	}
	return row
}

func rotation(degrees mgl32.Vec3) mgl32.Mat3 {
	angles := degrees.Mul(math.Pi / 180)
	return mgl32.Rotate3DZ(angles[2]).Mul3(mgl32.Rotate3DY(angles[1])).Mul3(mgl32.Rotate3DX(angles[0]))
}

type triangle struct {
	corners [3]mgl32.Vec3
	kind    string
}

// weld places the meshes' triangles, with their corners moved to a grid unless its cell is 0, and drops
// those that collapse or repeat. It gives up when there are too many.
func weld(meshes []level.Mesh, cell float32) (kept []triangle, ok bool) {
	seen := map[triangle]bool{}
	for _, mesh := range meshes {
		turn := rotation(mesh.Rotation)
		if mesh.Scale != nil {
			turn = turn.Mul(*mesh.Scale)
		}
		choice, _ := mesh.Choose() // the level has been built
		for _, indices := range choice.All() {
			t := triangle{kind: solidKind(mesh.Climbable)}
			for i, index := range indices {
				t.corners[i] = snap(turn.Mul3x1(mesh.Shape.Vertices[index]).Add(mesh.Position), cell)
			}
			if c := t.corners; c[0] == c[1] || c[1] == c[2] || c[0] == c[2] || seen[t] {
				continue
			}
			seen[t], kept = true, append(kept, t)
			if len(kept) > mostTriangles {
				return nil, false
			}
		}
	}
	return kept, true
}

func snap(point mgl32.Vec3, cell float32) mgl32.Vec3 {
	if cell > 0 {
		for axis, value := range point {
			point[axis] = float32(math.Round(float64(value/cell))) * cell
		}
	}
	return point
}
