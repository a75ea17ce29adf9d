package sim

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/kernel"
	"github.com/riposte-sim/riposte/systems"
)

// SetInput sets an actor's controls until the next call. A button that goes down and up again
// between two steps is still a press.
func (w *World) SetInput(id ID, input Input) error {
	row, err := w.simulated(id)
	if err != nil {
		return err
	}
	if w.core.Stepping { // a system that writes back what it read presses nothing again
		input.Pressed &^= w.core.Tapped(row)
	}
	var ok bool
	if w.journal != nil && w.scope == nil && !w.core.Stepping {
		ok = w.noteInput(row, &input)
	} else {
		if w.journal != nil && w.scope != nil && w.core.Stepping {
			pieceOf(w.scope).batch.touch(row)
		}
		ok = w.core.SetInput(row, &input)
	}
	if !ok {
		return badMove(id, input.Move)
	}
	return nil
}

// Input returns an actor's controls as they stand, with the stick scaled to at most 1. In a system,
// Pressed has this tick's presses of extensions' buttons.
func (w *World) Input(id ID) (Input, error) {
	row, err := w.locate(id)
	if err != nil {
		return Input{}, err
	}
	core := w.core
	input := Input{Move: core.Sticks[row].Vec2, Held: core.Controls[row].Held, Aim: core.Aims[row].Vec2}
	input.Pressed = core.Latches[row] | core.Tapped(row)
	if len(core.Fighters) > 0 {
		input.Target, input.Trail = core.Fighters[row].InputTarget, core.Fighters[row].Trail
	}
	return input, nil
}

func badMove(id ID, move mgl32.Vec2) error {
	return fmt.Errorf("actor %v: the move %v, or the aim, is not finite", id, move)
}

// InputSource gives input to many actors at once. See [World.StepFrom].
type InputSource interface {
	// Feed is called once for each batch, perhaps on several goroutines at a time and while other
	// batches already move. So it must use the batch and its World, and not the whole one.
	Feed(*Batch)
}

// BatchSize is the most actors in a [Batch]. Each batch starts at a multiple of it.
const BatchSize = systems.ChunkRows

// Batch is a run of actors that wait for a tick's input. Its methods take an index into IDs.
// Controls that are not set stay as they were.
type Batch struct {
	// First is the index in [World.IDs] of the batch's first actor.
	First int
	IDs   []ID
	Tick  Tick
	// World holds only the batch's actors, as for a parallel [System]. It sees the others by [World.Look].
	World *World

	core    *systems.Chunk
	feeding *feeding // nil unless a journal is to be told of the batch
	err     error
}

func (b *Batch) touch(row int32) {
	if b.feeding != nil {
		b.feeding.touch(b.core, row)
	}
}

// oneByOne reports whether each actor must be looked at before its controls are set.
func (b *Batch) oneByOne() bool { return b.core.Proxies || b.feeding != nil }

func feed(c *systems.Chunk) {
	m := matchOf(c.World)
	if m.source == nil {
		return
	}
	p := pieceOf(c)
	b := &p.batch
	b.World = &p.view
	c.BeginPass()
	b.First, b.IDs, b.Tick, b.core = int(c.Lo), c.IDs[c.Lo:c.Hi:c.Hi], c.Tick, c
	if m.journal != nil {
		p.feeding.watch(m.source, b, m.journal.size)
	} else {
		m.source.Feed(b)
	}
}

// row finds the i-th actor, unless this world may not steer it.
func (b *Batch) row(i int) (row int32, ok bool) {
	if uint(i) >= uint(len(b.IDs)) {
		b.err = errNoIndex
		return 0, false
	}
	row = b.core.Lo + int32(i)
	b.touch(row)
	return row, !b.core.Proxies || b.core.Roles[row] != Proxy
}

var errNoIndex = fmt.Errorf("an index is outside its batch: %w", ErrNoEntity)

func (b *Batch) refuse(err error) {
	if b.err == nil {
		b.err = err
	}
}

// Set is [World.SetInput].
func (b *Batch) Set(i int, input Input) {
	if row, ok := b.row(i); ok && !b.core.SetInput(row, &input) {
		b.refuse(badMove(b.IDs[i], input.Move))
	}
}

// SetMove sets only the stick.
func (b *Batch) SetMove(i int, move mgl32.Vec2) {
	if row, ok := b.row(i); ok && !b.core.SetMove(row, move[0], move[1]) {
		b.refuse(badMove(b.IDs[i], move))
	}
}

// SetMoves sets the sticks of the first len(moves) actors, many times faster than one by one.
func (b *Batch) SetMoves(moves []mgl32.Vec2) {
	if b.oneByOne() || len(moves) > len(b.IDs) {
		for i, move := range moves {
			b.SetMove(i, move)
		}
	} else if i := b.core.SetMoves(b.core.Lo, moves); i >= 0 {
		b.refuse(badMove(b.IDs[i], moves[i]))
	}
}

// SetHeld sets only the buttons that are down.
func (b *Batch) SetHeld(i int, held Buttons) {
	if row, ok := b.row(i); ok {
		b.core.SetButtons(row, held, 0)
	}
}

// ChangeMoves is [Batch.SetMove] for each of a list, in half the time.
func (b *Batch) ChangeMoves(changes []MoveChange) {
	if !b.oneByOne() {
		changes = changes[b.core.ChangeMoves(changes):]
	}
	for _, change := range changes {
		b.SetMove(int(change.Actor), change.Move)
	}
}

// ChangeHeld is [Batch.SetHeld] for each of a list, in half the time.
func (b *Batch) ChangeHeld(changes []HeldChange) {
	if !b.oneByOne() {
		changes = changes[b.core.ChangeHeld(changes):]
	}
	for _, change := range changes {
		b.SetHeld(int(change.Actor), change.Held)
	}
}

// Press taps buttons, and leaves what is held as it is.
func (b *Batch) Press(i int, buttons Buttons) {
	if row, ok := b.row(i); ok {
		b.core.SetButtons(row, b.core.Controls[row].Held, buttons)
	}
}

// Due lists the indices of the deadlines that are now or earlier, at a fraction of a nanosecond each.
// It lets a bot or a system sleep as the engine's own do. The list reuses out if that has room for
// all the deadlines.
func Due(deadlines []Tick, now Tick, out []int32) []int32 {
	if cap(out) < len(deadlines) {
		out = make([]int32, len(deadlines))
	}
	return kernel.Best().Due(deadlines, now, 0, out)
}
