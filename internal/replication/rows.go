package replication

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/systems"
	"github.com/riposte-sim/riposte/systems/state"
)

// Rows writes rows into one world, between steps, unless the systems could not run on them.
type Rows struct {
	World *state.World
	// trial has one entity of each kind. A row is read into it first, so that a bad one changes nothing.
	trial *state.World
}

// Write replaces an entity's state.
func (r *Rows) Write(table ecs.Table, row int32, data []byte) error {
	if err := r.check(table, data); err != nil {
		return err
	}
	return r.write(table, row, r.World.RolesOf(table)[row], data)
}

// Spawn adds an entity with a given id and state.
func (r *Rows) Spawn(table ecs.Table, id ecs.ID, role components.Role, data []byte) error {
	if err := r.check(table, data); err != nil {
		return err
	}
	row, err := r.World.GrowAs(table, id)
	if err != nil {
		return err
	}
	return r.write(table, row, role, data)
}

func (r *Rows) write(table ecs.Table, row int32, role components.Role, data []byte) error {
	err := r.World.WriteRow(table, row, data)
	if err == nil {
		systems.SetRole(r.World, table, row, role)
	}
	return err
}

func (r *Rows) check(table ecs.Table, data []byte) error {
	if r.trial == nil {
		r.trial = state.NewWorld(r.World.Game, 0, nil)
		r.trial.Expand()
		for each := range ecs.Table(state.Tables) {
			if _, err := r.trial.Grow(each, 1); err != nil {
				return err
			}
		}
	}
	if err := r.trial.WriteRow(table, 0, data); err != nil {
		return err
	}
	return r.trial.Check(table, 0)
}
