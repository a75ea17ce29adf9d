package netcode

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/replication"
	"github.com/riposte-sim/riposte/internal/spatial"
	"github.com/riposte-sim/riposte/sim"
)

// surveysPerSecond is how often a server looks at who is near whom.
const surveysPerSecond = 15

// scene is what a server works out once for all its clients: where entities are, and their views.
type scene struct {
	world    *sim.World
	viewSize int
	sends    int // counts the rounds of packets
	// surveyEvery and nextSurvey are in such rounds.
	surveyEvery, nextSurvey int

	grid     spatial.Grid
	surveyed []sim.ID // by the grid's rows
	near     []sim.ID
	// listed is where each slot is in the list of the peer that is looking around. Other entries are left over.
	listed []int32
	// traces is by slot, and outlasts the entities.
	traces []trace

	portraits []portrait // by slot
	views     []uint32   // by slot
	fresh     replication.View
	news      []news
}

// portrait says how new an entity's view is.
type portrait struct {
	id sim.ID
	// version changes whenever the view has.
	version uint32
	sends   int32
}

// news is an event that those nearby are told of, and where it happened.
type news struct {
	x, z  float32
	index int32
	// unplaced is of an actor that came and went between two surveys. Everyone is told, since anyone may be near.
	unplaced bool
}

// trace is where a survey found an entity, along X and Z.
type trace struct {
	id   sim.ID
	x, z float32
}

func (s *scene) refresh(radius float32) {
	s.sends++
	if s.sends < s.nextSurvey {
		return
	}
	s.nextSurvey = s.sends + s.surveyEvery
	s.grid.Reset()
	s.surveyed = s.surveyed[:0]
	for id, place := range s.world.Places() {
		s.grid.Add(&place, int32(len(s.surveyed)))
		s.surveyed = append(s.surveyed, id)
		for int(id.Slot()) >= len(s.listed) {
			s.listed, s.traces = append(s.listed, 0), append(s.traces, trace{})
		}
		s.traces[id.Slot()] = trace{id, place[0], place[2]}
	}
	s.grid.Build(radius / 4)
}

// around visits the entities that were within a radius at the last survey, with their squared distances.
func (s *scene) around(centre mgl32.Vec3, radius float32, visit func(id sim.ID, square float32)) {
	s.grid.Near(centre[0], centre[2], radius, func(p *spatial.Point) bool {
		dx, dz := p.X-centre[0], p.Z-centre[2]
		if square := float32(dx*dx) + float32(dz*dz); square <= float32(radius*radius) {
			visit(s.surveyed[p.Row], square)
		}
		return true
	})
}

// view returns an entity's view and its version, or nil if the entity is gone.
func (s *scene) view(id sim.ID) (replication.View, uint32) {
	slot := int(id.Slot())
	if missing := slot + 1 - len(s.portraits); missing > 0 {
		s.portraits = append(s.portraits, make([]portrait, missing)...)
		s.views = append(s.views, make([]uint32, missing*s.viewSize)...)
		s.fresh = slices.Grow(s.fresh[:0], s.viewSize)[:s.viewSize]
	}
	p, view := &s.portraits[slot], replication.View(s.views[slot*s.viewSize:][:s.viewSize])
	if p.id == id && p.sends == int32(s.sends) {
		return view, p.version
	}
	if !s.world.Has(id) || s.world.View(id, s.fresh) != nil {
		return nil, 0
	}
	p.sends = int32(s.sends)
	if p.id != id || !slices.Equal(view, s.fresh) {
		p.id, p.version = id, p.version+1
		copy(view, s.fresh)
	}
	return view, p.version
}

// note finds the events of a step that others are told of. The rest show in views, or matter only to their own actors.
func (s *scene) note(events []sim.Event) {
	s.news = s.news[:0]
	for i := range events {
		audience, subject := events[i].Kind.Audience(), events[i].Actor
		switch audience {
		case components.OwnPlayers:
			continue
		case components.NearTarget, components.ProductViewers:
			subject = events[i].Target
		}
		place, found := s.lastPlace(subject)
		if found || audience != components.ProductViewers { // a product that is gone has no state to send
			s.news = append(s.news, news{x: place.x, z: place.z, index: int32(i), unplaced: !found})
		}
	}
}

// lastPlace is where an entity is or, if it has been removed, where it was last surveyed.
func (s *scene) lastPlace(id sim.ID) (place trace, found bool) {
	if s.world.Has(id) {
		position, _ := s.world.Place(id)
		return trace{id, position[0], position[2]}, true
	}
	if slot := int(id.Slot()); slot < len(s.traces) && s.traces[slot].id == id {
		return s.traces[slot], true
	}
	return place, false
}
