package systems

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
)

// ChunkRows is the most actors in a chunk: few enough for their columns to stay in a core's cache.
const ChunkRows = 1024

// Chunk is a run of actors that one goroutine takes through the systems.
// Every change to an actor is a method of its chunk, which keeps the events.
type Chunk struct {
	*World
	Index  int
	Lo, Hi int32 // rows, Hi excluded

	// coming is the first tick whose movement is still to happen: when a change takes effect.
	coming   ecs.Tick
	awake    []int32   // rows
	picked   []int32   // the rows that the running system works on
	before   []float32 // vertical velocities before gravity
	events   []components.Event
	removals []ecs.ID
	sorter   eventSorter
	_        [64]byte // keeps two workers' chunks off one cache line
}

// Chunks returns the world's actors in pieces. It is valid during a step.
func (w *World) Chunks() []*Chunk { return w.chunks }

// ChunkOf returns the chunk through which an actor is changed now.
func (w *World) ChunkOf(row int32) *Chunk {
	if w.Stepping {
		return w.chunks[row/ChunkRows]
	}
	return &w.between
}

func (w *World) cutChunks() {
	rows := len(w.IDs)
	count := (rows + ChunkRows - 1) / ChunkRows
	for len(w.chunks) < count {
		if len(w.chunks) == cap(w.chunks) {
			w.chunks = append(w.chunks, nil)
		} else {
			w.chunks = w.chunks[:len(w.chunks)+1]
		}
	}
	w.chunks = w.chunks[:count]
	for i, c := range w.chunks {
		if c == nil {
			c = &Chunk{World: w, Index: i, Lo: int32(i * ChunkRows)}
			w.chunks[i] = c
		}
		if hi := min(c.Lo+ChunkRows, int32(rows)); hi != c.Hi || c.coming != w.Tick {
			c.resize(hi)
		}
	}
}

func (c *Chunk) resize(hi int32) {
	c.Hi, c.coming = hi, c.Tick
	if rows := int(hi - c.Lo); rows > cap(c.before) {
		room := min(2*rows, ChunkRows)
		c.awake, c.picked, c.before = make([]int32, 0, room), make([]int32, 0, room), make([]float32, room)
		c.events = make([]components.Event, 0, eventRoom(rows))
	}
}

// pick lists the awake actors that pass a test. It has no branch on the answer, which no predictor
// could guess, and it lets the loads of many actors overlap.
func (c *Chunk) pick(test func(row int32) bool) []int32 {
	picked, count := c.picked[:len(c.awake)], 0
	for _, row := range c.awake {
		picked[count] = row
		count += one(test(row))
	}
	return picked[:count]
}

// one is 1 for true and 0 for false, and compiles to no branch.
func one(b bool) int {
	if b {
		return 1
	}
	return 0
}
