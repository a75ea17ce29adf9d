package scenarios_test

import (
	"fmt"
	"log"

	"github.com/riposte-sim/riposte/scenarios"
)

// A scenario in memory runs with one value changed.
func Example() {
	source := scenarios.Source{Name: "sprint", Data: []byte(`
duration: 2s
actors: [{name: p1, script: [{at: 0t, move: [1, 0]}]}]
expect: [{that: p1.position.x > 15}]
`)}
	scenario, err := scenarios.Load(source, scenarios.Options{Set: []string{"characters.default.movement.ground_speed=8"}})
	if err != nil {
		log.Fatal(err)
	}
	run, err := scenario.Start(scenarios.RunOptions{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := run.Finish()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Ticks, "ticks, passed:", result.Passed)
	// Output: 120 ticks, passed: true
}
