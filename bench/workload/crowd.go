package workload

import "github.com/riposte-sim/riposte/sim"

// Crowd is a Riposte world of default characters that takes frames of input.
type Crowd struct {
	World *sim.World
	frame Frame
	// buttons turns each set of the workload's buttons into the game's, which has others between them.
	buttons [2 * Jump]sim.Buttons
}

// NewCrowd spawns actors at the origin.
func NewCrowd(game *sim.Game, actors int) (*Crowd, error) {
	c := &Crowd{World: game.NewWorld(1)}
	for bit, name := range []string{"attack", "dash", "glide", "jump"} {
		button, err := game.Button(name)
		if err != nil {
			return nil, err
		}
		for set := range c.buttons {
			if set&(1<<bit) != 0 {
				c.buttons[set] |= button
			}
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
	for _, change := range block.Sticks {
		batch.SetMove(int(change.Actor), change.Move)
	}
	for _, change := range block.Buttons {
		batch.SetHeld(int(change.Actor), c.buttons[change.Held])
	}
}
