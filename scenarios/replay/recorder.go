package replay

import (
	"errors"
	"fmt"
	"io"

	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/sim"
)

const (
	// flushSeconds is the most play that is lost if the program dies.
	flushSeconds = 2
	// A world earns a tick between hashes for each entitiesPerGap, so that hashing costs little beside stepping.
	entitiesPerGap = 1024
	longestGap     = 30
)

// About is what a recording needs, and a world does not know.
type About struct {
	Name string
	// Level is what the game's level was built from, with its meshes' shapes. Nil is the default floor.
	Level *level.Definition
}

// Recorder writes all that reaches a world from outside. It writes on the goroutine that uses the world,
// a block at a time. After an error it writes no more, and the match goes on.
type Recorder struct {
	codec
	world           *sim.World
	hashed, flushed sim.Tick
	stopped         error
	closed          bool
}

// Record starts recording a world that is still empty, and writes the header.
func Record(out io.Writer, world *sim.World, about About) (*Recorder, error) {
	header, err := describe(world, about)
	if err != nil {
		return nil, err
	}
	// Attaching can report a call, which has to wait for the header. It can also fail, with nothing written.
	r := &Recorder{codec: codec{w: &blockWriter{out: out}}, world: world}
	if err := world.Attach((*journal)(r)); err != nil {
		return nil, err
	}
	early := r.w.raw
	r.w.raw = nil
	r.w.start()
	r.header(&header)
	r.w.flush()
	if r.w.raw = append(r.w.raw, early...); r.w.err != nil {
		return nil, errors.Join(r.w.err, world.Detach())
	}
	return r, nil
}

// Name gives an entity that is in the world a name, for whoever plays the recording.
func (r *Recorder) Name(id sim.ID, name string) {
	if r.begin(opName) {
		r.id(&id)
		r.text(&name)
	}
}

// Err returns what has ended the recording early, if anything has.
func (r *Recorder) Err() error { return errors.Join(r.stopped, r.w.err) }

// Close ends the recording, between steps, and returns [Recorder.Err]. It leaves the writer open.
func (r *Recorder) Close() error {
	if !r.closed && r.stopped == nil {
		if err := r.world.Detach(); err != nil {
			return err
		}
		if hash := r.world.Hash(); r.begin(opEnd) {
			r.wide(&hash)
			r.w.flush()
		}
	}
	r.closed = true
	return r.Err()
}

// begin starts a record, unless the recording is over.
func (r *Recorder) begin(op byte) bool {
	if r.closed || r.stopped != nil || !r.ok() {
		return false
	}
	r.w.spill()
	r.byte(&op)
	return true
}

// journal keeps the methods of [sim.Journal] out of a recorder's own.
type journal Recorder

func (j *journal) Called(call sim.Call) {
	if r := (*Recorder)(j); r.begin(opCall) {
		r.call(&call)
	}
}

func (j *journal) Edited(edit sim.Edit) {
	if r := (*Recorder)(j); r.begin(opEdit) {
		r.edit(&edit)
	}
}

func (j *journal) Stepped(fed []sim.Edit, _ []sim.Event) {
	r, now, op := (*Recorder)(j), j.world.Tick(), opStep
	if int(now-r.hashed) >= min(1+(len(r.world.IDs())+len(r.world.ProductIDs()))/entitiesPerGap, longestGap) {
		op, r.hashed = opHashedStep, now
	}
	if !r.begin(op) {
		return
	}
	if r.edits(&fed); op == opHashedStep {
		r.word(new(uint32(r.world.Hash())))
	}
	if int(now-r.flushed) >= flushSeconds*r.world.Game().TickRate() {
		r.flushed = now
		r.w.flush()
	}
}

func (j *journal) Broken(cause error) {
	r := (*Recorder)(j)
	if r.begin(opAbandon) {
		r.text(new(cause.Error()))
		r.w.flush()
	}
	r.stopped = fmt.Errorf("%w: %w", ErrAbandoned, cause)
}

// edits is those of one step.
func (c *codec) edits(edits *[]sim.Edit) {
	room := maxStepBytes
	list(c, edits, sim.MaxEntities, "edits in a step", func(e *sim.Edit) {
		c.edit(e)
		if room -= len(e.Components); room < 0 {
			c.refuse(fmt.Errorf("a step of the recording writes over the limit of %d bytes of components", maxStepBytes))
		}
	})
}

const maxStepBytes = 256 << 20
