package shop

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/spatial"
	"github.com/riposte-sim/riposte/systems/state"
)

// mostTried is how many of the nearest products a hand tries when walls are in its way, so that a pile
// behind a wall costs no more than a shelf does.
const mostTried = 128

// reachOut finds the nearest product in the way of a hand.
func (s *Shop) reachOut(cart state.Actor, grab *state.Grab) (product spatial.Point, found bool) {
	w, feet := cart.World(), cart.Position()
	side, height := grab.Rules.Reach()
	way := corridor{
		feet: collide.Wide(feet), forward: collide.Level(grab.Direction),
		length: float64(grab.Rules.Range), side: float64(side),
		above: float64(height), below: float64(cart.Character().Definition.Body.Radius),
	}
	query := spatial.Query{
		From: *feet, Radius: grab.Rules.Range + side, Height: math.MaxFloat32, Reaches: way.reaches,
		Accept: func(p spatial.Point) bool {
			return way.reaches(p.Position(), p.Position()) && w.Products.Roles[rowOf(w, p)] == components.Authority
		},
	}
	// The nearest is seldom behind a wall, so the others are listed only if it is.
	for _, wanted := range [...]int{1, mostTried} {
		s.tried = slices.Grow(s.tried[:0], wanted)
		products := w.Products.Index.Nearest(&query, s.tried[:wanted])
		for i := range products {
			if p := &products[i]; unobstructed(cart, p.Position()) {
				return p.Point, true
			}
		}
		if len(products) < wanted {
			break
		}
	}
	return product, false
}

// corridor is the box that a hand sweeps, in metres from its feet.
type corridor struct {
	feet, forward              collide.Vec
	length, side, above, below float64
}

// reaches is false only if a box is wholly outside the corridor. For a single point it is exact.
func (c *corridor) reaches(low, high mgl32.Vec3) bool {
	from, to := collide.Wide(&low).Sub(c.feet), collide.Wide(&high).Sub(c.feet)
	behind, ahead := shadow(from, to, c.forward)
	right, left := shadow(from, to, c.forward.Left())
	return ahead >= 0 && behind <= c.length && left >= -c.side && right <= c.side &&
		to.Y >= -c.below && from.Y <= c.above
}

// shadow is the span that a box covers along a horizontal direction.
func shadow(low, high, direction collide.Vec) (from, to float64) {
	if direction.X < 0 {
		low.X, high.X = high.X, low.X
	}
	if direction.Z < 0 {
		low.Z, high.Z = high.Z, low.Z
	}
	return low.Dot(direction), high.Dot(direction)
}

// unobstructed reports whether no wall is in a hand's way: level with a product, or straight from the cart.
func unobstructed(cart state.Actor, product mgl32.Vec3) bool {
	level, from := cart.Chunk.Level(), cart.Middle()
	if level.Bare() {
		return true
	}
	if _, blocked := level.Ray(from, product); !blocked {
		return true
	}
	raised := mgl32.Vec3{from[0], product[1], from[2]}
	_, overhead := level.Ray(from, raised)
	_, blocked := level.Ray(raised, product)
	return !overhead && !blocked
}
