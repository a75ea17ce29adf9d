package netcode

import (
	"cmp"
	"math"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/sim"
)

// mostInputs is the most ticks of input in one packet.
const mostInputs = 255

// inputQueue holds a client's inputs until their ticks, against jitter.
type inputQueue struct {
	ring []tickInput // by tick
	// have is the first tick that has not come. A client resends from there.
	have sim.Tick
	// latest is the newest input whose tick has been reached, and so the guess for one that is missing.
	latest tickInput
	// pendingPresses counts the presses of each button that are still to be made, one a tick.
	pendingPresses [components.MaxButtons]uint8
	// missed is what else late inputs had that an action may need: where the stick went, and the grip of their presses.
	missed sim.Input
	// slack is the fewest ticks by which input was early, since the client was last told.
	slack sim.Tick
	// live says that some input has come.
	live bool
}

type tickInput struct {
	sim.Input
	tick sim.Tick
}

func (q *inputQueue) reset(now sim.Tick, tickRate int) {
	*q = inputQueue{have: now, latest: tickInput{tick: now}, slack: math.MaxInt32}
	q.ring = make([]tickInput, leadSeconds*tickRate)
	for i := range q.ring {
		q.ring[i].tick = -1
	}
}

func (q *inputQueue) addPresses(pressed sim.Buttons) {
	for ; pressed != 0; pressed &= pressed - 1 {
		count := &q.pendingPresses[pressed.First()]
		*count = min(*count, 15) + 1
	}
}

// readInputs takes a packet of acknowledgements and inputs, whole or not at all.
func (p *peer) readInputs(r *reader) {
	q, now := &p.inputs, p.world.Tick()
	acked, earlier := r.get(32), r.get64()
	first, skipped, count := sim.Tick(r.get(32)), r.number(), int(r.get(8))
	inputs := &p.unchecked
	var words inputRecord
	for i := range count {
		if r.flag() {
			r.delta(words[:])
		}
		inputs[i] = words.input()
		r.broken = r.broken || !finite(&inputs[i]) || inputs[i].Custom.Used() > p.world.Game().CustomInputBytes()
	}
	switch end := int64(first) + int64(count); {
	case r.broken || first < 0 || skipped > uint32(first) || acked > p.sequence:
		p.stats.Dropped.Garbage++
		return
	case p.epoch > 0 && acked <= p.epoch: // for the world as it was
		p.stats.Dropped.Stale++
		return
	case end > int64(now)+int64(len(q.ring)):
		p.stats.Dropped.FarFuture++
		return
	case end <= int64(q.have) && acked <= p.acked:
		p.stats.Dropped.Stale++
		return
	}
	p.heard, p.lastInput, p.confirmed, p.stats.Refusal, q.live = p.rounds, p.rounds, true, nil, true
	p.acknowledge(acked, earlier)
	q.have = max(q.have, first-sim.Tick(skipped)) // the client has given up on earlier ones
	for i := range count {
		if tick := first + sim.Tick(i); tick >= q.have && q.at(tick).tick < tick {
			p.accept(tickInput{inputs[i], tick}, now)
		}
	}
	for q.at(q.have).tick >= q.have {
		q.have++
	}
}

func (q *inputQueue) at(tick sim.Tick) *tickInput { return &q.ring[int(tick)%len(q.ring)] }

// accept queues an input. One that is late still gives its presses, once, and improves the guess.
func (p *peer) accept(in tickInput, now sim.Tick) {
	q := &p.inputs
	*q.at(in.tick) = in
	if in.tick >= now {
		return
	}
	if in.tick >= q.latest.tick {
		q.latest = in
	}
	timely := now-in.tick <= sim.Tick(lateSeconds*p.tickRate)
	if timely && in.tick == q.latest.tick {
		q.missed.Trail = q.missed.Trail.Join(in.Trail).Then(in.Move)
	}
	if in.Pressed == 0 {
		return
	}
	if !timely {
		p.stats.LostPresses++
		return
	}
	q.addPresses(in.Pressed)
	q.missed.Held, q.missed.Move = q.missed.Held|in.Held, cmp.Or(in.Move, q.missed.Move)
	p.stats.LatePresses++
}

// applyInput gives the peer's actor its input for the coming tick.
func (p *peer) applyInput() {
	if p.connection == nil {
		setInput(p.world, p.actor, sim.Input{})
		return
	}
	q, now := &p.inputs, p.world.Tick()
	if in := *q.at(now); in.tick == now {
		q.latest = in
		q.addPresses(in.Pressed)
	} else if q.live {
		p.stats.Guessed++
	}
	if q.live {
		q.slack = min(q.slack, q.have-1-now)
	}
	input := q.latest.Input
	if now-q.latest.tick > p.silence {
		input = sim.Input{}
	}
	input.Pressed = 0
	if q.latest.tick != now {
		input.Trail = 0
	}
	input.Trail, input.Held = q.missed.Trail.Join(input.Trail), input.Held|q.missed.Held
	input.Move, q.missed = cmp.Or(input.Move, q.missed.Move), sim.Input{}
	for button := range q.pendingPresses {
		if q.pendingPresses[button] > 0 {
			q.pendingPresses[button]--
			input.Pressed |= 1 << button
		}
	}
	setInput(p.world, p.actor, input)
}

// setInput sets an input whose presses are all in Pressed. A button that is found down with no press, as
// after a silence, stays up: a guess must never make a press.
func setInput(world *sim.World, actor sim.ID, input sim.Input) {
	core := access.State(world)
	row, present := core.Locate(actor)
	if !present {
		return
	}
	starting := core.Serial.Actor(row).Character().Buffered // a restore may have changed the character
	was, _ := world.Input(actor)
	input.Held &^= starting &^ was.Held &^ input.Pressed
	_ = world.SetInput(actor, input) // it is finite, and a host may have made the actor a proxy
}

// hasActor looks for a player's actor. It may have been removed or, after a restore, be another kind of entity.
func hasActor(world *sim.World, actor sim.ID) bool {
	_, present := access.State(world).Locate(actor)
	return present
}
