package systems

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/spatial"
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
	coming ecs.Tick
	// moving is true in the passes that move actors, which the hits of this tick follow.
	moving   bool
	rows     []int32 // those that the running pass works on
	verdicts []verdict
	before   []float32 // vertical velocities before gravity
	events   []components.Event
	removals []ecs.ID
	passes   []int    // where each begins in events
	instants []attack // those that are over by the hits system: with no duration, or cut short by their move
	affected []int32  // rows whose effects may pulse
	blows    []blow
	struck   []StruckKey
	taps     []tap
	nearest  [nearestFew]spatial.Neighbour
	hands    []hand
	shots    []shot
	mover    collide.Mover
	warmed   int32    // see spatial.Grid.Warm
	_        [64]byte // keeps two workers' chunks off one cache line
}

// Chunks returns the world's actors in pieces. It is valid during a step.
func (w *World) Chunks() []*Chunk { return w.chunks }

// Whole returns the chunk through which any actor is changed while no worker runs.
func (w *World) Whole() *Chunk { return &w.whole }

// Cover makes a chunk that no worker has stand for one actor, between steps.
func (c *Chunk) Cover(row int32) { c.Lo, c.Hi, c.coming = row, row+1, c.Tick }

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
		c.rows, c.before = make([]int32, 0, room), make([]float32, room)
		c.verdicts, c.instants = make([]verdict, room), make([]attack, 0, 4)
		c.events = make([]components.Event, 0, eventRoom(rows))
	}
}

// Coming is the first tick whose movement is still to happen.
func (c *Chunk) Coming() ecs.Tick { return c.coming }
