package batch_test

import (
	"context"
	"fmt"
	"log"

	"github.com/riposte-sim/riposte/batch"
	"github.com/riposte-sim/riposte/scenarios"
)

// How far does an actor get in two seconds, at each of two speeds?
func Example() {
	ctx := context.Background()
	plan, err := batch.NewPlan(ctx, batch.Request{
		Source: scenarios.Source{Name: "sprint", Data: []byte(`
duration: 2s
actors: [{name: p1, script: [{at: 0t, move: [1, 0]}]}]
metrics: {distance: p1.position.x}
`)},
		Axes: []batch.Axis{{Path: "characters.default.movement.ground_speed", Values: []string{"6", "8"}}},
		Runs: 10,
	})
	if err != nil {
		log.Fatal(err)
	}
	summary, err := batch.Sweep(ctx, plan, batch.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, cell := range summary.Cells {
		fmt.Printf("%s m/s: %.0f m in %d runs\n", cell.Values[0], cell.Metrics[0].Mean, cell.Runs)
	}
	// Output:
	// 6 m/s: 12 m in 10 runs
	// 8 m/s: 16 m in 10 runs
}
