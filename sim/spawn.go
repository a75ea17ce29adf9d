package sim

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/systems"
)

// Actor is how an actor starts.
type Actor struct {
	// Character names its rules. Empty means "default".
	Character string
	// Position is its feet. A body inside the level is moved clear; where it cannot fit, that is an error.
	Position mgl32.Vec3
	// Facing is a direction along X and Z. Zero means +Z.
	Facing mgl32.Vec2
	Team   Team
	// Health, if not 0, takes the place of its character's, up to that.
	Health float32
}

// Spawn adds an actor. Inside a system the actor, and so its id, comes to life at the end of the tick.
// In a system of a replica, such as a client's world, it adds nothing and returns the zero id.
func (w *World) Spawn(actor Actor) (ID, error) {
	birth, err := w.birth(actor)
	if err != nil {
		return 0, err
	}
	if err := w.serial("spawn"); err != nil {
		return 0, err
	}
	if w.core.Stepping && w.replica {
		return 0, nil
	}
	if w.core.Stepping {
		return w.core.SpawnLater(birth)
	}
	w.core.Admit(&w.core.Characters[birth.Identity.Character])
	row, err := w.core.Grow(w.core.Layout.Actors, 1)
	if err != nil {
		return 0, err
	}
	w.core.Fill(row, birth)
	w.note(spawnCall(w.core.IDs[row], &actor))
	return w.core.IDs[row], nil
}

// SpawnAll adds many actors, or none, between steps. It is quicker than one by one.
func (w *World) SpawnAll(actors []Actor) ([]ID, error) {
	if err := w.between("spawn all"); err != nil {
		return nil, err
	}
	births := make([]systems.Birth, len(actors))
	for i, actor := range actors {
		var err error
		if births[i], err = w.birth(actor); err != nil {
			return nil, fmt.Errorf("actor at index %d: %w", i, err)
		}
	}
	for _, birth := range births {
		w.core.Admit(&w.core.Characters[birth.Identity.Character])
	}
	first, err := w.core.Grow(w.core.Layout.Actors, len(births))
	if err != nil {
		return nil, err
	}
	for i, birth := range births {
		w.core.Fill(first+int32(i), birth)
		if w.journal != nil {
			w.report(spawnCall(w.core.IDs[int(first)+i], &actors[i]))
		}
	}
	return slices.Clone(w.core.IDs[first:]), nil
}

// CheckSpawn returns the error, if any, that [World.Spawn] would give for an actor, short of a full world.
func (w *World) CheckSpawn(actor Actor) error {
	_, err := w.birth(actor)
	return err
}

func (w *World) birth(actor Actor) (birth systems.Birth, err error) {
	birth = systems.Birth{Identity: components.Identity{Team: actor.Team}, Facing: mgl32.Vec2{0, 1}}
	if birth.Identity.Character, err = w.game.kindIndex(actor.Character); err != nil {
		return birth, err
	}
	if birth.Health = actor.Health; !(actor.Health >= 0) {
		return birth, fmt.Errorf("the health is %v, but must be above 0", actor.Health)
	}
	if !exact.Finite(actor.Facing[:]...) {
		return birth, fmt.Errorf("the facing %v is not finite", actor.Facing)
	}
	if actor.Facing != (mgl32.Vec2{}) {
		birth.Facing = exact.PlainZeros(exact.Unit2(actor.Facing))
	}
	if err := checkPosition(actor.Position); err != nil {
		return birth, err
	}
	birth.Spot, err = w.chunk().FindSpot(birth.Identity.Character, actor.Position)
	return birth, err
}

func checkPosition(position mgl32.Vec3) error {
	for _, at := range position {
		if !(at >= -level.Edge && at <= level.Edge) {
			return fmt.Errorf("the position %v is not within %d m of the origin on every axis", position, level.Edge)
		}
	}
	return nil
}

// Remove takes an actor or a product out of the world, and gives its row to the last one. An actor's
// action ends and its presses are cleared, with events. Inside a system, that happens at the end of the tick.
// In a system of a replica, such as a client's world, it removes nothing.
func (w *World) Remove(id ID) error {
	if w.scope != nil {
		_, err := w.locate(id)
		if err == nil && !w.replica {
			if w.core.Stepping {
				w.note(Call{Kind: CallRemove, ID: id})
			}
			w.scope.RemoveLater(id)
		}
		return err
	}
	if !w.Has(id) {
		return fmt.Errorf("%v: %w", id, ErrNoEntity)
	}
	if !w.core.Stepping {
		w.note(Call{Kind: CallRemove, ID: id})
		w.core.Remove(id)
	} else if !w.replica {
		w.core.Whole().RemoveLater(id)
	}
	return nil
}

// Has reports whether an id names an actor or a product that is in the world.
func (w *World) Has(id ID) bool {
	_, ok := w.core.Store.TableOf(id)
	return ok
}
