package paths

import (
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/plane"
	"github.com/riposte-sim/riposte/sim"
)

// lineUp brings the actor to rest where its leap was tried from, and starts it. One that others jostle settles
// for less as time goes by.
func (s *stride) lineUp() (sim.Input, Status) {
	const near, still, rough = 0.03, 0.3, 0.4 // m, m/s, m
	waited := min(float32(s.now-s.gained)/float32(s.second)-0.5, 1)
	left, velocity := apart(s.feet, s.from), flat(*s.actor.Velocity())
	ready := left <= max(near, exact.Mul(rough, waited)) && s.actor.Grounded() &&
		(!s.drifts() || exact.Len2(velocity) < still || waited == 1)
	if !ready && s.queues(s.from) {
		s.begin(liningUp)
		return s.creep(s.from), Routing
	}
	if !ready || s.move == Jump && !s.canJump() {
		if s.now-s.gained > 3*s.second {
			s.phase = unplanned
		}
		stick := s.walkStick(plane.Between(&s.feet, &s.from), plane.Of(s.actor.Velocity()), left, s.ground.Speed, 0)
		return sim.Input{Move: stick.Vec2()}, Routing
	}
	s.begin(takingOff)
	if s.move == Drop {
		return sim.Input{Move: s.leapStick(s.to.Sub(s.feet), 0, true)}, Leaping
	}
	stick := s.leapStick(s.to.Sub(s.feet), s.gait.jump, true)
	return sim.Input{Move: stick, Held: s.jump.buttons, Pressed: s.jump.buttons}, Leaping
}

func (s *stride) canJump() bool {
	if s.jump.action == nil {
		return false
	}
	why, _ := s.world.CanStart(s.actor.ID(), s.jump.action.Name) // the action is its own
	return why == components.CanStart
}

// leap steers a jump or a drop. Once that is over, what is left of the leg is a walk.
func (s *stride) leap() (controls sim.Input, goesOn bool) {
	const near = 1 // m
	grounded, up := s.actor.Grounded(), s.actor.Velocity()[1]
	if !grounded {
		s.phase = airborne
	}
	patience := longestFlight * s.second
	if s.phase == takingOff && s.move == Jump { // a chord takes a few ticks
		patience = s.second / 4
	}
	if s.phase == airborne && !s.actor.In(components.Air) || s.now-s.gained > patience || !s.leaps() {
		s.from, s.move = s.feet, Walk
		s.begin(walking)
		if exact.Len(s.to.Sub(s.feet)) > near {
			s.phase = unplanned
		}
		return controls, false
	}
	if s.move == Jump && s.jump.action != nil && (up > 0 || grounded) {
		controls.Held = s.jump.buttons & s.jump.action.CutButton
	}
	if s.move == Drop || !grounded {
		controls.Move = s.leapStick(s.to.Sub(s.feet), up, grounded)
	}
	return controls, true
}

// movers is scratch memory.
var movers = sync.Pool{New: func() any { return new(collide.Surveyor) }}

// borrowMover returns one for the level as it is now, which goes back to [movers].
func (s *stride) borrowMover() *collide.Surveyor {
	m := movers.Get().(*collide.Surveyor)
	m.View, m.Body = s.view, &s.body
	return m
}

// hop gets out of a crack, if the level keeps the actor from walking to the end of its leg. It makes for the nearest
// node that a trial reaches, by turns on foot and by a jump. With none, it jumps at the end of the leg if that is near.
func (s *stride) hop() {
	const rings, near = 5, 1.5 // columns, m
	trial := survey{gait: &s.gait, mover: s.borrowMover()}
	defer movers.Put(trial.mover)
	if trial.walks(s.feet, s.to, true) {
		return
	}
	move, lift := Jump, exact.Mul(s.peak(s.gait.jump), 0.75)
	if s.stalls%4 == 1 {
		move, lift = Walk, 0
	}
	reaches := func(place mgl32.Vec3) bool {
		if move == Walk {
			return apart(s.feet, place) > spacing/2 && trial.walks(s.feet, place, true)
		}
		return trial.lands(s.feet, place, Jump)
	}
	to, found := s.to, false
	for ring := float32(1); ring <= rings && !found; ring++ {
		for _, direction := range s.directions() {
			way := mgl32.Vec3{float32(direction[0]), 0, float32(direction[1])}
			over := exact.AddScaled(s.feet, way, exact.Mul(ring, spacing))
			over[1] += lift
			if at := s.footing(&s.view, over); at.tile != nil && (!found || apart(at.feet(), s.to) < apart(to, s.to)) &&
				reaches(at.feet()) {
				to, found = at.feet(), true
			}
		}
	}
	if found && move == Walk {
		s.walkTo(to)
		s.careful = s.now + 2*s.second
	} else if found || s.left < near {
		s.from, s.to, s.move, s.ending = s.feet, to, Jump, detour
		s.begin(liningUp)
	}
}
