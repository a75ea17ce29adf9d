// Poison extends the engine with a component, a system, an event and a section of the character file.
package main

import (
	"fmt"
	"log"

	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

const characterFile = `
frail:
  health: 60
  poison: {damage: 25}
`

func main() {
	if err := play(); err != nil {
		log.Fatal(err)
	}
}

func play() error {
	characters, err := rules.ParseCharacters("characters.yaml", []byte(characterFile), weakness)
	if err != nil {
		return err
	}
	game, err := sim.Compile(sim.Config{Characters: characters, Extensions: []sim.Extension{Extension()}})
	if err != nil {
		return err
	}
	world := game.NewWorld(1)
	victim, err := world.Spawn(sim.Actor{Character: "frail"})
	if err != nil {
		return err
	}
	if err := Infect(world, victim, 3); err != nil {
		return err
	}
	for range 2 * game.TickRate() {
		for _, event := range world.Step() {
			if event.Kind != sim.Damaged {
				fmt.Println("tick", event.Tick, game.EventName(event.Kind))
			}
		}
	}
	return nil
}
