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
		move := m.carries(p.Platform, feet, 1-float64(step)/float64(steps)).Along(p.Carry, 1/float64(steps*int(m.tickRate)))
		if move != (Vec{}) {
			feet = m.push(feet, move, false)
			p.Carry = m.Walls.Clip(p.Carry)
		}
		feet, crushed = m.yield(feet, p)
	}
	m.early = 0
	return feet, crushed
}

// carries takes the mover's view on to a moment that is less early, and returns how far a platform takes a point
// meanwhile. The platform is numbered from 1, and may be 0.
func (m *Mover) carries(platform uint16, point Vec, early float64) Vec {
	if platform == 0 || int(platform) > len(m.platforms) {
		m.early = early
		return Vec{}
	}
	before := m.poses.of(&m.View, uint32(platform-1))
	if m.early != 1 { // the next pose would take its place
		before = new(*before)
	}
	m.early = early
	return before.Carries(point, m.poses.of(&m.View, uint32(platform-1)))
}

// Turn is how a platform, numbered from 1, turns in the tick that ends at the mover's view.
func (m *Mover) Turn(platform uint16) Spin {
	if platform == 0 || int(platform) > len(m.platforms) || m.platforms[platform-1].turn == 0 {
		return Spin{}
	}
	m.early = 1
	before := m.poses.of(&m.View, uint32(platform-1)).Degrees
	m.early = 0
	if degrees := m.poses.of(&m.View, uint32(platform-1)).Degrees - before; degrees != m.turned.degrees {
		m.turned.degrees, m.turned.spin = degrees, SpinBy(degrees)
	}
	return m.turned.spin
}

// CrossDeck is a shortcut for [Mover.Ride] and then [Mover.Walk], for a body on a platform, with no carry.
// It reports false, having moved nothing, unless the body stays over the platform's top and nothing else is near.
func (m *Mover) CrossDeck(platform uint16, feet, move Vec) bool {
	if m.NoShortcuts || platform == 0 || int(platform) > len(m.platforms) ||
		m.platformSteps(feet, &Passenger{}) > 1 {
		return false
	}
	m.early = 1
	before := m.poses.of(&m.View, uint32(platform-1))
	m.early = 0
	deck := m.poses.of(&m.View, uint32(platform-1))
	carried := before.Carries(feet, deck)
	from := feet.Add(carried)
	to := Vec{from.X + move.X, deck.high.Y, from.Z + move.Z}
	if math.Abs(from.Y-to.Y) > tolerance(from)/2 || !deck.under(from) || !deck.under(to) {
		return false
	}
	const margin = 0.01 // m
	side := math.Abs(carried.X) + math.Abs(carried.Z) + most(math.Abs(move.X), math.Abs(move.Z))
	lift, step := math.Abs(carried.Y)+margin, m.Body.rise+m.Body.Radius+mul(m.Body.Radius, m.Body.tanSlope)
	m.begin(to)
	m.gather(to, side, lift, lift+step)
	if len(m.near) != 1 || m.tags[m.near[0]].kind != platformPiece || m.pieces[m.near[0]].detail != uint32(platform-1) {
		return false
	}
	m.Grounded, m.Platform = true, platform
	m.floor.normal, m.floor.height, m.floor.index, m.floor.onFace = upward, to.Y, m.near[0], true
	return true
}

// under reports whether the platform is straight under or over a point, and not by a hair.
func (p *Pose) under(point Vec) bool {
	const hair = 1e-6 // m
	at := p.unturn(point)
	return at.X > p.low.X+hair && at.X < p.high.X-hair && at.Z > p.low.Z+hair && at.Z < p.high.Z-hair
}

// platformSteps cuts a tick so finely that no platform nearby reaches a body's spine in one piece.
func (m *Mover) platformSteps(feet Vec, p *Passenger) int {
	const mostSteps = 256
	substep := mul(m.Body.Radius, 0.9) * float64(m.tickRate) // in m/s
	if m.fastest <= substep && p.Carry == (Vec{}) {
		return 1
	}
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
func (m *Mover) top(index int32) float64 {
	if m.tags[index].kind == platformPiece {
		return m.poses.of(&m.View, m.pieces[index].detail).high.Y
	}
	return float64(m.bounds[index].max[1])
}
