package state

import "github.com/riposte-sim/riposte/internal/kernel"

// mainMemoryRows is about how many lean actors come from main memory on every tick. A chunk's part of a column is then
// too short for the processor to fetch ahead by itself, so the columns that are read whole are asked for.
const mainMemoryRows = 2 * LastCacheRows

// PrefetchScanned starts loading the chunk's part of the columns that list who has something to decide.
func (c *Chunk) PrefetchScanned() {
	if c.World.Outgrows(mainMemoryRows) {
		c.prefetchScanned()
	}
}

func (c *Chunk) prefetchScanned() {
	a, lo, hi := c.Actors, c.Lo, c.Hi
	kernel.PrefetchAll(a.Latches[lo:hi])
	kernel.PrefetchAll(a.Wakes.Transitions[lo:hi])
	kernel.PrefetchAll(a.Sticks[lo:hi])
	kernel.PrefetchAll(a.Wakes.Timers[lo:hi])
	kernel.PrefetchAll(a.Wakes.Expiries[lo:hi])
	kernel.PrefetchAll(a.Wakes.Retries[lo:hi])
}

// PrefetchMoved starts loading its part of the rest that the bulk passes read.
func (c *Chunk) PrefetchMoved() {
	if c.World.Outgrows(mainMemoryRows) {
		c.prefetchMoved()
	}
}

func (c *Chunk) prefetchMoved() {
	a, lo, hi := c.Actors, c.Lo, c.Hi
	kernel.PrefetchAll(a.Velocities[lo:hi])
	kernel.PrefetchAll(a.Fallings[lo:hi])
	kernel.PrefetchAll(a.Steerings[lo:hi])
	kernel.PrefetchAll(a.TimeSteps[lo:hi])
	kernel.PrefetchAll(a.Positions[lo:hi])
	kernel.PrefetchAll(a.Low[lo:hi])
	kernel.PrefetchAll(a.High[lo:hi])
}
