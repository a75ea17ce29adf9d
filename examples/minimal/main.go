// Minimal embeds the engine: one actor runs, jumps and attacks, and the events are printed.
package main

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/sim"
)

func main() {
	if err := play(); err != nil {
		log.Fatal(err)
	}
}

func play() error {
	game, err := sim.Compile(sim.Config{}) // built-in characters, a flat floor, 60 Hz
	if err != nil {
		return err
	}
	world := game.NewWorld(1)
	hero, err := world.Spawn(sim.Actor{Character: "default"})
	if err != nil {
		return err
	}

	presses := map[sim.Tick]string{0: "jump", 5: "attack", 15: "attack"}
	for world.Tick() < 60 {
		input := sim.Input{Move: mgl32.Vec2{1, 0}}
		if name, ok := presses[world.Tick()]; ok {
			input.Held, err = game.Button(name)
			if err != nil {
				return err
			}
		}
		if err := world.SetInput(hero, input); err != nil {
			return err
		}
		for _, event := range world.Step() {
			if event.Kind == sim.ActionEnded {
				fmt.Println("tick", event.Tick, game.ActionName(event.Action), event.Reason)
			}
		}
	}
	return nil
}
