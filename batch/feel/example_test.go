package feel_test

import (
	"context"
	"fmt"
	"log"

	"github.com/riposte-sim/riposte/batch/feel"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// A jump at 10 m/s against 25 m/s² peaks at 10² / (2 × 25) m.
func ExampleMeasure() {
	characters, err := rules.ParseCharacters("hero.yaml", []byte("hero: {actions: {jump: {launch: {up: 10}}}}"))
	if err != nil {
		log.Fatal(err)
	}
	game, err := sim.Compile(sim.Config{Characters: characters})
	if err != nil {
		log.Fatal(err)
	}
	report, err := feel.Measure(context.Background(), game, "hero", 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: %.1f m high\n", report.Jumps[0].Action, report.Jumps[0].Height)
	// Output: jump: 2.0 m high
}
