package replication

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/systems/shop"
	"github.com/riposte-sim/riposte/systems/state"
)

// The words of a product's view, and of a projectile's. An id takes two.
const (
	ownerWord   = firstDetail
	sinceWord   = ownerWord + 2
	changesWord = sinceWord + 1
	hitboxWord  = changesWord // a projectile's
	dropWord    = changesWord + 1
	priceWord   = dropWord + 3
	originWord  = priceWord + 1
	thingWords  = originWord + 2
)

// IsActor reports whether the view is an actor's.
func (v View) IsActor() bool { return v.table() == state.ActorTable }

// IsProduct reports whether the view is a product's.
func (v View) IsProduct() bool { return v.table() == state.ProductTable }

// Phase is a product's.
func (v View) Phase() components.ProductPhase { return components.ProductPhase(v[kindWord] >> 2 & 7) }

// ProductState is a product's whole state, exactly.
func (v View) ProductState() components.ProductState {
	return components.ProductState{
		Owner: v.id(ownerWord), Drop: [3]int32{int32(v[dropWord]), int32(v[dropWord+1]), int32(v[dropWord+2])},
		Since: ecs.Tick(v[sinceWord]), Changes: v[changesWord], Drops: uint16(v[kindWord] >> 8),
		Phase: v.Phase(), Previous: components.ProductPhase(v[kindWord] >> 5 & 7),
	}
}

func viewProduct(w *state.World, row int32, v View) {
	product, goods := &w.Products.States[row], &w.Products.Goods[row]
	v.setMotion(new(shop.Place(w, row)), &goods.Velocity)
	v.setID(ownerWord, product.Owner)
	v.setID(originWord, goods.Origin)
	v[kindWord] = uint32(product.Phase)<<2 | uint32(product.Previous)<<5 | uint32(product.Drops)<<8
	v[sinceWord], v[changesWord] = uint32(product.Since), product.Changes
	v[priceWord] = math.Float32bits(float32(w.Products.Prices[row]))
	for axis, millimetres := range product.Drop {
		v[dropWord+axis] = uint32(millimetres)
	}
}

func showProduct(w *state.World, row int32, v View, known bool) {
	all, velocity := &w.Products, v.Velocity()
	all.Goods[row] = components.Goods{Origin: v.id(originWord), Velocity: velocity, Moving: velocity != mgl32.Vec3{}}
	all.Prices[row], all.Due[row] = components.Price(math.Float32frombits(v[priceWord])), ecs.Never
	if !known {
		all.States[row] = v.ProductState()
		w.Enable(state.HasProducts)
	}
	shop.ApplyState(w, row, v.ProductState())
}

func viewProjectile(w *state.World, row int32, v View) {
	p := &w.Projectiles.States[row]
	v.setMotion(&w.Projectiles.Positions[row].Vec3, &p.Velocity)
	v.setID(ownerWord, p.Owner)
	v[hitboxWord] = uint32(p.Action) | uint32(p.Entry)<<16 | uint32(p.Level)<<24
}

func (v View) projectile() components.Projectile {
	hitbox := v[hitboxWord]
	return components.Projectile{
		Owner: v.id(ownerWord), Velocity: v.Velocity(),
		Action: components.ActionID(hitbox), Entry: uint8(hitbox >> 16), Level: components.SkillLevel(hitbox >> 24),
	}
}
