package paths

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
)

// The survey knows a platform only while that is parked at one of its stops. A follower feels its way round any
// other, and off it.

// platformReach is the metres that a follower looks for such a way.
const platformReach = 8

// meetsPlatform reports whether a platform is the first thing in some metres of a straight walk.
func (s *stride) meetsPlatform(from, to mgl32.Vec3, metres float32) bool {
	const slack = 0.02 // m
	step := float32(s.body.Rise()) + slack
	body := collide.Capsule{
		Feet: from.Add(mgl32.Vec3{0, step, 0}), Radius: float32(s.body.Radius) - slack, Height: float32(s.body.Height) - step,
	}
	way := to.Sub(from)
	hit, met := s.view.Sweep(body, exact.Scale(way, min(metres/max(exact.Len(way), tiny), 1)))
	return met && hit.Platform != 0
}

// barred reports whether a platform stands just ahead of the actor on its leg.
func (s *stride) barred() bool {
	return s.view.HasPlatforms() && s.meetsPlatform(s.feet, s.to, spacing)
}

// goRound takes a step to one side, far enough to see past a platform to the leg's end, or else waits.
func (s *stride) goRound() {
	ahead := exact.Unit2(flat(s.to.Sub(s.feet)))
	for i := range int(2 * platformReach / spacing) {
		metres := exact.Mul(float32((i/2+1)*(1-i%2*2)), spacing)
		// A leg that meets a platform at a slant has no room at right angles to itself, so the axes are tried too.
		for _, side := range [...]mgl32.Vec3{{-ahead[1], 0, ahead[0]}, {1, 0, 0}, {0, 0, 1}} {
			by := exact.AddScaled(s.feet, side, metres)
			if !s.planar && !s.meetsPlatform(s.feet, by, farthest) && !s.meetsPlatform(by, s.to, 2*platformReach) &&
				s.clear(&s.view, s.feet, by) {
				s.walkTo(by)
				return
			}
		}
	}
	s.begin(waiting)
}

// stranded reports whether it is time for an actor that waits on a platform to look again for a way off.
func (s *stride) stranded() bool {
	return s.ending == short && s.actor.Is(components.Riding) && s.now-s.planned >= s.second/4
}

// stepOff reports whether the actor is on a halted platform that no path knows, and has a walk from it to ground that
// they do. It takes the one that ends nearest to a goal.
func (s *stride) stepOff(goal mgl32.Vec3) (found bool) {
	if !s.actor.Is(components.Riding) {
		return false
	}
	known := func(feet mgl32.Vec3) bool {
		at := s.footing(&s.view, feet)
		return at.tile != nil && apart(at.feet(), feet) < spacing*0.75 &&
			mgl32.Abs(at.feet()[1]-feet[1]) <= float32(s.body.Rise())
	}
	const depth = 0.05 // m
	under, _ := s.view.Sweep(collide.Capsule{Feet: s.feet.Add(mgl32.Vec3{0, depth, 0}), Radius: float32(s.body.Radius)},
		mgl32.Vec3{0, -2 * depth, 0})
	if under.Platform == 0 || !s.view.Halted(int(under.Platform)) || known(s.feet) {
		return false
	}
	m := s.borrowMover()
	defer movers.Put(m)
	for _, direction := range s.directions() {
		step := collide.Vec{X: float64(direction[0]), Z: float64(direction[1])}.Scale(spacing / 2)
		m.Feet, m.Grounded = collide.Wide(&s.feet), true
		for i := 0; i < 2*platformReach/spacing && m.Grounded; i++ {
			m.Walk(m.Feet, step, collide.Gait{})
			if end := m.Feet.Vec3(); m.Grounded && m.Platform != under.Platform && known(end) {
				if !found || apart(end, goal) < apart(s.to, goal) {
					s.walkTo(end)
				}
				found = true
				break
			}
		}
	}
	return found
}

// walkTo begins a detour.
func (s *stride) walkTo(place mgl32.Vec3) {
	s.from, s.to, s.move, s.ending, s.careful = s.feet, place, Walk, detour, 0
	s.measure()
	s.begin(walking)
}
