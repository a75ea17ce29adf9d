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
	switch table {
	case w.Layout.Products:
		return w.Products.Roles
	case w.Layout.Projectiles:
		return w.Projectiles.Roles
	}
	return w.Roles
}

// SetRole sets an entity's role, between steps.
func (w *World) SetRole(table ecs.Table, row int32, role components.Role) {
	w.RolesOf(table)[row] = role
	switch table {
	case actorTable:
		w.Proxies = w.Proxies || role == components.Proxy
		w.Admit(w.Kind(row))
		if w.Modes[row].Is(components.Stunned | components.Frozen | components.Hanging) {
			w.Expand()
		}
		if w.Modes[row].Is(components.Affected) {
			w.admitCombat()
		}
		w.whole.Refresh(row)
	case productTable:
		w.AdmitProducts()
		w.reindex(row)
	case projectileTable:
		w.admitCombat()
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
	w.rebind(table)
	return w.writeChecked(table, int32(row), role, state)
}

func (w *World) writeChecked(table ecs.Table, row int32, role components.Role, state []byte) error {
	lean := !w.Store.Expanded(table)
	err := w.Store.WriteRow(table, int(row), state)
	if lean && w.Store.Expanded(table) {
		w.expanded()
	}
	if err == nil {
		w.SetRole(table, row, role)
	}
	return err
}

// checkRow reads a row into a world of one entity of each kind, so that a bad one changes nothing.
func (w *World) checkRow(table ecs.Table, state []byte) error {
	if w.trial == nil {
		w.trial = NewWorld(&w.Setup, 0)
		w.trial.Expand()
		for each := range ecs.Table(Tables) {
			if _, err := w.trial.Grow(each, 1); err != nil {
				return err
			}
		}
	}
	if err := w.trial.Store.WriteRow(table, 0, state); err != nil {
		return err
	}
	return w.trial.checkEntity(table, 0)
}

// checkEntity refuses a state that the systems could not run on.
func (w *World) checkEntity(table ecs.Table, row int32) error {
	switch table {
	case productTable:
		return w.checkProduct(row)
	case projectileTable:
		return w.checkProjectile(row)
	}
	if err := w.checkActor(row); err != nil || len(w.Fighters) == 0 {
		return err
	}
	return w.checkFighter(row)
}

func (w *World) checkProduct(row int32) error {
	all := &w.Products
	if all.States[row].Phase >= components.ProductPhases || !within(all.Positions[row].Vec3, 2*level.Edge) ||
		!within(all.Goods[row].Home, level.Edge) || !within(all.Goods[row].Velocity, fastest) || !within(all.States[row].DropPlace(), 2*level.Edge) {
		return errors.New("the row's product is in no valid state or place")
	}
	return nil
}

func (w *World) checkActor(row int32) error {
	if int(w.Identities[row].Character) >= len(w.Characters) {
		return errors.New("the row's character is not of this game")
	}
	kind, combo, buffer := w.Kind(row), &w.Combos[row], &w.Buffers[row]
	stick, facing, aim, mode := w.Sticks[row].Vec2, w.Facings[row].Vec2, w.Aims[row].Vec2, w.Modes[row]
	switch {
	case combo.Action != components.NoAction && !kind.Owns(combo.Action):
		return errors.New("the row's action is not of its character")
	case int(w.Footings[row].Jump) >= len(w.Actions):
		return errors.New("the row's jump is not of this game")
	case int(w.Modes[row].Mode) >= len(w.ModeNames):
		return errors.New("the row's mode is not of this game")
	case buffer.Len > kind.Slots:
		return errors.New("the row's buffer holds more presses than it has slots")
	case !within(w.Positions[row].Vec3, 2*level.Edge) || !within(w.Velocities[row].Vec3, fastest),
		len(w.Carries) > 0 && !within(w.Carries[row].Vec3, fastest):
		return errors.New("the row's position or velocity is out of range")
	case !(max(exact.Len2(stick), exact.Len2(facing), exact.Len2(combo.Direction)) < 1.001):
		return errors.New("the row's stick, facing or direction is longer than 1")
	case exact.Len2(facing) < shortestFacing:
		return errors.New("the row faces nowhere")
	case !exact.Finite(float32(w.Healths[row]), float32(w.HealthRests[row]), aim[0], aim[1]):
		return errors.New("the row's health or aim is not finite")
	case mode.Is(components.Aiming) && aim == mgl32.Vec2{}, mode.Is(components.Chorded) && len(kind.Chords) == 0,
		mode.Is(components.Carried|components.Riding) && len(w.Carries) == 0,
		mode.Is(components.AirUsed) && kind.AirSlots == 0, mode.Mode == components.Dash && combo.Action == components.NoAction:
		return errors.New("the row's mode or conditions do not fit the rest of it")
	}
	return nil
}

// shortestFacing is less than any stick that gives a direction.
const shortestFacing = 1e-7

// fastest is a speed that no rule gives, in m/s.
const fastest = 1e7

func (w *World) checkFighter(row int32) error {
	kind, f := w.Kind(row), &w.Fighters[row]
	bad := f.Next != components.NoAction && !kind.Owns(f.Next) || f.Level > components.MaxSkillLevel ||
		!within(f.Goal, 2*level.Edge) || !within(f.Home, 2*level.Edge) || w.Baskets[row].Count > ecs.MaxEntities ||
		!(exact.Len2(f.HomeFacing) < 1.001) || len(w.Chordings) > 0 && w.Chordings[row].Len > components.MaxSlots
	for _, level := range w.LevelsOf(row) {
		bad = bad || level > components.MaxSkillLevel
	}
	for _, e := range w.EffectsOf(row) {
		bad = bad || int(e.Kind) >= len(w.Effects) || !exact.Finite(float32(e.Shield))
	}
	if bad {
		return errors.New("the row's state of combat is not one that this game can reach")
	}
	return nil
}

func (w *World) checkProjectile(row int32) error {
	p := &w.Projectiles.States[row]
	if !w.isProjectile(p.Action, p.Entry) || !within(p.Velocity, fastest) ||
		!within(w.Projectiles.Positions[row].Vec3, 2*level.Edge) || !exact.Finite(p.Damage) || !(exact.Len2(p.Direction) < 1.001) {
		return errors.New("the row's projectile is not one of this game")
	}
	return nil
}

func (w *World) isProjectile(action components.ActionID, entry uint8) bool {
	if int(action) >= len(w.Actions) {
		return false
	}
	skill := w.Actions[action].Skill
	return skill != nil && int(entry) < len(skill.Hitboxes) && skill.Hitboxes[entry].Projectile != nil
}

// within reports whether every coordinate is a number no larger than a bound.
func within(v mgl32.Vec3, bound float32) bool {
	return max(v[0], v[1], v[2], -v[0], -v[1], -v[2]) <= bound
}
