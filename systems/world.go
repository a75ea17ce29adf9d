package systems

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/kernel"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/rules"
)

// Setup is all that the worlds of one game share. It does not change once a world exists.
type Setup struct {
	rules.Book
	Level    *level.Level
	Layout   *Layout
	Schedule Schedule
	Kernels  kernel.Set
	// WakeAll runs the rules on every actor on every tick. It changes no result.
	WakeAll bool
}

// Match is the state that belongs to no entity.
type Match struct {
	Seed uint64
	// Tick is the one that is running or, between steps, the next.
	Tick ecs.Tick
	// Proxies says that an actor may be a proxy. Like roles, it is not hashed.
	Proxies bool
}

// World is one match.
type World struct {
	Columns
	Match
	Setup
	Store *ecs.Store
	// Stepping is true while systems run.
	Stepping bool
	// Owner lets a system that another package adds find that package's state.
	Owner any

	runner   ecs.Runner[*World, *Chunk]
	chunks   []*Chunk
	whole    Chunk // takes the changes made between steps and by whole systems
	births   []Birth
	reported int    // how many of whole.events the last step returned
	trial    *World // see checkRow
}

// NewWorld returns an empty world.
func NewWorld(setup *Setup, seed uint64) *World {
	w := &World{Setup: *setup, Match: Match{Seed: seed}, Store: ecs.NewStore(&setup.Layout.Schema)}
	w.whole.World = w
	return w
}

// SetWorkers sets how many goroutines share a step, the caller's included.
func (w *World) SetWorkers(count int) { w.runner.Workers.SetCount(count) }

// Step runs one tick, and returns its events and those of the changes made since the last.
func (w *World) Step() []components.Event {
	w.cutChunks()
	w.forgetReported()
	w.Stepping = true
	w.runner.Run(w.Schedule, w)
	w.Stepping = false
	w.Gather()
	w.whole.coming = w.Tick + 1
	w.applyRequests()
	w.Tick++
	return w.report()
}

// rebind renews the columns after rows have come or gone.
func (w *World) rebind() { w.Layout.bind(&w.Columns, w.Store) }

// Kind returns the compiled character of an actor.
func (w *World) Kind(row int32) *rules.Kind { return &w.Kinds[w.Identities[row].Character] }

// Move returns the compiled action that an actor runs.
func (w *World) Move(row int32) *rules.Move { return &w.Moves[w.Combos[row].Action] }

// Clock is the time on an actor's own clock.
func (w *World) Clock(int32) components.LocalTick { return components.LocalTick(w.Tick) }
