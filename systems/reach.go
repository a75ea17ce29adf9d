package systems

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/spatial"
)

// mostTried is how many of the nearest products a hand tries when walls are in its way, so that a pile
// behind a wall costs no more than a shelf does.
const mostTried = 128

// reachOut finds the nearest product in the way of a hand.
func (c *Chunk) reachOut(h *hand) (product spatial.Point, found bool) {
	feet := c.Positions[h.row].Vec3
	side, height := h.grab.Reach()
	way := corridor{
		feet: collide.Wide(&feet), forward: collide.Vec{X: float64(h.direction[0]), Z: float64(h.direction[1])},
		length: float64(h.grab.Range), side: float64(side),
		above: float64(height), below: float64(c.Kind(h.row).Definition.Body.Radius),
	}
	query := spatial.Query{
		From: feet, Radius: h.grab.Range + side, Height: math.MaxFloat32, Reaches: way.reaches,
		Accept: func(p spatial.Point) bool {
			return way.reaches(p.Position(), p.Position()) && c.Products.Roles[c.indexedRow(p)] == components.Authority
		},
	}
	// The nearest is seldom behind a wall, so the others are listed only if it is.
	for _, wanted := range [...]int{1, mostTried} {
		c.shop.tried = slices.Grow(c.shop.tried[:0], wanted)
		products := c.shop.index.Nearest(&query, c.shop.tried[:wanted])
		for i := range products {
			if p := &products[i]; c.withinReach(h.row, p.Position()) {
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
	right, left := shadow(from, to, leftOf(c.forward))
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

// withinReach reports whether no wall is in a hand's way: level with a product, or straight from the cart.
func (c *Chunk) withinReach(row int32, product mgl32.Vec3) bool {
	if c.Level.Bare() {
		return true
	}
	view, from := c.View(), c.middle(row)
	if _, blocked := view.Ray(from, product); !blocked {
		return true
	}
	raised := mgl32.Vec3{from[0], product[1], from[2]}
	_, overhead := view.Ray(from, raised)
	_, blocked := view.Ray(raised, product)
	return !overhead && !blocked
}
