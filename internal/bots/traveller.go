package bots

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/paths"
	"github.com/riposte-sim/riposte/sim"
)

// traveller goes to a place, or follows an actor, and does nothing else.
type traveller struct{ temper }

// A journey is where a traveller is bound.
type journey struct {
	// leader is the actor that it follows, at some metres. With none, it goes to the place.
	leader sim.ID
	place  mgl32.Vec3
	metres float32
}

func (t *traveller) play(s *seat, m *Memory) sim.Tick {
	return wake(t, s, &m.way, &m.journey)
}

func (t *traveller) think(s *seat, j *journey) (next sim.Tick) {
	next = s.now + max(s.second/10, 1)
	if j.leader == 0 {
		s.walkTo(j.place)
		return sim.Never
	}
	if !s.world.Has(j.leader) {
		return next
	}
	leader, err := s.world.Look(j.leader)
	if err != nil { // it was spawned on this tick
		return s.now + 1
	}
	beyond := exact.Len(leader.Position.Sub(*s.actor.Position())) - j.metres
	if beyond <= 0 && s.clear(leader.Position) {
		s.status = paths.Arrived
		return next
	}
	s.walkTo(leader.Position)
	if s.status == paths.Closing {
		next = min(next, s.now+s.ticksFor(beyond))
	}
	return next
}
