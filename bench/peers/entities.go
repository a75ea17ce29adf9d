package peers

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/bench/workload"
	"github.com/riposte-sim/riposte/components"
)

// server gives an engine its input as a game's server does: it keeps each player's last controls, and on every tick
// sets them all, one entity at a time.
type server struct {
	simulation
	moves []mgl32.Vec2
	held  []components.Buttons
}

// byEntity is a contender behind a server.
func (c contender) byEntity() contender {
	return contender{c.Name + "-by-entity", func(actors int) (simulation, error) {
		e, err := c.New(actors)
		return &server{e, make([]mgl32.Vec2, actors), make([]components.Buttons, actors)}, err
	}}
}

func (s *server) Step(input workload.Frame) error {
	for b, block := range input {
		moves, held := s.moves[b*workload.BlockSize:], s.held[b*workload.BlockSize:]
		copy(moves, block.Moves)
		for _, change := range block.Sticks {
			moves[change.Actor] = change.Move
		}
		for _, change := range block.Buttons {
			held[change.Actor] = change.Held
		}
	}
	if err := s.SetEach(s.moves, s.held); err != nil {
		return err
	}
	return s.simulation.Step(nil)
}
