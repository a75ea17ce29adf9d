package systems

import (
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/combat"
	"github.com/riposte-sim/riposte/systems/movement"
	"github.com/riposte-sim/riposte/systems/pieces"
	"github.com/riposte-sim/riposte/systems/react"
	"github.com/riposte-sim/riposte/systems/shop"
	"github.com/riposte-sim/riposte/systems/state"
)

// Runner steps one world. It holds only memory that the systems reuse: all state is the world's.
type Runner struct {
	World *state.World

	schedule []System
	// active is the systems that a world with the features stagedFor runs, and stages cuts them up. A stage is one
	// whole system, or all the chunk systems between two.
	active    []System
	stages    [][]System
	stage     []System // the running one
	stagedFor state.Features

	solids     movement.Solids
	hits       combat.Hits
	reactor    react.Reactor
	pieceHits  pieces.Hits
	summoner   summoner
	zones      pieces.Zones
	neighbours neighbours
	shop       shop.Shop
	// annex holds the newborns, and row is memory for moving one.
	annex *state.World
	row   []byte
}

// NewRunner returns one that takes a world through some systems: those of [Order], and extensions' among them.
func NewRunner(w *state.World, schedule []System) Runner { return Runner{World: w, schedule: schedule} }

// Step runs one tick, and returns its events and those of the changes made since the last.
func (r *Runner) Step() []components.Event {
	w := r.World
	actor.Refresh(&w.Serial)
	w.BeginStep()
	if r.stages == nil || r.stagedFor != w.Running {
		r.restage()
	}
	// An extension may panic and its host recover. The world must then be able to restore or reset.
	finished := false
	defer func() {
		if !finished {
			r.abandon()
		}
	}()
	w.Stepping = true
	r.runSystems()
	w.Stepping = false
	w.Serial.Coming = w.Match.Tick + 1
	events := r.finish()
	finished = true
	return events
}

func (r *Runner) abandon() {
	w := r.World
	w.Stepping = false
	w.AbandonStep()
	*r = NewRunner(w, r.schedule)
}

// restage keeps its memory, since a rollback can take a world's features back and forth.
func (r *Runner) restage() {
	unneeded := func(s System) bool { return s.Needs&^r.World.Running != 0 }
	r.active = slices.DeleteFunc(append(r.active[:0], r.schedule...), unneeded)
	r.stages, r.stagedFor = r.stages[:0], r.World.Running
	for left := r.active; len(left) > 0; {
		count := 1
		for left[0].Whole == nil && count < len(left) && left[count].Whole == nil && !left[count].Waits {
			count++
		}
		r.stages, left = append(r.stages, left[:count]), left[count:]
	}
}

// runSystems takes a chunk through a whole stage at a time, while its rows are in cache.
func (r *Runner) runSystems() {
	w := r.World
	w.Workers.ForgetPanic()
	for _, stage := range r.stages {
		if whole := stage[0].Whole; whole != nil {
			whole(r)
			if len(w.Level.Switched) > 0 { // by an extension
				r.neighbours.notify(w, r.annex)
			}
			actor.Refresh(&w.Serial)
			continue
		}
		r.stage = stage
		if len(w.Chunks) == 1 {
			r.doAlone(w.Chunks[0])
		} else {
			w.Workers.Run(len(w.Chunks), r)
		}
		w.Gather()
	}
}

// Do takes one chunk through the current stage. It makes a Runner an [ecs.Job].
func (r *Runner) Do(piece int) {
	c, stage := r.World.Chunks[piece], r.stage
	for i := range stage {
		c.BeginPass()
		stage[i].Chunk(c)
		actor.Refresh(c)
	}
}

// doAlone is [Runner.Do] for a world's only chunk, whose events are in order as they are. It passes over the systems
// that nobody calls for.
func (r *Runner) doAlone(c *state.Chunk) {
	var calls state.Calls
	known, stage := false, r.stage
	for i := range stage {
		system := &stage[i]
		if system.Answers != 0 {
			if !known {
				calls, known = c.Calls(), true
			}
			if calls&system.Answers == 0 {
				continue
			}
		}
		system.Chunk(c)
		actor.Refresh(c)
		known = false
	}
}
