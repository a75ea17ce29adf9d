package sim

import (
	"fmt"
	"math"

	"github.com/riposte-sim/riposte/systems"
)

// Damage takes health from an actor. At 0 it dies, and further damage does nothing.
func (w *World) Damage(id ID, amount float32) error {
	c, row, err := w.changeBy(id, "damage", float64(amount))
	if err == nil {
		c.Damage(row, amount)
	}
	return err
}

// Heal gives health to a living actor, up to its character's.
func (w *World) Heal(id ID, amount float32) error {
	c, row, err := w.changeBy(id, "healing", float64(amount))
	if err == nil {
		c.Heal(row, amount)
	}
	return err
}

// SetResource sets the points that an actor has of a resource, up to its max.
func (w *World) SetResource(id ID, name string, points float64) error {
	c, row, err := w.changeBy(id, name, points)
	if err != nil {
		return err
	}
	kind := c.Kind(row)
	slot, err := poolSlot(kind, name)
	if err != nil {
		return err
	}
	c.SetAmount(row, slot, c.Units(min(points, c.Points(kind.Pools[slot].Most))))
	c.Settle(row)
	return nil
}

// changeBy is change, for a change by an amount that cannot be negative.
func (w *World) changeBy(id ID, what string, amount float64) (*systems.Chunk, int32, error) {
	if !(amount >= 0 && amount <= math.MaxFloat32) {
		return nil, 0, fmt.Errorf("actor %v: %s is %v, but must be finite and not negative", id, what, amount)
	}
	return w.change(id)
}
