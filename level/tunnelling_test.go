package level_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
)

// sheet is a box that is thin along one axis, and wide along the others.
func sheet(axis int, at, thickness float32) level.Box {
	box := level.Box{Volume: level.Volume{Min: vec{-50, -50, -50}, Max: vec{50, 50, 50}}}
	box.Min[axis], box.Max[axis] = at, at+thickness
	return box
}

func triangle(a, b, c vec) level.Mesh {
	return level.Mesh{Shape: &level.Shape{Vertices: []vec{a, b, c}, Triangles: [][3]uint32{{0, 1, 2}}}}
}

// A body starts at the origin, and heads straight for a surface 5 m away. Where it stops follows from its size.
func TestNoSpeedPassesAThinSurface(t *testing.T) {
	const away, thin = 5, 0.001
	east, up, down := collide.Vec{X: 1}, collide.Vec{Y: 1}, collide.Vec{Y: -1}
	wall := level.Definition{Floor: new(float32), Boxes: []level.Box{sheet(0, away, thin)}}
	floor := level.Definition{Boxes: []level.Box{sheet(1, -away-thin, thin)}}
	ceiling := level.Definition{Boxes: []level.Box{sheet(1, away, thin)}}
	uprightTriangle := level.Definition{
		Floor:  new(float32),
		Meshes: []level.Mesh{triangle(vec{away, -9, -50}, vec{away, -9, 50}, vec{away, 50, 0})},
	}
	flatTriangle := level.Definition{
		Meshes: []level.Mesh{triangle(vec{-50, -away, -50}, vec{50, -away, -50}, vec{0, -away, 50})},
	}
	for _, size := range []struct{ radius, height float32 }{{0.4, 1.8}, {0.05, 0.1}, {1, 2}} {
		body := collide.NewBody(size.radius, size.height, 0, 45)
		walk, fly := (*collide.Mover).Walk, (*collide.Mover).AirMove
		for _, c := range []struct {
			name    string
			level   level.Definition
			move    func(m *collide.Mover, feet, move collide.Vec, gait collide.Gait)
			heading collide.Vec
			free    float64 // m that the feet can go
		}{
			{"walking at a wall", wall, walk, east, away - body.Radius},
			{"flying at a wall", wall, fly, east, away - body.Radius},
			{"walking at a triangle", uprightTriangle, walk, east, away - body.Radius},
			{"flying at a triangle", uprightTriangle, fly, east, away - body.Radius},
			{"falling on a floor", floor, fly, down, away},
			{"falling on a triangle", flatTriangle, fly, down, away},
			{"rising to a ceiling", ceiling, fly, up, away - body.Height},
		} {
			t.Run(fmt.Sprint(c.name, " with a radius of ", size.radius), func(t *testing.T) {
				geometry := collide.Of(simtest.Must(level.Build(c.level)))
				mover := collide.Mover{View: geometry.At(0, 60), Body: &body}
				// 1,000 m in a tick is the highest speed that a file can give, at the lowest tick rate.
				for metres := 1000.0; metres > 1; metres *= 0.9 {
					c.move(&mover, collide.Vec{}, c.heading.Scale(metres), collide.Gait{})
					want := c.heading.Scale(math.Min(metres, c.free))
					if !(mover.Feet.Sub(want).Len() < 1e-4) {
						t.Fatalf("a move of %v m ends at %v, and not at %v", metres, mover.Feet, want)
					}
				}
			})
		}
	}
}
