package systems

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/spatial"
)

// mostTouching bounds the neighbours that push one actor on a tick, so that a pile costs no more
// per actor than a crowd. They are the nearest.
const mostTouching = 16

// solids is where the solid actors were when they had all moved.
type solids struct {
	spatial.Finder
	widest, tallest float32               // radius and height, in metres
	velocities      []components.Velocity // by row, in the world
	// fast is those who went far enough to pass another, and farthest the longest of their strides.
	fast     []int32
	farthest float32
}

func findSolids(w *World) {
	w.indexSolids()
	if len(w.solids.fast) > 0 && w.sweepSolids() {
		w.indexSolids()
	}
}

func (w *World) indexSolids() {
	s := &w.solids
	s.Reset()
	s.Reserve(len(w.IDs))
	s.widest, s.tallest, s.velocities = 0, 0, append(s.velocities[:0], w.Velocities...)
	s.fast, s.farthest = s.fast[:0], 0
	for row := range int32(len(w.IDs)) {
		body := &w.Kind(row).Definition.Body
		if !body.Solid || w.Modes[row].Is(components.Dead) {
			continue
		}
		s.Add(&w.Positions[row].Vec3, row)
		if body.Radius > s.widest || body.Height > s.tallest {
			s.widest, s.tallest = max(s.widest, body.Radius), max(s.tallest, body.Height)
		}
		if w.Modes[row].Is(components.Riding | components.Carried) {
			s.velocities[row].Vec3 = s.velocities[row].Add(w.FrameVelocity(row))
		}
		if stride := w.stride(row); stride > body.Radius/3 {
			s.fast, s.farthest = append(s.fast, row), max(s.farthest, stride)
		}
	}
	s.Build(8 * s.widest) // so that most searches cross few lines of cells
}

// solidTraits ranks the actors on one spot by all else that a push depends on: character and velocity.
func (w *World) solidTraits(row int32) spatial.Traits {
	const odd = 0x9e3779b97f4a7c15 // mixes the bits
	rank := uint64(w.Identities[row].Character)
	for _, speed := range &w.solids.velocities[row].Vec3 {
		rank = rank*odd + uint64(math.Float32bits(speed))
	}
	return spatial.Traits{Rank: rank, ID: w.IDs[row].Slot()}
}

// separateSolids moves each solid actor its share of the way out of each that it overlaps, through the level.
func separateSolids(c *Chunk) {
	c.BeginPass()
	if c.solids.Len() > warmRows {
		c.warmed = c.solids.Warm(int(c.Hi-c.Lo), func(i int) *mgl32.Vec3 { return &c.Positions[int(c.Lo)+i].Vec3 }, 2*c.solids.widest)
	}
	var room [mostTouching]spatial.Neighbour
	c.moving = true
	for row := c.Lo; row < c.Hi; row++ {
		if c.Kind(row).Definition.Body.Solid && !c.Modes[row].Is(components.Dead) && c.Roles[row] != components.Proxy {
			push := c.crowding(row, c.touching(row, room[:]))
			if push != (collide.Vec{}) {
				c.shove(row, push)
			}
		}
	}
	c.moving = false
}

// touching lists the nearest actors that overlap one, in an order that does not depend on their rows.
func (c *Chunk) touching(row int32, room []spatial.Neighbour) []spatial.Neighbour {
	const settled = 0.0005 // m of overlap, which is left so that a crowd comes to rest
	body, position := &c.Bodies[c.Identities[row].Character], &c.Positions[row].Vec3
	var query spatial.Query
	query.From, query.Radius, query.Height = *position, float32(body.Radius)+c.solids.widest, c.solids.tallest
	query.Except = &row
	query.Accept = func(p spatial.Point) bool {
		return body.Overlap(&c.Bodies[c.Identities[p.Row].Character], offset(&p, position)) > settled
	}
	return c.solids.Nearest(&query, room)
}

// offset leads from a point to a position.
func offset(from *spatial.Point, to *mgl32.Vec3) collide.Vec {
	return collide.Wide(to).Sub(collide.Vec{X: float64(from.X), Y: float64(from.Y), Z: float64(from.Z)})
}

// crowding returns how far others push an actor, and gives it their momentum if it has any.
func (c *Chunk) crowding(row int32, touching []spatial.Neighbour) (push collide.Vec) {
	if len(touching) == 0 {
		return push
	}
	body, own, velocities := &c.Bodies[c.Identities[row].Character], &c.Kind(row).Definition.Body, c.solids.velocities
	impulse, bumps := collide.Vec{}, 0
	for i := range touching {
		other := &touching[i]
		away := offset(&other.Point, &c.Positions[row].Vec3)
		depth := body.Overlap(&c.Bodies[c.Identities[other.Row].Character], away)
		apart, share := c.apart(row, other, away), c.yielding(row, other.Row)
		push = push.Along(apart, exact.Mul(depth, share))
		closing := collide.Wide(&velocities[other.Row].Vec3).Sub(collide.Wide(&velocities[row].Vec3)).Dot(apart)
		c.jolt(row, closing)
		if closing > 0 && own.Bounce != nil {
			impulse, bumps = impulse.Along(apart, exact.Mul(exact.Mul(closing, share), float64(1+*own.Bounce))), bumps+1
		}
	}
	if velocity := &c.Velocities[row].Vec3; bumps > 0 && c.Modes[row].Mode != components.Dash {
		// The mean, since the sum of several would give a crowd more speed than it had.
		collide.Wide(velocity).Along(impulse, 1/float64(bumps)).Store(velocity)
	}
	if length := push.Len(); length > body.Radius {
		return push.Scale(body.Radius / length)
	}
	return push
}

// yielding is the share of the way that an actor gives to another, by their masses.
func (w *World) yielding(row, other int32) float64 {
	mass := func(row int32) float64 { return float64(cmp.Or(w.Kind(row).Definition.Body.Mass, 1)) }
	return mass(other) / (mass(other) + mass(row))
}

// apart is the horizontal direction in which an actor leaves another. Two in one spot draw lots: by
// their ranks and who is higher or, if they are twins, by their ids.
func (c *Chunk) apart(row int32, other *spatial.Neighbour, away collide.Vec) collide.Vec {
	if direction := away.Flat().Unit(); direction != (collide.Vec{}) {
		return direction
	}
	own, others := c.solidTraits(row).Rank+uint64(bit.Of(away.Y > 0)), other.Rank+uint64(bit.Of(away.Y < 0))
	if own == others {
		own, others = uint64(c.IDs[row]), uint64(c.IDs[other.Row])
	}
	dice := exact.NewStream(c.Seed, "apart").At(own+others, int64(c.Tick))
	heading := dice.Direction()
	return collide.Vec{X: float64(heading[0]), Z: float64(heading[1])}.Scale(float64(1 - 2*bit.Of(own < others)))
}

// shove moves an actor sideways, and leaves its velocity as it is.
func (c *Chunk) shove(row int32, push collide.Vec) {
	m, feet := c.moverFor(row), collide.Wide(&c.Positions[row].Vec3)
	if c.Modes[row].Grounded {
		m.Walk(feet, push, collide.Gait{})
	} else {
		m.AirMove(feet, push, collide.Gait{Floats: true})
	}
	c.arrive(row)
}
