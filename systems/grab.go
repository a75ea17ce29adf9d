package systems

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/spatial"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/rules"
)

// hand is a grab that started on this tick.
type hand struct {
	grab      *rules.Grab
	direction mgl32.Vec2
	row       int32
	done      bool
}

// claim is a product within a hand's reach.
type claim struct {
	lot         uint64
	millimetres int32 // away: rounded, so that rounding does not settle what should be a tie
	hand        int32
	product     int32
}

// grab gives each hand the nearest product that no nearer hand wants. A tie goes by lot.
func (c *Chunk) grab() {
	s, all := &c.shop, &c.Products
	for i := range s.hands {
		if h := &s.hands[i]; !c.Modes[h.row].Is(components.Dead) && !c.Full(h.row) && c.Roles[h.row] == components.Authority {
			c.reachOut(int32(i))
		}
	}
	slices.SortFunc(s.claims, func(a, b claim) int {
		if a.millimetres != b.millimetres {
			return cmp.Compare(a.millimetres, b.millimetres)
		}
		return cmp.Or(cmp.Compare(a.lot, b.lot), cmp.Compare(a.hand, b.hand), cmp.Compare(a.product, b.product))
	})
	for _, claim := range s.claims {
		h, row := &s.hands[claim.hand], claim.product
		if h.done || !all.States[row].Phase.Grabbable() || !c.withinReach(h.row, all.Positions[row].Vec3) {
			continue
		}
		h.done = true
		c.ChangeProduct(row, components.ProductGrabbed, c.IDs[h.row])
		if all.Goods[row].Reel, all.Due[row] = c.Tick+ecs.Tick(h.grab.Reel.Up(c.TickRate)), asSoonAsPossible; all.Goods[row].Reel == c.Tick {
			c.reelIn(row)
		}
	}
	s.hands, s.claims = s.hands[:0], s.claims[:0]
}

// reachOut lists the products in the way of a hand.
func (c *Chunk) reachOut(index int32) {
	h, luck := &c.shop.hands[index], exact.NewStream(c.Seed, "grab")
	feet, forward := level.Wide(&c.Positions[h.row].Vec3), level.Vec{X: float64(h.direction[0]), Z: float64(h.direction[1])}
	side, height := h.grab.Reach()
	length, below := float64(h.grab.Range), float64(c.Kind(h.row).Definition.Body.Radius)
	middle := feet.Along(forward, length/2)
	c.shop.index.Near(float32(middle.X), float32(middle.Z), exact.Mul(h.grab.Range, 0.5)+side, func(p spatial.Point) {
		to := level.Vec{X: float64(p.X), Y: float64(p.Y), Z: float64(p.Z)}.Sub(feet)
		along, row := to.Dot(forward), int32(c.Store.RowOf(uint32(p.Row)))
		if along < 0 || along > length || math.Abs(to.Dot(rightOf(forward))) > float64(side) || to.Y < -below || to.Y > float64(height) ||
			c.Products.Roles[row] != components.Authority {
			return
		}
		own := luck.At(uint64(c.IDs[h.row]), int64(c.Tick))
		dice := luck.At(own.Uint64(), int64(c.Products.IDs[row]))
		c.shop.claims = append(c.shop.claims, claim{dice.Uint64(), int32(math.Round(to.Flat().Len() * 1000)), index, row})
	})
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

// reelIn draws a grabbed product to its cart, to arrive when its time is up.
func (c *Chunk) reelIn(row int32) {
	all := &c.Products
	holder, ok := c.sights.Locate(all.States[row].Owner)
	if !ok || c.Modes[holder].Is(components.Dead) {
		c.ChangeProduct(row, components.ProductFalling, 0)
		return
	}
	position, left := &all.Positions[row].Vec3, max(all.Goods[row].Reel-c.Tick, 0)
	if *position = exact.AddScaled(*position, c.hold(holder).Sub(*position), 1/float32(left+1)); left == 0 {
		c.ChangeProduct(row, components.ProductLoaded, 0)
	}
}
