package spatial

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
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
			if rows := grid.RowsNear(nil, at[0], at[2], radius, int32(except), uint16(team)); !slices.Equal(rows, got) {
				t.Fatalf("it lists %v, and visits %v", rows, got)
			}
			slices.Sort(got)
			if !slices.Equal(got, want) {
				t.Fatalf("within %v of %v: got %v, want %v", radius, at, got, want)
			}
		}
	}
}

func TestGridOfRowsIsThatOfThePresentOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var added, ofRows Grid
	for range 300 {
		count, share := random.IntN(60), random.Float32()
		positions, identities, absent := make([]components.Position, count), make([]components.Identity, count), []int32{}
		added.Reset()
		for row := range int32(count) {
			positions[row].Vec3 = mgl32.Vec3{random.Float32(), random.Float32(), random.Float32()}.Mul(40)
			identities[row].Team = components.Team(random.IntN(3))
			if random.Float32() < share {
				absent = append(absent, row)
			} else {
				added.AddMember(&positions[row].Vec3, row, uint16(identities[row].Team))
			}
		}
		added.Build(4)
		ofRows.BuildOfRows(positions, identities, absent, 4)
		near := func(g *Grid) []int32 { return g.RowsNear(nil, 20, 20, 6, none, 1) }
		if !slices.Equal(ofRows.table.Points, added.table.Points) || !slices.Equal(near(&ofRows), near(&added)) {
			t.Fatalf("without %v: got %v, want %v", absent, ofRows.table.Points, added.table.Points)
		}
	}
}
