package rules_test

import (
	"fmt"
	"log"

	"github.com/riposte-sim/riposte/rules"
)

// A character is written as changes to the one that it extends.
func ExampleParseCharacters() {
	characters, err := rules.ParseCharacters("heroes.yaml", []byte(`
hero: {health: 150}
heavy: {extends: hero, movement: {gravity: -32}}
`))
	if err != nil {
		log.Fatal(err)
	}
	heavy := characters["heavy"] // give the map to sim.Config
	fmt.Println(heavy.Health, heavy.Movement.Gravity, heavy.Movement.GroundSpeed)
	// Output: 150 -32 6
}

func ExampleCharacter_Validate() {
	hero := rules.Default()
	hero.Health = -5
	fmt.Println(hero.Validate())
	// Output: health: must be above 0, not -5
}

// A wait rounds up to ticks, and a time to be within rounds down.
func ExampleSpan() {
	span := rules.Seconds(0.22) // 13.2 ticks at 60 Hz
	fmt.Println(span.Up(60), span.Down(60))
	// Output: 14 13
}
