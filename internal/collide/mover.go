package collide

import (
	"math"
	"slices"

	"github.com/riposte-sim/riposte/internal/kernel"
)

// Mover moves bodies through a level. It keeps only scratch memory between moves: set View and Body,
// and make one call. It is for one goroutine at a time.
//
// A move is cut into substeps of at most half the body's radius. Each substep goes straight, and is
// then pushed out of whatever it overlaps; if that fails, it does not happen. So a body is never
// left inside anything, and its spine never comes near enough to a surface to cross it.
type Mover struct {
	View
	Body *Body
	Outcome

	// Kernels and NoShortcuts choose how a move is worked out, and cannot change a result.
	Kernels     kernel.Set
	NoShortcuts bool
	guesses     guesses
	// turned is the last turn that was worked out.
	turned struct {
		degrees float64
		spin    Spin
	}
	poses poses

	// near is the pieces that were last gathered, within some bounds. The other lists are memory for parts of it.
	gathered                   bounds
	near, close, higher, based []int32
	// met is what the running substep has been pushed out of.
	met Planes
	// throughPlatforms holds while a platform itself moves the body.
	throughPlatforms bool
}

// Outcome is what the last move met.
type Outcome struct {
	Feet Vec
	// Grounded says that the body stands. Platform numbers the moving platform that it stands on, from 1.
	Grounded bool
	Platform uint16
	// Walls is what stopped the last substep that anything stopped.
	Walls Planes
	// Blocked says that a move which [Gait.StopsAtWalls] did so.
	Blocked bool
	// Lively says that water or a platform is near.
	Lively bool

	floor rest // if grounded; its index is wedged if only steep faces hold the body
}

const wedged = -1

// Ground is which way the ground that the body stands on faces.
func (o *Outcome) Ground() Vec { return o.floor.normal }

// NearPlatform reports whether the path of a platform comes near where the last move ended.
func (m *Mover) NearPlatform() bool {
	return slices.ContainsFunc(m.near, func(index int32) bool { return m.tags[index].kind == platformPiece })
}

// Gait is how a move meets things.
type Gait struct {
	// StopsAtWalls ends the move at a wall met within 45° of head-on. Such a move also leaves a ledge
	// level, and lands on ground that it skims.
	StopsAtWalls bool
	// Floats never lands, and slides over the ground.
	Floats bool
}

// LandingSlack is how near a falling body comes to the ground to have landed, in metres.
const LandingSlack = 0.0001

// substeps is how many substeps a move takes, so that none is longer than half the body's radius.
func (m *Mover) substeps(move Vec) int {
	square, longest := move.Dot(move), m.Body.Radius/2
	if square <= mul(longest, longest) {
		return 1
	}
	return int(math.Sqrt(square)/longest) + 1
}

func (m *Mover) begin(feet Vec) {
	m.Feet, m.Grounded, m.Platform, m.Walls.count, m.Blocked, m.Lively = feet, false, 0, 0, false, false
}

// gather lists the pieces that block, near the body at some place.
func (m *Mover) gather(feet Vec, side, below, above float64) {
	m.Body.around(&m.gathered, feet, side, below, above)
	m.near = m.overlapping(m.Kernels, m.near[:0], &m.gathered)
	if !m.plain {
		m.keepBlocking()
	}
}

func (m *Mover) keepBlocking() {
	near, kept := m.near, 0
	for _, index := range near {
		near[kept] = index
		switch kind := m.tags[index].kind; {
		case m.absent(index):
		case kind <= boxPiece:
			kept++
		case kind == platformPiece:
			m.Lively = true
			if !m.throughPlatforms {
				kept++
			}
		case kind == waterPiece:
			m.Lively = true
		}
	}
	m.near = near[:kept]
}

// deepest finds the gathered piece that a body is farthest inside, if any is more than it may be.
func (m *Mover) deepest(worst *contact, feet Vec, pieces []int32) (index int32, ok bool) {
	worst.gap = -tolerance(feet)
	var c contact
	for _, each := range pieces {
		if m.touch(&c, each, feet, worst.gap) && c.gap < worst.gap {
			worst.normal, worst.point, worst.gap, worst.onFace = c.normal, c.point, c.gap, c.onFace
			index, ok = each, true
		}
	}
	return index, ok
}

func (m *Mover) stand(floor *rest) {
	m.Grounded, m.Platform = true, 0
	m.floor.set(floor)
	m.guesses.set(floor.index)
	if floor.index != wedged && m.tags[floor.index].kind == platformPiece {
		m.Platform = uint16(m.pieces[floor.index].detail + 1)
	}
}

// headOn reports whether a move meets one of the walls within 45° of head-on.
func (m *Mover) headOn(move Vec) bool {
	const cosSquared = 0.5 - 1e-6
	for _, wall := range m.Walls.all[:m.Walls.count] {
		into, n := wall.normal.dotXZ(move), wall.normal
		if into < 0 && math.Abs(n.Y) < m.Body.cosSlope && mul(into, into) >= mul(cosSquared*n.dotXZ(n), move.dotXZ(move)) {
			return true
		}
	}
	// Two walls that each let a body slide can stop it between them.
	left := m.Walls.Clip(move)
	return m.Walls.count > 1 && left.Dot(left) < mul(0.01, move.Dot(move))
}

// Walk moves a body that stands, by a horizontal move: up steps and slopes, along walls, and off edges.
func (m *Mover) Walk(feet, move Vec, gait Gait) {
	m.begin(feet)
	m.Grounded = true
	m.travel(move.Flat(), gait)
}

// AirMove moves a body that does not stand. If it lands, it walks the rest of the way.
func (m *Mover) AirMove(feet, move Vec, gait Gait) {
	m.begin(feet)
	m.travel(move, gait)
}

func (m *Mover) travel(move Vec, gait Gait) {
	// Substeps aim at points along the straight line, shifted by the pushes so far. A move that meets
	// nothing thus ends on exactly the bits that one addition gives.
	from, pushed, count, level := m.Feet, Vec{}, m.substeps(move), m.Grounded
	if count > 2 && !m.Grounded {
		half := move.Scale(0.5)
		m.gather(from.Add(half), half.Flat().Len(), math.Abs(half.Y)+LandingSlack, math.Abs(half.Y))
		if len(m.near) == 0 {
			m.Feet = from.Add(move)
			return
		}
	}
	for substep := 1; substep <= count; substep++ {
		straight := from.Along(move, float64(substep)/float64(count))
		aim := straight.Add(pushed)
		level = level || m.Grounded
		if level {
			aim.Y = m.Feet.Y
		}
		if m.Grounded {
			m.walkSubstep(aim, gait)
		} else {
			m.airSubstep(aim, move.Y < 0 || gait.StopsAtWalls, gait)
		}
		pushed = pushed.Add(m.Feet.Sub(aim))
		if gait.StopsAtWalls && m.Walls.count > 0 && m.headOn(move) {
			m.Blocked = true
			return
		}
	}
}
