// Package peers times Riposte against the same game written in the usual ways.
//
// Each peer is the default character on a flat floor at 60 Hz, with its numbers as constants, which
// is as fast as that design gets. Riposte reads the same rules from data.
//
//   - Run it: go test -C bench/peers -bench . -cpu 1
//   - What is compared: [simulation], [contenders].
//   - The peers: ark.go, arche.go and objects.go, over the rules in rules.go and columns.go.
package peers

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/bench/workload"
)

// simulation is a world of default characters that start at the origin.
type simulation interface {
	// Step applies one tick's input, runs the tick, and lists the actions that start.
	Step(input workload.Frame) error
	// Starts counts the last step's list.
	Starts() int
	Position(actor int) mgl32.Vec3
}

// contender is one way to write the game.
type contender struct {
	Name string
	New  func(actors int) (simulation, error)
}

// contenders lists the engines to compare.
func contenders() []contender {
	return []contender{
		{"riposte", newRiposte},
		{"ark", newArk},
		{"arche", newArche},
		{"objects", newObjects},
	}
}

// start is a peer's report that an action began.
type start struct {
	actor, tick int32
	action      action
}
