package shop

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

const (
	// restingSpeed is the rebound under which a product stays down, in m/s.
	restingSpeed = 0.8
	// terminalSpeed caps a product's fall, in m/s.
	terminalSpeed = 50
)

// moverIn readies the mover for a product, and returns the way from a product's centre to its lowest point.
func moverIn(w *state.World, level collide.View) (m *collide.Mover, toFeet collide.Vec) {
	m = &w.Serial.Scratch.Mover
	m.View, m.Body = level, &w.Game.ProductBody
	return m, collide.Vec{Y: -m.Body.Radius}
}

// clearOfLevel is the nearest place to a centre where a product fits, or else that centre.
func clearOfLevel(w *state.World, level collide.View, centre mgl32.Vec3) mgl32.Vec3 {
	if m, toFeet := moverIn(w, level); m.Place(collide.Wide(&centre).Add(toFeet)) {
		return m.Feet.Sub(toFeet).Vec3()
	}
	return centre
}

// tumble lets a product fall, bounce and come to rest. It lies still on any ground that it could stand on.
func tumble(w *state.World, row int32) {
	all, settings, dt := &w.Products, &w.Game.Shop, w.Game.Rules.Dt
	goods, position := &all.Goods[row], &all.Positions[row].Vec3
	if !goods.Placed { // it goes clear of the level as that was when the tick began, and onto any platform under it
		level := w.LevelAt(w.Match.Tick)
		*position = clearOfLevel(w, level, *position)
		goods.Placed, goods.Platform = true, actor.PlatformUnder(level, *position)
	}
	m, toFeet := moverIn(w, w.Serial.Level())
	feet, velocity := collide.Wide(position).Add(toFeet), collide.Wide(&goods.Velocity)
	if m.HasPlatforms() {
		var crushed bool
		feet, crushed = m.Ride(feet, &collide.Passenger{Platform: goods.Platform})
		if crushed {
			reshelve(w, row)
			return
		}
	}

	move := velocity
	velocity.Y = max(velocity.Y+float64(exact.Mul(settings.Gravity, dt)), -terminalSpeed)
	move.Y = (move.Y + velocity.Y) / 2
	m.AirMove(feet, move.Scale(float64(dt)), collide.Gait{})
	m.Feet.Sub(toFeet).Store(position)
	bounce(w, goods, m, velocity)
	if position[1] < m.KillHeight() {
		reshelve(w, row)
	} else if !goods.Moving && !m.NearPlatform() {
		all.Due[row] = ecs.Never
	}
	Reindex(w, row)
}

// bounce sets a product's velocity by what its last move met.
func bounce(w *state.World, goods *components.Goods, m *collide.Mover, velocity collide.Vec) {
	settings := &w.Game.Shop
	if m.Walls.Len() > 0 {
		slid := m.Walls.Clip(velocity)
		velocity = slid.Along(slid.Sub(velocity), float64(settings.Bounce))
	}
	// Its velocity is relative to the platform that it is on or bounces over, as an actor's is.
	stillOver := m.OverPlatform(int(goods.Platform), collide.Capsule{Feet: m.Feet.Vec3(), Radius: settings.Radius})
	if (m.Grounded || !stillOver) && m.Platform != goods.Platform {
		at := m.Feet.Vec3()
		change := actor.PlatformVelocity(w, goods.Platform, at).Sub(actor.PlatformVelocity(w, m.Platform, at))
		velocity, goods.Platform = velocity.Add(collide.Wide(&change)), m.Platform
	}
	goods.Moving = true
	if m.Grounded {
		normal := m.Ground()
		into := min(velocity.Dot(normal), 0)
		rebound := exact.Mul(-into, float64(settings.Bounce))
		velocity = velocity.Along(normal, -into).Scale(float64(1-settings.Grip)).Along(normal, rebound)
		if rebound < restingSpeed {
			velocity, goods.Moving = collide.Vec{}, false
		}
	}
	velocity.Store(&goods.Velocity)
}

// reshelve puts a product that fell out of the world, or was crushed, back at its place, where it stays. It keeps its
// phase, since the table has no way back to display, and the move is sent as a drop.
func reshelve(w *state.World, row int32) {
	all, level := &w.Products, w.Serial.Level()
	next, goods := all.States[row], &all.Goods[row]
	next.Drop = millimetres(clearOfLevel(w, level, goods.Home))
	next.Drops, next.Changes, next.Previous = next.Drops+1, next.Changes+1, next.Phase
	ApplyState(w, row, next)
	goods.Velocity, goods.Moving, goods.Platform = mgl32.Vec3{}, false, 0

	// With something under it, it settles; with nothing, it would only fall out again.
	down := mgl32.Vec3{goods.Home[0], level.KillHeight(), goods.Home[2]}
	if _, held := level.Ray(next.DropPlace(), down); !held || next.Phase == components.ProductDisplay {
		all.Due[row] = ecs.Never
	}
}
