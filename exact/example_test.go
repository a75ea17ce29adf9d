package exact_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
)

// This is position + velocity*seconds, rounded in the same way on every processor.
func ExampleAddScaled() {
	position, velocity := mgl32.Vec3{1, 0, 0}, mgl32.Vec3{4, 0, 8}
	position = exact.AddScaled(position, velocity, 0.5)
	fmt.Println(position, exact.Len(position))
	// Output: [3 0 4] 5
}

// A random value depends only on the seed, the name, a key and the tick, so a rollback has nothing to restore.
func ExampleStream() {
	const seed, actor, tick = 1, 7, 120
	criticals := exact.NewStream(seed, "critical hits")
	first, again := criticals.At(actor, tick), criticals.At(actor, tick)
	fmt.Println(first.Below(100) == again.Below(100))
	// Output: true
}
