package sim

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/systems"
	"github.com/riposte-sim/riposte/systems/state"
)

// rowHead is the bytes that a row starts with: the mark of its game, and its table.
const rowHead = 8

// findRowMark sums up all that gives a row's numbers their meaning, which the level does not.
// It leaves the lowest byte to the table.
func (g *Game) findRowMark() uint64 {
	digest := g.Digest()
	return ecs.Mix(0, ecs.Bytes([]uint64{digest.Rules, digest.Components})) << 8
}

// openRow returns the table of a row of this game's, and the state in it.
func (g *Game) openRow(row []byte) (table ecs.Table, data []byte, err error) {
	switch {
	case len(row) < rowHead || row[0] >= state.Tables:
		return 0, nil, errors.New("the row is of no kind of entity")
	case binary.LittleEndian.Uint64(row)-uint64(row[0]) != g.rowMark():
		return 0, nil, errors.New("the row is of a game with other rules or components")
	}
	return ecs.Table(row[0]), row[rowHead:], nil
}

// AppendRow appends all of one entity's state, its extensions' too, to out. Only a game with the same rules and
// components takes the row, and it means something only near the same tick: it is no file format.
func (w *World) AppendRow(out []byte, id ID) ([]byte, error) {
	table, row, err := w.find(id, "append row")
	if err != nil {
		return out, err
	}
	out = binary.LittleEndian.AppendUint64(out, w.game.rowMark()+uint64(table))
	return w.core.Store.AppendRow(out, table, row), nil
}

// WriteRow replaces an entity's state with a row, between steps. Its role stays as it is.
func (w *World) WriteRow(id ID, data []byte) error {
	table, row, err := w.find(id, "write row")
	if err != nil {
		return err
	}
	given, data, err := w.game.openRow(data)
	if err == nil && given != table {
		err = errors.New("the row is not of this kind of entity")
	}
	if err == nil {
		err = w.rows.Write(table, int32(row), data)
	}
	if err != nil {
		return fmt.Errorf("%v: %w", id, err)
	}
	w.noteOverwritten("World.WriteRow")
	return nil
}

// SpawnRow adds an entity under the id that it has in another world, between steps.
func (w *World) SpawnRow(id ID, role Role, data []byte) error {
	if err := errors.Join(w.between("spawn row"), checkRole(role)); err != nil {
		return err
	}
	table, data, err := w.game.openRow(data)
	if err == nil {
		err = w.rows.Spawn(table, id, role, data)
	}
	if err != nil {
		return fmt.Errorf("%v: %w", id, err)
	}
	w.noteOverwritten("World.SpawnRow")
	return nil
}

// Role returns what this world may do with an entity.
func (w *World) Role(id ID) (Role, error) {
	table, ok := w.core.Store.TableOf(id)
	if !ok {
		if a, isNew := w.newborn(id); isNew {
			return a.Role(), nil
		}
		return 0, fmt.Errorf("%v: %w", id, ErrNoEntity)
	}
	row, _ := w.core.Store.Locate(table, id)
	return w.core.RolesOf(table)[row], nil
}

// SetRole sets what this world may do with an entity, between steps. Roles are saved but not hashed.
func (w *World) SetRole(id ID, role Role) error {
	table, row, err := w.find(id, "set role")
	err = errors.Join(err, checkRole(role))
	if err == nil {
		w.note(Call{Kind: CallSetRole, ID: id, Number: int(role)})
		systems.SetRole(w.core, table, int32(row), role)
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
