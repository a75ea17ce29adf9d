package simtest

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/riposte-sim/riposte/level"
)

// Surveyor measures a level's fixed parts slowly and plainly, with none of the engine's geometry.
type Surveyor struct {
	faces []face
}

type face struct {
	a, b, c   mgl64.Vec3
	low, high mgl64.Vec3
}

func wide(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func turning(degrees mgl32.Vec3) mgl64.Mat3 {
	r := wide(degrees).Mul(math.Pi / 180)
	return mgl64.Rotate3DZ(r[2]).Mul3(mgl64.Rotate3DY(r[1])).Mul3(mgl64.Rotate3DX(r[0]))
}

// NewSurveyor cuts a definition into triangles.
func NewSurveyor(d level.Definition) *Surveyor {
	s := &Surveyor{}
	if d.Floor != nil {
		y := float64(*d.Floor)
		s.add(mgl64.Vec3{-4e4, y, -2e4}, mgl64.Vec3{4e4, y, -2e4}, mgl64.Vec3{0, y, 4e4})
	}
	for _, box := range d.Boxes {
		s.addBlock(box, func(mgl64.Vec3) bool { return true })
	}
	for _, ramp := range d.Ramps {
		uphill := map[string]mgl64.Vec3{"": {1, 0, 0}, "+x": {1, 0, 0}, "-x": {-1, 0, 0}, "+z": {0, 0, 1}, "-z": {0, 0, -1}}
		up := uphill[ramp.Rises]
		s.addBlock(ramp.Box, func(corner mgl64.Vec3) bool { return corner.Dot(up) > 0 })
	}
	for _, mesh := range d.Meshes {
		scale, turn := 1.0, turning(mesh.Rotation)
		if mesh.Scale != nil {
			scale = float64(*mesh.Scale)
		}
		at := func(i uint32) mgl64.Vec3 {
			return turn.Mul3x1(wide(mesh.Shape.Vertices[i]).Mul(scale)).Add(wide(mesh.Position))
		}
		for _, t := range Must(mesh.Choose()).All() {
			s.add(at(t[0]), at(t[1]), at(t[2]))
		}
	}
	return s
}

// addBlock adds a box whose top corners are lowered to its bottom unless they are tall.
func (s *Surveyor) addBlock(box level.Box, tall func(corner mgl64.Vec3) bool) {
	centre, half := wide(box.Min).Add(wide(box.Max)).Mul(0.5), wide(box.Max).Sub(wide(box.Min)).Mul(0.5)
	for axis := range 3 {
		for _, side := range []float64{-1, 1} {
			at := func(u, v float64) mgl64.Vec3 {
				var corner mgl64.Vec3
				corner[axis], corner[(axis+1)%3], corner[(axis+2)%3] = side, u, v
				if !tall(corner) {
					corner[1] = -1
				}
				return turning(box.Rotation).Mul3x1(mgl64.Diag3(half).Mul3x1(corner)).Add(centre)
			}
			s.add(at(-1, -1), at(-1, 1), at(1, 1))
			s.add(at(-1, -1), at(1, -1), at(1, 1))
		}
	}
}

func (s *Surveyor) add(a, b, c mgl64.Vec3) {
	f := face{a: a, b: b, c: c}
	for i := range 3 {
		f.low[i], f.high[i] = min(a[i], b[i], c[i]), max(a[i], b[i], c[i])
	}
	if f.normal().Len() > 1e-12 {
		s.faces = append(s.faces, f)
	}
}

func (f *face) normal() mgl64.Vec3 { return f.b.Sub(f.a).Cross(f.c.Sub(f.a)) }

func (f *face) near(p mgl64.Vec3, reach float64) bool {
	return p[0] > f.low[0]-reach && p[0] < f.high[0]+reach && p[2] > f.low[2]-reach && p[2] < f.high[2]+reach &&
		p[1] > f.low[1]-reach && p[1] < f.high[1]+reach
}

func (f *face) distance(p mgl64.Vec3) float64 {
	n, nearest, inside := f.normal().Normalize(), math.Inf(1), true
	for _, edge := range [3][2]mgl64.Vec3{{f.a, f.b}, {f.b, f.c}, {f.c, f.a}} {
		along, to := edge[1].Sub(edge[0]), p.Sub(edge[0])
		inside = inside && along.Cross(to).Dot(n) >= 0
		nearest = min(nearest, to.Sub(along.Mul(mgl64.Clamp(to.Dot(along)/along.Dot(along), 0, 1))).Len())
	}
	if inside {
		return math.Abs(p.Sub(f.a).Dot(n))
	}
	return nearest
}

// Gap is the distance from a capsule to the nearest surface, negative inside, up to 5 cm.
func (s *Surveyor) Gap(c level.Capsule) float64 {
	radius, height := float64(c.Radius), float64(c.Height)
	feet, gap := wide(c.Feet), 0.05
	for i := range s.faces {
		f := &s.faces[i]
		at := func(up float64) float64 { return f.distance(feet.Add(mgl64.Vec3{0, up, 0})) - radius }
		if !f.near(feet.Add(mgl64.Vec3{0, height / 2, 0}), height/2+0.05) || at(height/2) > gap+height/2-radius {
			continue
		}
		low, high := radius, height-radius
		for high-low > 1e-4 { // the distance is convex along the spine
			if a, b := low+(high-low)*0.45, low+(high-low)*0.55; at(a) < at(b) {
				high = b
			} else {
				low = a
			}
		}
		gap = min(gap, at(low), at(high))
	}
	return gap
}

// Crosses reports whether a line passes through a surface.
func (s *Surveyor) Crosses(from, to mgl32.Vec3) bool {
	p, q := wide(from), wide(to)
	for i := range s.faces {
		if f := &s.faces[i]; f.near(p, q.Sub(p).Len()) {
			a, b := p.Sub(f.a).Dot(f.normal()), q.Sub(f.a).Dot(f.normal())
			if a*b < 0 && f.distance(p.Add(q.Sub(p).Mul(a/(a-b)))) < 1e-9 {
				return true
			}
		}
	}
	return false
}

// Fault describes what is wrong with a body's move on one tick, or is nil.
func (s *Surveyor) Fault(from mgl32.Vec3, to level.Capsule, grounded bool) error {
	middle := mgl32.Vec3{0, to.Height / 2, 0}
	switch gap := s.Gap(to); {
	case math.IsNaN(float64(to.Feet.Len())):
		return fmt.Errorf("moved from %v to a NaN", from)
	case gap < -0.001:
		return fmt.Errorf("moved from %v to %v, which is %.4f m inside", from, to.Feet, -gap)
	case grounded && gap > 0.01:
		return fmt.Errorf("stands at %v, which is %.4f m from anything", to.Feet, gap)
	// A longer move may rightly go round a corner.
	case to.Feet.Sub(from).Len() < 2*to.Radius && s.Crosses(from.Add(middle), to.Feet.Add(middle)):
		return fmt.Errorf("moved from %v through a surface to %v", from, to.Feet)
	}
	return nil
}
