// Package replication is what crosses from one world to another: a [View], which is what others are shown
// of an entity, and a row, which is all of its state.
package replication

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/shop"
	"github.com/riposte-sim/riposte/systems/state"
)

// View is an entity's state rounded to whole words, of which the first change most often.
// An actor's ends with those of its extensions' components that all players are sent.
type View []uint32

// The units of a view's first six words, which are its position and its velocity.
const (
	PlacesPerMetre  = state.PlacesPerMetre
	SpeedsPerMetreS = 16
)

// The words that every kind of entity has.
const (
	positionWord = 0
	velocityWord = 3
	facingWord   = 6
	kindWord     = 7 // the table in the lowest two bits, and an actor's mode or a product's phase
	firstDetail  = 8
)

// farthest bounds the coordinates of a view, in metres.
const farthest = 1 << 15

// ViewSize is the words in each view of a game's.
func ViewSize(game *state.Game) int {
	return max(thingWords, extensionsWord(&game.Rules)+(game.Layout.ScopeBytes(components.ScopeAll)+3)/4)
}

// Position is to within 2 mm.
func (v View) Position() mgl32.Vec3 { return v.vector(positionWord, PlacesPerMetre) }

// Velocity is to within 0.04 m/s.
func (v View) Velocity() mgl32.Vec3 { return v.vector(velocityWord, SpeedsPerMetreS) }

func (v View) vector(first int, perUnit float32) mgl32.Vec3 {
	v = v[first:][:3]
	return mgl32.Vec3{float32(int32(v[0])) / perUnit, float32(int32(v[1])) / perUnit, float32(int32(v[2])) / perUnit}
}

func (v View) setMotion(position, velocity *mgl32.Vec3) {
	round := func(x, perUnit float32) uint32 {
		return uint32(int32(math.Floor(float64(exact.Mul(x, perUnit)) + 0.5)))
	}
	place, speed := v[positionWord:][:3], v[velocityWord:][:3]
	place[0], speed[0] = round(position[0], PlacesPerMetre), round(velocity[0], SpeedsPerMetreS)
	place[1], speed[1] = round(position[1], PlacesPerMetre), round(velocity[1], SpeedsPerMetreS)
	place[2], speed[2] = round(position[2], PlacesPerMetre), round(velocity[2], SpeedsPerMetreS)
}

func (v View) id(first int) ecs.ID        { return ecs.ID(v[first])<<32 | ecs.ID(v[first+1]) }
func (v View) setID(first int, id ecs.ID) { v[first], v[first+1] = id.Slot(), id.Generation() }
func (v View) table() ecs.Table           { return ecs.Table(v[kindWord] & 3) }

// Fill writes an entity's view, between steps.
func Fill(w *state.World, v View, table ecs.Table, row int32) {
	clear(v)
	switch table {
	case state.ActorTable:
		viewActor(w.Serial.Actor(row), v)
	case state.ProductTable:
		viewProduct(w, row, v)
	case state.ProjectileTable:
		viewProjectile(w, row, v)
	}
	v[kindWord] |= uint32(table)
}

var errBadView = errors.New("the view is not one of this game")

// CheckView refuses a view that the world could not show.
func CheckView(w *state.World, v View) error {
	if len(v) != ViewSize(w.Game) || !state.Within(v.Position(), farthest) {
		return errBadView
	}
	valid := false
	switch v.table() {
	case state.ActorTable:
		valid = validActor(w.Game, v)
	case state.ProductTable:
		product := v.ProductState()
		valid = max(product.Phase, product.Previous) < components.ProductPhases &&
			state.Within(product.DropPlace(), farthest)
	case state.ProjectileTable:
		p := v.projectile()
		valid = w.Game.Rules.IsProjectile(p.Action, p.Entry)
	}
	if !valid {
		return errBadView
	}
	return nil
}

// Show makes a proxy look as a checked view does, between steps. One that is new is spawned at the
// view's position; otherwise the position is left to [Slide], unless a product has been dropped.
func Show(w *state.World, id ecs.ID, v View) (err error) {
	table := v.table()
	index, known := w.Store.Locate(table, id)
	row := int32(index)
	if !known {
		row, err = w.GrowAs(table, id)
		if err != nil {
			return err
		}
		w.RolesOf(table)[row] = components.Proxy
	}
	switch table {
	case state.ActorTable:
		showActor(w.Serial.Actor(row), v, known)
	case state.ProductTable:
		showProduct(w, row, v, known)
	case state.ProjectileTable:
		w.Projectiles.States[row] = v.projectile()
	}
	if !known {
		return Slide(w, table, row, v.Position())
	}
	return nil
}

// Slide moves a proxy.
func Slide(w *state.World, table ecs.Table, row int32, position mgl32.Vec3) error {
	if !state.Within(position, farthest) {
		return fmt.Errorf("the position %v is far outside the world", position)
	}
	w.PositionsOf(table)[row].Vec3 = position
	if table == state.ProductTable {
		shop.Reindex(w, row)
	} else {
		w.Perception.NoteMove()
	}
	return nil
}

// Seek sets the next tick, between steps, and changes nothing else.
func Seek(w *state.World, tick ecs.Tick) {
	w.Match.Tick, w.Serial.Coming = tick, tick
	for row, role := range w.Actors.Roles {
		if role != components.Proxy {
			actor.Rebuild(w.Serial.Actor(int32(row)))
		}
	}
}
