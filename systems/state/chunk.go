package state

import (
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
)

// ChunkRows is the most actors in a chunk: few enough for their columns to stay in a core's cache.
const ChunkRows = 1024

// Chunk is a run of actors that one goroutine takes through the systems. Every change to an actor goes
// through a chunk, which keeps the events, the requests and the list of whose derived state is stale.
type Chunk struct {
	World  *World
	Actors *Actors
	Rules  *compiled.RuleSet
	Index  int   // in [World.Chunks], or -1
	Lo, Hi int32 // rows, Hi excluded

	// Coming is the first tick whose movement is still to happen: when a change takes effect.
	Coming ecs.Tick
	// Moving is true in the passes that move actors, which the hits of this tick follow.
	Moving bool
	// ZonesStale says that some actor's zone bounds were forgotten through it.
	ZonesStale bool

	// These are the rule set's, here so that finding an actor's takes one load less.
	characters []compiled.Character
	actions    []compiled.Action
	wakesAll   bool // the game's WakeAll, likewise

	lastStale int32 // the last of stale, or -1
	stale     []int32
	events    []components.Event
	passes    []int // where each begins in events

	Scratch  Scratch
	Requests Requests
	_        [cacheLine]byte // keeps two workers' chunks off one cache line
}

// Scratch is memory that a chunk's passes reuse.
type Scratch struct {
	// Rows is those that the running pass works on.
	Rows []int32
	// Before is the vertical velocities before gravity, from the chunk's first row.
	Before   []float32
	Verdicts []Verdict
	Mover    collide.Mover
	Parts    []collide.Part
	Scene    Scene
	// Triggered is the reaction in hand. Its blow stays zero.
	Triggered Triggered
	// Blow is a copy for the scene, so that the original can stay on its stack.
	Blow Blow
	// Kept is what an actor takes with it into another character.
	Kept []int64
	// Effects is an actor's as they were before a pulse.
	Effects []components.Effect
	// Warmed keeps the compiler from dropping loads that only fill the cache: see spatial.Grid.Warm.
	Warmed int32
}

// Verdict is what becomes of an actor's buffer on this tick.
type Verdict struct {
	// Action starts, for the press in Slot.
	Action components.ActionID
	Slot   uint8
	// Drops has a bit for each slot whose press gets no other try.
	Drops uint8
}

// NewChunk returns a chunk of no rows.
func (w *World) NewChunk() Chunk {
	set := &w.Game.Rules
	return Chunk{
		World: w, Actors: &w.Actors, Rules: set, Index: -1, Coming: w.Match.Tick,
		characters: set.Characters, actions: set.Actions, wakesAll: w.Game.WakeAll, lastStale: -1,
		Scratch: Scratch{Mover: collide.Mover{Kernels: w.Game.Kernels, NoShortcuts: w.Game.NoFreeBounds}},
	}
}

// Tick is the one that is running or, between steps, the next.
func (c *Chunk) Tick() ecs.Tick { return c.World.Match.Tick }

// Level is the level as it stands for this chunk: its platforms move when actors do.
func (c *Chunk) Level() collide.View { return c.World.LevelAt(c.Coming) }

// MoverFor readies the chunk's mover for a body.
func (c *Chunk) MoverFor(body *collide.Body) *collide.Mover {
	m := &c.Scratch.Mover
	m.View, m.Body = c.Level(), body
	return m
}

// Simulated takes the proxies out of a list of rows.
func (c *Chunk) Simulated(rows []int32) []int32 {
	if !c.World.Match.Proxies {
		return rows
	}
	return c.withoutProxies(rows)
}

func (c *Chunk) withoutProxies(rows []int32) []int32 {
	return slices.DeleteFunc(rows, func(row int32) bool { return c.Actors.Roles[row] == components.Proxy })
}

// HasStale reports whether any actor's derived state waits to be refreshed.
func (c *Chunk) HasStale() bool { return c.lastStale >= 0 }

// TakeStale returns those actors' rows, until the next change to any, and empties the list.
func (c *Chunk) TakeStale() []int32 {
	rows := c.stale
	c.stale, c.lastStale = rows[:0], -1
	return rows
}

// BeginStep cuts the actors into chunks, and forgets the last step's events.
func (w *World) BeginStep() {
	rows := len(w.Actors.IDs)
	count := (rows + ChunkRows - 1) / ChunkRows
	if count != len(w.Chunks) { // chunks that were in use before are kept, past the end
		w.Chunks = slices.Grow(w.Chunks[:cap(w.Chunks)], max(count-cap(w.Chunks), 0))[:count]
	}
	for i, c := range w.Chunks {
		if c == nil {
			c = new(w.NewChunk())
			c.Index, c.Lo, w.Chunks[i] = i, int32(i*ChunkRows), c
		}
		c.resize(min(c.Lo+ChunkRows, int32(rows)))
	}
	w.forgetReported()
	w.Running, w.Origins = w.Match.Features|HasPieces*Features(bit.Of(len(w.Level.Pieces) > 0)), w.Origins[:0]
	if w.Running&(HasCombat|HasSolids) != 0 || len(w.Level.Low) > 0 {
		w.Origins = slices.Grow(w.Origins, rows)[:rows]
	}
}

func (c *Chunk) resize(hi int32) {
	c.Hi, c.Coming, c.Requests.Taps = hi, c.Tick(), c.Requests.Taps[:0]
	if rows := int(hi - c.Lo); rows > cap(c.Scratch.Before) {
		size := min(2*rows, ChunkRows)
		c.Scratch.Rows, c.Scratch.Before = make([]int32, 0, size), make([]float32, size)
		c.stale, c.Requests.Attacks = make([]int32, 0, usualEvents(rows)), make([]Attack, 0, 4)
		c.Scratch.Verdicts = make([]Verdict, size)
		c.events = make([]components.Event, 0, usualEvents(rows))
	}
}

// EndStep moves on to the next tick. It returns the first so many of the events of the step, and of the changes made
// before it. The rest stay pending.
func (w *World) EndStep(events int) []components.Event {
	w.Match.Tick++
	if w.Running&HasPerception == 0 {
		w.Perception.NoteMove()
	}
	w.reported = events
	return slices.Clip(w.Serial.events[:events]) // so that later ones leave these as they are
}

// AbandonStep drops the work that a panic left half done. No snapshot holds it, so it would outlive a restore.
func (w *World) AbandonStep() {
	events := w.Serial.events
	w.Chunks, w.Serial, w.Products.Indexed = nil, w.NewChunk(), false
	w.Serial.events = events
	w.Perception.NoteMove()
}
