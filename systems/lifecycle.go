package systems

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/compiled"
)

// Birth is an actor to be spawned.
type Birth struct {
	Identity components.Identity
	Spot     Spot
	Health   float32 // 0 for all
	Facing   mgl32.Vec2
}

// Grow adds rows to a table and returns the first. The caller must fill them.
func (w *World) Grow(table ecs.Table, count int) (first int32, err error) {
	row, err := w.Store.Spawn(table, count)
	w.rebind(table)
	return int32(row), err
}

// Fill makes a new row an actor.
func (w *World) Fill(row int32, birth Birth) {
	c := &w.whole
	w.Identities[row], w.Facings[row].Vec2 = birth.Identity, birth.Facing
	c.occupy(row, birth.Spot)
	kind, mode := w.Kind(row), &w.Modes[row]
	if mode.Mode = bySupport(*mode); kind.Fly != nil && kind.Fly.Button == 0 {
		*mode = components.MovementMode{Mode: components.Fly}
	}
	if kind.Fights { // and not whenever the table has room, which depends on who came first
		c.setHome(row)
		for slot := range kind.Skills {
			w.LevelsOf(row)[slot] = 1
		}
	}
	if c.replenish(row); birth.Health > 0 {
		w.Healths[row] = min(w.Healths[row], components.Health(birth.Health))
	}
	c.Refresh(row)
}

// Admit must come before a kind of actor is spawned, between steps. It turns on the systems and the
// columns that the kind needs.
func (w *World) Admit(kind *compiled.Character) {
	if kind.Definition.Body.Solid {
		w.Features |= hasSolids
	}
	if kind.Fights {
		w.admitCombat()
	}
	if w.Stuns || kind.Definition.Capacity > 0 || kind.AirSlots > 0 || max(kind.Cooldowns, len(kind.Resources)) > leanSlots {
		w.Expand()
	}
}

func (w *World) admitCombat() {
	w.Features |= hasCombat | hasSights
	w.Expand()
}

// Expand gives every actor the state of combat, between steps.
func (w *World) Expand() {
	if !w.Store.Expanded(w.Layout.Actors) {
		w.Store.Expand(w.Layout.Actors)
		w.expanded()
	}
}

func (w *World) expanded() {
	w.rebind(w.Layout.Actors)
	for row := range w.Strikes {
		w.Strikes[row] = ecs.Never
	}
}

// SpawnLater asks for an actor at the end of the running tick, and returns the id that it will have.
func (w *World) SpawnLater(birth Birth) (ecs.ID, error) {
	id, err := w.Store.Upcoming(len(w.births))
	if err == nil {
		w.births = append(w.births, birth)
	}
	return id, err
}

// RemoveLater asks for an entity to be removed at the end of the running tick.
func (c *Chunk) RemoveLater(id ecs.ID) { c.removals = append(c.removals, id) }

// Remove takes an entity, if it lives, out of the world between steps.
func (w *World) Remove(id ecs.ID) {
	table, ok := w.Store.TableOf(id)
	if !ok {
		return
	}
	row, _ := w.Store.Locate(table, id)
	if table == w.Layout.Actors && w.Roles[row] != components.Proxy {
		w.whole.interrupt(int32(row))
		w.whole.takePresses(int32(row))
		w.whole.clearBuffer(int32(row))
		if len(w.Baskets) > 0 {
			w.whole.dropAll(int32(row))
		}
	} else if table == w.Layout.Products {
		w.withdraw(int32(row))
	}
	w.Store.Remove(table, row)
	w.rebind(table)
}

// applyRequests spawns and then removes what the systems asked for.
func (w *World) applyRequests() {
	if len(w.births) > 0 {
		for _, birth := range w.births {
			w.Admit(&w.Characters[birth.Identity.Character])
		}
		first, err := w.Grow(w.Layout.Actors, len(w.births))
		if err != nil {
			panic(err) // SpawnLater has checked for room
		}
		for i, birth := range w.births {
			w.Fill(first+int32(i), birth)
		}
		w.births = w.births[:0]
	}
	for _, c := range w.chunks {
		if c.taps = c.taps[:0]; len(c.shots) > 0 {
			w.spawnShots(c)
		}
	}
	for _, c := range w.chunks {
		c.applyRemovals()
	}
	w.whole.applyRemovals()
	if len(w.shop.refills) > 0 {
		w.refill()
	}
}

func (c *Chunk) applyRemovals() {
	if len(c.removals) == 0 {
		return
	}
	for _, id := range c.removals {
		c.Remove(id)
	}
	c.removals = c.removals[:0]
}
