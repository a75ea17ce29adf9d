package systems

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/combat"
	"github.com/riposte-sim/riposte/systems/input"
	"github.com/riposte-sim/riposte/systems/pieces"
	"github.com/riposte-sim/riposte/systems/shop"
	"github.com/riposte-sim/riposte/systems/state"
)

// SpawnRequest is an actor to be spawned.
type SpawnRequest struct {
	Identity components.Identity
	Spot     actor.Spot
	Health   float32 // 0 for all
	Facing   mgl32.Vec2
}

// Spawn adds some actors, or none, between steps. It returns the row of the first.
func Spawn(w *state.World, requests ...SpawnRequest) (first int32, err error) {
	for i := range requests {
		w.Admit(&w.Game.Rules.Characters[requests[i].Identity.Character])
	}
	first, err = w.Grow(state.ActorTable, len(requests))
	if err != nil {
		return 0, err
	}
	for i := range requests {
		fill(w.Serial.Actor(first+int32(i)), &requests[i])
	}
	return first, nil
}

// fill makes a new row an actor.
func fill(a state.Actor, request *SpawnRequest) {
	actors := a.Chunk.Actors
	actors.Identities[a.Row], *a.Facing() = request.Identity, request.Facing
	actor.Occupy(a, request.Spot)
	character, mode := a.Character(), &actors.Modes[a.Row]
	mode.Mode = compiled.Resting(*mode)
	if character.AlwaysFlies {
		*mode = components.MovementMode{Mode: components.Fly}
	}
	actor.KeepToPlane(a)
	if character.Fights { // and not whenever the table has room, which depends on who came first
		actor.SetHome(a)
		actor.NoteBirth(a)
		for slot := range character.Skills {
			*actors.Levels.At(a.Row, slot) = 1
		}
	}
	actor.Replenish(a)
	if request.Health > 0 {
		actors.Healths[a.Row] = min(actors.Healths[a.Row], components.Health(request.Health))
	}
	actor.Rebuild(a)
}

// Remove takes an entity, if it lives, out of the world between steps.
func Remove(w *state.World, id ecs.ID) {
	table, lives := w.Store.TableOf(id)
	if !lives {
		return
	}
	row := int32(w.Store.RowOf(id.Slot()))
	switch table {
	case state.ActorTable:
		if a := w.Serial.Actor(row); a.Role() != components.Proxy {
			actor.Interrupt(a)
			input.BufferLatched(a)
			actor.ClearPresses(a)
			shop.DropAll(a)
			pieces.Depart(a)
		}
		actor.Refresh(&w.Serial)             // while the stale are still in their rows
		w.Serial.Requests.Reactions.Forget() // nothing reacts to the end of one who leaves
	case state.ProductTable:
		shop.Withdraw(w, row)
	}
	w.Delete(table, row)
}

// SetRole sets an entity's role, between steps. It readies the world for any state that the entity was given.
func SetRole(w *state.World, table ecs.Table, row int32, role components.Role) {
	w.RolesOf(table)[row] = role
	switch table {
	case state.ActorTable:
		a := w.Serial.Actor(row)
		w.Match.Proxies = w.Match.Proxies || role == components.Proxy
		pieces.Admit(a)
		takeOn(a)
	case state.ProductTable:
		w.Enable(state.HasProducts)
		shop.Reindex(w, row)
	case state.ProjectileTable:
		w.Enable(state.HasCombat)
	}
}

// takeOn readies the world for an actor whose row was written whole.
func takeOn(a state.Actor) {
	w := a.World()
	w.Admit(a.Character())
	w.Admit(actor.Born(a))
	if a.Is(actor.AnyStatus) {
		w.Expand()
	}
	if a.Is(components.Affected) {
		w.Enable(state.HasCombat)
	}
	actor.Rebuild(a)
}

// Settle fires the reactions that wait, and brings in their summons, between steps.
func (r *Runner) Settle() {
	if r.reactive() {
		r.react()
		r.summoner.spawn(r.World)
	}
}

// applyRequests spawns and then removes what the systems asked for.
func (r *Runner) applyRequests() {
	w := r.World
	r.admitNewborns()
	if w.Match.Features&state.HasCombat != 0 || len(w.Serial.Requests.LateStrikes) > 0 {
		r.landLastStrikes()
	}
	for _, c := range w.Chunks {
		if len(c.Requests.Shots) > 0 {
			combat.SpawnShots(c)
		}
	}
	r.Settle()
	for _, c := range w.Chunks {
		ApplyRemovals(c)
	}
	ApplyRemovals(&w.Serial)
	if len(w.Level.Departed) > 0 {
		r.Settle()
	}
	r.shop.Restock(w)
}

// ApplyRemovals removes the entities that were asked for through a chunk, between steps.
func ApplyRemovals(c *state.Chunk) {
	for _, id := range c.Requests.Removals {
		Remove(c.World, id)
	}
	c.Requests.Removals = c.Requests.Removals[:0]
}
