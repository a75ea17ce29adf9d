package level_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/level"
)

// A wall blocks a line of sight.
func Example() {
	wall := level.Volume{Min: mgl32.Vec3{5, 0, -5}, Max: mgl32.Vec3{6, 3, 5}}
	arena, err := level.Build(level.Definition{
		Floor: new(float32(0)),
		Boxes: []level.Box{{Volume: wall, Climbable: true}},
	})
	if err != nil {
		log.Fatal(err)
	}
	view := arena.At(0, 60) // in a match, World.Level gives the view
	if hit, ok := view.Ray(mgl32.Vec3{0, 1, 0}, mgl32.Vec3{10, 1, 0}); ok {
		fmt.Printf("a wall at %.1f m, climbable: %v\n", hit.Distance, hit.Climbable)
	}
	// Output: a wall at 5.0 m, climbable: true
}
