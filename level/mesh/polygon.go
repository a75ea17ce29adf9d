package mesh

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
)

// A polygon is cut into triangles by clipping its ears: corners whose triangle holds no other corner.
type polygon struct {
	corners []corner
	dents   []int // the corners that were not convex at first, which alone can spoil an ear
}

type corner struct {
	at         mgl32.Vec3
	flat       [2]float64 // as seen from where the polygon runs anticlockwise
	prev, next int
	clipped    bool
}

func (p *polygon) triangulate(out *welder) error {
	p.link()
	for at, left, tries := 1, len(p.corners), 0; left > 2; {
		c := &p.corners[at]
		// A polygon that crosses itself may have no ear. What is left of it becomes a fan.
		if left > 3 && tries < left && !p.isEar(c) {
			at, tries = c.next, tries+1
			continue
		}
		prev, next := &p.corners[c.prev], &p.corners[c.next]
		if err := out.add([3]mgl32.Vec3{prev.at, c.at, next.at}); err != nil {
			return err
		}
		at = c.next
		if tries < left {
			tries = 0
			if left > 4 {
				at = next.next // so that a large polygon is not all slivers
			}
		}
		prev.next, next.prev, c.clipped = c.next, c.prev, true
		left--
	}
	return nil
}

// link joins the corners in a ring, and flattens them along the axis nearest to the polygon's normal.
func (p *polygon) link() {
	var normal collide.Vec
	count, origin := len(p.corners), collide.Wide(&p.corners[0].at)
	for i := range p.corners {
		c := &p.corners[i]
		c.prev, c.next = (i+count-1)%count, (i+1)%count
		normal = normal.Add(collide.Wide(&c.at).Sub(origin).Cross(collide.Wide(&p.corners[c.next].at).Sub(origin)))
	}
	areas, axis := [3]float64{normal.X, normal.Y, normal.Z}, 0
	for other, area := range areas {
		if math.Abs(area) > math.Abs(areas[axis]) {
			axis = other
		}
	}
	u, v := (axis+1)%3, (axis+2)%3
	if areas[axis] < 0 {
		u, v = v, u
	}
	for i := range p.corners {
		c := &p.corners[i]
		c.flat = [2]float64{float64(c.at[u]), float64(c.at[v])}
	}
	p.dents = p.dents[:0]
	for i := range p.corners {
		if c := &p.corners[i]; turn(p.corners[c.prev].flat, c.flat, p.corners[c.next].flat) <= 0 {
			p.dents = append(p.dents, i)
		}
	}
}

func (p *polygon) isEar(tip *corner) bool {
	a, b, c := p.corners[tip.prev].flat, tip.flat, p.corners[tip.next].flat
	if bend := turn(a, b, c); bend <= 0 {
		return bend == 0 // it covers nothing
	}
	return !slices.ContainsFunc(p.dents, func(i int) bool {
		x := p.corners[i].flat // a corner is repeated where a cut leads to a hole
		inside := turn(c, a, x) >= 0 && turn(a, b, x) >= 0 && turn(b, c, x) >= 0
		return !p.corners[i].clipped && inside && x != a && x != b && x != c
	})
}

// turn is twice a triangle's area, positive if it runs anticlockwise.
func turn(a, b, c [2]float64) float64 {
	return exact.Mul(b[0]-a[0], c[1]-a[1]) - exact.Mul(b[1]-a[1], c[0]-a[0])
}
