package paths

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/kernel"
)

// A survey tries out moves near one tile, with the engine's own character controller. Of the named pieces and the
// parked platforms, it sees only those that it asks for.
type survey struct {
	*gait
	level *collide.Geometry
	mover *collide.Surveyor
	// pieces is the fixtures that are near.
	pieces   []collide.Fixture
	clearing clearing
	// careful is set by a walk that is made step by step.
	careful bool
}

func (f *Finder) survey(t *tile) *survey {
	s := &survey{gait: &f.gait, level: f.geometry, mover: collide.NewSurveyor(f.geometry, &f.body)}
	const around = (tileSide + longestLeap + 2) * spacing
	corner := f.centre(t.key.x*tileSide, t.key.z*f.rows)
	low, high := corner.Sub(mgl32.Vec3{around, collide.Edge, around}), corner.Add(mgl32.Vec3{around, collide.Edge, around})
	for piece := range f.geometry.Fixtures() {
		if s.touches(piece, low, high) {
			s.pieces = append(s.pieces, piece)
		}
	}
	return s
}

// touches reports whether the body can touch a fixture, with its feet in a box.
func (s *survey) touches(piece collide.Fixture, low, high mgl32.Vec3) bool {
	from, to := s.level.FixtureBounds(piece)
	radius := float32(s.body.Radius)
	return from[0] <= high[0]+radius && to[0] >= low[0]-radius && from[2] <= high[2]+radius && to[2] >= low[2]-radius &&
		from[1] <= high[1]+float32(s.body.Height) && to[1] >= low[1]-radius
}

// when finds the condition under which something works, given one that it needs anyway. The body keeps within a height
// above the box between two places. Each piece near is tried alone, and with those that have passed, since a body may
// slide round either of two that meet. It must be off if it spoils a trial.
func (s *survey) when(given condition, a, b mgl32.Vec3, above float32, works func() bool) (c condition, ok bool) {
	s.mover.With(given, func() {
		c, ok = given, works()
		if !ok || len(s.pieces) == 0 {
			return
		}
		var low, high mgl32.Vec3
		for axis := range low {
			low[axis], high[axis] = min(a[axis], b[axis])-spacing, max(a[axis], b[axis])+spacing
		}
		high[1] += above
		var harmless condition
		for _, piece := range s.pieces {
			settled := func(f collide.Fixture) bool { return f == piece || f == -piece || s.level.Rivals(f, piece) }
			if !s.touches(piece, low, high) || slices.ContainsFunc(given, settled) {
				continue
			}
			var passes bool
			s.mover.With(condition{piece}, func() {
				passes = works()
				if passes && len(harmless) > 0 {
					s.mover.With(harmless, func() { passes = works() })
				}
			})
			if passes {
				harmless = append(harmless, piece)
			} else {
				c, _ = c.and(condition{-piece})
			}
		}
	})
	return c, ok
}

// stands calls a function for each place to stand over a point of the lattice: on the fixed level, and on each piece.
func (s *survey) stands(point mgl32.Vec3, found func(mgl32.Vec3, condition)) {
	const same = 0.02 // m
	var room [2][8]collide.Vec
	leeway := collide.Vec{X: spacing/2 - 0.01, Z: spacing/2 - 0.01}
	if s.planar {
		leeway.Z = 0
	}
	add := func(place collide.Vec, given condition) {
		at := place.Vec3()
		fits := func() bool { return s.mover.Place(place) && s.mover.Feet.Sub(place).Len() < same }
		if len(s.pieces) == 0 {
			found(at, nil)
		} else if c, ok := s.when(given, at, at, 0, fits); ok {
			found(at, c)
		}
	}
	fixed := s.mover.Stands(room[0][:0], collide.Wide(&point), leeway)
	for _, place := range fixed {
		add(place, nil)
	}
	for _, piece := range s.pieces {
		if !s.touches(piece, mgl32.Vec3{point[0], -collide.Edge, point[2]}, mgl32.Vec3{point[0], collide.Edge, point[2]}) {
			continue
		}
		var places []collide.Vec
		s.mover.With(condition{piece}, func() { places = s.mover.Stands(room[1][:0], collide.Wide(&point), leeway) })
		for _, place := range places {
			if !slices.ContainsFunc(fixed, func(other collide.Vec) bool { return math.Abs(other.Y-place.Y) < same }) {
				add(place, condition{piece})
			}
		}
	}
}

// walks reports whether a walk from one place toward another ends there. The mover keeps what it met.
// One long step gets over a little more than short ones do. So if the walk is tricky, or turns out to be, it is
// made again step by step, as a careful [Follower] would.
func (s *survey) walks(from, to mgl32.Vec3, tricky bool) bool {
	const near = 0.02 // m
	start, end, m := collide.Wide(&from), collide.Wide(&to), s.mover
	m.Walk(start, end.Sub(start), collide.Gait{})
	if !m.Grounded || m.Feet.Sub(end).Len() > spacing/2 {
		return false
	}
	if tricky || m.Walls.Len() > 0 || m.Feet.Sub(end).Len() > near {
		m.Feet, s.careful = start, true
		for range 2 * int(apart(from, to)/s.carefulStep()+1) {
			way := end.Sub(m.Feet).Flat()
			if way.Len() < exactly || !m.Grounded {
				break
			}
			m.Walk(m.Feet, way.Scale(min(float64(s.carefulStep())/way.Len(), 1)), collide.Gait{})
		}
	}
	return m.Grounded && m.Feet.Sub(end).Flat().Len() < near && math.Abs(m.Feet.Y-end.Y) < 4*near && s.inPlane(from)
}

func (s *survey) inPlane(from mgl32.Vec3) bool {
	return !s.planar || math.Abs(s.mover.Feet.Z-float64(from[2])) < 1e-4
}

// lands reports whether a jump or a drop from rest gets from one place to another: as a [Follower] makes it, and
// also with a little held back, so that it has some to spare.
func (s *survey) lands(from, to mgl32.Vec3, move Move) bool {
	return s.plays(from, to, move, 0.96, 0.99) && s.plays(from, to, move, 1, 1)
}

// plays makes a leap tick by tick, with some share of the stick and of the speed of the jump.
func (s *survey) plays(from, to mgl32.Vec3, move Move, stickShare, jumpShare float32) bool {
	const near = 0.6 // m
	var velocity components.Velocity
	steer := func(stick mgl32.Vec2, steering components.Steering) {
		kernel.SteerOne(&velocity, &components.Stick{Vec2: exact.Scale2(stick, stickShare)}, steering)
	}
	m, feet, grounded, flown := s.mover, from, true, false
	for tick := range components.LocalTick(longestFlight / s.dt) {
		stick := s.leapStick(to.Sub(feet), velocity.Vec3[1], grounded)
		if tick == 0 && move == Jump {
			stick = s.leapStick(to.Sub(feet), s.jump, true)
			steer(stick, s.ground)
			velocity.Vec3[1], grounded = exact.Mul(s.jump, jumpShare), false
		}
		before, steering := velocity.Vec3[1], s.ground
		if !grounded {
			velocity.Vec3[1] = max(before-exact.Mul(s.gravity(before), s.dt), -s.fastestFall)
			steering, flown = s.air, true
		}
		if move == Jump && tick < s.jumpTicks {
			steering = s.jumping
		}
		steer(stick, steering)
		x, y, z := kernel.Step(&velocity, before, components.TimeStep(s.dt))
		if step := collide.Wide(&mgl32.Vec3{x, y, z}); grounded {
			m.Walk(collide.Wide(&feet), step, collide.Gait{})
		} else {
			m.AirMove(collide.Wide(&feet), step, collide.Gait{})
		}
		m.Walls.Clip(collide.Wide(&velocity.Vec3)).Store(&velocity.Vec3)
		stalled := grounded && m.Walls.Len() > 0 && apart(feet, m.Feet.Vec3()) < tiny
		feet, grounded = m.Feet.Vec3(), m.Grounded
		switch {
		case stalled || !s.inPlane(from) || velocity.Vec3[1] < 0 && feet[1] < to[1]-near:
			return false
		case grounded && flown:
			return apart(feet, to) < near && s.walks(feet, to, true)
		case grounded && apart(feet, to) < near/4: // it is still above the landing
			return false
		case grounded:
			velocity.Vec3[1] = 0
		}
	}
	return false
}

// fallsTo is about the lowest that the body can get in a column, if it comes in no lower than some height.
func (s *survey) fallsTo(column mgl32.Vec3, height float32) float32 {
	const bottomless = -2 * collide.Edge
	if height == bottomless {
		return height
	}
	middle := mgl32.Vec3{column[0], height + exact.Mul(float32(s.body.Height), 0.5), column[2]}
	if ground, hit := s.mover.Ray(middle, mgl32.Vec3{column[0], bottomless, column[2]}); hit {
		return ground.Point[1]
	}
	return bottomless
}

// room is how far along a direction a leap could go before a wall that is too high for it, in metres.
func (s *survey) room(from, direction mgl32.Vec3) (metres float32) {
	radius := float32(s.body.Radius)
	for _, height := range [...]float32{float32(s.body.Height) / 2, s.peak(s.jump) + radius} {
		eye := from.Add(mgl32.Vec3{0, height, 0})
		hit, blocked := s.mover.Ray(eye, exact.AddScaled(eye, direction, longestLeap*spacing))
		if !blocked {
			return longestLeap * spacing
		}
		metres = max(metres, hit.Distance)
	}
	return metres
}
