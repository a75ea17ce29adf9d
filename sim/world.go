package sim

import (
	"fmt"

	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/replication"
	"github.com/riposte-sim/riposte/systems"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// World is one match. It starts small, and owns no goroutine between steps.
type World struct {
	*match
	// scope limits the world that a parallel system is given to one chunk's actors.
	scope *state.Chunk
	// hook is set in the world that a hook is given, which only reads.
	hook *hooking
}

// match is what a world shares with the views of its chunks.
type match struct {
	handle
	core    *state.World
	runner  systems.Runner
	rows    replication.Rows
	game    *Game
	whole   *World
	outside piece    // for the chunks that belong to no worker
	pieces  []*piece // by chunk
	source  InputSource
	edits   editSource // see StepEdits
	journal *journal
	watched bool // by a call of Watch
	workers int
}

type handle = access.Handle[state.World]

// NewWorld starts a match at tick 0. The seed is the source of all its randomness.
func (g *Game) NewWorld(seed uint64) *World {
	m := &match{game: g}
	m.core = state.NewWorld(g.core, seed, host{m})
	m.handle, m.runner, m.rows.World = access.HandleOf(m.core), systems.NewRunner(m.core, g.schedule), m.core
	m.whole = &World{match: m}
	m.outside.view = *m.whole
	return m.whole
}

// Game returns the game that the world plays.
func (w *World) Game() *Game { return w.game }

// Seed returns the seed that the world started with.
func (w *World) Seed() uint64 { return w.core.Match.Seed }

// Tick returns the tick that the next step runs or, inside a system, the one that is running.
func (w *World) Tick() Tick { return w.core.Match.Tick }

// SetWorkers sets how many goroutines share a step, the caller's included. The default is 1, which
// suits a server that steps many worlds at once. Worlds of up to 2,048 actors always use only one.
// Results are the same with any number.
func (w *World) SetWorkers(count int) {
	if !w.busy() {
		w.workers = count
		w.core.Workers.SetCount(count)
	}
}

// Step runs one tick. It returns the tick's events, and those of any changes made since the last step,
// as they happened: system by system, and within one in the order of [World.IDs].
// They are valid until the next step.
// Past [MaxTicks], and inside a system, it does nothing: [World.StepFrom] reports those as errors.
func (w *World) Step() []Event {
	events, _ := w.StepFrom(nil)
	return events
}

// StepFrom is [World.Step], with input taken from a source on the workers, while each piece of the
// world is in its core's cache. If the source gives a move that is not finite, that move is left out,
// the tick runs, and its events come with an error.
func (w *World) StepFrom(source InputSource) (events []Event, err error) {
	switch {
	case w.busy():
		return nil, fmt.Errorf("step: %w", ErrStepping)
	case w.core.Match.Tick >= MaxTicks:
		return nil, ErrOutOfTicks
	}
	for len(w.pieces)*state.ChunkRows < len(w.core.Actors.IDs) {
		w.pieces = append(w.pieces, &piece{view: World{match: w.match}})
	}
	if source != nil {
		w.source = source
		defer w.endFeeding()
	}
	if w.journal != nil {
		events = w.stepNoted()
	} else {
		events = w.runner.Step()
	}
	if w.core.Replica {
		w.core.ForgetServerScope()
	}
	if source == nil {
		return events, nil
	}
	for _, p := range w.pieces {
		if err == nil {
			err = p.batch.err
		}
	}
	return events, err
}

// span returns the rows of the actors that this world or view covers.
func (w *World) span() (lo, hi int32) {
	if w.hook != nil {
		return w.hook.span()
	}
	if w.scope != nil {
		return w.scope.Lo, w.scope.Hi
	}
	return 0, int32(len(w.core.Actors.IDs))
}

// chunk returns what this world or view changes actors through.
func (w *World) chunk() *state.Chunk {
	if w.scope != nil {
		return w.scope
	}
	return &w.core.Serial
}

// locate finds an actor.
func (w *World) locate(id ID) (state.Actor, error) {
	row, ok := w.core.Locate(id)
	switch c := w.scope; {
	case w.hook != nil:
		return w.hook.locate(id)
	case !ok:
		if a, isNew := w.newborn(id); isNew {
			return a, nil
		}
		return state.Actor{}, fmt.Errorf("actor %v: %w", id, ErrNoEntity)
	case c == nil:
		return w.core.Serial.Actor(row), nil
	case row < c.Lo || row >= c.Hi:
		return state.Actor{}, fmt.Errorf("actor %v is outside this parallel system's share of the world: %w", id, ErrStepping)
	}
	return w.scope.Actor(row), nil
}

// simulated finds an actor that this world simulates.
func (w *World) simulated(id ID) (state.Actor, error) {
	if err := w.writable("a change"); err != nil {
		return state.Actor{}, err
	}
	a, err := w.locate(id)
	if err == nil && w.core.Match.Proxies && a.Role() == Proxy {
		return a, fmt.Errorf("actor %v is a proxy: %w", id, ErrNotAuthority)
	}
	return a, err
}

// change finds such an actor, for a change to more than its controls.
func (w *World) change(id ID) (state.Actor, error) {
	a, err := w.simulated(id)
	if err == nil {
		actor.Refresh(a.Chunk) // so that the list of the stale stays short, however many calls come before a step
		w.core.Perception.NoteChange()
		w.hearNewborns()
	}
	return a, err
}

// busy reports whether the caller is a system or a hook.
func (w *World) busy() bool { return w.core.Stepping || w.hook != nil }

// between refuses a call that cannot be made while systems run.
func (w *World) between(call string) error {
	if w.busy() {
		return fmt.Errorf("%s: %w", call, ErrStepping)
	}
	return nil
}

// serial refuses a call that cannot be made from a parallel system.
func (w *World) serial(call string) error {
	if w.scope != nil {
		return fmt.Errorf("%s from a parallel system: %w", call, ErrStepping)
	}
	return nil
}

// settle follows such a change: between steps, its reactions happen before the call returns.
func (w *World) settle() {
	if !w.core.Stepping {
		w.runner.Settle()
		w.noteWorld() // an extension's code may have run, and the host may undo what that wrote
	}
}
