package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

// culled runs a cull in every form, in place, on lists of every short length, and holds it to a rule.
func culled(t *testing.T, count int, cull func(s Set, candidates []int32) []int32, keeps func(index int32) bool) {
	t.Helper()
	for length := range count {
		candidates := make([]int32, length)
		for i := range candidates {
			candidates[i] = int32(count - 1 - i)
		}
		want := slices.DeleteFunc(slices.Clone(candidates), func(index int32) bool { return !keeps(index) })
		for _, s := range []Set{portable, Best()} {
			if got := cull(s, slices.Clone(candidates)); !slices.Equal(got, want) {
				t.Fatalf("%v keeps %v of %v, and not %v", s, got, candidates, want)
			}
		}
	}
}

func TestOverlappingKeepsTheBoxesThatMeetOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	box := func() (b Corners) {
		for axis := range 3 {
			b[0][axis] = float32(random.IntN(5)) // whole, so that many only touch
			b[1][axis] = b[0][axis] + float32(random.IntN(4))
		}
		return b
	}
	for range 200 {
		one, boxes := box(), make([]Corners, 9)
		for i := range boxes {
			boxes[i] = box()
		}
		cull := func(s Set, list []int32) []int32 { return s.Overlapping(boxes, list, &one, list) }
		culled(t, len(boxes), cull, func(index int32) bool {
			for axis := range 3 {
				if max(one[0][axis], boxes[index][0][axis]) > min(one[1][axis], boxes[index][1][axis]) {
					return false
				}
			}
			return true
		})
	}
}

func TestReachingKeepsEveryTriangleThatACapsuleTouches(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	point := func() mgl32.Vec3 { return mgl32.Vec3{random.Float32(), random.Float32(), random.Float32()}.Mul(3) }
	dropped := 0
	for range 200 {
		at := point()
		c := Capsule{X: at[0], Y: at[1], Z: at[2], Spine: float32(random.IntN(3)) / 2, Radius: random.Float32()}
		prisms := make([]Prism, 9)
		for i := range prisms {
			corners := [3]mgl32.Vec3{point(), point(), point()}
			prisms[i] = prismOf(corners)
			if !prisms[i].reaches(&c) {
				dropped++
				if gap := sampledGap(corners, &c); gap < c.Radius-1e-4 {
					t.Fatalf("%+v is %v from %v, which is dropped", c, gap, corners)
				}
			}
		}
		cull := func(s Set, list []int32) []int32 { return s.Reaching(prisms, list, &c, list) }
		culled(t, len(prisms), cull, func(index int32) bool { return prisms[index].reaches(&c) })
	}
	if dropped < 200*9/3 {
		t.Errorf("only %d triangles were dropped", dropped)
	}
}

func prismOf(corners [3]mgl32.Vec3) (p Prism) {
	face := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Normalize()
	for i := range 4 {
		normal := face
		if i < 3 {
			normal = corners[(i+1)%3].Sub(corners[i]).Cross(face).Normalize()
		}
		p.X[i], p.Y[i], p.Z[i], p.W[i] = normal[0], normal[1], normal[2], -normal.Dot(corners[i%3])
	}
	return p
}

// sampledGap is the least distance from a capsule's spine to a lattice of points on a triangle.
func sampledGap(corners [3]mgl32.Vec3, c *Capsule) float32 {
	const steps = 24
	gap := float32(1e9)
	for i := range steps + 1 {
		for j := range steps + 1 - i {
			on := corners[0].Add(corners[1].Sub(corners[0]).Mul(float32(i) / steps))
			on = on.Add(corners[2].Sub(corners[0]).Mul(float32(j) / steps))
			gap = min(gap, on.Sub(mgl32.Vec3{c.X, mgl32.Clamp(on[1], c.Y, c.Y+c.Spine), c.Z}).Len())
		}
	}
	return gap
}
