package peers

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/bench/workload"
	"github.com/riposte-sim/riposte/sim"
)

// riposteEngine is Riposte as an embedder gets it, on one goroutine. Besides action starts it reports
// action ends, dropped presses and changes of mode, which no peer does.
type riposteEngine struct {
	crowd  *workload.Crowd
	events []sim.Event
}

func newRiposte(actors int) (simulation, error) {
	game, err := sim.Compile(sim.Config{})
	if err != nil {
		return nil, err
	}
	crowd, err := workload.NewCrowd(game, actors)
	return &riposteEngine{crowd: crowd}, err
}

func (e *riposteEngine) Step(input workload.Frame) (err error) {
	e.events, err = e.crowd.Step(input)
	return err
}

func (e *riposteEngine) Starts() (count int) {
	for _, event := range e.events {
		if event.Kind == sim.ActionStarted {
			count++
		}
	}
	return count
}

func (e *riposteEngine) Position(actor int) mgl32.Vec3 { return e.crowd.World.Positions()[actor].Vec3 }
