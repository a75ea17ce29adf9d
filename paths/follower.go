package paths

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/access"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/plane"
	"github.com/riposte-sim/riposte/sim"
	"github.com/riposte-sim/riposte/systems/state"
)

// Follower is what one actor remembers of its way. It is plain data, so keep it in a component, where it is saved
// and rolled back with the world. The zero value is ready.
type Follower struct {
	// switches is those for which the leg was planned, and goal the place.
	switches       uint32
	goal, from, to mgl32.Vec3
	// nearest is the least distance to the leg's end so far, and gained the tick on which it last fell.
	nearest float32
	// planned is when the leg was planned, and steered the last tick that the latest input is good for.
	planned, steered, gained sim.Tick
	// careful is the tick until which it cuts no corner.
	careful sim.Tick
	move    Move
	ending  ending
	phase   phase
	// stalls counts the times that it has made no headway, which choose the side that it steps to.
	stalls uint8
}

// A phase is how far a follower is with its leg.
type phase uint8

const (
	unplanned phase = iota
	walking
	sidestepping
	// These are the parts of a jump or a drop.
	liningUp
	takingOff
	airborne
	// waiting is for a platform to get out of the way.
	waiting
)

// Status is how an actor's way to its goal stands.
type Status uint8

// The statuses.
const (
	// Idle is that of one that has no goal.
	Idle Status = iota
	// Routing goes round something, Leaping is in a jump or a drop, and Closing has only a straight walk left.
	Routing
	Leaping
	Closing
	Arrived
	// Blocked waits at about the nearest place to a goal that it cannot reach, or at a platform that is in its way.
	Blocked
)

func (s Status) String() string {
	if s > Blocked {
		return fmt.Sprintf("status %d", uint8(s))
	}
	return [...]string{"idle", "routing", "leaping", "closing", "arrived", "blocked"}[s]
}

// A stride is one tick of one follower.
type stride struct {
	*Follower
	*Finder
	jump        jump
	world       *sim.World
	actor       state.Actor
	view        collide.View
	feet        mgl32.Vec3
	now, second sim.Tick
	// These are metres: the length of the leg, how far along it and to one side the actor is, and how far from its end.
	length, along, aside, left float32
}

// Steer returns the stick and the buttons that take an actor toward a goal, which may move. Call it on every tick,
// or at least when it is [Follower.Due], between steps or from a system before `input`, and give the input to the
// actor. While the status is [Leaping], any other input may make it fall.
func (f *Follower) Steer(world *sim.World, id sim.ID, goal mgl32.Vec3) (controls sim.Input, _ Status, _ error) {
	if f == nil || world == nil {
		return sim.Input{}, Idle, errors.New("steer: the follower or the world is nil")
	}
	if _, err := world.Input(id); err != nil {
		return sim.Input{}, Idle, err
	}
	if err := CheckPlace(goal); err != nil {
		return sim.Input{}, Idle, err
	}
	core := access.State(world)
	row, alive := core.Locate(id)
	if !alive { // a system has spawned it on this tick
		return sim.Input{}, Idle, nil
	}
	a := core.Serial.Actor(row)
	w := &walkers.Of(world.Game())[a.Identity().Character]
	var s stride // filled in place, which is quicker than a copy
	s.Follower, s.Finder, s.jump, s.world, s.actor, s.feet = f, w.finder, w.jump, world, a, *a.Position()
	s.view.Geometry, s.view.Moment = w.finder.geometry, world.Level().Moment
	s.now, s.second = world.Tick(), sim.Tick(core.Game.Rules.TickRate)
	if a.Is(components.Dead) || !inWorld(s.feet) {
		*f = Follower{}
		return sim.Input{}, Idle, nil
	}
	if s.now > f.steered+1 || s.now < f.planned || !inWorld(f.from) || !inWorld(f.to) || !inWorld(f.goal) {
		f.phase = unplanned // it has been doing something else
	}
	f.steered = s.now
	status := s.steer(goal, &controls)
	return controls, status, nil
}

// Due is the tick of the next call that [Follower.Steer] needs. Until then the actor can keep its input, as on a long
// walk over a floor. With many actors, that saves most of the calls.
func (f *Follower) Due() sim.Tick { return f.steered + 1 }

// coast puts off the next call, while the actor is on a floor that it cannot fall off, far from its leg's end, in a
// level where nothing switches or moves.
func (s *stride) coast() {
	floor, floored := s.geometry.Floor()
	if !floored || s.feet[1] != floor || s.geometry.NamedCount() > 0 || s.geometry.HasPlatforms() ||
		s.ending != goesOn && s.ending != atGoal {
		return
	}
	const spare = 1.25 // for a speed that is still rising
	speed := max(plane.Of(s.actor.Velocity()).Len(), s.ground.Speed, tiny)
	free, longest := s.left, s.second/4
	if s.drifts() {
		free, longest = free-exact.Mul(speed, speed)/s.acceleration(), s.second/10
	}
	ticks := min(free/exact.Mul(exact.Mul(speed, spare), s.dt), float32(longest))
	if ticks > 1 {
		s.steered = s.now + sim.Tick(ticks) - 1
	}
}

// steer fills in some controls that are zero.
func (s *stride) steer(goal mgl32.Vec3, controls *sim.Input) (status Status) {
	if s.phase == takingOff || s.phase == airborne {
		if leaping, goesOn := s.leap(); goesOn {
			*controls = leaping
			return Leaping
		}
	}
	s.measure()
	switch {
	case s.phase == unplanned || s.outdated(goal) || s.rerouted() || s.stranded():
		s.plan(s.feet, goal)
	case s.phase == waiting:
		if !s.barred() {
			s.plan(s.feet, goal)
		} else if s.now-s.gained >= s.second/2 {
			s.goRound()
		}
	case s.strayed():
		if s.actor.Grounded() && s.cramped() { // the ground may have turned it aside, and would again
			s.careful = s.now + 2*s.second
		}
		s.plan(s.feet, goal)
	case s.phase == walking && s.ending < atGoal && s.passed():
		s.plan(s.to, goal)
	}
	switch s.phase {
	case liningUp:
		*controls, status = s.lineUp()
		return status
	case waiting:
		return Blocked
	}
	return s.walk(controls)
}

func (s *stride) plan(from, goal mgl32.Vec3) {
	s.goal, s.switches, s.planned = goal, uint32(s.view.SwitchMark()), s.now
	if s.stepOff(goal) {
		return
	}
	waited := s.phase == waiting
	l := s.leg(&s.view, from, goal, s.now < s.careful)
	s.from, s.to, s.move, s.ending = l.from, l.to, l.move, l.ending
	s.measure()
	s.begin(walking)
	if l.move != Walk {
		s.phase = liningUp
	} else if waited && s.barred() {
		s.goRound()
	}
}

func (s *stride) begin(p phase) { s.phase, s.gained, s.nearest = p, s.now, apart(s.feet, s.to) }

// rerouted reports whether a piece has switched that changes the leg.
func (s *stride) rerouted() bool {
	mark := uint32(s.view.SwitchMark())
	if s.switches == mark || s.phase == sidestepping { // which ends with a new leg anyway
		return false
	}
	s.switches = mark
	if s.ending == detour { // out of a crack, no way is clear
		return s.now >= s.careful && !s.clear(&s.view, s.feet, s.to)
	}
	return s.leg(&s.view, s.from, s.goal, s.planned < s.careful) != leg{s.from, s.to, s.move, s.ending}
}

// outdated reports whether the goal has moved enough to matter. Otherwise the follower keeps to its leg, since
// a new one from half way could lead back.
func (s *stride) outdated(goal mgl32.Vec3) bool {
	if goal == s.goal {
		return false
	}
	const least, share = 1, 0.125 // m; of the distance to the goal
	due, far := s.now-s.planned >= s.second/4, max(least, exact.Mul(apart(s.feet, goal), share))
	return s.ending == atGoal || due && (s.ending == short || exact.Len(goal.Sub(s.goal)) > far)
}

// measure finds where the actor is on its leg.
func (s *stride) measure() {
	line, gone := plane.Between(&s.from, &s.to), plane.Between(&s.from, &s.feet)
	s.length, s.left = line.Len(), plane.Between(&s.to, &s.feet).Len()
	direction := line.Scale(1 / max(s.length, tiny))
	s.along = min(max(gone.Dot(direction), 0), s.length)
	s.aside = gone.Sub(direction.Scale(s.along)).Len()
}

// strayed reports whether something has taken the actor off its leg.
func (s *stride) strayed() bool {
	const aside = 0.75 // m
	if s.phase == sidestepping {
		return s.now-s.gained >= s.second/4
	}
	end := s.to
	if s.phase == liningUp {
		end = s.from
	}
	return s.aside > aside || s.overOrUnder(end) && s.now-s.planned >= s.second/4
}

// overOrUnder reports whether the actor stands by a place, but on another storey.
func (s *stride) overOrUnder(place mgl32.Vec3) bool {
	const storey = 1 // m
	return s.actor.Grounded() && apart(s.feet, place) < spacing && mgl32.Abs(s.feet[1]-place[1]) > storey
}

// cramped reports whether the actor is where a leg that cuts across the lattice may fail.
func (s *stride) cramped() bool {
	if s.bare || s.openFloor(&s.view, s.feet, s.to) {
		return false
	}
	at := s.footing(&s.view, s.feet)
	return at.tile != nil && at.hemmed(&s.view)
}

// passed reports whether the actor has come to the end of a leg that another follows.
func (s *stride) passed() bool {
	near := float32(0.12) // m
	if s.now < s.careful {
		near = exactly
	}
	return s.left < near || s.along >= s.length && s.aside < spacing
}

func (s *stride) walk(controls *sim.Input) Status {
	const arrived, overshoot, lead = 0.1, 0.25, 1.5 // m
	left, status := s.left, Routing
	var final float32 // m/s
	switch s.ending {
	case goesOn, nearsStop:
		final = exact.Sqrt(exact.Mul(s.acceleration(), 2*overshoot))
		final = min(final, overshoot/s.dt)
	case atGoal:
		status = Closing
	}
	queues := s.ending != goesOn && s.ending != detour && s.ending != atGoal && s.queues(s.to)
	if s.ending >= atGoal && (left < arrived || queues) {
		s.begin(walking)
		if queues {
			*controls = s.backOff()
			return Blocked
		}
		if s.ending == short {
			return Blocked
		}
		if s.overOrUnder(s.to) || s.actor.In(components.Air) && s.leaps() {
			return Closing
		}
		return Arrived
	}
	if queues {
		s.begin(walking)
		*controls = s.creep(s.to)
		return status
	}
	s.watchHeadway(left)
	way := plane.Between(&s.feet, &s.to)
	if s.along+lead < s.length { // it makes for the line, and not only for its end
		ahead := plane.Between(&s.from, &s.to).Scale((s.along + lead) / s.length)
		way = plane.Of(&s.from).Add(ahead).Sub(plane.Of(&s.feet))
	}
	if s.phase == sidestepping {
		way, left = s.sidestep(way), lead
	}
	top := s.ground.Speed
	if s.now < s.careful && s.phase == walking && !s.bare {
		top, final = min(top, s.carefulStep()/s.dt), 0
	} else if s.phase == walking {
		s.coast()
	}
	s.walkStick(way, plane.Of(s.actor.Velocity()), left, top, final).Store(&controls.Move)
	return status
}

// watchHeadway acts when the actor is free to walk and gets no nearer. It has cut a corner that the level does not
// allow, or something that the survey does not know is in the way. So it takes care, and then by turns steps aside
// and hops, which gets it out of a crack.
func (s *stride) watchHeadway(left float32) {
	switch {
	case s.phase != walking:
	case left < s.nearest-tiny || s.actor.Busy() || s.actor.Is(components.Stunned):
		s.nearest, s.gained = left, s.now
	case s.now-s.gained >= s.second/4 && s.barred():
		s.goRound()
	case s.now-s.gained >= s.second/2:
		stuck := s.now < s.careful && s.gait.jump > 0 && s.actor.Grounded() && !s.queues(s.to)
		s.stalls++
		s.careful, s.phase = s.now+2*s.second, unplanned
		if s.stalls%2 == 0 || s.bare {
			s.begin(sidestepping)
		} else if stuck {
			s.hop()
		}
	}
}
