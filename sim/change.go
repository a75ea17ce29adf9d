package sim

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/systems"
)

// Damage takes health from an actor as a hit does: not while it is invulnerable, and from shields
// first. At 0 it dies, and further damage does nothing.
func (w *World) Damage(id ID, amount float32) error {
	c, row, err := w.changeBy(id, "damage", float64(amount))
	if err == nil {
		w.note(Call{Kind: CallDamage, ID: id, Amount: float64(amount)})
		c.Damage(row, amount)
	}
	return err
}

// Heal gives health to a living actor, up to its character's.
func (w *World) Heal(id ID, amount float32) error {
	c, row, err := w.changeBy(id, "healing", float64(amount))
	if err == nil {
		w.note(Call{Kind: CallHeal, ID: id, Amount: float64(amount)})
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
	w.note(Call{Kind: CallSetResource, ID: id, Name: name, Amount: points})
	c.SetAmount(row, slot, c.Units(min(points, c.Points(kind.Resources[slot].Max))))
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

// MaxSpeed is the highest speed that can be given to an actor, in m/s.
const MaxSpeed = 10_000

// Launch sets an actor's velocity, and lifts it off the ground if that is upward. It ends a dash or a
// climb. Control leaves the velocity alone until it has moved the actor once.
func (w *World) Launch(id ID, velocity mgl32.Vec3) error {
	c, row, err := w.change(id)
	if err = errors.Join(err, checkVelocity(velocity)); err == nil {
		w.note(Call{Kind: CallLaunch, ID: id, Vector: velocity})
		c.Launch(row, velocity)
	}
	return err
}

// Push is [World.Launch] with a velocity that adds to the actor's own.
func (w *World) Push(id ID, change mgl32.Vec3) error {
	c, row, err := w.change(id)
	if err != nil {
		return err
	}
	velocity := w.core.Velocities[row].Add(change)
	if err = checkVelocity(velocity); err == nil {
		w.note(Call{Kind: CallPush, ID: id, Vector: change})
		c.Launch(row, velocity)
	}
	return err
}

func checkVelocity(velocity mgl32.Vec3) error {
	if !(exact.Len(velocity) <= MaxSpeed) {
		return fmt.Errorf("the velocity %v is not a speed of at most %d m/s", velocity, MaxSpeed)
	}
	return nil
}

// Teleport puts an actor's feet at a position, at rest, and clear of the level as [World.Spawn] does.
// It ends a dash or a climb.
func (w *World) Teleport(id ID, position mgl32.Vec3) error {
	c, row, err := w.change(id)
	if err = errors.Join(err, checkPosition(position)); err != nil {
		return err
	}
	spot, err := c.FindSpot(c.Identities[row].Character, position)
	if err == nil {
		w.note(Call{Kind: CallTeleport, ID: id, Vector: position})
		c.Teleport(row, spot)
	}
	return err
}

// Level returns the level as it is now, for queries.
func (w *World) Level() level.View {
	return w.game.Level().At(int32(w.chunk().Coming()), w.core.TickRate)
}
