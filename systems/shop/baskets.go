package shop

import (
	"iter"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// An actor's products are a stack, from [components.Basket.Top] down through [components.Goods.Under].

func load(w *state.World, row int32, owner ecs.ID) {
	if cart, found := w.Locate(owner); found {
		basket := w.Actors.Baskets.Edit(cart)
		w.Products.Goods[row].Under, basket.Top = basket.Top, w.Products.IDs[row]
		basket.Count++
	}
}

// unload takes a product out of its owner's stack, if it is in one.
func unload(w *state.World, row int32) {
	all := &w.Products
	cart, found := w.Locate(all.States[row].Owner)
	if !found {
		return
	}
	basket := w.Actors.Baskets.Edit(cart)
	for link, left := &basket.Top, basket.Count; left > 0; left-- {
		next, found := w.LocateProduct(*link)
		if !found {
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

// Carried goes through the rows of an actor's products from the top. The loop may unload the one given.
func Carried(cart state.Actor) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		w, id := cart.World(), cart.Basket().Top
		for range cart.Basket().Count {
			row, found := w.LocateProduct(id)
			if !found || w.Products.Roles[row] != components.Authority {
				return
			}
			id = w.Products.Goods[row].Under
			if !yield(row) {
				return
			}
		}
	}
}

// tendBaskets makes the dead drop what they carry, those in a checkout pay for it, and the jolted spill it.
func tendBaskets(w *state.World) {
	for row := range int32(len(w.Actors.IDs)) {
		cart := w.Serial.Actor(row)
		if cart.Basket().Count == 0 && !cart.Is(components.Jolted) || cart.Role() != components.Authority {
			continue
		}
		if cart.Is(components.Dead) {
			DropAll(cart)
		} else if passesCheckout(cart) {
			pay(cart)
		}
		if cart.Is(components.Jolted) {
			cart.Clear(components.Jolted)
			spill(cart)
		}
	}
}

// passesCheckout reports whether an actor was in a checkout at any point of this tick's move.
func passesCheckout(cart state.Actor) bool {
	const ankle = 0.1 // m, so that a checkout which starts at the floor holds a cart that stands in it
	feet, velocity := cart.Position(), *cart.Velocity()
	if cart.Is(components.Riding | components.Carried) {
		velocity = velocity.Add(actor.FrameVelocity(cart))
	}
	now := mgl32.Vec3{feet[0], feet[1] + ankle, feet[2]}
	before := exact.AddScaled(now, velocity, -float32(cart.Chunk.Actors.TimeSteps[cart.Row]))
	_, inside := cart.World().Game.Level.Checkout(now, before)
	return inside
}

func pay(cart state.Actor) {
	for row := range Carried(cart) {
		if w := cart.World(); w.Products.States[row].Phase == components.ProductLoaded {
			ChangeProduct(w, row, components.ProductPaid, 0)
		}
	}
}

// spill drops the products that a jolted cart loaded last.
func spill(cart state.Actor) {
	left := cart.Character().Definition.Spill
	for row := range Carried(cart) {
		if left == 0 {
			return
		}
		if cart.World().Products.States[row].Phase == components.ProductLoaded {
			Drop(cart, row)
			left--
		}
	}
}

// DropAll lets go of the products that an actor carries or reels in.
func DropAll(cart state.Actor) {
	for row := range Carried(cart) {
		Drop(cart, row)
	}
}

// Drop lets a product fall. A loaded one is thrown out at random, by only its id and the tick.
func Drop(cart state.Actor, row int32) {
	w, goods := cart.World(), &cart.World().Products.Goods[row]
	thrown := w.Products.States[row].Phase == components.ProductLoaded
	ChangeProduct(w, row, components.ProductFalling, 0)
	if !thrown {
		return
	}
	random := exact.NewStream(w.Match.Seed, "spill").At(uint64(w.Products.IDs[row]), int64(w.Match.Tick))
	speed := func() float32 { return exact.Mul(w.Game.Shop.Scatter, exact.Mul(1+random.Float(), 0.5)) }
	away := exact.Scale2(random.Direction(), speed())
	throw := exact.AddScaled(mgl32.Vec3{away[0], speed(), away[1]}, *cart.Velocity(), 0.5)
	goods.Velocity = throw.Add(actor.FrameVelocity(cart).Sub(actor.PlatformVelocity(w, goods.Platform, *cart.Position())))
}
