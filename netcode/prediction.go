package netcode

import (
	"bytes"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/sim"
)

// prediction is a client's own actor over the ticks that the server has not yet confirmed.
type prediction struct {
	frames []frame // by tick
	// first is the earliest tick that has an input, and timely the earliest whose input can reach the server in time.
	first, timely sim.Tick
	// held is the buttons that were down on the last tick.
	held sim.Buttons
	// sampled and taps keep the presses of updates on which no tick ran.
	sampled, taps sim.Buttons
	// trail keeps where the stick went on those updates.
	trail components.Trail
	// fullRow has room for the components that only the server has, and before is a row as it was before a replay.
	fullRow, before []byte
}

// frame is an actor's row as a tick began, and that tick's input.
type frame struct {
	tick  sim.Tick
	row   []byte
	input sim.Input
}

func (p *prediction) at(tick sim.Tick) *frame { return &p.frames[int(tick)%len(p.frames)] }

func (p *prediction) start(tick, roundTrip sim.Tick) {
	p.first, p.timely = tick, tick+roundTrip
	for i := range p.frames {
		p.frames[i].tick = -1
	}
}

// predict runs a new tick.
func (c *Client) predict(controller Controller) {
	p, input := &c.prediction, sim.Input{}
	if controller != nil && c.world.Has(c.actor) && c.world.Tick() >= p.timely {
		input = controller(c.world, c.actor)
	}
	if !finite(&input) {
		input = sim.Input{Held: input.Held, Pressed: input.Pressed, Custom: input.Custom}
	}
	if size := c.game.CustomInputBytes(); input.Custom.Used() > size {
		clear(input.Custom[size:])
		c.link.misuse = errCustomInput
	}
	input.Pressed |= input.Held &^ p.held
	p.at(c.world.Tick()).input, p.held = input, input.Held
	c.step(input)
}

func (c *Client) step(input sim.Input) {
	setInput(c.world, c.actor, input)
	c.matcher.predict(c.world.Step(), c.actor)
	c.remember()
}

func (c *Client) remember() {
	p, f := &c.prediction, c.prediction.at(c.world.Tick())
	f.tick, f.row = c.world.Tick(), f.row[:0]
	if c.world.Has(c.actor) {
		p.fullRow, _ = c.world.AppendRow(p.fullRow[:0], c.actor)
		f.row = append(f.row, p.fullRow[:min(len(p.fullRow), c.game.OwnerRowSize())]...)
	}
	c.worldState.remember(c.world)
}

// reconcile compares the server's newest state of the actor and of the world with what was predicted for that tick.
// If they differ, it takes the server's and runs the inputs since then again.
func (c *Client) reconcile() {
	in, p, now := &c.inbox, &c.prediction, c.world.Tick()
	if !in.unread {
		return
	}
	in.unread = false
	row, predicted, present := c.newestRow(), p.at(in.tick), c.world.Has(c.actor)
	rowRight := in.tick <= now && predicted.tick == in.tick && bytes.Equal(predicted.row, row) && present == (row != nil)
	if worldWrong := c.worldState.reconcile(in.tick); rowRight && !worldWrong {
		return
	}
	if in.tick > now || int(now-in.tick) >= len(p.frames) { // the client was stalled
		c.clock.owed += c.clock.margin
		now, p.first = in.tick, in.tick
	}
	var before mgl32.Vec3
	if present { // the error would allocate
		before, _ = c.world.Place(c.actor)
	}
	p.before = append(p.before[:0], p.at(now).row...)
	err := c.world.Seek(in.tick)
	c.worldState.rollBack(c.world) // first, so that the actor is put into the level as it was
	if err != nil || !c.takeRow(row) {
		c.stats.Dropped.Garbage++
	}
	c.remember()
	c.replay(now)
	untouched := rowRight && bytes.Equal(p.before, p.at(now).row)
	if present && c.world.Has(c.actor) && !untouched {
		after, _ := c.world.Place(c.actor)
		moved := exact.Len(after.Sub(before))
		c.stats.Corrections++
		c.stats.Correction, c.stats.LargestCorrection = c.stats.Correction+moved, max(c.stats.LargestCorrection, moved)
	}
}

func (c *Client) takeRow(row []byte) (ok bool) {
	if p := &c.prediction; row != nil {
		p.fullRow = append(append(p.fullRow[:0], row...), make([]byte, c.game.RowSize()-len(row))...)
		row = p.fullRow
	}
	switch present := c.world.Has(c.actor); {
	case row == nil:
		// As a proxy it goes with no events, which are the server's to give.
		return !present || c.world.SetRole(c.actor, sim.Proxy) == nil && c.world.Remove(c.actor) == nil
	case present:
		return c.world.WriteRow(c.actor, row) == nil
	case c.world.SpawnRow(c.actor, sim.Predicted, row) != nil:
		return false
	}
	isActor := hasActor(c.world, c.actor)
	if !isActor {
		c.takeRow(nil)
	}
	return isActor
}

// oldestUsefulInput returns the first tick whose input the server lacks and would still count, and the client still
// has. The arguments are the next ticks of the server and of the client.
func (c *Client) oldestUsefulInput(server, client sim.Tick) sim.Tick {
	oldestCounted := server - sim.Tick(lateSeconds*c.tickRate)
	oldestKept := max(c.prediction.first, client-sim.Tick(len(c.prediction.frames))+1)
	return max(c.inbox.have, oldestCounted, oldestKept)
}

func (c *Client) replay(until sim.Tick) {
	p, from := &c.prediction, c.world.Tick()
	// Presses that the server has not had will come to it late, and be made then.
	var late sim.Buttons
	for tick := c.oldestUsefulInput(from, until); tick < from; tick++ {
		late |= p.at(tick).input.Pressed
	}
	c.matcher.reopen()
	for tick := from; tick < until; tick++ {
		input := p.at(tick).input
		input.Pressed, late = input.Pressed|late, 0
		c.step(input)
		c.stats.Replayed++
	}
}
