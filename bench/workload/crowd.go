package workload

import (
	"fmt"

	"github.com/riposte-sim/riposte/sim"
)

// Crowd is a Riposte world of default characters that takes frames of input.
type Crowd struct {
	World *sim.World
	frame Frame
}

// NewCrowd spawns actors at the origin.
func NewCrowd(game *sim.Game, actors int) (*Crowd, error) {
	c := &Crowd{World: game.NewWorld(1)}
	for name, want := range map[string]sim.Buttons{"attack": Attack, "dash": Dash, "glide": Glide, "jump": Jump} {
		if got, _ := game.Button(name); got != want {
			return nil, fmt.Errorf("the workload needs %s to be the button %#b, not %#b", name, want, got)
		}
	}
	_, err := c.World.SpawnAll(make([]sim.Actor, actors))
	return c, err
}

// Step runs one tick, with the frame of a workload for that many actors.
func (c *Crowd) Step(frame Frame) ([]sim.Event, error) {
	c.frame = frame
	return c.World.StepFrom(c)
}

// Feed gives a batch its block. It makes a Crowd a [sim.InputSource].
func (c *Crowd) Feed(batch *sim.Batch) {
	block := c.frame[batch.First/BlockSize]
	batch.SetMoves(block.Moves)
	batch.ChangeMoves(block.Sticks)
	batch.ChangeHeld(block.Buttons)
}
