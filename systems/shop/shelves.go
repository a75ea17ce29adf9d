package shop

import (
	"cmp"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/systems/state"
)

// Stock is a product to be spawned.
type Stock struct {
	Goods components.Goods
	Price components.Price
	// Appears is the tick on which it goes on display by itself.
	Appears ecs.Tick
}

// Fill makes a new row a product in the state none.
func Fill(w *state.World, row int32, stock Stock) {
	all := &w.Products
	stock.Goods.Origin = cmp.Or(stock.Goods.Origin, all.IDs[row])
	all.Positions[row].Vec3, all.Goods[row], all.Prices[row] = stock.Goods.Home, stock.Goods, stock.Price
	all.Due[row], all.States[row].Since = stock.Appears, w.Match.Tick
	w.Match.Tally.Stocked++
}

// retire removes a paid product, and orders another for its place.
func (s *Shop) retire(w *state.World, row int32) {
	all := &w.Products
	w.Serial.RemoveLater(all.IDs[row])
	if old := &all.Goods[row]; old.Restock > 0 {
		s.restocks = append(s.restocks, Stock{
			Goods: components.Goods{Origin: old.Origin, Home: old.Home, Restock: old.Restock, Sale: old.Sale},
			Price: all.Prices[row], Appears: all.States[row].Since + old.Restock,
		})
	}
}

// Restock spawns what this tick has ordered, after the products that it replaces have made room.
func (s *Shop) Restock(w *state.World) {
	if len(s.restocks) == 0 {
		return
	}
	if first, err := w.Grow(state.ProductTable, len(s.restocks)); err == nil {
		for i, stock := range s.restocks {
			Fill(w, first+int32(i), stock)
		}
	}
	s.restocks = s.restocks[:0]
}

// Withdraw accounts for a product that is about to be removed.
func Withdraw(w *state.World, row int32) {
	all := &w.Products
	if all.Indexed {
		all.Index.Drop(int32(all.IDs[row].Slot()))
	}
	switch {
	case all.Roles[row] != components.Authority:
	case all.States[row].Phase == components.ProductPaid:
		w.Match.Tally.Sold++
	default:
		unload(w, row)
		w.Match.Tally.Withdrawn++
	}
}

func sell(w *state.World, row int32) {
	all, match := &w.Products, &w.Match
	goods, buyer, price := &all.Goods[row], all.States[row].Owner, all.Prices[row]
	if goods.Sale <= 0 || int(goods.Sale) > len(match.Sales) {
		match.Sales = append(match.Sales, components.Sale{})
		goods.Sale = int32(len(match.Sales))
	}
	sale := &match.Sales[goods.Sale-1]
	*sale = components.Sale{
		Origin: goods.Origin, Product: all.IDs[row], Buyer: buyer, Tick: match.Tick, Price: price, Times: sale.Times + 1,
	}
	if cart, found := w.Locate(buyer); found {
		basket := w.Actors.Baskets.Edit(cart)
		basket.Score += float64(price)
		basket.Bought++
	}
	match.Tally.Takings += float64(price)
}
