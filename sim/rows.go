package sim

import (
	"errors"
	"fmt"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/systems"
)

// AppendRow appends all of one actor's or product's state, its extensions' too, to out. A row means
// something only to a world of the same game that is near the same tick: it is no file format.
func (w *World) AppendRow(out []byte, id ID) ([]byte, error) {
	table, row, err := w.find(id, "append row")
	if err != nil {
		return out, err
	}
	return w.core.Store.AppendRow(append(out, byte(table)), table, row), nil
}

// WriteRow replaces an entity's state with a row, between steps. Its role stays as it is.
func (w *World) WriteRow(id ID, state []byte) error {
	table, row, err := w.find(id, "write row")
	if err != nil {
		return err
	}
	if len(state) == 0 || ecs.Table(state[0]) != table {
		return fmt.Errorf("%v: the row is not of this kind of entity", id)
	}
	if err := w.core.WriteRow(table, int32(row), state[1:]); err != nil {
		return fmt.Errorf("%v: %w", id, err)
	}
	w.breakJournal("World.WriteRow")
	return nil
}

// SpawnRow adds an entity under the id that it has in another world, between steps.
func (w *World) SpawnRow(id ID, role Role, state []byte) error {
	if err := errors.Join(w.between("spawn row"), checkRole(role)); err != nil {
		return err
	}
	if len(state) == 0 || state[0] >= systems.Tables {
		return fmt.Errorf("%v: the row is of no kind of entity", id)
	}
	if err := w.core.SpawnRow(ecs.Table(state[0]), id, role, state[1:]); err != nil {
		return fmt.Errorf("%v: %w", id, err)
	}
	w.breakJournal("World.SpawnRow")
	return nil
}

// Role returns what this world may do with an entity.
func (w *World) Role(id ID) (Role, error) {
	table, ok := w.core.Store.TableOf(id)
	if !ok {
		return 0, fmt.Errorf("%v: %w", id, ErrNoEntity)
	}
	row, _ := w.core.Store.Locate(table, id)
	return w.core.RolesOf(table)[row], nil
}

// SetRole sets what this world may do with an entity, between steps. Roles are saved but not hashed.
func (w *World) SetRole(id ID, role Role) error {
	table, row, err := w.find(id, "set role")
	if err = errors.Join(err, checkRole(role)); err == nil {
		w.note(Call{Kind: CallSetRole, ID: id, Number: int(role)})
		w.core.SetRole(table, int32(row), role)
	}
	return err
}

func checkRole(role Role) error {
	if role > Proxy {
		return fmt.Errorf("%v is no role", role)
	}
	return nil
}

// find locates an entity of any kind, between steps.
func (w *World) find(id ID, call string) (table ecs.Table, row int, err error) {
	table, ok := w.core.Store.TableOf(id)
	if !ok {
		return 0, 0, fmt.Errorf("%v: %w", id, ErrNoEntity)
	}
	row, _ = w.core.Store.Locate(table, id)
	return table, row, w.between(call)
}
