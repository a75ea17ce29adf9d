package systems

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/heap"
	"github.com/riposte-sim/riposte/internal/spatial"
)

// shop is the world's part of the products system.
type shop struct {
	// sales is the ledger's last purchase from each place. It is state.
	sales []components.Sale
	// index holds the products that can be grabbed, by slot. It is a cache, rebuilt after a restore.
	index   spatial.Index
	indexed bool

	due     []int32
	claims  heap.Heap // of each hand's distance to its choice, over its index
	tried   []spatial.Neighbour
	hands   []hand
	refills []Stock
}

// Tally counts the products that have come and gone. Those in the world are Stocked - Sold - Withdrawn.
type Tally struct {
	// Sold counts those that were paid for and then removed, and Withdrawn those removed unpaid.
	Stocked, Sold, Withdrawn int64
	// Takings is the sum of the prices paid.
	Takings float64
}

// runProducts moves products, and then pays, spills and grabs: in that order, so that what a cart has
// carried into a checkout is safe.
func runProducts(w *World) {
	w.Gather()
	w.IndexProducts()
	c := &w.whole
	c.coming = w.Tick + 1 // also with no actor to have moved
	c.tendProducts()
	c.tendBaskets()
	for _, chunk := range w.chunks {
		w.shop.hands = append(w.shop.hands, chunk.hands...)
		chunk.hands = chunk.hands[:0]
	}
	c.grab()
}

// tendProducts runs the products that are due. One at rest never is.
func (c *Chunk) tendProducts() {
	all, now := &c.Products, c.Tick
	if c.WakeAll {
		now = ecs.Never
	}
	if cap(c.shop.due) < len(all.Due) {
		c.shop.due = make([]int32, 0, len(all.Due)+len(all.Due)/8)
	}
	for _, row := range c.Kernels.Due(all.Due, now, 0, c.shop.due) {
		if all.Due[row] > c.Tick || all.Roles[row] != components.Authority {
			continue
		}
		switch all.States[row].Phase {
		case components.ProductNone:
			c.ChangeProduct(row, components.ProductDisplay, 0)
		case components.ProductGrabbed:
			c.reelIn(row)
		case components.ProductPaid:
			c.retire(row)
		default:
			c.tumble(row)
		}
	}
}

// ChangeProduct is the one way that the authority changes a product's state. The table must list the
// change. The owner is the actor that grabs; the later phases keep it.
func (c *Chunk) ChangeProduct(row int32, to components.ProductPhase, owner ecs.ID) {
	all := &c.Products
	next, goods := all.States[row], &all.Goods[row]
	next.Previous, next.Phase, next.Since, next.Changes = next.Phase, to, c.Tick, next.Changes+1
	goods.Velocity, goods.Platform, goods.Moving, all.Due[row] = mgl32.Vec3{}, 0, to.Traits().Physics, ecs.Never
	switch to {
	case components.ProductDisplay:
		all.Due[row] = asSoonAsPossible
	case components.ProductGrabbed:
		next.Owner = owner
		c.load(row, owner)
	case components.ProductFalling:
		next.Drop = millimetres(c.clearOfLevel(c.View(), c.ProductPlace(row)))
		next.Owner, next.Drops, all.Due[row], goods.Placed = 0, next.Drops+1, c.Tick+1, true
		goods.Platform = c.platformUnder(c.View(), next.DropPlace())
		c.unload(row)
	case components.ProductPaid:
		all.Positions[row].Vec3, all.Due[row] = c.ProductPlace(row), c.Tick+ecs.Tick(c.Shop.Linger.Up(c.TickRate))
		c.unload(row)
		c.sell(row)
	}
	c.ApplyProductState(row, next)
}

// ApplyProductState gives a product a state and all that follows from it, on server and client alike.
// A product that has been dropped is at the state's place, to the millimetre.
func (c *Chunk) ApplyProductState(row int32, next components.ProductState) {
	all := &c.Products
	state := &all.States[row]
	if next.Previous != next.Phase && next.Changes != state.Changes {
		c.events = append(c.events, components.Event{
			Kind: components.ProductChanged, Tick: c.Tick, Actor: cmp.Or(next.Owner, state.Owner), Target: all.IDs[row],
			From: components.Mode(next.Previous), To: components.Mode(next.Phase),
		})
	}
	if next.Drops != state.Drops {
		all.Positions[row].Vec3 = next.DropPlace()
	}
	*state = next
	c.reindex(row)
}

func millimetres(position mgl32.Vec3) (rounded [3]int32) {
	for axis, metres := range position {
		rounded[axis] = int32(math.Round(float64(metres) * 1000))
	}
	return rounded
}

// ProductPlace is where a product is. A loaded one has no place of its own, and is in its cart.
func (w *World) ProductPlace(row int32) mgl32.Vec3 {
	state := &w.Products.States[row]
	if holder, ok := w.sights.Locate(state.Owner); ok && state.Phase == components.ProductLoaded {
		return w.hold(holder)
	}
	return w.Products.Positions[row].Vec3
}

// hold is where an actor keeps products: the centre of its upper end.
func (w *World) hold(row int32) mgl32.Vec3 {
	place, body := w.Positions[row].Vec3, &w.Kind(row).Definition.Body
	place[1] += body.Height - body.Radius
	return place
}
