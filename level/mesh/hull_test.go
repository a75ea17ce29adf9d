package mesh

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/collide"
)

// Points on a coarse lattice are often repeated, in line and in one plane, and their volumes are exact.
func TestAHullIsClosedAndHoldsEveryPoint(t *testing.T) {
	random, solids := rand.New(rand.NewPCG(3, 4)), 0
	for range 1000 {
		side := 1 << random.IntN(5)
		points := make([]mgl32.Vec3, 1+random.IntN(60))
		for i := range points {
			for axis := range 3 {
				points[i][axis] = float32(random.IntN(side + 1))
			}
		}
		far := float32(side)
		points = append(points, mgl32.Vec3{}, mgl32.Vec3{far, far, far}) // so that the grid is exact
		faces, solid := convexHull(points)
		if !solid {
			continue
		}
		solids++
		edges := map[[2]mgl32.Vec3]int{}
		for _, f := range faces {
			a := collide.Wide(&f[0])
			normal := collide.Wide(&f[1]).Sub(a).Cross(collide.Wide(&f[2]).Sub(a))
			outside := func(p mgl32.Vec3) bool { return normal.Dot(collide.Wide(&p).Sub(a)) > 0 }
			if normal.Len() == 0 || slices.ContainsFunc(points, outside) {
				t.Fatalf("the face %v has no area, or leaves out one of %v", f, points)
			}
			for i := range f {
				edges[[2]mgl32.Vec3{f[i], f[(i+1)%3]}]++
			}
		}
		for edge, count := range edges {
			if count != 1 || edges[[2]mgl32.Vec3{edge[1], edge[0]}] != 1 {
				t.Fatalf("the hull of %v is torn at %v", points, edge)
			}
		}
	}
	if solids < 900 {
		t.Errorf("only %d of the clouds had a solid hull", solids)
	}
}

func TestFlatPointsGiveASheetAndPointsInLineNothing(t *testing.T) {
	faces, solid := convexHull([]mgl32.Vec3{{1, 5, 1}, {0, 5, 0}, {4, 5, 0}, {2, 5, 0}, {4, 5, 2}, {0, 5, 2}})
	area := float32(0)
	for _, f := range faces {
		area += f[1].Sub(f[0]).Cross(f[2].Sub(f[0])).Len() / 2
	}
	if solid || area != 8 {
		t.Errorf("a rectangle of 4 by 2 has %v m², and solid is %v", area, solid)
	}
	if faces, _ := convexHull([]mgl32.Vec3{{0, 0, 0}, {1, 2, 3}, {2, 4, 6}}); faces != nil {
		t.Errorf("a line has the faces %v", faces)
	}
}

// The sum is golden: it must be the same on every processor.
func TestRoundCollidersHaveTheSameBitsEverywhere(t *testing.T) {
	tilt := compose(collide.Vec{X: 0.1, Y: 7, Z: -3}, [4]float64{0.1, 0.2, 0.3, 0.9}, collide.Vec{X: 1.1, Y: 1.1, Z: 1.1})
	tilted := capsulePoints(1.3, 0.7, 0.7)
	for i := range tilted {
		tilt.point(collide.Wide(&tilted[i])).Store(&tilted[i])
	}
	sum := uint64(0)
	for _, points := range [][]mgl32.Vec3{capsulePoints(1.3, 0.3, 0.7), cylinderPoints(0.9, 0.1, 1.7), rounded(tilted)} {
		faces, _ := convexHull(points)
		sum = ecs.Mix(sum, ecs.Bytes(faces))
	}
	if want := uint64(0x3d789f87f2f86635); sum != want {
		t.Errorf("the sum is %#x, want %#x", sum, want)
	}
}

func BenchmarkHullOfASphere(b *testing.B) {
	random, points := rand.New(rand.NewPCG(5, 6)), make([]mgl32.Vec3, 100_000)
	for i := range points {
		collide.Vec{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()}.Unit().Store(&points[i])
	}
	for b.Loop() {
		convexHull(points)
	}
}
