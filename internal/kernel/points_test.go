package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
)

// randomTable has points on a lattice, so that many are equally far, or on the very edge of a square.
func randomTable(random *rand.Rand, place func() float32) *Table {
	t := &Table{PerMetre: 0.5, Mask: 1<<random.IntN(6) - 1, Skew: random.Int32N(9) | 1}
	points := make([]Point, random.IntN(90), 90+Spare)
	for i := range points {
		points[i] = Point{X: place(), Y: place(), Z: place(), Row: int32(i), Team: uint16(random.IntN(3) * 0x7fff)}
	}
	slot := func(p Point) int32 { return t.Slot(Cell(p.X, t.PerMetre), Cell(p.Z, t.PerMetre)) }
	slices.SortStableFunc(points, func(a, b Point) int { return int(slot(a) - slot(b)) })
	t.Points, t.Ends = points, make([]int32, t.Mask+2)
	for _, p := range points {
		for after := slot(p) + 1; after <= t.Mask+1; after++ {
			t.Ends[after]++
		}
	}
	return t
}

func TestEveryFormSearchesAGridAlike(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	place := func() float32 { return float32(random.IntN(25)-12) / 2 }
	listed, nearest := 0, 0
	for range 3000 {
		table := randomTable(random, place)
		v := Sieve{
			X: place(), Y: place(), Z: place(), Radius: place() + 6, Except: random.Int32N(90) - 1,
			Team: []int32{-1, 0x7fff, 0xfffe}[random.IntN(3)], RowMask: -random.Int32N(2),
		}
		v.Cells = Cells{Cell(v.X-2, 0.5), Cell(v.Z-2, 0.5), 1 + random.Int32N(table.Mask+1), 1 + random.Int32N(4)}
		room, budget := Spare+random.IntN(150), random.IntN(300)
		search := func(s Set) (all []int32) {
			out := make([]int32, room)
			found := s.Within(table, &v, out)
			square, at, left := s.Closest(table, &v, budget)
			listed, nearest = listed+max(found, 0), nearest+min(int(at)+1, 1)
			return append(out[:max(found, 0)], int32(found), int32(square), at, int32(left))
		}
		if got, want := search(Best()), search(Portable()); !slices.Equal(got, want) {
			t.Fatalf("%+v in %+v:\ngot  %v\nwant %v", v, table, got, want)
		}
	}
	if listed == 0 || nearest == 0 {
		t.Errorf("%d were listed, and %d nearest", listed, nearest)
	}
}

func TestEveryFormReadiesAGridAlike(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	position := func() components.Position {
		return components.Position{Vec3: mgl32.Vec3{float32(random.IntN(9)), random.Float32(), random.Float32()*8 - 4}}
	}
	for range 300 {
		var from, to []components.Position
		var modes []components.MovementMode
		for range random.IntN(40) {
			from, to = append(from, position()), append(to, position())
			modes = append(modes, components.MovementMode{Mode: 2, Conditions: components.Conditions(random.IntN(8))})
		}
		table, metres := &Table{PerMetre: 4 * random.Float32(), Mask: 63, Skew: 11}, float32(random.IntN(6))
		ready := func(s Set) []int32 {
			list := func() []int32 { return make([]int32, len(from)) }
			slots := list()
			s.Slots(table, from, slots)
			return slices.Concat(slots, s.Under(modes, 6, 100, list()), s.Farther(from, to, metres, 200, list()))
		}
		if got, want := ready(Best()), ready(Portable()); !slices.Equal(got, want) {
			t.Fatalf("got  %v\nwant %v", got, want)
		}
	}
}
