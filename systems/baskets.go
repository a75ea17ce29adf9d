package systems

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
)

// An actor's products are a stack, from [components.Basket.Top] down through [components.Goods.Under].

// LocateProduct finds a product's row.
func (w *World) LocateProduct(id ecs.ID) (row int32, ok bool) {
	index, ok := w.Store.Locate(w.Layout.Products, id)
	return int32(index), ok
}

func (w *World) load(row int32, owner ecs.ID) {
	if holder, ok := w.sights.Locate(owner); ok {
		basket := &w.Baskets[holder]
		w.Products.Goods[row].Under, basket.Top = basket.Top, w.Products.IDs[row]
		basket.Count++
	}
}

// unload takes a product out of its owner's stack, if it is in one.
func (w *World) unload(row int32) {
	all := &w.Products
	holder, ok := w.sights.Locate(all.States[row].Owner)
	if !ok {
		return
	}
	basket := &w.Baskets[holder]
	for link, left := &basket.Top, basket.Count; left > 0; left-- {
		next, ok := w.LocateProduct(*link)
		if !ok {
			return
		}
		if next == row {
			*link, all.Goods[row].Under = all.Goods[row].Under, 0
			basket.Count--
			return
		}
		link = &all.Goods[next].Under
	}
}

// eachCarried calls visit for an actor's products from the top, until it returns false. Visit may unload the one given.
func (w *World) eachCarried(holder int32, visit func(row int32) bool) {
	id := w.Baskets[holder].Top
	for left := w.Baskets[holder].Count; left > 0; left-- {
		row, ok := w.LocateProduct(id)
		if !ok || w.Products.Roles[row] != components.Authority {
			return
		}
		if id = w.Products.Goods[row].Under; !visit(row) {
			return
		}
	}
}

// Full reports whether a cart has no room for another product.
func (w *World) Full(row int32) bool {
	return int(w.Baskets[row].Count) >= w.Kind(row).Definition.Capacity
}

// tendBaskets makes the dead drop what they carry, those in a checkout pay for it, and the jolted spill it.
func (c *Chunk) tendBaskets() {
	for row := range int32(len(c.Baskets)) {
		if c.Baskets[row].Count == 0 && !c.Modes[row].Is(components.Jolted) || c.Roles[row] != components.Authority {
			continue
		}
		if c.Modes[row].Is(components.Dead) {
			c.dropAll(row)
		} else if c.passesCheckout(row) {
			c.eachCarried(row, func(product int32) bool {
				if c.Products.States[product].Phase == components.ProductLoaded {
					c.ChangeProduct(product, components.ProductPaid, 0)
				}
				return true
			})
		}
		if c.Modes[row].Is(components.Jolted) {
			c.Modes[row].Conditions &^= components.Jolted
			c.spill(row)
		}
	}
}

// passesCheckout reports whether an actor was in a checkout at any point of this tick's move.
func (c *Chunk) passesCheckout(row int32) bool {
	const ankle = 0.1 // m, so that a checkout which starts at the floor holds a cart that stands in it
	now := c.Positions[row].Add(mgl32.Vec3{0, ankle, 0})
	_, inside := c.Level.Checkout(now, exact.AddScaled(now, c.Velocities[row].Add(c.FrameVelocity(row)), -float32(c.Paces[row])))
	return inside
}

// dropAll lets go of the products that an actor carries or reels in.
func (c *Chunk) dropAll(holder int32) {
	c.eachCarried(holder, func(row int32) bool {
		c.drop(holder, row)
		return true
	})
}

// jolt notes a collision at some speed, which may spill a cart.
func (c *Chunk) jolt(row int32, speed float64) {
	if limit := c.Kind(row).Definition.SpillSpeed; limit > 0 && speed > float64(limit) && len(c.Baskets) > 0 &&
		c.Baskets[row].Count > 0 && c.Roles[row] == components.Authority {
		c.Modes[row].Conditions |= components.Jolted
	}
}

// spill drops the products that a jolted cart loaded last.
func (c *Chunk) spill(holder int32) {
	left := c.Kind(holder).Definition.Spill
	c.eachCarried(holder, func(row int32) bool {
		if left > 0 && c.Products.States[row].Phase == components.ProductLoaded {
			c.drop(holder, row)
			left--
		}
		return left > 0
	})
}

// drop lets a product fall. A loaded one is thrown out, with luck that depends only on it and the tick.
func (c *Chunk) drop(holder, row int32) {
	thrown := c.Products.States[row].Phase == components.ProductLoaded
	if c.ChangeProduct(row, components.ProductFalling, 0); !thrown {
		return
	}
	dice := exact.NewStream(c.Seed, "spill").At(uint64(c.Products.IDs[row]), int64(c.Tick))
	speed := func() float32 { return exact.Mul(c.Shop.Scatter, exact.Mul(1+dice.Float(), 0.5)) }
	away := exact.Scale2(dice.Direction(), speed())
	c.Products.Goods[row].Velocity = exact.AddScaled(mgl32.Vec3{away[0], speed(), away[1]}, c.Velocities[holder].Vec3, 0.5).
		Add(c.FrameVelocity(holder).Sub(c.platformVelocity(c.Products.Goods[row].Platform)))
}
