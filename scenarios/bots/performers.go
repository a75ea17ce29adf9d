package bots

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/sim"
)

// hands is the controls as a script has left them.
type hands struct {
	move, aim mgl32.Vec2
	// pressed and tapped last for one tick.
	held, pressed, tapped sim.Buttons
	target                int32 // an actor's number, from 1
	played                int32 // of the timed steps
	atPoint               bool  // aim is in the world, and not from the actor
}

func (h *hands) apply(s *step) {
	if s.move != nil {
		h.move = *s.move
	}
	if len(s.aim) > 0 {
		h.aim, h.atPoint = mgl32.Vec2{s.aim[0], s.aim[len(s.aim)-1]}, len(s.aim) == 3
	}
	if s.target != nil {
		h.target = int32(*s.target + 1)
	}
	h.held &^= s.release
	h.pressed |= s.press | s.hold&^h.held
	h.tapped |= s.press
	h.held |= s.hold
}

// A timing is when one member plays a step.
type timing struct {
	tick sim.Tick
	// index is a timed step's. For a waiting step, it counts the times played.
	index int32
}

// performers play a script.
type performers struct {
	*script
	sleepers[hands]
	// timings and waits have a row for each member. With no timing error, all share one row of timings.
	timings, waits []timing
}

// Start makes the script's player.
func (s *script) Start(cast *Cast, name string, members int) Player {
	return &performers{
		script: s, sleepers: newSleepers[hands](cast, "timing "+name, members),
		timings: make([]timing, max(len(s.timed), members*s.ownTimings())), waits: make([]timing, members*len(s.waiting)),
	}
}

func (p *performers) Reset(seed uint64) {
	p.sleepers.Reset(seed)
	for member := 0; member*len(p.timed) < len(p.timings); member++ {
		row := p.timingsOf(member)
		for i := range row {
			row[i] = timing{max(p.timed[i].tick+p.slip(&p.timed[i], member, 0), 0), int32(i)}
		}
		slices.SortStableFunc(row, func(a, b timing) int { return cmp.Compare(a.tick, b.tick) })
	}
	for i := range p.waits {
		p.waits[i] = timing{tick: sim.Never}
	}
}

func (p *performers) Memory() [][]byte { return append(p.sleepers.Memory(), ecs.Bytes(p.waits)) }

func (p *performers) timingsOf(member int) []timing {
	return p.timings[member*p.ownTimings():][:len(p.timed)]
}

func (p *performers) waitsOf(member int) []timing {
	return p.waits[member*len(p.waiting):][:len(p.waiting)]
}

// slip is the ticks by which a member is late with a step.
func (p *performers) slip(s *step, member int, played int32) sim.Tick {
	if p.deviation == 0 || s.errsAs < 0 {
		return 0
	}
	dice := p.luck.At(uint64(member)<<32|uint64(s.errsAs), int64(played))
	return Slip(&dice, p.deviation)
}

// Slip rolls the ticks by which a press is late, for a timing error in ticks. The sum of twelve even
// rolls is normal to within 0.3%, with a deviation of 1, and needs no logarithm.
func Slip(dice *exact.Dice, deviation float64) sim.Tick {
	sum := -6.0
	for range 12 {
		sum += float64(dice.Float())
	}
	return sim.Tick(math.Round(exact.Mul(sum, deviation)))
}

// Started sets off the steps that wait for an action, but for those that are already under way.
func (p *performers) Started(member int, event *sim.Event) {
	waits := p.waitsOf(member)
	for i := range waits {
		if s, wait := &p.waiting[i], &waits[i]; s.actions[event.Action] && wait.tick == sim.Never {
			wait.tick = event.Tick + max(s.tick+p.slip(s, member, wait.index), 1)
			wait.index++
			p.wakes[member] = min(p.wakes[member], wait.tick)
		}
	}
}

func (p *performers) Feed(batch *sim.Batch, seats Seats) {
	for _, i := range p.awake(batch, seats) {
		p.perform(batch, seats.Index+int(i), seats.Member+int(i))
	}
}

func (p *performers) perform(batch *sim.Batch, index, member int) {
	h, now, wake := &p.minds[member], batch.Tick, sim.Never
	h.pressed, h.tapped = 0, 0
	// Several moves on one tick are a motion.
	var trail components.Trail
	moved := false
	play := func(s *step) {
		if s.move != nil && moved {
			trail = trail.Then(h.move)
		}
		moved = moved || s.move != nil
		h.apply(s)
	}
	for _, t := range p.timingsOf(member)[h.played:] {
		if t.tick > now {
			wake = t.tick
			break
		}
		play(&p.timed[t.index])
		h.played++
	}
	waits := p.waitsOf(member)
	for i := range waits {
		if waits[i].tick <= now {
			play(&p.waiting[i])
			waits[i].tick = sim.Never
		}
		wake = min(wake, waits[i].tick)
	}
	input := sim.Input{Move: h.move, Held: h.held | h.tapped, Pressed: h.pressed, Aim: h.aim, Trail: trail}
	if h.atPoint {
		input.Aim = h.aim.Sub(flat(batch.World.Positions()[index].Vec3))
	}
	if h.target > 0 {
		input.Target = p.cast.IDs[h.target-1]
	}
	p.wakes[member] = wake
	if h.atPoint || h.tapped != 0 {
		p.wakes[member] = now + 1
	}
	batch.Set(index, input)
}
