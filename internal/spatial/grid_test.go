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
			grid.AddMember(&points[row], int32(row), uint16(row%3))
		}
		grid.Build(random.Float32() * 4)
		for range 20 {
			at, radius := place(), random.Float32()*random.Float32()*spread
			var got, want []int32
			except, team := random.IntN(len(points)+1)-1, random.IntN(3)
			grid.NearOthers(at[0], at[2], radius, int32(except), uint16(team), func(p *Point) bool {
				got = append(got, p.Row)
				return true
			})
			for row, p := range points {
				other := row != except && (team == 0 || row%3 != team)
				if other && p[0] >= at[0]-radius && p[0] <= at[0]+radius && p[2] >= at[2]-radius && p[2] <= at[2]+radius {
					want = append(want, int32(row))
				}
			}
			if count := grid.Count(at[0], at[2], radius); count < len(want) || count > grid.Most(radius) {
				t.Fatalf("it counts %d of %d, and at most %d", count, len(want), grid.Most(radius))
			}
			slices.Sort(got)
			if !slices.Equal(got, want) {
				t.Fatalf("within %v of %v: got %v, want %v", radius, at, got, want)
			}
		}
	}
}
