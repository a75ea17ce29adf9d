package bots

import (
	"cmp"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

// wander turns and presses at random. A button that keeps up a mode stays down until the next press.
type wander struct {
	turnEvery, pressEvery gap
	buttons               []sim.Buttons
	holding               sim.Buttons
}

// A gap is the mean ticks between two things that a bot does.
type gap uint64

// draw picks evenly from 1 to twice the mean less 1, by the upper half of the bits.
func (g gap) draw(bits uint64) sim.Tick { return 1 + sim.Tick((bits>>32)*uint64(2*g-1)>>32) }

func compileWander(d Definition, stage *Stage, problems *document.Problems) builtIn {
	every := func(path string, given *rules.Span, otherwise rules.Span) gap {
		return gap(max(1, stage.Span(path, *cmp.Or(given, &otherwise), problems)))
	}
	w := &wander{
		turnEvery:  every("turn_every", d.TurnEvery, rules.Frames(30)),
		pressEvery: every("press_every", d.PressEvery, rules.Frames(20)),
		buttons:    stage.Sets,
		holding:    stage.Holding,
	}
	if d.Buttons != nil {
		w.buttons = nil
		for _, name := range d.Buttons {
			w.buttons = append(w.buttons, stage.buttons("buttons", rules.Names{name}, problems))
		}
	}
	return w
}

// wanderers sleep between deadlines, so a tick costs only a scan of those and the few that are due.
type wanderers struct {
	wander
	name                    string
	turnStream, pressStream exact.Stream
	// turns and presses are the ticks of each member's next turn and press. They are all the state there is.
	turns, presses []sim.Tick
	due            []int32 // scratch, by member so that batches do not share any
}

// Start makes the bot's player.
func (w *wander) Start(_ *Cast, name string, members int) Player {
	return &wanderers{
		wander: *w, name: name,
		turns: make([]sim.Tick, members), presses: make([]sim.Tick, members), due: make([]int32, members),
	}
}

// Reset has every member turn on tick 0, and make its first press within one gap.
func (p *wanderers) Reset(seed uint64) {
	p.turnStream = exact.NewStream(seed, "wander turn "+p.name)
	p.pressStream = exact.NewStream(seed, "wander press "+p.name)
	clear(p.turns)
	for member := range p.presses {
		random := p.pressStream.At(uint64(member), -1)
		p.presses[member] = p.pressEvery.draw(random.Uint64()) - 1
	}
}

func (p *wanderers) Memory() [][]byte { return [][]byte{ecs.Bytes(p.turns), ecs.Bytes(p.presses)} }

// Feed takes a choice from the lower bits of one draw, and the next deadline from the upper.
func (p *wanderers) Feed(batch *sim.Batch, seats Seats) {
	now, first, end := batch.Tick, seats.Member, seats.Member+seats.Count
	turns, presses, due := p.turns[first:end], p.presses[first:end], p.due[first:end:end]

	for _, i := range sim.Due(turns, now, due) {
		random := p.turnStream.At(uint64(first)+uint64(i), int64(now))
		bits := random.Uint64()
		turns[i] = now + p.turnEvery.draw(bits)
		batch.SetMove(seats.Index+int(i), exact.Heading(bits))
	}
	if len(p.buttons) == 0 {
		return
	}
	for _, i := range sim.Due(presses, now, due) {
		random := p.pressStream.At(uint64(first)+uint64(i), int64(now))
		bits := random.Uint64()
		presses[i] = now + p.pressEvery.draw(bits)
		button := p.button(bits)
		batch.SetHeld(seats.Index+int(i), button&p.holding)
		batch.Press(seats.Index+int(i), button)
	}
}

// button picks one by the lower half of some bits.
func (w *wander) button(bits uint64) sim.Buttons {
	return w.buttons[uint64(uint32(bits))*uint64(len(w.buttons))>>32]
}

// deadlines are those of a wanderer that keeps its own. The first press is drawn with the first turn.
type deadlines struct{ turn, press sim.Tick }

func (w *wander) play(s *seat, m *Memory) sim.Tick {
	input := &s.input
	*input, _ = s.world.Input(s.id) // it is in the world
	input.Pressed, input.Trail = 0, 0
	next := &m.wander
	m.way = navigation{}
	if next.turn == 0 {
		*input, next.press = sim.Input{}, s.now+w.pressEvery.draw(s.random.Uint64())-1
	}
	if s.now >= next.turn {
		bits := s.random.Uint64()
		next.turn, input.Move = s.now+w.turnEvery.draw(bits), exact.Heading(bits)
	}
	if len(w.buttons) == 0 {
		return next.turn
	}
	if s.now >= next.press {
		bits := s.random.Uint64()
		next.press, input.Pressed = s.now+w.pressEvery.draw(bits), w.button(bits)
		input.Held = input.Pressed & w.holding
	}
	return min(next.turn, next.press)
}
