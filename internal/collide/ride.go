package collide

import "math"

// Passenger is how a body moves with the level's platforms.
type Passenger struct {
	// Platform numbers the one that it stands on, from 1.
	Platform uint16
	Grounded bool
	// Carry is the velocity that it keeps from one that it left, in m/s.
	Carry Vec
}

// crushDepth is how far a platform must press into a body that cannot give way to crush it, in metres.
const crushDepth = 0.02

// Ride takes a body through the tick that ends at the mover's view, before its own move: with its platform
// or its carry, and out of the way of all platforms. Walls take their part of the carry.
func (m *Mover) Ride(feet Vec, p *Passenger) (_ Vec, crushed bool) {
	steps := m.platformSteps(feet, p)
	m.early = 1
	for step := 1; step <= steps && !crushed; step++ {
		before := m.Pose(int(p.Platform))
		m.early = 1 - float64(step)/float64(steps)
		move := before.Carries(feet, m.Pose(int(p.Platform))).Along(p.Carry, 1/float64(steps*int(m.tickRate)))
		if move != (Vec{}) {
			feet = m.push(feet, move, false)
			p.Carry = m.Walls.Clip(p.Carry)
		}
		feet, crushed = m.yield(feet, p)
	}
	m.early = 0
	return feet, crushed
}

// platformSteps cuts a tick so finely that no platform nearby reaches a body's spine in one piece.
func (m *Mover) platformSteps(feet Vec, p *Passenger) int {
	const mostSteps = 256
	substep := mul(m.Body.Radius, 0.9) * float64(m.tickRate) // in m/s
	carried, fastest := p.Carry.Len(), 0.0
	if m.fastest+carried <= substep {
		return 1
	}
	reach := (m.fastest + carried) / float64(m.tickRate)
	m.gather(feet, reach, reach, reach)
	for _, index := range m.near {
		if m.tags[index].kind == platformPiece {
			fastest = most(fastest, m.platforms[m.pieces[index].detail].fastest+carried)
		}
	}
	return min(int(math.Floor(fastest/substep))+1, mostSteps)
}

// yield moves a body out of the way of platforms, as far as the rest of the level allows.
// One that stands, and cannot give way to a platform no higher than a step, gets onto it.
func (m *Mover) yield(feet Vec, p *Passenger) (_ Vec, crushed bool) {
	var c contact
	var onto rest
	for push := 0; ; push++ {
		m.gather(feet, 0, 0, 0)
		index, inside := m.deepest(&c, feet, m.near)
		if !inside || push == mostPushes {
			return feet, inside && c.gap < -crushDepth
		}
		stepsUp := push >= mostPushes/2 && p.Grounded && m.top(index)-feet.Y <= m.Body.rise
		if stepsUp && m.lower(&onto, index, m.Body.Radius, feet, feet.Y) {
			c.normal, c.gap = upward, feet.Y-onto.height
		}
		feet = m.push(feet, c.normal.Scale(-c.gap), p.Grounded && p.Platform == 0 && c.normal.Y == 0)
	}
}

// push moves a body through all but the platforms. One that walks goes up steps.
func (m *Mover) push(feet, move Vec, walks bool) Vec {
	m.throughPlatforms = true
	if walks {
		m.Walk(feet, move, Gait{})
	} else {
		m.AirMove(feet, move, Gait{Floats: true})
	}
	m.throughPlatforms = false
	return m.Feet
}

// top is the height of a piece's highest point.
func (v *View) top(index int32) float64 {
	if v.tags[index].kind == platformPiece {
		return v.platforms[v.pieces[index].detail].pose(v).high.Y
	}
	return float64(v.bounds[index].max[1])
}
