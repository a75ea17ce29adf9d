package input

import (
	"cmp"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// Capture is the input system. It puts the latched presses in the buffers.
func Capture(c *state.Chunk) {
	rows := pressingRows(c)
	if c.World.Outgrows(state.CoreCacheRows) { // presses lead to the most work, and so repay fetching sooner
		c.World.Prefetch(rows)
	}
	rows = c.Simulated(rows)
	for i := 0; i < len(rows) && c.Rules.ExtensionButtons != 0; i++ {
		if tapped := c.Actors.Latches[rows[i]] & c.Rules.ExtensionButtons; tapped != 0 {
			c.Requests.Taps = append(c.Requests.Taps, state.Tap{Row: rows[i], Pressed: tapped})
		}
	}
	for _, row := range rows {
		BufferLatched(c.Actor(row))
	}
}

// pressingRows lists the actors with a press that anything acts on. One that only holds a mode, such as a glide's,
// is forgotten here, with no branch that a predictor would have to guess.
func pressingRows(c *state.Chunk) []int32 {
	latches, acting, count := c.Actors.Latches, c.Rules.Buffered|c.Rules.ExtensionButtons, 0
	rows := c.World.Game.Kernels.Pressed(latches[c.Lo:c.Hi], c.Lo, c.Scratch.Rows)
	for _, row := range rows {
		acts := bit.Of(latches[row]&acting != 0)
		latches[row] *= components.Buttons(acts)
		rows[count] = row
		count += acts
	}
	return rows[:count]
}

// Tapped is the extensions' buttons that an actor has pressed on the running tick, once the input system has run.
func Tapped(a state.Actor) components.Buttons {
	if !a.World().Stepping || a.Rules().ExtensionButtons == 0 {
		return 0
	}
	taps := a.World().Chunks[a.Row/state.ChunkRows].Requests.Taps
	byRow := func(tap state.Tap, row int32) int { return cmp.Compare(tap.Row, row) }
	if i, found := slices.BinarySearchFunc(taps, a.Row, byRow); found {
		return taps[i].Pressed
	}
	return 0
}

// BufferLatched takes the buttons that went down since the last step.
func BufferLatched(a state.Actor) {
	character, latch := a.Character(), &a.Chunk.Actors.Latches[a.Row]
	pressed := *latch
	*latch = 0
	// Most presses come alone, to an actor that is free to act and has none waiting.
	buffer, alone := a.Buffer(), pressed&character.Buffered
	others := character.Modifiable | character.Chorded | alone&(alone-1)
	if alone == 0 || uint32(others)|buffer.Len != 0 || a.Is(components.Dead|actor.Reeling) || a.World().Game.WakeAll {
		bufferPresses(a, character, pressed)
		return
	}
	buffer.Add(components.Press{At: uint16(a.NextClock()), Button: alone.First(), Why: components.WhyBusy})
	a.RetryAt(state.AtOnce)
}

// bufferPresses is the whole rule for the presses of one tick.
func bufferPresses(a state.Actor, character *compiled.Character, pressed components.Buttons) {
	if character.Modifiable != 0 {
		keepModifiers(a, pressed)
	}
	if pressed&character.Chorded != 0 {
		awaitChords(a, pressed&character.Chorded)
	}
	switch alone := pressed & character.Buffered &^ character.Chorded; {
	case alone&(alone-1) != 0:
		// Of several, the best goes last, so that it is the one to stay when slots run out.
		for _, button := range character.PressOrder {
			if alone&button.Set() != 0 {
				bufferPress(a, button)
			}
		}
	case alone != 0:
		bufferPress(a, alone.First())
	}
	if a.Is(components.Dead) {
		actor.ClearPresses(a)
	}
}

// makeRoom drops an earlier press of the same button or else, from a full buffer, the oldest.
func makeRoom(a state.Actor, button components.Button) {
	if slot, waits := a.Buffer().Find(button); waits {
		actor.DropPress(a, slot, components.Replaced)
	}
	if a.Buffer().Len >= a.Character().Slots {
		actor.DropPress(a, 0, components.Replaced)
	}
}

func bufferPress(a state.Actor, button components.Button) {
	buffer := a.Buffer()
	if buffer.Len > 0 {
		makeRoom(a, button)
	}
	// A press that is replaced before it is ever tried lost to another: it was busy, if not stunned.
	why := components.WhyBusy
	if a.Is(actor.Reeling) {
		why = components.WhyStunned
	}
	buffer.Add(components.Press{At: uint16(a.NextClock()), Button: button, Why: why})
	a.RetryAt(state.AtOnce)
}

// rest lets an actor whose buffer is empty sleep until its next press.
func rest(a state.Actor) {
	wakes := &a.Chunk.Actors.Wakes
	wakes.Retries[a.Row], wakes.Expiries[a.Row] = ecs.Never, ecs.Never
}

// ExpirePresses drops those that are too old, but for a channel's whose button is still held.
func ExpirePresses(a state.Actor) {
	const oldest = 1 << 14 // ticks: more than any buffer, and too few to wrap round
	buffer, character, now := a.Buffer(), a.Character(), a.Clock()
	wait := state.Forever
	for slot := uint32(0); slot < buffer.Len; {
		press := &buffer.Presses[slot]
		if left := character.Buffer - press.Age(now); left >= 0 {
			wait = min(wait, int64(left)+1)
			break
		}
		if character.Channels&press.Button.Set() == 0 || !actor.StillHolds(a, press.Button) {
			actor.DropPress(a, slot, components.Expired)
			continue
		}
		press.At, wait = uint16(now-min(press.Age(now), oldest)), 1
		a.RetryAt(state.AtOnce)
		slot++
	}
	if buffer.Len == 0 {
		rest(a)
	} else {
		a.ExpireAt(a.Chunk.After(wait))
	}
}
