package movement

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/spatial"
	"github.com/riposte-sim/riposte/systems/state"
)

// mostTouching bounds the neighbours that push one actor on a tick, so that a pile costs no more
// per actor than a crowd. They are the nearest.
const mostTouching = 16

// Separate moves each solid actor its share of the way out of each that it overlaps, through the level.
func Separate(c *state.Chunk) {
	solids := &c.World.Solids
	if solids.Finder.Len() > state.GridCacheRows {
		position := func(i int) *mgl32.Vec3 { return c.Actor(c.Lo + int32(i)).Position() }
		c.Scratch.Warmed = solids.Finder.Warm(int(c.Hi-c.Lo), position, 2*solids.Widest)
	}
	var nearest [mostTouching]spatial.Neighbour
	c.Moving = true
	for row := c.Lo; row < c.Hi; row++ {
		a := c.Actor(row)
		if !a.Character().Definition.Body.Solid || a.Is(components.Dead) || a.Role() == components.Proxy {
			continue
		}
		if neighbours := touching(a, nearest[:]); len(neighbours) > 0 {
			pushApart(a, neighbours)
		}
	}
	c.Moving = false
}

// touching lists the nearest actors that overlap one, in an order that does not depend on their rows.
func touching(a state.Actor, nearest []spatial.Neighbour) []spatial.Neighbour {
	const settled = 0.0005 // m of overlap, which is left so that a crowd comes to rest
	c, row, solids, body, feet := a.Chunk, a.Row, &a.World().Solids, a.Body(), a.Position()
	var query spatial.Query
	query.From, query.Radius, query.Height = *feet, float32(body.Radius)+solids.Widest, solids.Tallest
	query.Except = &row
	query.Accept = func(p spatial.Point) bool {
		return body.Overlap(bodyOf(c, p.Row), awayFrom(&p, feet)) > settled
	}
	return solids.Finder.Nearest(&query, nearest)
}

// bodyOf is a neighbour's as the solids system found it, since the neighbour's own worker may be changing its mode.
func bodyOf(c *state.Chunk, row int32) *collide.Body {
	character := c.Actor(row).Character()
	if character.Posture != nil && c.World.Solids.Crouching[row] {
		return &character.Crouched
	}
	return &character.Body
}

// awayFrom leads from a point to a position.
func awayFrom(from *spatial.Point, to *mgl32.Vec3) collide.Vec {
	return collide.Wide(to).Sub(collide.Vec{X: float64(from.X), Y: float64(from.Y), Z: float64(from.Z)})
}

// pushApart moves an actor out of its neighbours, and gives it their momentum if it has any.
func pushApart(a state.Actor, neighbours []spatial.Neighbour) {
	character, velocities := a.Character(), a.World().Solids.Velocities
	body, bounce := a.Body(), character.Definition.Body.Bounce
	push, impulse, bumps := collide.Vec{}, collide.Vec{}, 0
	for i := range neighbours {
		other, away := a.Chunk.Actor(neighbours[i].Row), awayFrom(&neighbours[i].Point, a.Position())
		depth, share := body.Overlap(bodyOf(a.Chunk, other.Row), away), yielding(a, other)
		apart := away.Flat().Unit()
		if apart == (collide.Vec{}) {
			apart = drawDirection(a, &neighbours[i], away.Y)
		}
		if character.Planar {
			apart = collide.Vec{X: math.Copysign(1, cmp.Or(apart.X, apart.Z))}
		}
		push = push.Along(apart, exact.Mul(depth, share))
		closing := collide.Wide(&velocities[other.Row].Vec3).Sub(collide.Wide(&velocities[a.Row].Vec3)).Dot(apart)
		jolt(a, closing)
		if closing > 0 && bounce != nil {
			impulse = impulse.Along(apart, exact.Mul(exact.Mul(closing, share), float64(1+*bounce)))
			bumps++
		}
	}
	if bumps > 0 && !a.In(components.Dash) {
		// The mean, since the sum of several would give a crowd more speed than it had.
		collide.Wide(a.Velocity()).Along(impulse, 1/float64(bumps)).Store(a.Velocity())
	}
	if length := push.Len(); length > body.Radius {
		push = push.Scale(body.Radius / length)
	}
	if push != (collide.Vec{}) && !slideWithinBounds(a, push) {
		shove(a, push)
	}
}

// slideWithinBounds moves an actor that stands on the bottom of its free bounds, if a level push keeps it in them.
func slideWithinBounds(a state.Actor, push collide.Vec) (moved bool) {
	const margin = 2 * collide.LandingSlack
	actors, feet := a.Chunk.Actors, a.Position()
	low, high := &actors.Low[a.Row].Vec3, &actors.High[a.Row].Vec3
	x, z := float32(float64(feet[0])+push.X), float32(float64(feet[2])+push.Z)
	inside := func(from, to float32, axis int) bool {
		return from >= low[axis] && from <= high[axis] && to-margin > low[axis] && to+margin < high[axis]
	}
	if !a.Grounded() || !actors.Floored[a.Row] || feet[1] != low[1] || !inside(feet[0], x, 0) || !inside(feet[2], z, 2) {
		return false
	}
	feet[0], feet[2], a.Velocity()[1] = x, z, 0
	return true
}

// yielding is the share of the way that an actor gives to another, by their masses.
func yielding(a, other state.Actor) float64 {
	mass := func(a state.Actor) float64 { return float64(cmp.Or(a.Character().Definition.Body.Mass, 1)) }
	return mass(other) / (mass(other) + mass(a))
}

// drawDirection is the way that an actor leaves another on the same spot, which goes the opposite way. They draw
// lots: by their ranks and who is higher or, if they are twins, by their ids.
func drawDirection(a state.Actor, other *spatial.Neighbour, above float64) collide.Vec {
	own, theirs := solidTraits(a).Rank, other.Rank
	if above > 0 {
		own++
	} else if above < 0 {
		theirs++
	}
	if own == theirs {
		own, theirs = uint64(a.ID()), uint64(a.Chunk.Actor(other.Row).ID())
	}
	random := exact.NewStream(a.World().Match.Seed, "apart").At(own+theirs, int64(a.Tick()))
	heading := random.Direction()
	direction := collide.Vec{X: float64(heading[0]), Z: float64(heading[1])}
	if own < theirs {
		return direction.Scale(-1)
	}
	return direction
}
