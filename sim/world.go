package sim

import (
	"cmp"
	"fmt"

	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/systems"
)

// World is one match. It starts small, and owns no goroutine between steps.
type World struct {
	*match
	// scope limits the world that a parallel system is given to one chunk's actors.
	scope *systems.Chunk
}

// match is what a world shares with the views of its chunks.
type match struct {
	handle
	core    *systems.World
	game    *Game
	whole   *World
	outside piece    // for the chunk that belongs to no worker
	pieces  []*piece // by chunk
	source  InputSource
	edits   editSource // see StepEdits
	journal *journal
	watched bool // by a call of Watch
	workers int
	replica bool // see NewReplica
}

type handle = access.Handle

// piece is the public face of one chunk.
type piece struct {
	view    World
	batch   Batch
	lone    *World // see Poll
	feeding feeding
	// A mode can end while it drives, so its exit has a motion of its own.
	motion, leaving Motion
}

func pieceOf(c *systems.Chunk) *piece {
	m := matchOf(c.World)
	if c == c.Whole() {
		return &m.outside
	}
	p := m.pieces[c.Index]
	p.view.scope = c
	return p
}

// NewWorld starts a match at tick 0. The seed is the source of all its luck.
func (g *Game) NewWorld(seed uint64) *World { return g.worldOf(systems.NewWorld(&g.setup, seed)) }

func (g *Game) worldOf(core *systems.World) *World {
	w := &World{match: &match{handle: access.HandleOf(core), core: core, game: g}}
	w.whole, w.outside.view, w.core.Owner = w, *w, w.match
	return w
}

// Game returns the game that the world plays.
func (w *World) Game() *Game { return w.game }

// Seed returns the seed that the world started with.
func (w *World) Seed() uint64 { return w.core.Seed }

// Tick returns the tick that the next step runs or, inside a system, the one that is running.
func (w *World) Tick() Tick { return w.core.Tick }

// SetWorkers sets how many goroutines share a step, the caller's included. The default is 1, which
// suits a server that steps many worlds at once. Worlds of up to 2,048 actors always use only one.
// Results are the same with any number.
func (w *World) SetWorkers(count int) {
	if !w.core.Stepping {
		w.workers = count
		w.core.SetWorkers(count)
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
	case w.core.Stepping:
		return nil, fmt.Errorf("step: %w", ErrStepping)
	case w.core.Tick >= MaxTicks:
		return nil, ErrOutOfTicks
	}
	for len(w.pieces)*systems.ChunkRows < len(w.core.IDs) {
		w.pieces = append(w.pieces, &piece{view: World{match: w.match}})
	}
	if source != nil {
		w.source = source
		defer w.endFeeding()
	}
	if w.journal != nil {
		events = w.stepNoted()
	} else {
		events = w.core.Step()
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

// matchOf finds the match that owns a world of the systems'.
func matchOf(core *systems.World) *match { return core.Owner.(*match) }

// rows returns the actors that this world or view covers.
func (w *World) rows() (lo, hi int32) {
	if w.scope != nil {
		return w.scope.Lo, w.scope.Hi
	}
	return 0, int32(len(w.core.IDs))
}

// chunk returns what this world or view changes actors through.
func (w *World) chunk() *systems.Chunk { return cmp.Or(w.scope, w.core.Whole()) }

// locate finds an actor's row.
func (w *World) locate(id ID) (int32, error) {
	index, ok := w.core.Store.Locate(w.core.Layout.Actors, id)
	row := int32(index)
	if !ok {
		return 0, fmt.Errorf("actor %v: %w", id, ErrNoEntity)
	}
	if c := w.scope; c != nil && (row < c.Lo || row >= c.Hi) {
		return 0, fmt.Errorf("actor %v is outside this parallel system's share of the world: %w", id, ErrStepping)
	}
	return row, nil
}

// simulated finds an actor that this world simulates.
func (w *World) simulated(id ID) (int32, error) {
	row, err := w.locate(id)
	if err == nil && w.core.Roles[row] == Proxy {
		return 0, fmt.Errorf("actor %v is a proxy: %w", id, ErrNotAuthority)
	}
	return row, err
}

// change finds such an actor, and the chunk that changes more of it than its controls.
func (w *World) change(id ID) (*systems.Chunk, int32, error) {
	row, err := w.simulated(id)
	if err != nil {
		return nil, 0, err
	}
	w.core.Reconsider()
	return w.chunk(), row, nil
}

// between refuses a call that cannot be made while systems run.
func (w *World) between(call string) error {
	if w.core.Stepping {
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
