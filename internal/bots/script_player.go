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

// controls is an actor's input as a script has left it.
type controls struct {
	move, aim mgl32.Vec2
	height    float32 // of the point that is aimed at
	// pressed and tapped last for one tick.
	held, pressed, tapped sim.Buttons
	target                int32  // an actor's number, from 1
	played                int32  // of the timed steps
	custom                uint16 // an index in the script's customs
	atPoint               bool   // aim is in the world, and not from the actor
}

func (c *controls) apply(s *step) {
	if s.move != nil {
		c.move = *s.move
	}
	if len(s.aim) > 0 {
		c.aim, c.atPoint = mgl32.Vec2{s.aim[0], s.aim[len(s.aim)-1]}, len(s.aim) == 3
		c.height = s.aim[len(s.aim)/2]
	}
	if s.target != nil {
		c.target = int32(*s.target + 1)
	}
	c.custom = cmp.Or(s.custom, c.custom)
	c.held &^= s.release
	c.pressed |= s.press | s.hold&^c.held
	c.tapped |= s.press
	c.held |= s.hold
}

// A timing is when one member plays a step.
type timing struct {
	tick sim.Tick
	// index is a timed step's place in the script. For a waiting step, it counts the times played.
	index int32
}

// scriptPlayer plays a script for the members of a group.
type scriptPlayer struct {
	*script
	sleepers[controls]
	// timings and waits have a row for each member. With no timing error, all share one row of timings.
	timings, waits []timing
}

// Start makes the script's player.
func (s *script) Start(cast *Cast, name string, members int) Player {
	return &scriptPlayer{
		script: s, sleepers: newSleepers[controls](cast, "timing "+name, members),
		timings: make([]timing, max(len(s.timed), members*s.ownTimings())), waits: make([]timing, members*len(s.waiting)),
	}
}

func (p *scriptPlayer) Reset(seed uint64) {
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

func (p *scriptPlayer) Memory() [][]byte { return append(p.sleepers.Memory(), ecs.Bytes(p.waits)) }

func (p *scriptPlayer) timingsOf(member int) []timing {
	return p.timings[member*p.ownTimings():][:len(p.timed)]
}

func (p *scriptPlayer) waitsOf(member int) []timing {
	return p.waits[member*len(p.waiting):][:len(p.waiting)]
}

// slip is the ticks by which a member is late with a step.
func (p *scriptPlayer) slip(s *step, member int, played int32) sim.Tick {
	if p.deviation == 0 || s.errorOf < 0 {
		return 0
	}
	random := p.stream.At(uint64(member)<<32|uint64(s.errorOf), int64(played))
	return Slip(&random, p.deviation)
}

// Slip draws the ticks by which a press is late, for a timing error in ticks. The sum of twelve even
// draws is normal to within 0.3%, with a deviation of 1, and needs no logarithm.
func Slip(random *exact.Random, deviation float64) sim.Tick {
	sum := -6.0
	for range 12 {
		sum += float64(random.Float())
	}
	return sim.Tick(math.Round(exact.Mul(sum, deviation)))
}

// Started sets off the steps that wait for an action, but for those that are already under way.
func (p *scriptPlayer) Started(member int, event *sim.Event) {
	waits := p.waitsOf(member)
	for i := range waits {
		if s, wait := &p.waiting[i], &waits[i]; s.actions[event.Action] && wait.tick == sim.Never {
			wait.tick = event.Tick + max(s.tick+p.slip(s, member, wait.index), 1)
			wait.index++
			p.wakes[member] = min(p.wakes[member], wait.tick)
		}
	}
}

func (p *scriptPlayer) Feed(batch *sim.Batch, seats Seats) {
	for _, i := range p.awake(batch, seats) {
		p.perform(batch, seats.Index+int(i), seats.Member+int(i))
	}
}

func (p *scriptPlayer) perform(batch *sim.Batch, index, member int) {
	c, now, wake := &p.minds[member], batch.Tick, sim.Never
	c.pressed, c.tapped = 0, 0
	// Several moves on one tick are a motion.
	var trail components.Trail
	moved := false
	play := func(s *step) {
		if s.move != nil && moved {
			trail = trail.Then(c.move)
		}
		moved = moved || s.move != nil
		c.apply(s)
	}
	for _, t := range p.timingsOf(member)[c.played:] {
		if t.tick > now {
			wake = t.tick
			break
		}
		play(&p.timed[t.index])
		c.played++
	}
	waits := p.waitsOf(member)
	for i := range waits {
		if waits[i].tick <= now {
			play(&p.waiting[i])
			waits[i].tick = sim.Never
		}
		wake = min(wake, waits[i].tick)
	}
	input := sim.Input{Move: c.move, Held: c.held | c.tapped, Pressed: c.pressed, Aim: c.aim, Trail: trail}
	input.Custom = p.customs[c.custom]
	if c.atPoint {
		point := mgl32.Vec3{c.aim[0], c.height, c.aim[1]}
		input.Aim, input.Pitch, _ = batch.World.AimAt(batch.IDs[index], point, input.Held|input.Pressed) // it is there
	}
	if c.target > 0 {
		input.Target = p.cast.IDs.All[c.target-1]
	}
	p.wakes[member] = wake
	if awaited := c.target > 0 && input.Target == 0; awaited || c.atPoint || c.tapped != 0 {
		p.wakes[member] = now + 1
	}
	batch.Set(index, input)
}
