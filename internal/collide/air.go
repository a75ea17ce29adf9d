package collide

import "math"

// mostPushes bounds the pushes out of things in one substep.
const mostPushes = 8

// airSubstep moves a body through the air to aim, or as near as is free.
func (m *Mover) airSubstep(aim Vec, mayLand bool, gait Gait) {
	const mostHalvings = 8
	walls, from := &m.met, m.Feet
	walls.count = 0
	substep := aim.Sub(from)
	mayLand = mayLand && !gait.Floats
	// Where no push gets the body out, as in a crack that narrows, a shorter substep may fit.
	for halvings := 0; !m.tryAirMove(aim, walls, mayLand); halvings++ {
		if halvings == mostHalvings {
			m.stop(walls, substep)
			m.gather(from, restingGap, restingGap, restingGap)
			break
		}
		aim, walls.count = from.Along(aim.Sub(from), 0.5), 0
	}
	if walls.count == 0 {
		return
	}
	m.Walls.setCone(walls)
	if held := m.Feet.Y-aim.Y > (from.Y-aim.Y)/4; held && mayLand && !m.Grounded && m.wedged(m.Feet) {
		m.stand(&rest{normal: upward, height: m.Feet.Y, index: wedged})
	}
}

func (m *Mover) tryAirMove(aim Vec, walls *Planes, mayLand bool) bool {
	const margin = 0.02 // m: more than rounding can put between a body and the ground that it lands on
	body, from := m.Body, m.Feet
	reach := aim.Sub(from).Len()
	lift := most(from.Y-aim.Y+mul(reach, body.tanSlope), 0) // the most that ground can raise the body
	var floor rest
	var c contact
	for at, push, flatten := aim, 0, false; ; push++ {
		above := margin + most(aim.Y+lift-at.Y, 0)
		m.gather(at, margin, margin, above)
		pieces := m.reached(&m.close, m.near, at.up(-margin), at.Y+above)
		if len(pieces) == 0 {
			m.Feet = at
			return true
		}
		// Walkable ground lifts a body straight up, so that it does not slide down a slope as it lands.
		feet := at
		landed := m.ground(&floor, pieces, at, least(at.Y, from.Y)-2*LandingSlack, from, reach) &&
			float32(at.Y)-LandingSlack < float32(floor.height)
		if landed && (mayLand || floor.height > at.Y) {
			feet.Y = floor.height
		}
		if _, inside := m.deepest(&c, feet, pieces); !inside {
			m.Feet = feet
			if landed && mayLand {
				m.stand(&floor)
			}
			return true
		}
		normal, depth := c.normal, -c.gap
		if landed && feet.Y > at.Y || flatten && normal.Y > 0 && !body.Walkable(normal) {
			normal, depth = m.sideways(&c, &floor, landed)
		}
		walls.add(normal, normal.Dot(feet)+depth)
		next, ok := walls.nearest(aim)
		if ok && !flatten && next.Y > most(aim.Y, from.Y)+mul(4, tolerance(from)) {
			// Pushing at a steep face must not climb it.
			flatten, next, walls.count = true, aim, 0
		}
		if !ok || push == mostPushes || next.Sub(aim).Len() > reach+body.leeway {
			return false
		}
		at = next
	}
}

// stop makes the walls those of a substep that could not be taken, so that they take its velocity.
func (m *Mover) stop(walls *Planes, substep Vec) {
	if substep != (Vec{}) {
		walls.add(Vec{}.Sub(substep).Unit(), 0)
	}
}

// sideways turns a contact into a horizontal push. A body that follows a floor rises or sinks as it
// is pushed, which brings it out from under a ceiling.
func (m *Mover) sideways(c *contact, floor *rest, follows bool) (normal Vec, depth float64) {
	normal = c.normal.Flat()
	if follows && m.Body.Walkable(floor.normal) || follows && c.normal.Y < 0 {
		normal = normal.Along(floor.normal.Flat(), -c.normal.Y/most(floor.normal.Y, 1e-6))
	}
	gain := normal.Len()
	if gain < 1e-6 {
		return upward, math.MaxFloat32 // no push will do
	}
	return normal.Scale(1 / gain), -c.gap / gain
}

// ground finds the highest walkable rest above some height that a substep from a place can have come onto.
func (m *Mover) ground(best *rest, pieces []int32, at Vec, over float64, from Vec, reach float64) (ok bool) {
	highest := from.Y + mul(reach, m.Body.tanSlope) + tolerance(at)
	span := most(highest-at.Y+mul(m.Body.Radius, 1-m.Body.cosSlope), at.Y-over)
	var r rest
	for _, index := range pieces {
		if !m.noFooting(index, m.Body, at, span) && m.lower(&r, index, m.Body.Radius, at, over) &&
			r.height <= highest && m.Body.Walkable(r.normal) {
			best.set(&r)
			over, ok = r.height, true
		}
	}
	return ok
}

// wedged reports whether steep faces hold a body up between them, as in a gully.
func (m *Mover) wedged(feet Vec) bool {
	const touching = 0.002 // m
	var faces Planes
	var c contact
	for _, index := range m.near {
		if m.touch(&c, index, feet, touching+tolerance(feet)) {
			faces.addNew(c.normal)
		}
	}
	slide, cos := faces.Clip(Vec{Y: -1}), m.Body.cosSlope
	return faces.count > 0 && slide.Dot(slide) <= 1-mul(cos, cos)
}

// addNew adds a face, unless one that faces the same way is there.
func (ps *Planes) addNew(normal Vec) {
	for _, p := range ps.all[:ps.count] {
		if p.normal.Dot(normal) > 0.9999 {
			return
		}
	}
	ps.add(normal, 0)
}
