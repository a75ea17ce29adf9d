package sim

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/systems"
)

// Sighting is what one actor can see of another. Inside a step, it is as the last tick left it, and so is
// safe to read from a [Batch] or a parallel [System].
type Sighting struct {
	ID       ID
	Position mgl32.Vec3
	Health   float32
	Team     Team
	Mode     components.MovementMode
	Action   components.ActionID
}

// Watch lets [World.Look] and [World.NearestEnemy] be called inside a step, which costs a copy of what
// they see on each tick. A world with a character that fights does so anyway.
func (w *World) Watch() {
	if !w.core.Stepping {
		w.core.Watch()
	}
}

func (w *World) sights(id ID) (*systems.Sights, int32, error) {
	sights := w.core.Sights()
	if sights == nil {
		return nil, 0, fmt.Errorf("look, before World.Watch: %w", ErrStepping)
	}
	row, ok := sights.Locate(id)
	if !ok {
		return nil, 0, fmt.Errorf("actor %v: %w", id, ErrNoEntity)
	}
	return sights, row, nil
}

func (w *World) sighting(sights *systems.Sights, row int32) Sighting {
	position, mode, health, combo := sights.Look(row)
	return Sighting{w.core.IDs[row], position, float32(health), w.core.Identities[row].Team, mode, combo.Action}
}

// Look sees any actor.
func (w *World) Look(id ID) (Sighting, error) {
	sights, row, err := w.sights(id)
	if err != nil {
		return Sighting{}, err
	}
	return w.sighting(sights, row), nil
}

// NearestEnemy sees the nearest living actor that another could hit, within a reach in metres.
// If there is none, the sighting's ID is 0.
func (w *World) NearestEnemy(id ID, reach float32) (Sighting, error) {
	sights, row, err := w.sights(id)
	if err != nil || !(reach >= 0) {
		return Sighting{}, err
	}
	position, _, _, _ := sights.Look(row)
	enemy, found := sights.NearestEnemy(row, position, min(reach, 1e5))
	if !found {
		return Sighting{}, nil
	}
	return w.sighting(sights, enemy), nil
}
