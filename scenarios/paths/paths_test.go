package paths_test

import (
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/scenarios/paths"
)

func build(t *testing.T, boxes ...level.Volume) *level.Level {
	t.Helper()
	d := level.Definition{Floor: new(float32)}
	for _, box := range boxes {
		d.Boxes = append(d.Boxes, level.Box{Volume: box})
	}
	l, err := level.Build(d)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestWaypointsLeadThroughAislesOnAnyGoroutine(t *testing.T) {
	var shelves []level.Volume
	random := rand.New(rand.NewPCG(1, 2))
	for i := float32(0); i < 6; i++ {
		x, z := 3*i+1, -10*random.Float32()-2
		shelves = append(shelves, level.Volume{Min: mgl32.Vec3{x, 0, z}, Max: mgl32.Vec3{x + 1, 2, z + 14}})
	}
	l := build(t, shelves...)
	shared := paths.NewGrid(l, rules.Default().Body)
	var searches paths.Searches
	var group sync.WaitGroup
	for _, z := range []float32{0, 1, 2, 3} {
		group.Go(func() {
			at, goal := mgl32.Vec3{0, 0, z}, mgl32.Vec3{21, 0, -z}
			for leg := 0; at != goal; leg++ {
				next := searches.Find(shared, at, goal).Next
				_, blocked := l.At(0, 60).Ray(at.Add(mgl32.Vec3{0, 1, 0}), next.Add(mgl32.Vec3{0, 1, 0}))
				fresh := new(paths.Searches).Find(paths.NewGrid(l, rules.Default().Body), at, goal).Next
				if blocked || next != fresh || leg > 30 {
					t.Errorf("leg %d from %v to %v (%v on a fresh grid), blocked %v", leg, at, next, fresh, blocked)
					return
				}
				at = next
			}
		})
	}
	group.Wait()
}

func TestAKerbIsWalkedAndALedgeIsNot(t *testing.T) {
	for height, want := range map[float32]bool{0.4: true, 0.6: false} {
		block := level.Volume{Min: mgl32.Vec3{2, 0, -999}, Max: mgl32.Vec3{9, height, 999}}
		grid := paths.NewGrid(build(t, block), rules.Default().Body)
		top := mgl32.Vec3{5, height, 0}
		if grid.Clear(mgl32.Vec3{}, top) != want || !grid.Clear(top, mgl32.Vec3{}) {
			t.Errorf("at a height of %v, the way up should be %v and the way down open", height, want)
		}
		next := new(paths.Searches).Find(grid, mgl32.Vec3{}, top).Next
		if !want && next != (mgl32.Vec3{1.5, 0, 0}) {
			t.Errorf("with no way, it heads for %v and not the foot of the ledge", next)
		}
	}
}
