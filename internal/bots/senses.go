package bots

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/plane"
	"github.com/riposte-sim/riposte/paths"
	"github.com/riposte-sim/riposte/sim"
)

// pitch aims the input's shot at the middle of an enemy, whose body is taken to be like the bot's own.
func (s *seat) pitch(foe *sim.Sighting) {
	if !s.pitches || foe.ID == 0 {
		return
	}
	middle := exact.Mul(s.height, 0.5)
	if foe.Mode.Is(components.Crouching) {
		middle = exact.Mul(middle, 0.5)
	}
	_, s.input.Pitch, _ = s.world.AimAt(s.id, foe.Position.Add(mgl32.Vec3{0, middle, 0}), s.input.Held|s.input.Pressed)
}

// navigation is what a bot remembers of its enemy, and of its way.
type navigation struct {
	target   sim.ID
	follower paths.Follower
	// While it is walking, the follower steers to the goal on every tick, and the buttons in holds stay down.
	goal  mgl32.Vec3
	holds sim.Buttons
	// thinks is its next thought, and survey when it may next look far for an enemy.
	thinks, survey sim.Tick
	// side is 1 or -1: the way that it circles.
	side    float32
	status  paths.Status
	walking bool
	Spare   [2]byte // a component has no padding
}

// pause draws the ticks to the next decision: evenly from half the reaction time to one and a half.
func (s *seat) pause() sim.Tick {
	return s.reaction - s.reaction/2 + sim.Tick(s.random.Below(int(s.reaction/2*2+1)))
}

// spot chooses the nearest enemy. It looks far only when the last enemy is gone, and once a second at most.
func (s *seat) spot() sim.Sighting {
	const near, far = 25, 30_000               // m
	foe, _ := s.world.NearestEnemy(s.id, near) // the world is watched
	if foe.ID == 0 {
		foe = s.follow()
	}
	if foe.ID == 0 && s.now >= s.survey {
		foe, _ = s.world.NearestEnemy(s.id, far)
		s.survey = s.now + s.second
	}
	s.target = foe.ID
	return foe
}

// follow sees the enemy already chosen, if that still lives.
func (s *seat) follow() sim.Sighting {
	if s.world.Has(s.target) { // asking for one that is gone would make an error, and so garbage
		if foe, err := s.world.Look(s.target); err == nil && !foe.Mode.Is(components.Dead) {
			return foe
		}
	}
	return sim.Sighting{}
}

// toward sets the stick that leads to a goal. On a bare floor, it stands until the next thought.
func (s *seat) toward(goal mgl32.Vec3) {
	const arrived = 0.25 // m
	from := *s.actor.Position()
	switch {
	case !s.bare:
		s.walkTo(goal)
	case s.planar && mgl32.Abs(goal[0]-from[0]) < arrived:
		s.input.Move, s.status = mgl32.Vec2{}, paths.Arrived
	case s.planar:
		s.input.Move, s.status = s.heading(from, goal), paths.Closing
	default:
		plane.Between(&from, &goal).Unit().Store(&s.input.Move)
		s.status = paths.Closing
	}
}

// walkTo hands the stick to the follower, until the next thought.
func (s *seat) walkTo(goal mgl32.Vec3) {
	s.goal, s.walking = goal, true
	s.steer()
}

// steer adds the follower's controls to an s.input. It runs only on the last straight, since a run overshoots corners.
func (s *seat) steer() {
	var way sim.Input
	way, s.status, _ = s.follower.Steer(s.world, s.id, s.goal) // a goal outside the world leaves it idle
	s.input.Move = way.Move
	if s.status == paths.Leaping {
		s.input.Held, s.input.Pressed = way.Held, way.Pressed
	} else if s.status != paths.Closing {
		s.input.Held &^= s.run
	}
}

// inTheOpen reports whether a place and the actor are both in its free bounds, so that nothing is between them.
func (s *seat) inTheOpen(place *mgl32.Vec3) bool {
	a := s.actor
	low, high, feet := &a.Chunk.Actors.Low[a.Row].Vec3, &a.Chunk.Actors.High[a.Row].Vec3, a.Position()
	for axis := range place {
		if place[axis] < low[axis] || place[axis] > high[axis] || feet[axis] < low[axis] || feet[axis] > high[axis] {
			return false
		}
	}
	return !a.Is(components.Crouching) && a.Role() != components.Proxy
}

// clear reports whether the actor can walk straight to a place.
func (s *seat) clear(to mgl32.Vec3) bool {
	return s.bare || s.finder.Clear(s.world.Level(), *s.actor.Position(), to)
}

// ticksFor is the ticks, at least 1, that it takes to walk a distance.
func (s *seat) ticksFor(metres float32) sim.Tick {
	return sim.Tick(max(1, min(metres/max(s.walkSpeed, 1e-6), 1e6)))
}

// open reports whether some metres in a direction can be walked.
func (s *seat) open(direction mgl32.Vec2, metres float32) bool {
	return s.clear(exact.AddScaled(*s.actor.Position(), level(direction), metres))
}

// overGround reports whether a rush of some metres in a direction stays over ground, up to any wall that stops it.
func (s *seat) overGround(direction mgl32.Vec2, metres float32) bool {
	const deepest, farthest = 3, 32 // m under the chest, which a jump may have lifted; m
	if s.bare {
		return true
	}
	view, chest := s.world.Level(), s.actor.Position().Add(mgl32.Vec3{0, exact.Mul(s.height, 0.5), 0})
	const sure = 0.01 // m
	if floor, floored := view.Floor(); floored && chest[1] > floor+sure && chest[1] < floor+deepest-sure {
		return true // the floor is everywhere
	}
	metres = min(metres, farthest)
	if wall, stopped := view.Ray(chest, exact.AddScaled(chest, level(direction), metres)); stopped {
		metres = wall.Distance - float32(s.actor.Body().Radius)
	}
	for ; metres > 0; metres-- {
		at := exact.AddScaled(chest, level(direction), metres)
		if _, ground := view.Ray(at, at.Sub(mgl32.Vec3{0, deepest, 0})); !ground {
			return false
		}
	}
	return true
}

// around returns the stick that circles an enemy in some direction, turning back at a wall or a pit.
// In a plane it is at rest.
func (s *seat) around(direction mgl32.Vec2) mgl32.Vec2 {
	s.side = cmp.Or(s.side, 1)
	for tries := 0; tries < 2 && !s.planar; tries++ {
		if stick := exact.Scale2(mgl32.Vec2{direction[1], -direction[0]}, s.side); s.open(stick, s.lookAhead()) {
			return stick
		}
		s.side = -s.side
	}
	return mgl32.Vec2{}
}

// away returns the stick that flees from an enemy in some direction, or circles it when cornered.
func (s *seat) away(direction mgl32.Vec2) mgl32.Vec2 {
	if back := exact.Scale2(direction, -1); s.open(back, s.lookAhead()) {
		return back
	}
	return s.around(direction)
}

// lookAhead is a metre more than can be walked between two decisions.
func (s *seat) lookAhead() float32 { return 1 + exact.Mul(s.walkSpeed, float32(s.reaction*3/2)) }

// heading is the unit vector toward a place that the bot can move along.
func (s *seat) heading(from, to mgl32.Vec3) mgl32.Vec2 {
	switch {
	case !s.planar:
		return directionTo(from, to)
	case to[0] < from[0]:
		return mgl32.Vec2{-1, 0}
	}
	return mgl32.Vec2{1, 0}
}

// directionTo is a unit vector along X and Z, also between places that are one above the other.
func directionTo(from, to mgl32.Vec3) mgl32.Vec2 {
	if direction := plane.Between(&from, &to).Unit(); direction != (plane.Vec{}) {
		return direction.Vec2()
	}
	return mgl32.Vec2{0, 1}
}
