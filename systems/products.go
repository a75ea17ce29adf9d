package systems

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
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
	claims  []claim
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

// Stock is a product to be spawned.
type Stock struct {
	Goods components.Goods
	Price components.Price
	// Appears is the tick on which it goes on display by itself.
	Appears ecs.Tick
}

// AdmitProducts must come before products are spawned, between steps.
func (w *World) AdmitProducts() {
	w.Features |= hasProducts
	w.Expand()
}

// FillProduct makes a new row a product in the state none.
func (w *World) FillProduct(row int32, stock Stock) {
	all := &w.Products
	stock.Goods.Origin = cmp.Or(stock.Goods.Origin, all.IDs[row])
	all.Positions[row].Vec3, all.Goods[row], all.Prices[row], all.Due[row] = stock.Goods.Home, stock.Goods, stock.Price, stock.Appears
	all.States[row].Since = w.Tick
	w.Tally.Stocked++
}

// retire removes a paid product, and orders another for its place.
func (c *Chunk) retire(row int32) {
	all := &c.Products
	c.RemoveLater(all.IDs[row])
	if old := &all.Goods[row]; old.Restock > 0 {
		c.shop.refills = append(c.shop.refills, Stock{
			Goods: components.Goods{Origin: old.Origin, Home: old.Home, Restock: old.Restock, Sale: old.Sale},
			Price: all.Prices[row], Appears: all.States[row].Since + old.Restock,
		})
	}
}

// refill spawns the restocks, after the products that they replace have made room.
func (w *World) refill() {
	if first, err := w.Grow(w.Layout.Products, len(w.shop.refills)); err == nil {
		for i, stock := range w.shop.refills {
			w.FillProduct(first+int32(i), stock)
		}
	}
	w.shop.refills = w.shop.refills[:0]
}

// withdraw accounts for a product that is about to be removed.
func (w *World) withdraw(row int32) {
	all := &w.Products
	if w.shop.indexed {
		w.shop.index.Drop(int32(all.IDs[row].Slot()))
	}
	switch {
	case all.Roles[row] != components.Authority:
	case all.States[row].Phase == components.ProductPaid:
		w.Tally.Sold++
	default:
		w.unload(row)
		w.Tally.Withdrawn++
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
		next.Drop = millimetres(c.clearOfLevel(c.ProductPlace(row)))
		next.Owner, next.Drops, all.Due[row], goods.Placed = 0, next.Drops+1, c.Tick+1, true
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

// Sales lists the last purchase from each place that has had one.
func (w *World) Sales() []components.Sale { return w.shop.sales }

func (c *Chunk) sell(row int32) {
	all := &c.Products
	goods, buyer, price := &all.Goods[row], all.States[row].Owner, all.Prices[row]
	if goods.Sale <= 0 || int(goods.Sale) > len(c.shop.sales) {
		c.shop.sales = append(c.shop.sales, components.Sale{})
		goods.Sale = int32(len(c.shop.sales))
	}
	sale := &c.shop.sales[goods.Sale-1]
	*sale = components.Sale{Origin: goods.Origin, Product: all.IDs[row], Buyer: buyer, Tick: c.Tick, Price: price, Times: sale.Times + 1}
	if holder, ok := c.sights.Locate(buyer); ok {
		c.Baskets[holder].Score += float64(price)
		c.Baskets[holder].Bought++
	}
	c.Tally.Takings += float64(price)
}

// IndexProducts readies the index. No worker may be running.
func (w *World) IndexProducts() {
	if w.shop.indexed && !w.shop.index.Crowded() {
		return
	}
	w.shop.index.Reset(len(w.Products.IDs))
	w.shop.indexed = true
	for row := range int32(len(w.Products.IDs)) {
		w.reindex(row)
	}
}

func (w *World) reindex(row int32) {
	switch key := int32(w.Products.IDs[row].Slot()); {
	case !w.shop.indexed:
	case w.Products.States[row].Phase.Grabbable():
		w.shop.index.Put(key, &w.Products.Positions[row].Vec3)
	default:
		w.shop.index.Drop(key)
	}
}

// NearestProduct finds the product that can be grabbed and is horizontally nearest to a point, within a
// reach. The lower id wins a tie.
func (w *World) NearestProduct(from mgl32.Vec3, reach float32) (row int32, found bool) {
	least, nearest := exact.Mul(reach, reach), int32(0)
	for radius := min(2, reach); ; radius = min(3*radius, exact.Sqrt(least)*1.001) {
		w.shop.index.Near(from[0], from[2], radius, func(p spatial.Point) {
			dx, dz := p.X-from[0], p.Z-from[2]
			if square := float32(dx*dx) + float32(dz*dz); square < least || square == least && (!found || p.Row < nearest) {
				nearest, least, found = p.Row, square, true
			}
		})
		if exact.Mul(radius, radius) >= least || radius > spatial.Farthest {
			break
		}
	}
	if found {
		row = int32(w.Store.RowOf(uint32(nearest)))
	}
	return row, found
}
