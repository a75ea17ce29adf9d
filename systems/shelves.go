package systems

import (
	"cmp"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
)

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
