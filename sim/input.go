package sim

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/kernel"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/input"
	"github.com/riposte-sim/riposte/systems/state"
)

// SetInput sets an actor's controls until the next call. A button that goes down and up again
// between two steps is still a press.
func (w *World) SetInput(id ID, controls Input) error {
	// Most calls come from the host between steps, and set only a plain stick and buttons. Those make no further call
	// unless a button changes.
	core := w.core
	row, found := core.Locate(id)
	if !found || w.scope != nil || w.journal != nil || core.Match.Proxies || core.Stepping {
		return w.setInput(id, &controls, row, found)
	}
	actors, a := &core.Actors, core.Serial.Actor(row)
	if input.ExtrasIn(&controls)|input.ExtrasOf(actors, row) != 0 || core.SpecialSticks() && input.SpecialStick(a) {
		return w.setInput(id, &controls, row, found)
	}
	if !kernel.SetStick(controls.Move[0], controls.Move[1], &actors.Sticks[row], &actors.Facings[row]) {
		return w.setInput(id, &controls, row, found)
	}
	if controls.Held != actors.Controls[row].Held || controls.Pressed != 0 {
		input.SetButtons(a, controls.Held, controls.Pressed)
	}
	return nil
}

// setInput is the whole of [World.SetInput], once the actor has been looked for.
func (w *World) setInput(id ID, controls *Input, row int32, found bool) error {
	a := w.chunk().Actor(row)
	if !found || w.scope != nil || w.core.Match.Proxies {
		var err error
		a, err = w.simulated(id)
		if err != nil {
			return err
		}
	}
	if w.core.Stepping { // a system that writes back what it read presses nothing again
		controls.Pressed &^= input.Tapped(a)
	}
	var ok bool
	if w.journal != nil {
		ok = w.setNotedInput(a, controls)
	} else {
		ok = input.Set(a, controls)
	}
	if !ok {
		return w.game.badInput(id, controls)
	}
	return nil
}

// Input returns an actor's controls as they stand, with the stick scaled to at most 1. In a system,
// Pressed has this tick's presses of extensions' buttons.
func (w *World) Input(id ID) (Input, error) {
	a, err := w.locate(id)
	if err != nil {
		return Input{}, err
	}
	return Input{
		Move: *a.Move(), Held: a.Controls().Held, Pressed: a.Chunk.Actors.Latches[a.Row] | input.Tapped(a),
		Aim: *a.Aim(), Pitch: a.Fighter().Pitch, Target: a.Fighter().InputTarget, Trail: a.Fighter().Trail,
		Custom: input.Custom(a),
	}, nil
}

// CustomInputBytes is how many bytes of [Input].Custom the game has: see [Extension.CustomInput].
func (g *Game) CustomInputBytes() int { return g.core.Layout.CustomInputBytes }

// badInput says why some controls were refused.
func (g *Game) badInput(id ID, controls *Input) error {
	if used := controls.Custom.Used(); used > g.CustomInputBytes() {
		const message = "actor %v: byte %d of the custom input is set, but the game has %d: raise Extension.CustomInput"
		return fmt.Errorf(message, id, used-1, g.CustomInputBytes())
	}
	return badMove(id, controls.Move)
}

func badMove(id ID, move mgl32.Vec2) error {
	return fmt.Errorf("actor %v: the move %v, the aim or the pitch is not finite", id, move)
}

// InputSource gives input to many actors at once. See [World.StepFrom].
type InputSource interface {
	// Feed is called once for each batch, perhaps on several goroutines at a time and while other
	// batches already move. So it must use the batch and its World, and not the whole one.
	Feed(*Batch)
}

// BatchSize is the most actors in a [Batch]. Each batch starts at a multiple of it.
const BatchSize = state.ChunkRows

// Batch is a run of actors that wait for a tick's input. Its methods take an index into IDs.
// Controls that are not set stay as they were.
type Batch struct {
	// First is the index in [World.IDs] of the batch's first actor.
	First int
	IDs   []ID
	Tick  Tick
	// World holds only the batch's actors, as for a parallel [System]. It sees the others by [World.Look].
	World *World

	core    *state.Chunk
	feeding *feeding // nil unless a journal is to be told of the batch
	err     error
}

func (b *Batch) touch(a state.Actor) {
	if b.feeding != nil {
		b.feeding.touch(a)
	}
}

// oneByOne reports whether each actor must be looked at before its controls are set.
func (b *Batch) oneByOne() bool { return b.core.World.Match.Proxies || b.feeding != nil }

// actor finds the i-th, unless this world may not steer it.
func (b *Batch) actor(i int) (a state.Actor, ok bool) {
	if uint(i) >= uint(len(b.IDs)) {
		b.err = errNoIndex
		return a, false
	}
	a = b.core.Actor(b.core.Lo + int32(i))
	b.touch(a)
	return a, !b.core.World.Match.Proxies || a.Role() != Proxy
}

var errNoIndex = fmt.Errorf("an index is outside its batch: %w", ErrNoEntity)

func (b *Batch) refuse(err error) {
	if b.err == nil {
		b.err = err
	}
}

// Set is [World.SetInput].
func (b *Batch) Set(i int, controls Input) {
	if a, ok := b.actor(i); ok && !input.Set(a, &controls) {
		b.refuse(b.World.game.badInput(b.IDs[i], &controls))
	}
}

// SetMove sets only the stick.
func (b *Batch) SetMove(i int, move mgl32.Vec2) {
	if a, ok := b.actor(i); ok && !input.SetMove(a, move[0], move[1]) {
		b.refuse(badMove(b.IDs[i], move))
	}
}

// SetMoves sets the sticks of the first len(moves) actors, many times faster than one by one.
func (b *Batch) SetMoves(moves []mgl32.Vec2) {
	if b.oneByOne() || len(moves) > len(b.IDs) {
		for i, move := range moves {
			b.SetMove(i, move)
		}
	} else if i := input.SetMoves(b.core, moves); i >= 0 {
		b.refuse(badMove(b.IDs[i], moves[i]))
	}
}

// SetHeld sets only the buttons that are down.
func (b *Batch) SetHeld(i int, held Buttons) {
	if a, ok := b.actor(i); ok {
		input.SetButtons(a, held, 0)
	}
}

// SetCustom sets only the game's own input.
func (b *Batch) SetCustom(i int, custom CustomInput) {
	switch a, ok := b.actor(i); {
	case !ok:
	case custom.Used() > b.World.game.CustomInputBytes():
		b.refuse(b.World.game.badInput(b.IDs[i], &Input{Custom: custom}))
	default:
		input.SetCustom(a, &custom)
	}
}

// ChangeMoves is [Batch.SetMove] for each of a list, in half the time.
func (b *Batch) ChangeMoves(changes []MoveChange) {
	if !b.oneByOne() {
		changes = changes[input.ChangeMoves(b.core, changes):]
	}
	for _, change := range changes {
		b.SetMove(int(change.Actor), change.Move)
	}
}

// ChangeHeld is [Batch.SetHeld] for each of a list, in half the time.
func (b *Batch) ChangeHeld(changes []HeldChange) {
	if !b.oneByOne() {
		changes = changes[input.ChangeHeld(b.core, changes):]
	}
	for _, change := range changes {
		b.SetHeld(int(change.Actor), change.Held)
	}
}

// Press taps buttons, and leaves what is held as it is.
func (b *Batch) Press(i int, buttons Buttons) {
	if a, ok := b.actor(i); ok {
		input.SetButtons(a, a.Controls().Held, buttons)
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

// AimAt returns the Aim and the Pitch of an [Input] that sends an actor's next shot straight at a point in the world.
// The shot is that of the running action, or else of one that some buttons start.
func (w *World) AimAt(id ID, point mgl32.Vec3, buttons Buttons) (aim mgl32.Vec2, pitch float32, err error) {
	a, err := w.locate(id)
	if err != nil {
		return aim, 0, err
	}
	to, muzzle := point.Sub(*a.Position()), actor.Muzzle(a, a.Character().Shot(a.Action(), buttons))
	aim = mgl32.Vec2{to[0], to[2]}
	const nearest = 0.01 // m: a point that is nearer than the muzzle is straight above or below it
	ahead := max(exact.Dot2(aim, actor.Toward(a, aim))-muzzle[2], nearest)
	return aim, float32(exact.Atan2(float64(to[1]-muzzle[1]), float64(ahead))), nil
}
