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
	// watcher is scratch memory.
	watcher *expression.Watcher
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
	// think returns the actor's controls, and the tick on which to think again.
	think(seat, *Mind) (sim.Input, sim.Tick)
}

// wake plays one tick of a seat that has only its world, id, tick, random numbers and cast so far. It returns the
// controls and the next tick to wake on. On a path, a bot also wakes between thoughts, only to steer.
// Nothing interrupts a leap.
func wake[Mind any](b brain[Mind], s *seat, way *navigation, mind *Mind) (sim.Input, sim.Tick) {
	core := access.State(s.world)
	row, _ := core.Locate(s.id) // it is in the world
	s.actor, s.navigation, s.temper = core.Serial.Actor(row), way, b.temperament()
	s.form = &s.forms[s.actor.Identity().Character]
	if s.walking && (s.now < s.thinks || s.status == paths.Leaping) {
		input, _ := s.world.Input(s.id)
		input.Pressed, input.Trail, input.Held = 0, 0, s.holds
		s.steer(&input)
		if s.now < s.thinks || s.status == paths.Leaping {
			return input, s.due()
		}
	}
	s.walking, s.status = false, paths.Idle
	input, next := b.think(*s, mind)
	s.thinks, s.holds = next, input.Held
	if s.walking {
		next = s.due()
		if s.status == paths.Leaping {
			s.holds = 0
		}
	}
	return input, next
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
	awake := p.awake(batch, seats)
	if len(awake) == 0 {
		return
	}
	watcher := p.cast.watcher(batch)
	for _, i := range awake {
		index, number := seats.Index+int(i), seats.Member+int(i)
		s := seat{
			world: batch.World, id: batch.IDs[index], now: batch.Tick, random: p.stream.At(uint64(number), int64(batch.Tick)),
			cast: p.cast, watcher: watcher,
		}
		var input sim.Input
		input, p.wakes[number] = wake(p.brain, &s, &p.minds[number].way, &p.minds[number].mind)
		batch.Set(index, input)
	}
}
