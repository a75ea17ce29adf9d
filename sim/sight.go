package sim

import (
	"fmt"

	"github.com/riposte-sim/riposte/systems/state"
)

// Sighting is what one actor can see of another. Inside a step, it is as the last tick left it, and so is
// safe to read from a [Batch] or a parallel [System]. Its fields are ID, Position, Health, Mode, Team and Action.
type Sighting = state.Sighting

// Watch lets [World.Look] and [World.NearestEnemy] be called inside a step, which costs a copy of what
// they see on each tick. A world with a character that fights does so anyway.
func (w *World) Watch() {
	if !w.busy() {
		if !w.watched {
			w.note(Call{Kind: CallWatch})
		}
		w.watched = true
		w.core.Enable(state.HasPerception)
	}
}

// visible finds any actor, also one outside a parallel system's share.
func (w *World) visible(id ID) (int32, error) {
	if !w.core.Perception.Available() {
		return 0, errUnwatched
	}
	row, ok := w.core.Locate(id)
	if !ok {
		return 0, fmt.Errorf("actor %v: %w", id, ErrNoEntity)
	}
	return row, nil
}

// Look sees any actor.
func (w *World) Look(id ID) (Sighting, error) {
	row, err := w.visible(id)
	if err != nil {
		return Sighting{}, err
	}
	return *w.core.Perception.Look(row), nil
}

// NearestEnemy sees the nearest living actor that another could hit, within a reach in metres.
// If there is none, the sighting's ID is 0. A tie goes to the lowest X, Z and Y, and then to the least health.
func (w *World) NearestEnemy(id ID, reach float32) (Sighting, error) {
	row, err := w.visible(id)
	if err != nil || !(reach >= 0) {
		return Sighting{}, err
	}
	perception := &w.core.Perception
	enemy, found := perception.NearestEnemy(row, perception.Look(row).Position, min(reach, 1e5))
	if !found {
		return Sighting{}, nil
	}
	return *perception.Look(enemy), nil
}

var errUnwatched = fmt.Errorf("look, before World.Watch: %w", ErrStepping)
