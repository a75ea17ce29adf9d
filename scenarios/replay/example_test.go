package replay_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/scenarios/replay"
	"github.com/riposte-sim/riposte/sim"
)

// A match is recorded, and played again from the bytes alone.
func Example() {
	game, err := sim.Compile(sim.Config{})
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	world := game.NewWorld(1)
	recorder, err := replay.Record(&file, world, replay.About{Name: "final"})
	if err != nil {
		log.Fatal(err)
	}
	if _, err := world.Spawn(sim.Actor{Position: mgl32.Vec3{0, 5, 0}}); err != nil {
		log.Fatal(err)
	}
	for range 60 {
		world.Step()
	}
	if err := recorder.Close(); err != nil {
		log.Fatal(err)
	}

	player, err := replay.Open(&file, replay.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for !player.Done() {
		if _, err := player.Step(); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(player.World().Tick(), player.World().Hash() == world.Hash(), player.Err())
	// Output: 60 true <nil>
}
