package sim

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// Damage takes health from an actor as a hit does: not while it is invulnerable, and from shields
// first. At 0 it dies, and further damage does nothing. It gives a [Damaged] event, and no [Hit].
func (w *World) Damage(id ID, amount float32) error {
	a, err := w.changeBy(id, "damage", float64(amount))
	if err != nil {
		return err
	}
	w.note(Call{Kind: CallDamage, ID: id, Amount: float64(amount)})
	if !actor.Invulnerable(a) {
		actor.Harm(a, amount, 0, components.NoAction, 0)
	}
	w.settle()
	return nil
}

// Heal gives health to a living actor, up to its character's.
func (w *World) Heal(id ID, amount float32) error {
	a, err := w.changeBy(id, "healing", float64(amount))
	if err != nil {
		return err
	}
	w.note(Call{Kind: CallHeal, ID: id, Amount: float64(amount)})
	actor.Heal(a, amount)
	return nil
}

// SetResource sets the points that an actor has of a resource, up to its max.
func (w *World) SetResource(id ID, name string, points float64) error {
	a, err := w.changeBy(id, name, points)
	if err != nil {
		return err
	}
	slot, err := resourceSlot(a.Character(), name)
	if err != nil {
		return err
	}
	w.note(Call{Kind: CallSetResource, ID: id, Name: name, Amount: points})
	most := a.Rules().Points(a.Character().Resources[slot].Max)
	actor.AddAmount(a, slot, a.Rules().Units(min(points, most))-actor.Amount(a, slot))
	w.settle()
	return nil
}

// AddScore adds to an actor's score, or with points below 0 takes from it. The dead score too.
func (w *World) AddScore(id ID, points float64) error {
	a, err := w.change(id)
	switch {
	case err != nil:
		return err
	case !(math.Abs(points) <= compiled.MostPoints):
		return fmt.Errorf("actor %v: the score to add is %v, but must be within %g of 0", id, points, compiled.MostPoints)
	}
	if err := needColumns(a, "add score"); err != nil {
		return err
	}
	w.note(Call{Kind: CallAddScore, ID: id, Amount: points})
	a.Chunk.Actors.Baskets.Edit(a.Row).Score += points
	return nil
}

// SetCharacter turns an actor into another character, as for a weapon swap. It is an error if that body does not fit.
//
// Its action is interrupted, and its presses are cleared. It keeps its effects, its own stats, its score, its share of
// health, and the resources, cooldowns and levels that have the same names. Unlike a reaction's become, this lasts
// through death.
func (w *World) SetCharacter(id ID, name string) error {
	a, err := w.change(id)
	if err != nil {
		return err
	}
	number, err := w.game.characterIndex(name)
	if err != nil {
		return err
	}
	if !actor.FitsAs(a, number) {
		return fmt.Errorf("actor %v: there is no room at %v for the body of %q", id, *a.Position(), name)
	}
	if err := needCombat(a, "set character"); err != nil {
		return err
	}
	w.note(Call{Kind: CallSetCharacter, ID: id, Name: name})
	counted := w.counted()
	actor.SetCharacter(a, number)
	w.strayed(a, counted)
	w.settle()
	return nil
}

// changeBy is change, for a change by an amount that cannot be negative.
func (w *World) changeBy(id ID, what string, amount float64) (state.Actor, error) {
	if !(amount >= 0 && amount <= math.MaxFloat32) {
		return state.Actor{}, fmt.Errorf("actor %v: %s is %v, but must be finite and not negative", id, what, amount)
	}
	return w.change(id)
}

// MaxSpeed is the highest speed that can be given to an actor, in m/s.
const MaxSpeed = 10_000

// Launch sets an actor's velocity, and lifts it off the ground if that is upward. It ends a dash or a
// climb. Control leaves the velocity alone until it has moved the actor once.
func (w *World) Launch(id ID, velocity mgl32.Vec3) error {
	a, err := w.change(id)
	if err := errors.Join(err, checkVelocity(velocity)); err != nil {
		return err
	}
	w.note(Call{Kind: CallLaunch, ID: id, Vector: velocity})
	actor.Launch(a, exact.PlainZeros(velocity))
	w.settle()
	return nil
}

// Push is [World.Launch] with a velocity that adds to the actor's own.
func (w *World) Push(id ID, change mgl32.Vec3) error {
	a, err := w.change(id)
	if err != nil {
		return err
	}
	velocity := a.Velocity().Add(change)
	if err := checkVelocity(velocity); err != nil {
		return err
	}
	w.note(Call{Kind: CallPush, ID: id, Vector: change})
	actor.Launch(a, exact.PlainZeros(velocity))
	w.settle()
	return nil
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
	return w.place(Call{Kind: CallTeleport, ID: id, Vector: position}, actor.Teleport)
}

// place makes a call that puts an actor where it fits.
func (w *World) place(call Call, put func(state.Actor, actor.Spot)) error {
	a, err := w.change(call.ID)
	if err := errors.Join(err, checkPosition(call.Vector)); err != nil {
		return err
	}
	body := a.Body()
	if call.Kind == CallRespawn {
		body = &actor.Born(a).Body
	}
	spot, err := findSpot(a.Chunk, body, call.Vector)
	if err != nil {
		return err
	}
	w.note(call)
	counted := w.counted()
	put(a, spot)
	w.strayed(a, counted)
	w.settle()
	return nil
}

func findSpot(c *state.Chunk, body *collide.Body, position mgl32.Vec3) (actor.Spot, error) {
	spot, fits := actor.FindSpot(c, body, position)
	if !fits {
		return spot, fmt.Errorf("there is no room at %v for a body %.4g m high and %.4g m wide",
			position, body.Height, 2*body.Radius)
	}
	return spot, nil
}

// Level returns the level as it is now, for queries.
func (w *World) Level() level.View { return w.game.levelFor(w.chunk()) }
