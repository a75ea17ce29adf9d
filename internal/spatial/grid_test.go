package spatial

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestGridFindsWhatASearchOfAllDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var grid Grid
	for range 300 {
		spread := []float32{1, 30, 8000}[random.IntN(3)]
		place := func() mgl32.Vec3 { return mgl32.Vec3{random.Float32()*2 - 1, 0, random.Float32()*2 - 1}.Mul(spread) }
		points := make([]mgl32.Vec3, random.IntN(300))
		grid.Reset()
		for row := range points {
			points[row] = place()
			grid.Add(&points[row], int32(row))
		}
		grid.Build(random.Float32() * 4)
		for range 20 {
			at, radius := place(), random.Float32()*random.Float32()*spread
			var got, want []int32
			grid.Near(at[0], at[2], radius, func(p *Point) bool { got = append(got, p.Row); return true })
			for row, p := range points {
				if p[0] >= at[0]-radius && p[0] <= at[0]+radius && p[2] >= at[2]-radius && p[2] <= at[2]+radius {
					want = append(want, int32(row))
				}
			}
			if count := grid.Count(at[0], at[2], radius); count < len(want) {
				t.Fatalf("it counts %d of %d", count, len(want))
			}
			slices.Sort(got)
			if !slices.Equal(got, want) {
				t.Fatalf("within %v of %v: got %v, want %v", radius, at, got, want)
			}
		}
	}
}
