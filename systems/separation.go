package systems

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/spatial"
	"github.com/riposte-sim/riposte/level"
)

// mostTouching bounds the neighbours that push one actor on a tick, so that a pile costs no more
// per actor than a crowd.
const mostTouching = 16

// solids is where the solid actors were when they had all moved.
type solids struct {
	spatial.Grid
	widest     float32               // radius
	velocities []components.Velocity // by row
}

func findSolids(w *World) {
	s := &w.solids
	s.Reset()
	s.widest, s.velocities = 0, append(s.velocities[:0], w.Velocities...)
	for row := range int32(len(w.IDs)) {
		if body := &w.Kind(row).Definition.Body; body.Solid && !w.Modes[row].Is(components.Dead) {
			s.Add(&w.Positions[row].Vec3, row)
			s.widest = max(s.widest, body.Radius)
		}
	}
	s.Build(4 * s.widest)
}

// separateSolids moves each solid actor its share of the way out of each that it overlaps, through the level.
func separateSolids(c *Chunk) {
	c.BeginPass()
	if c.solids.Len() > warmRows {
		c.warmed = c.solids.Warm(int(c.Hi-c.Lo), func(i int) *mgl32.Vec3 { return &c.Positions[int(c.Lo)+i].Vec3 }, 2*c.solids.widest)
	}
	for row := c.Lo; row < c.Hi; row++ {
		if c.Kind(row).Definition.Body.Solid && !c.Modes[row].Is(components.Dead) && c.Roles[row] != components.Proxy {
			if push := c.crowding(row); push != (level.Vec{}) {
				c.shove(row, push)
			}
		}
	}
}

// crowding returns how far others push an actor, and gives it their momentum if it has any.
func (c *Chunk) crowding(row int32) (push level.Vec) {
	const settled = 0.0005 // m of overlap, which is left so that a crowd comes to rest
	body, position, touching, bumps := &c.Bodies[c.Identities[row].Character], &c.Positions[row].Vec3, 0, 0
	feet, own, impulse := level.Wide(position), &c.Kind(row).Definition.Body, level.Vec{}
	c.solids.Near(position[0], position[2], float32(body.Radius)+c.solids.widest, func(p *spatial.Point) bool {
		if p.Row == row {
			return true
		}
		away := feet.Sub(level.Vec{X: float64(p.X), Y: float64(p.Y), Z: float64(p.Z)})
		if depth := body.Overlap(&c.Bodies[c.Identities[p.Row].Character], away); depth > settled {
			others := float64(cmp.Or(c.Kind(p.Row).Definition.Body.Mass, 1))
			apart, share := c.apart(row, p.Row, away), others/(others+float64(cmp.Or(own.Mass, 1)))
			push = push.Along(apart, exact.Mul(depth, share))
			closing := level.Wide(&c.solids.velocities[p.Row].Vec3).Sub(level.Wide(&c.solids.velocities[row].Vec3)).Dot(apart)
			if c.jolt(row, closing); closing > 0 && own.Bounce != nil {
				impulse, bumps = impulse.Along(apart, exact.Mul(exact.Mul(closing, share), float64(1+*own.Bounce))), bumps+1
			}
			touching++
		}
		return touching < mostTouching
	})
	if velocity := &c.Velocities[row].Vec3; bumps > 0 && c.Modes[row].Mode != components.Dash {
		// The mean, since the sum of several would give a crowd more speed than it had.
		level.Wide(velocity).Along(impulse, 1/float64(bumps)).Store(velocity)
	}
	if length := push.Len(); length > body.Radius {
		return push.Scale(body.Radius / length)
	}
	return push
}

// apart is the horizontal direction in which an actor leaves another. Two in one spot draw lots.
func (c *Chunk) apart(row, other int32, away level.Vec) level.Vec {
	if direction := away.Flat().Unit(); direction != (level.Vec{}) {
		return direction
	}
	own, others := uint64(c.IDs[row]), uint64(c.IDs[other])
	dice := exact.NewStream(c.Seed, "apart").At(own+others, int64(c.Tick))
	heading := dice.Direction()
	return level.Vec{X: float64(heading[0]), Z: float64(heading[1])}.Scale(float64(1 - 2*bit.Of(own < others)))
}

// shove moves an actor sideways, and leaves its velocity as it is.
func (c *Chunk) shove(row int32, push level.Vec) {
	m, feet := c.moverFor(row), level.Wide(&c.Positions[row].Vec3)
	if c.Modes[row].Grounded {
		m.Walk(feet, push, level.Gait{})
	} else {
		m.Drift(feet, push, level.Gait{Floats: true})
	}
	c.arrive(row)
}
