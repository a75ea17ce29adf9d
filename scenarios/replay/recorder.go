package replay

import (
	"errors"
	"fmt"
	"io"

	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/stored"
	"github.com/riposte-sim/riposte/internal/wire"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/scenarios"
	"github.com/riposte-sim/riposte/sim"
)

const (
	// flushSeconds is the most play that is lost if the program dies.
	flushSeconds = 2
	// saveSeconds is the play between saved worlds: the most that a seek runs through, and that a replay strays for.
	saveSeconds = 5
	// packUpTo is the largest block of play that is packed. A large world's are mostly floats, which would
	// hardly shrink, and packing them would cost more than all the rest of recording.
	packUpTo = 64 << 10
)

// About is what a recording needs, and a world does not know.
type About struct {
	Name string
	// Level is what the game's level was built from, with its meshes' shapes. Nil is the default floor.
	Level *level.Definition
}

// Recorder writes all that reaches a world from outside, what came of it, and now and then the whole world.
// It writes on the goroutine that uses the world, a block at a time. After an error it writes no more, and the
// match goes on.
type Recorder struct {
	codec codec
	world *sim.World
	// header waits until the world has taken the journal, so that a refusal leaves nothing written.
	header *Header
	summer *stored.Summer
	sum    stored.Checksum
	step   step
	// names wait for the next step, since each run of them costs a block.
	names []named
	// unflushed and unsaved count steps.
	unflushed, unsaved int
	// changed says that something has happened since the last saved world.
	changed bool
	stopped error
	closed  bool
}

// step is the parts of a step's record that the world's workers write while they make its checksum.
type step struct {
	fed        []sim.Edit
	events     []sim.Event
	fedPart    codec
	eventsPart *wire.Codec
}

func (s *step) writeFed()    { s.fedPart.edits(&s.fed) }
func (s *step) writeEvents() { stored.Events(s.eventsPart, &s.events) }

// Record starts recording a world, new or in mid-match, between steps. It writes the header.
func Record(out io.Writer, world *sim.World, about About) (*Recorder, error) {
	return record(out, world, about, nil)
}

func record(out io.Writer, world *sim.World, about About, written *scenarios.Written) (*Recorder, error) {
	if out == nil || world == nil {
		return nil, errors.New("record: the writer or the world is nil")
	}
	header, err := describe(world, about)
	if err != nil {
		return nil, err
	}
	header.written = written
	r := &Recorder{codec: codec{Codec: wire.NewWriter(out, &format)}, world: world, header: &header}
	same := stored.NewTranslation(header.names, header.names, header.TickRate, header.TickRate)
	r.summer = stored.NewSummer(stored.NewMapping(header.components, header.components, same),
		stored.NewMapping(header.worldComponents, header.worldComponents, same))
	r.step.fedPart.Codec, r.step.eventsPart = r.codec.NewPart(), r.codec.NewPart()
	r.summer.Beside = []func(){r.step.writeFed, r.step.writeEvents}
	if err := world.Attach((*journal)(r)); err != nil {
		return nil, err
	}
	if !r.recording() {
		return nil, errors.Join(r.Err(), world.Detach())
	}
	return r, nil
}

// Name gives an entity a name, for whoever plays the recording. The name stays with the id, also across a reset.
func (r *Recorder) Name(id sim.ID, name string) {
	const mostWaiting = 1 << 14
	if !r.recording() {
		return
	}
	r.names = append(r.names, named{id, name, isActor(r.world, id)})
	if len(r.names) == mostWaiting {
		r.writeNames()
	}
}

// Err returns what has ended the recording early, if anything has.
func (r *Recorder) Err() error { return errors.Join(r.stopped, r.codec.Err()) }

// Close ends the recording, between steps, and returns [Recorder.Err]. It leaves the writer open.
func (r *Recorder) Close() error {
	if !r.closed && r.stopped == nil {
		if err := r.world.Detach(); err != nil {
			return err
		}
		if r.changed {
			r.saveWorld(opCheckpoint)
		}
		if r.beginMark(opEnd) {
			r.codec.Flush()
		}
	}
	r.closed = true
	return r.Err()
}

// recording reports whether the recording goes on. The first call writes the header.
func (r *Recorder) recording() bool {
	if r.header != nil {
		r.codec.PackUpTo = wire.MaxBlock
		r.codec.header(r.header)
		r.codec.Flush()
		r.header, r.codec.PackUpTo = nil, packUpTo
	}
	return !r.closed && r.stopped == nil && r.codec.OK()
}

// begin starts a record that a seek can pass over, unless the recording is over.
func (r *Recorder) begin(op byte) bool {
	if !r.recording() {
		return false
	}
	r.codec.Skippable(true)
	r.codec.Spill()
	wire.Byte(r.codec.Codec, &op)
	r.changed = true
	return true
}

// beginMark starts a record that a seek must read, unless the recording is over.
func (r *Recorder) beginMark(op byte) bool {
	if !r.recording() {
		return false
	}
	r.writeNames()
	r.codec.Skippable(false)
	wire.Byte(r.codec.Codec, &op)
	return true
}

func (r *Recorder) writeNames() {
	for i := range r.names {
		r.codec.Skippable(false)
		r.codec.Spill()
		wire.Byte(r.codec.Codec, new(opName))
		r.codec.name(&r.names[i])
	}
	r.names = r.names[:0]
}

func (r *Recorder) saveWorld(op byte) {
	if !r.beginMark(op) {
		return
	}
	r.codec.savedWorld(new(r.world.Tick()), new(r.world.Hash()))
	r.codec.Skippable(true)
	r.codec.Fail(r.world.WriteSave(r.codec.Codec))
	r.beginMark(opPlayOn)
	r.unsaved, r.changed = 0, false
}

// journal keeps the methods of [sim.Resumer] out of a recorder's own.
type journal Recorder

func (j *journal) Called(call sim.Call) {
	if r := (*Recorder)(j); r.begin(opCall) {
		r.codec.call(&call)
	}
}

func (j *journal) Edited(edit sim.Edit) {
	switch r := (*Recorder)(j); {
	case edit.Parts == sim.EditWorld && r.begin(opWorldEdit):
		r.codec.worldEdit(&edit)
	case r.begin(opEdit):
		r.codec.edit(&edit, &r.codec.lastID)
	}
}

func (j *journal) Resume() { (*Recorder)(j).saveWorld(opJump) }

func (j *journal) Stepped(fed []sim.Edit, events []sim.Event) {
	r, rate := (*Recorder)(j), j.world.Game().TickRate()
	r.writeNames()
	if !r.begin(opStep) {
		return
	}
	r.step.fed, r.step.events = fed, events
	r.summer.Sum(access.State(r.world), &r.sum)
	r.codec.Append(r.step.fedPart.Codec)
	r.codec.Append(r.step.eventsPart)
	r.sum.Code(r.codec.Codec, &r.codec.lastSum)
	r.unflushed, r.unsaved = r.unflushed+1, r.unsaved+1
	if r.unsaved == saveSeconds*rate {
		r.saveWorld(opCheckpoint)
	}
	if r.unflushed == flushSeconds*rate {
		r.unflushed = 0
		r.codec.Flush()
	}
}

func (j *journal) Broken(cause error) {
	r := (*Recorder)(j)
	if r.beginMark(opAbandon) {
		r.codec.Text(new(cause.Error()))
		r.codec.Flush()
	}
	r.stopped = fmt.Errorf("%w: %w", ErrAbandoned, cause)
}
