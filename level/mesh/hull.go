package mesh

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
)

// gridSteps is how finely a hull tells points apart along each axis. A volume on this grid fits in 64 bits, so every
// test is exact, and no rounding can tear the hull or vary between processors.
const gridSteps = 1 << 20

type gridPoint [3]int64

func (a gridPoint) sub(b gridPoint) gridPoint {
	return gridPoint{a[0] - b[0], a[1] - b[1], a[2] - b[2]}
}

func (a gridPoint) dot(b gridPoint) int64 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }

func (a gridPoint) cross(b gridPoint) gridPoint {
	return gridPoint{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
}

func (a gridPoint) longestAxis() (axis int, length int64) {
	for i, along := range a {
		if max(along, -along) > length {
			axis, length = i, max(along, -along)
		}
	}
	return axis, length
}

// A hull is grown by the Quickhull method: from a tetrahedron, out to the farthest point above each face.
type hull struct {
	points []gridPoint
	faces  []hullFace
	// faceAt finds a face by one of its edges, which run anticlockwise as seen from outside.
	faceAt map[[2]int]int
}

type hullFace struct {
	corners [3]int
	normal  gridPoint
	// above is the points outside it that no other face has.
	above []int
	gone  bool
}

// convexHull returns the triangles of the least convex body that holds some points.
// Points in one plane give a sheet, which is not solid, and points in one line give nothing.
func convexHull(points []mgl32.Vec3) (triangles [][3]mgl32.Vec3, solid bool) {
	h := hull{points: onGrid(points), faceAt: map[[2]int]int{}}
	if len(points) < 3 || !h.start() {
		return nil, false
	}
	for i := 0; i < len(h.faces); i++ { //nolint:intrange // the list grows
		if f := &h.faces[i]; len(f.above) > 0 {
			h.grow(i, farthest(f.above, func(point int) int64 { return h.height(f, point) }))
		}
	}
	for _, f := range h.faces {
		if c := f.corners; !f.gone && max(c[0], c[1], c[2]) < len(points) {
			triangles = append(triangles, [3]mgl32.Vec3{points[c[0]], points[c[1]], points[c[2]]})
		}
	}
	return triangles, len(h.points) == len(points)
}

// onGrid stretches each axis by itself, which changes no hull.
func onGrid(points []mgl32.Vec3) []gridPoint {
	grid := make([]gridPoint, len(points))
	for axis := 0; axis < 3 && len(points) > 0; axis++ {
		low, high := float64(points[0][axis]), float64(points[0][axis])
		for _, p := range points {
			low, high = min(low, float64(p[axis])), max(high, float64(p[axis]))
		}
		for i := 0; i < len(points) && high > low; i++ {
			grid[i][axis] = int64(exact.Mul((float64(points[i][axis])-low)/(high-low), gridSteps) + 0.5)
		}
	}
	return grid
}

// farthest returns the first of some points that has the greatest distance.
func farthest(points []int, distance func(point int) int64) int {
	best, most := points[0], distance(points[0])
	for _, point := range points[1:] {
		if d := distance(point); d > most {
			best, most = point, d
		}
	}
	return best
}

// start makes the tetrahedron, unless the points are in line. If they are in one plane, it adds a peak above them.
func (h *hull) start() bool {
	all := make([]int, len(h.points))
	for i := range all {
		all[i] = i
	}
	p := h.points
	a := farthest(all, func(i int) int64 { return -p[i].dot(p[i]) })
	b := farthest(all, func(i int) int64 { return p[i].sub(p[a]).dot(p[i].sub(p[a])) })
	normalWith := func(i int) gridPoint { return p[b].sub(p[a]).cross(p[i].sub(p[a])) }
	c := farthest(all, func(i int) int64 {
		_, area := normalWith(i).longestAxis()
		return area
	})
	normal := normalWith(c)
	if normal == (gridPoint{}) {
		return false
	}
	height := func(i int) int64 { return normal.dot(h.points[i].sub(p[a])) }
	d := farthest(all, func(i int) int64 { return max(height(i), -height(i)) })
	if height(d) == 0 {
		peak := p[a]
		axis, _ := normal.longestAxis()
		peak[axis]++
		d, h.points = len(p), append(p, peak)
	}
	if height(d) > 0 {
		b, c = c, b
	}
	h.cover([][3]int{{a, b, c}, {b, a, d}, {c, b, d}, {a, c, d}}, all)
	return true
}

func (h *hull) height(f *hullFace, point int) int64 {
	return f.normal.dot(h.points[point].sub(h.points[f.corners[0]]))
}

// cover adds faces, and shares out among them the points that are still outside.
func (h *hull) cover(triangles [][3]int, points []int) {
	for _, c := range triangles {
		origin := h.points[c[0]]
		f := hullFace{corners: c, normal: h.points[c[1]].sub(origin).cross(h.points[c[2]].sub(origin))}
		points = slices.DeleteFunc(points, func(point int) bool {
			isAbove := h.height(&f, point) > 0
			if isAbove {
				f.above = append(f.above, point)
			}
			return isAbove
		})
		for i := range c {
			h.faceAt[[2]int{c[i], c[(i+1)%3]}] = len(h.faces)
		}
		h.faces = append(h.faces, f)
	}
}

// grow takes away the faces that a point sees, of which one is known, and joins the point to the rim of the hole.
func (h *hull) grow(first, peak int) {
	var cone [][3]int
	var points []int
	h.faces[first].gone = true
	for seen := []int{first}; len(seen) > 0; seen = seen[1:] {
		f := &h.faces[seen[0]]
		points, f.above = append(points, f.above...), nil
		for i, from := range f.corners {
			to := f.corners[(i+1)%3]
			beside := h.faceAt[[2]int{to, from}]
			switch other := &h.faces[beside]; {
			case other.gone:
			case h.height(other, peak) > 0:
				other.gone, seen = true, append(seen, beside)
			default:
				cone = append(cone, [3]int{from, to, peak})
			}
		}
	}
	h.cover(cone, points)
}
