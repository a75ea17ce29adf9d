package movement

import (
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/kernel"
	"github.com/riposte-sim/riposte/systems/state"
)

// Gravity changes every vertical velocity by its actor's parameters, down to their least.
func Gravity(c *state.Chunk) {
	c.World.Game.Kernels.Gravity(c.Actors.Velocities[c.Lo:c.Hi], c.Actors.Fallings[c.Lo:c.Hi], c.Scratch.Before)
}

// Control moves every horizontal velocity toward what the stick asks for. Ground and air control differ
// only in their parameters.
func Control(c *state.Chunk) {
	actors, lo, hi := c.Actors, c.Lo, c.Hi
	c.World.Game.Kernels.Steer(actors.Velocities[lo:hi], actors.Sticks[lo:hi], actors.Steerings[lo:hi])
}

// Move moves, in bulk, everyone who stays within their free bounds, and then the rest one by one.
func Move(c *state.Chunk) {
	w, actors, lo, hi := c.World, c.Actors, c.Lo, c.Hi
	c.Coming, c.Moving = c.Tick()+1, true
	if len(w.Origins) > 0 {
		copy(w.Origins[lo:hi], actors.Positions[lo:hi])
	}
	for _, row := range c.Requests.Pushed {
		endPush(c.Actor(row))
	}
	c.Requests.Pushed = c.Requests.Pushed[:0]
	var bodies kernel.Bodies // filled in place, which is quicker than a copy
	bodies.Positions, bodies.Velocities = actors.Positions[lo:hi], actors.Velocities[lo:hi]
	bodies.Before, bodies.TimeSteps = c.Scratch.Before, actors.TimeSteps[lo:hi]
	bodies.Low, bodies.High = actors.Low[lo:hi], actors.High[lo:hi]
	leaving := w.Game.Kernels.Move(&bodies, collide.LandingSlack, lo, c.Scratch.Rows)
	if w.Outgrows(state.LastCacheRows) {
		w.Prefetch(leaving)
	}
	for _, row := range leaving {
		a := c.Actor(row)
		dx, dy, dz := kernel.Step(&actors.Velocities[row], c.Scratch.Before[row-lo], actors.TimeSteps[row])
		if !landWithinBounds(a, dx, dy, dz) {
			moveThroughLevel(a, collide.Vec{X: float64(dx), Y: float64(dy), Z: float64(dz)})
		}
	}
	c.Moving = false
}
