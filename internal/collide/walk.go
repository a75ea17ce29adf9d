package collide

import "math"

// substep is one piece of a walk.
type substep struct {
	from, move Vec
	length     float64
	// climbs is false on a second try, after stepping up led under something.
	climbs bool
	// base is the height at which the body touched the ground, and slope is that ground's slope. See Mover.within.
	base, slope float64
	known       bool
}

// vertical is the most that a body's feet rise or sink in the substep, and lowest is where they may sink to.
func (s *substep) vertical(body *Body) float64 {
	return body.rise + body.Radius + mul(s.length, body.tanSlope)
}
func (s *substep) lowest(body *Body) float64 {
	return s.from.Y - body.rise - body.Radius - mul(s.length, body.tanSlope)
}

// walkSubstep moves a body that stands to aim, which is level with it, or as near as is free.
func (m *Mover) walkSubstep(aim Vec, gait Gait) {
	var s substep
	s.from, s.move, s.climbs = m.Feet, aim.Sub(m.Feet), true
	s.length = math.Sqrt(s.move.dotXZ(s.move))
	walls := &m.met
	walls.count = 0
	if !m.tryWalking(&s, aim, walls, gait) {
		s.climbs, walls.count = false, 0
		if !m.tryWalking(&s, aim, walls, gait) {
			m.stop(walls, s.move)
			m.stayPut(&s)
		}
	}
	if walls.count > 0 {
		m.Walls.setCone(walls)
	}
}

// stayPut keeps a body that could not move standing, if anything still holds it.
func (m *Mover) stayPut(s *substep) {
	m.gather(s.from, 0, restingGap, 0)
	m.Grounded = m.supported(s.from)
}

// restingGap is how far above the ground a body counts as standing on it, in metres.
const restingGap = 0.005

// supported stands a body on what it touches, of the gathered pieces, if that holds it.
func (m *Mover) supported(feet Vec) bool {
	var floor rest
	s := substep{from: feet}
	m.guesses.rests = false
	if m.footing(&floor, &s, feet) && floor.height > feet.Y-restingGap {
		m.stand(&floor)
	} else if m.wedged(feet) {
		m.stand(&rest{normal: upward, height: feet.Y, index: wedged})
	} else {
		return false
	}
	return true
}

func (m *Mover) tryWalking(s *substep, aim Vec, walls *Planes, gait Gait) bool {
	body := m.Body
	vertical := s.vertical(body)
	var floor rest
	var c contact
	for at, push := aim, 0; ; push++ {
		m.guess(at, s.lowest(body))
		m.gather(at, 0, vertical, vertical)
		standing := m.footing(&floor, s, at)
		others := m.higher
		if standing && gait.StopsAtWalls && !floor.onFace && floor.height < at.Y && !m.overGround(&floor, at) {
			standing, others = false, m.near
		}
		feet := at
		if standing {
			feet.Y = floor.height
		}
		_, inside := m.deepest(&c, feet, others)
		if inside && feet.Y < at.Y && c.normal.Y > 0 && c.normal.dotXZ(s.move) >= 0 {
			// Something too steep to stand on is in the way down, and the body is leaving it: it falls.
			standing, feet = false, at
			_, inside = m.deepest(&c, feet, m.near)
		}
		if !inside {
			m.Feet, m.Grounded, m.Platform = feet, false, 0
			if standing {
				m.stand(&floor)
			} else if m.wedged(feet) {
				m.stand(&rest{normal: upward, height: feet.Y, index: wedged})
			}
			return true
		}
		normal, depth := m.sideways(&c, &floor, standing)
		walls.add(normal, normal.Dot(at)+depth)
		next, ok := walls.nearest(aim)
		if !ok || push == mostPushes || next.Sub(aim).Len() > s.length+body.leeway {
			return false
		}
		at = next
	}
}

// footing finds the highest rest that a substep can stand on, and lists in higher the pieces that a body there, or with
// none where it is, may be inside.
func (m *Mover) footing(best *rest, s *substep, at Vec) (ok bool) {
	body := m.Body
	vertical := s.vertical(body)
	lowest := s.lowest(body)
	if !m.culls(m.near) {
		return m.highestFooting(best, s, m.near, at, lowest, wedged)
	}
	// The body ends no lower than a rest that it can stand on, and seldom much higher. That rules out most of what
	// is underfoot or overhead.
	const tie, seldom = 1e-5, 0.05 // m; the first is far more than rounding can put between two rests that are the same
	if guess := &m.guesses.rest; m.guessed() && m.standable(s, guess, at) {
		lowest = most(lowest, guess.height-tie)
		highest := most(guess.height, at.Y+vertical-body.Radius-body.spine) + seldom
		pieces := m.reached(&m.close, m.near, Vec{at.X, lowest, at.Z}, highest)
		if m.highestFooting(best, s, pieces, at, lowest, guess.index) && best.height <= highest {
			return true
		}
	}
	pieces := m.reached(&m.close, m.near, Vec{at.X, lowest, at.Z}, at.Y+vertical)
	return m.highestFooting(best, s, pieces, at, lowest, wedged)
}

// highestFooting is footing among some pieces and over some height. The rest on the guess is known.
func (m *Mover) highestFooting(best *rest, s *substep, pieces []int32, at Vec, over float64, guess int32) (ok bool) {
	body := m.Body
	vertical := s.vertical(body)
	var r rest
	m.higher = m.higher[:0]
	for _, index := range pieces {
		switch {
		case index == guess && !ok:
			best.set(&m.guesses.rest)
			over, ok = best.height, true
		case m.noFooting(index, body, at, vertical):
			m.higher = append(m.higher, index)
		case !m.lower(&r, index, body.Radius, at, over):
		case m.standable(s, &r, at):
			best.set(&r)
			over, ok = r.height, true
		default:
			m.higher = append(m.higher, index)
		}
	}
	return ok
}

func (m *Mover) standable(s *substep, r *rest, at Vec) bool {
	if m.Body.Walkable(r.normal) {
		return m.within(s, r, at)
	}
	// A body may stand on the edge of a walkable face at a steep angle: while it steps up onto it, or has ground a
	// step below. Otherwise the edge is a cliff's, and it slides off.
	return !r.onFace && m.Body.Walkable(m.faceNormal(r.index)) && m.within(s, r, at) &&
		(r.normal.dotXZ(s.move) < 0 || m.overGround(r, at))
}

// within reports whether a substep can get from the ground where it began to a rest: by no more than
// a step, up or down, on top of what the slopes at either end account for.
func (m *Mover) within(s *substep, r *rest, at Vec) bool {
	body, allowed := m.Body, tolerance(at)
	climb := r.height - at.Y
	if math.Abs(climb) <= allowed && body.Walkable(r.normal) {
		return true
	}
	if climb > allowed && !s.climbs || climb > s.vertical(body) {
		return false
	}
	// The feet are a little under the ground that the body touches: mostly they tell well enough.
	point := r.pointHeight(body)
	if point-at.Y <= body.rise && at.Y+mul(body.Radius, 1-body.cosSlope)-point <= body.rise {
		return true
	}
	if !s.known {
		m.findBase(s)
	}
	// It counts from the lowest touch, since a body on the floor may also be touching the ledge.
	return math.Abs(point-s.base) <= body.rise+mul(s.length, most(s.slope, m.slopeOf(r.index)))+allowed
}

// findBase finds the lowest walkable face that the body touched when a substep began.
func (m *Mover) findBase(s *substep) {
	s.base, s.known = math.Inf(1), true
	var box bounds
	var r rest
	m.Body.around(&box, s.from, 0, restingGap, 0)
	near := 2 * tolerance(s.from)
	m.based = m.find(m.based[:0], &box)
	for _, index := range m.reached(&m.based, m.based, s.from.up(-near), s.from.Y+near) {
		if m.Body.Walkable(m.faceNormal(index)) && m.lower(&r, index, m.Body.Radius, s.from, s.from.Y-near) &&
			r.height < s.from.Y+near {
			s.base, s.slope = least(s.base, r.pointHeight(m.Body)), most(s.slope, m.slopeOf(index))
		}
	}
	if math.IsInf(s.base, 1) { // wedged
		s.base = s.from.Y
	}
}

// slopeOf is the rise per metre of a piece's top, or 0 if that is not walkable.
func (m *Mover) slopeOf(index int32) float64 {
	if n := m.faceNormal(index); m.Body.Walkable(n) {
		return math.Sqrt(n.dotXZ(n)) / n.Y
	}
	return 0
}

// overGround reports whether walkable ground lies straight under a body, within a step of a rest.
func (m *Mover) overGround(r *rest, at Vec) bool {
	const thin = 0.001 // m: the radius of a probe
	point, rise := r.pointHeight(m.Body), m.Body.rise+mul(m.Body.Radius, m.slopeOf(r.index))
	var under rest
	for _, index := range m.near {
		if m.Body.Walkable(m.faceNormal(index)) && m.lower(&under, index, thin, at, point-rise-thin-tolerance(at)) &&
			under.height < point+rise {
			return true
		}
	}
	return false
}
