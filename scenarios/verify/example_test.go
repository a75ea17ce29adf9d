package verify_test

import (
	"errors"
	"fmt"

	"github.com/riposte-sim/riposte/scenarios/verify"
	"github.com/riposte-sim/riposte/sim"
)

// A system that keeps state outside components is caught.
func ExampleGame() {
	var heat float32 // the fault: no snapshot holds this
	burn := func(world *sim.World) {
		heat++
		for _, id := range world.IDs() {
			_ = world.Damage(id, heat) // the id is live and the amount is finite
		}
	}
	config := sim.Config{Extensions: []sim.Extension{{Name: "fire", Systems: []sim.System{{Name: "burn", Run: burn}}}}}

	_, err := verify.Game(config, verify.Options{Seed: 1}, func(world *sim.World) error {
		_, err := world.Spawn(sim.Actor{})
		for range 60 {
			world.Step()
		}
		return err
	})
	if mismatch, ok := errors.AsType[*verify.Mismatch](err); ok {
		fmt.Println("differs on tick", mismatch.Tick)
	}
	// Output: differs on tick 0
}
