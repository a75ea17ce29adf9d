// Package peers times Riposte against the same game written in the usual ways.
//
// Each peer is the default character on a flat floor at 60 Hz, with its numbers as constants, which
// is as fast as that design gets. Riposte reads the same rules from data.
//
//   - Run it: go test -C bench/peers -bench . -cpu 1
//   - What is compared: [simulation], [contenders], and [server] for input by entity.
//   - The peers: ark.go, arche.go and objects.go, over the rules in rules.go and columns.go.
package peers

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/bench/workload"
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/kernel"
)

// simulation is a world of default characters that start at the origin.
type simulation interface {
	// Step applies one tick's input, runs the tick, and lists the actions that start. With nil, the controls
	// stay as they are.
	Step(input workload.Frame) error
	// SetEach finds each actor by its handle, and sets its stick and its buttons.
	SetEach(moves []mgl32.Vec2, held []components.Buttons) error
	// Starts counts the last step's list.
	Starts() int
	Position(actor int) mgl32.Vec3
}

// contender is one way to write the game.
type contender struct {
	Name string
	New  func(actors int) (simulation, error)
}

// contenders lists the engines to compare: Riposte on each form of its kernels that this CPU runs, and then the peers.
func contenders() (all []contender) {
	for _, kernels := range kernel.Available() {
		all = append(all, riposteOn(kernels))
	}
	return append(all, contender{"ark", newArk}, contender{"arche", newArche}, contender{"objects", newObjects})
}

// start is a peer's report that an action began.
type start struct {
	actor, tick int32
	action      action
}
