package systems

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
)

const (
	// restingSpeed is the rebound under which a product stays down, in m/s.
	restingSpeed = 0.8
	// restingSlope is the steepest ground on which it does, in degrees.
	restingSlope = 35
	// terminalSpeed caps a product's fall, in m/s.
	terminalSpeed = 50
)

func (c *Chunk) productMover(view collide.View) (m *collide.Mover, toFeet collide.Vec) {
	m = &c.mover
	m.View, m.Body = view, &c.ProductBody
	return m, collide.Vec{Y: -m.Body.Radius}
}

// clearOfLevel is the nearest place to a centre where a product fits, or else that centre.
func (c *Chunk) clearOfLevel(view collide.View, centre mgl32.Vec3) mgl32.Vec3 {
	if m, toFeet := c.productMover(view); m.Place(collide.Wide(&centre).Add(toFeet)) {
		return m.Feet.Sub(toFeet).Vec3()
	}
	return centre
}

// placeProduct moves a product clear of the level as that was when the tick began, and onto any platform under it.
func (c *Chunk) placeProduct(row int32) {
	goods, position := &c.Products.Goods[row], &c.Products.Positions[row].Vec3
	view := c.Level.At(int32(c.Tick), c.TickRate)
	*position = c.clearOfLevel(view, *position)
	goods.Placed, goods.Platform = true, c.platformUnder(view, *position)
}

// tumble lets a product fall, bounce and come to rest. It lies still on any ground that it could stand on.
func (c *Chunk) tumble(row int32) {
	all := &c.Products
	goods, position := &all.Goods[row], &all.Positions[row].Vec3
	if !goods.Placed {
		c.placeProduct(row)
	}
	m, toFeet := c.productMover(c.View())
	feet, velocity := collide.Wide(position).Add(toFeet), collide.Wide(&goods.Velocity)
	if c.Level.HasPlatforms() {
		var crushed bool
		if feet, crushed = m.Ride(feet, &collide.Passenger{Platform: goods.Platform}); crushed {
			c.reshelve(row)
			return
		}
	}

	move := velocity
	velocity.Y = max(velocity.Y+float64(exact.Mul(c.Shop.Gravity, c.Dt)), -terminalSpeed)
	move.Y = (move.Y + velocity.Y) / 2
	m.AirMove(feet, move.Scale(float64(c.Dt)), collide.Gait{})
	m.Feet.Sub(toFeet).Store(position)
	if m.Walls.Len() > 0 {
		slid := m.Walls.Clip(velocity)
		velocity = slid.Along(slid.Sub(velocity), float64(c.Shop.Bounce))
	}
	// Its velocity is relative to the platform that it is on or bounces over, as an actor's is.
	platform := goods.Platform
	if m.Grounded || !m.OverPlatform(int(platform), collide.Capsule{Feet: m.Feet.Vec3(), Radius: c.Shop.Radius}) {
		platform = m.Platform
	}
	if platform != goods.Platform {
		velocity = velocity.Add(collide.Wide(new(c.platformVelocity(goods.Platform).Sub(c.platformVelocity(platform)))))
	}
	if goods.Moving, goods.Platform = true, platform; m.Grounded {
		normal := m.Ground()
		into := min(velocity.Dot(normal), 0)
		rebound := exact.Mul(-into, float64(c.Shop.Bounce))
		if velocity = velocity.Along(normal, -into).Scale(float64(1-c.Shop.Grip)).Along(normal, rebound); rebound < restingSpeed {
			velocity, goods.Moving = collide.Vec{}, false
		}
	}
	velocity.Store(&goods.Velocity)
	if position[1] < c.Level.KillHeight() {
		c.reshelve(row)
	} else if !goods.Moving && !m.NearPlatform() {
		all.Due[row] = ecs.Never
	}
	c.reindex(row)
}

// reshelve puts a product that fell out of the world, or was crushed, back at its place, where it stays. It keeps its
// phase, since the table has no way back to display, and the move is sent as a drop.
func (c *Chunk) reshelve(row int32) {
	all := &c.Products
	next, goods := all.States[row], &all.Goods[row]
	next.Drop, next.Drops, next.Changes, next.Previous = millimetres(c.clearOfLevel(c.View(), goods.Home)), next.Drops+1, next.Changes+1, next.Phase
	c.ApplyProductState(row, next)
	goods.Velocity, goods.Moving, goods.Platform = mgl32.Vec3{}, false, 0

	// With something under it, it settles; with nothing, it would only fall out again.
	down := mgl32.Vec3{goods.Home[0], c.Level.KillHeight(), goods.Home[2]}
	if _, held := c.View().Ray(next.DropPlace(), down); !held || next.Phase == components.ProductDisplay {
		all.Due[row] = ecs.Never
	}
}
