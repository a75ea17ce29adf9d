package systems

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/level"
)

// RolesOf returns the roles of a table's entities.
func (w *World) RolesOf(table ecs.Table) []components.Role {
	if table == w.Layout.Products {
		return w.Products.Roles
	}
	return w.Roles
}

// SetRole sets an entity's role, between steps.
func (w *World) SetRole(table ecs.Table, row int32, role components.Role) {
	w.RolesOf(table)[row] = role
	if table == w.Layout.Actors {
		w.Proxies = w.Proxies || role == components.Proxy
		w.admit(w.Kind(row))
		w.whole.Refresh(row)
	}
}

// WriteRow replaces an entity's state, between steps, unless the systems could not run on it.
func (w *World) WriteRow(table ecs.Table, row int32, state []byte) error {
	if err := w.checkRow(table, state); err != nil {
		return err
	}
	return w.writeChecked(table, row, w.RolesOf(table)[row], state)
}

// SpawnRow adds an entity with a given id and state, between steps.
func (w *World) SpawnRow(table ecs.Table, id ecs.ID, role components.Role, state []byte) error {
	if err := w.checkRow(table, state); err != nil {
		return err
	}
	row, err := w.Store.SpawnAs(table, id)
	if err != nil {
		return err
	}
	w.rebind()
	return w.writeChecked(table, int32(row), role, state)
}

func (w *World) writeChecked(table ecs.Table, row int32, role components.Role, state []byte) error {
	err := w.Store.WriteRow(table, int(row), state)
	if err == nil {
		w.SetRole(table, row, role)
	}
	return err
}

// checkRow reads a row into a world of one actor and one product, so that a bad one changes nothing.
func (w *World) checkRow(table ecs.Table, state []byte) error {
	if w.trial == nil {
		w.trial = NewWorld(&w.Setup, 0)
		for _, each := range []ecs.Table{w.Layout.Actors, w.Layout.Products} {
			if _, err := w.trial.Grow(each, 1); err != nil {
				return err
			}
		}
	}
	if err := w.trial.Store.WriteRow(table, 0, state); err != nil {
		return err
	}
	if table == w.Layout.Products {
		return w.trial.checkProduct(0)
	}
	return w.trial.checkActor(0)
}

func (w *World) checkProduct(row int32) error {
	if w.Products.States[row].Phase >= components.ProductPhases || !within(w.Products.Positions[row].Vec3, 2*level.Edge) {
		return errors.New("the row's product is in no valid state or place")
	}
	return nil
}

func (w *World) checkActor(row int32) error {
	const fastest = 2e4 // m/s
	if int(w.Identities[row].Character) >= len(w.Kinds) {
		return errors.New("the row's character is not of this game")
	}
	kind, combo, buffer := w.Kind(row), &w.Combos[row], &w.Buffers[row]
	ownMove := len(kind.Moves) > 0 && int(combo.Action-kind.Moves[0].ID) < len(kind.Moves)
	stick, facing := w.Sticks[row].Vec2, w.Facings[row].Vec2
	switch {
	case combo.Action != components.NoAction && !ownMove:
		return errors.New("the row's action is not of its character")
	case int(w.Footings[row].Jump) >= len(w.Moves):
		return errors.New("the row's jump is not of this game")
	case int(w.Modes[row].Mode) >= len(w.ModeNames):
		return errors.New("the row's mode is not of this game")
	case buffer.Len > kind.Slots:
		return errors.New("the row's buffer holds more presses than it has slots")
	case !within(w.Positions[row].Vec3, 2*level.Edge) || !within(w.Velocities[row].Vec3, fastest):
		return errors.New("the row's position or velocity is out of range")
	case !(max(exact.Len2(stick), exact.Len2(facing), exact.Len2(combo.Direction)) < 1.001):
		return errors.New("the row's stick, facing or direction is longer than 1")
	case exact.Len2(facing) < 1e-7:
		return errors.New("the row faces nowhere")
	case !exact.Finite(float32(w.Healths[row])):
		return errors.New("the row's health is not finite")
	}
	return nil
}

// within reports whether every coordinate is a number no larger than a bound.
func within(v mgl32.Vec3, bound float32) bool {
	return max(v[0], v[1], v[2], -v[0], -v[1], -v[2]) <= bound
}
