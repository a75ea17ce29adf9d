package bots

import (
	"cmp"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/document"
	"github.com/riposte-sim/riposte/internal/expression"
	"github.com/riposte-sim/riposte/paths"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
	"github.com/riposte-sim/riposte/systems/state"
)

// A seat is one waking of one bot: all that it knows besides what it remembers.
type seat struct {
	*form
	*navigation
	*temper
	world  *sim.World
	id     sim.ID
	actor  state.Actor // only to read
	now    sim.Tick
	random exact.Random
	cast   *Cast
	// input is the controls that it gives.
	input sim.Input
	// watcher is scratch memory.
	watcher expression.Watcher
}

// take readies the seat for an actor that is in a world.
func (s *seat) take(world *sim.World, id sim.ID, now sim.Tick, random exact.Random) {
	core := access.State(world)
	row, _ := core.Locate(id)
	s.world, s.id, s.actor, s.now, s.random = world, id, core.Serial.Actor(row), now, random
}

// temper is what all bots that look at the world have.
type temper struct {
	reaction sim.Tick
	forms    []form
}

func compileTemper(d Definition, stage *Stage, problems *document.Problems) temper {
	reaction := stage.Span("reaction", *cmp.Or(d.Reaction, new(rules.Seconds(0.2))), problems)
	return temper{reaction: max(1, reaction), forms: forms.Of(stage.Game)}
}

func (t *temper) temperament() *temper { return t }

// A brain is a kind of bot that remembers a Mind, which is plain data. It does not know where that is kept.
type brain[Mind any] interface {
	temperament() *temper
	// think fills in the seat's input, which is zero, and returns the tick on which to think again.
	think(*seat, *Mind) sim.Tick
}

// wake plays one tick of a seat that has been taken. It sets the seat's input, and returns the next tick to wake on.
// On a path, a bot also wakes between thoughts, only to steer. Nothing interrupts a leap.
func wake[Mind any](b brain[Mind], s *seat, way *navigation, mind *Mind) sim.Tick {
	s.navigation, s.temper = way, b.temperament()
	s.form = &s.forms[s.actor.Identity().Character]
	if s.walking && (s.now < s.thinks || s.status == paths.Leaping) {
		s.input, _ = s.world.Input(s.id)
		s.input.Pressed, s.input.Trail, s.input.Held = 0, 0, s.holds
		s.steer()
		if s.now < s.thinks || s.status == paths.Leaping {
			return s.due()
		}
	}
	s.walking, s.status, s.input = false, paths.Idle, sim.Input{}
	next := b.think(s, mind)
	s.thinks, s.holds = next, s.input.Held
	if s.walking {
		next = s.due()
		if s.status == paths.Leaping {
			s.holds = 0
		}
	}
	return next
}

// due is the next tick on which a bot that is walking must wake.
func (s *seat) due() sim.Tick { return max(min(s.follower.Due(), s.thinks), s.now+1) }

// A troupe is the members of a scenario's group that have one brain.
type troupe[Mind comparable] struct {
	brain brain[Mind]
	sleepers[member[Mind]]
}

type member[Mind comparable] struct {
	mind Mind
	way  navigation
}

func newTroupe[Mind comparable](b brain[Mind], cast *Cast, name string, members int) Player {
	return &troupe[Mind]{b, newSleepers[member[Mind]](cast, name, members)}
}

func (p *troupe[Mind]) Feed(batch *sim.Batch, seats Seats) {
	if !p.asleep(batch, seats) {
		p.play(batch, seats)
	}
}

func (p *troupe[Mind]) play(batch *sim.Batch, seats Seats) {
	var s *seat
	for _, i := range p.awake(batch, seats) {
		if s == nil {
			s = p.cast.seat(batch)
		}
		index, number := seats.Index+int(i), seats.Member+int(i)
		s.take(batch.World, batch.IDs[index], batch.Tick, p.stream.At(uint64(number), int64(batch.Tick)))
		p.wakes[number] = wake(p.brain, s, &p.minds[number].way, &p.minds[number].mind)
		batch.Set(index, s.input)
	}
}
