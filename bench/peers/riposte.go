package peers

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/bench/workload"
	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/kernel"
	"github.com/riposte-sim/riposte/sim"
)

// riposteEngine is Riposte as an embedder gets it, on one goroutine. Besides action starts it reports
// action ends, dropped presses and changes of mode, which no peer does.
type riposteEngine struct {
	crowd  *workload.Crowd
	events []sim.Event
}

func riposteOn(kernels kernel.Set) contender {
	return contender{"riposte-" + kernels.String(), func(actors int) (simulation, error) {
		game, err := sim.Compile(sim.Config{})
		if err != nil {
			return nil, err
		}
		access.State(game.NewWorld(0)).Game.Kernels = kernels // the API can only choose the best or the portable
		crowd, err := workload.NewCrowd(game, actors)
		return &riposteEngine{crowd: crowd}, err
	}}
}

func (e *riposteEngine) Step(input workload.Frame) (err error) {
	if input == nil {
		e.events = e.crowd.World.Step()
	} else {
		e.events, err = e.crowd.Step(input)
	}
	return err
}

func (e *riposteEngine) SetEach(moves []mgl32.Vec2, held []sim.Buttons) error {
	world := e.crowd.World
	ids := world.IDs()
	moves, held = moves[:len(ids)], held[:len(ids)]
	for i, id := range ids {
		// Go builds this literal in place. With Move: moves[i] it would build a copy first, and stall on reading that.
		if err := world.SetInput(id, sim.Input{Move: mgl32.Vec2{moves[i][0], moves[i][1]}, Held: held[i]}); err != nil {
			return err
		}
	}
	return nil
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
