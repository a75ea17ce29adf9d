package paths

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/plane"
	"github.com/riposte-sim/riposte/sim"
)

// queues reports whether another actor is just ahead of a solid one, and nearer to where both may be bound. At a
// take-off, or at the end of a path that stops short, those who pressed on would push the first over the edge.
func (s *stride) queues(end mgl32.Vec3) bool {
	perception := &s.actor.World().Perception
	if !s.actor.Character().Definition.Body.Solid || !perception.Available() {
		return false
	}
	const gap = 0.1 // m
	radius, direction := float32(s.body.Radius), exact.Unit(end.Sub(s.feet))
	reach := exact.Mul(radius, 2) + gap + exact.Mul(s.stoppingDistance(), 0.25)
	ahead := exact.AddScaled(s.feet, direction, reach-radius)
	blocks := func(row int32, found bool) bool {
		other := perception.Look(row).Position
		return found && apart(other, s.feet) < reach && apart(other, end) < apart(s.feet, end)
	}
	return blocks(perception.NearestAlly(s.actor.Row, ahead, reach)) ||
		blocks(perception.NearestEnemy(s.actor.Row, ahead, reach))
}

// backOff steps away from a brink, if others have pushed the actor onto one.
func (s *stride) backOff() sim.Input {
	at := s.footing(&s.view, s.feet)
	if at.tile == nil || !at.joint().brink {
		return sim.Input{}
	}
	var inland mgl32.Vec3
	for direction := range s.directions() {
		if next := at.step(&s.view, uint8(direction)); next.tile != nil {
			inland = inland.Add(next.feet().Sub(at.feet()))
		}
	}
	return sim.Input{Move: exact.Unit2(flat(inland))}
}

// creep edges on, which in the end gets past one who only stands there.
func (s *stride) creep(end mgl32.Vec3) sim.Input {
	const share = 0.05 // of the stick
	return sim.Input{Move: exact.Scale2(exact.Unit2(flat(end.Sub(s.feet))), share)}
}

// sidestep turns a way to one side, or is zero if that side is not open. Two that meet head-on both keep right.
func (s *stride) sidestep(way plane.Vec) plane.Vec {
	side := exact.Unit(mgl32.Vec3{-way.Z, 0, way.X})
	if s.stalls%3 == 0 {
		side = exact.Scale(side, -1)
	}
	if s.planar || !s.bare && !s.clear(&s.view, s.feet, exact.AddScaled(s.feet, side, 1+s.stoppingDistance())) {
		return plane.Vec{}
	}
	return plane.Of(&side)
}

func (s *stride) stoppingDistance() float32 {
	return exact.Mul(exact.Len2(flat(*s.actor.Velocity())), 0.25)
}
