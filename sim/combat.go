package sim

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/combat"
	"github.com/riposte-sim/riposte/systems/state"
)

// Stun is a hit's stun for some ticks: it interrupts an actor that has no armor and is not invulnerable.
//
// A world takes on the state of combat with its first fighter, or the first stun between steps. So in a
// world without one, a system can stun only if the game has [Extension.Stuns] or [Extension.Combat].
func (w *World) Stun(id ID, ticks int) error {
	a, err := w.change(id)
	switch {
	case err != nil:
		return err
	case ticks < 0 || ticks > rules.LongestSpan*w.core.Game.Rules.TickRate:
		return fmt.Errorf("actor %v: a stun of %d ticks is negative, or over 24 hours", id, ticks)
	}
	if err := needColumns(a, "stun"); err != nil {
		return err
	}
	w.note(Call{Kind: CallStun, ID: id, Number: ticks})
	if !a.Is(components.Dead) && !actor.Invulnerable(a) {
		actor.Stun(a, components.LocalTick(ticks))
	}
	w.settle()
	return nil
}

// Kill kills an actor, whatever protects it.
func (w *World) Kill(id ID) error {
	a, err := w.change(id)
	if err == nil && a.Role() != Authority {
		return fmt.Errorf("kill actor %v: %w", id, ErrNotAuthority)
	}
	if err == nil {
		w.note(Call{Kind: CallKill, ID: id})
		actor.Kill(a, 0)
		w.settle()
	}
	return err
}

// Respawn brings an actor to life at a position, with the health and resources that it started with.
func (w *World) Respawn(id ID, position mgl32.Vec3) error {
	return w.place(Call{Kind: CallRespawn, ID: id, Vector: position}, actor.Respawn)
}

// Skill is one of an actor's actions, as a HUD shows it.
type Skill struct {
	// Level is 1 for an action that has none.
	Level int
	// Charges is the uses that are ready.
	Charges int
	// Cooldown is the ticks until the next use comes back, of FullCooldown. It stays full until an action
	// that cools from its end has ended.
	Cooldown, FullCooldown Tick
	Range                  float32
}

// Skill reads one of an actor's actions.
func (w *World) Skill(id ID, name string) (Skill, error) {
	a, action, err := w.findAction(id, name)
	if err != nil {
		return Skill{}, err
	}
	level := actor.LevelOf(a, action)
	skill := Skill{Level: int(level)}
	skill.Charges, skill.Cooldown, skill.FullCooldown = actor.Recharge(a, action)
	if action.Skill != nil {
		skill.Range = action.Skill.Range.At(level)
	}
	return skill, nil
}

// SetSkillLevel sets the level of an action that has a target or a value by level: from 0, not learned, to 5.
func (w *World) SetSkillLevel(id ID, name string, level int) error {
	if _, err := w.change(id); err != nil {
		return err
	}
	a, action, err := w.findAction(id, name)
	switch {
	case err != nil:
		return err
	case action.Skill == nil || action.Skill.LevelSlot < 0:
		return fmt.Errorf("the action %q has no level of its own: give it a target", name)
	case level < 0 || level > components.MaxSkillLevel:
		return fmt.Errorf("the level of %q is %d, but must be 0 to %d", name, level, components.MaxSkillLevel)
	}
	w.note(Call{Kind: CallSetSkillLevel, ID: id, Name: name, Number: level})
	actor.SetLevel(a, action, components.SkillLevel(level))
	return nil
}

// Effect is a timed effect on an actor.
type Effect struct {
	Name   string
	Source ID
	// Ticks is how many are left, or [Never]. Shield is the damage that it can still absorb.
	Ticks  Tick
	Shield float32
	Stacks int
}

// Effects appends those that are on an actor to out.
func (w *World) Effects(id ID, out []Effect) ([]Effect, error) {
	a, err := w.locate(id)
	if err != nil || !a.Is(components.Affected) {
		return out, err
	}
	first := len(out)
	for _, e := range a.Effects() {
		if e.Until <= w.core.Match.Tick {
			continue
		}
		name := a.Rules().Effects[e.Kind].Name
		effect := Effect{name, e.Source, e.Until - a.Tick(), float32(e.Shield), int(e.MoreStacks) + 1}
		if e.Until == Never {
			effect.Ticks = Never
		}
		i := slices.IndexFunc(out[first:], func(other Effect) bool { return other.Name == effect.Name })
		if i < 0 {
			out = append(out, effect)
			continue
		}
		// Those of one name show as one: the longest, with the most shield.
		listed := &out[first+i]
		listed.Shield, listed.Stacks = max(listed.Shield, effect.Shield), max(listed.Stacks, effect.Stacks)
		if effect.Ticks > listed.Ticks {
			listed.Source, listed.Ticks = effect.Source, effect.Ticks
		}
	}
	return out, nil
}

// Clip names the animation of an event's action. The Value of its start is the seconds to play it in.
func (g *Game) Clip(action components.ActionID) string {
	if int(action) >= len(g.core.Rules.Actions) {
		return ""
	}
	return g.core.Rules.Actions[action].Clip
}

// Projectile is a hit in flight.
type Projectile struct {
	ID, Owner          ID
	Action             components.ActionID
	Position, Velocity mgl32.Vec3
	Radius             float32
}

// Projectiles appends those in flight to out.
func (w *World) Projectiles(out []Projectile) []Projectile {
	all := &w.core.Projectiles
	for row, p := range all.States {
		radius := w.core.Game.Rules.HitboxOf(&p).Radius.At(p.Level)
		out = append(out, Projectile{all.IDs[row], p.Owner, p.Action, all.Positions[row].Vec3, p.Velocity, radius})
	}
	return out
}

// LiveHit is a shape that an actor struck with on the last tick.
type LiveHit struct {
	Shape rules.Shape
	// Centre is a cone's tip, or a ray's start. Ray leads from there to the end of its range, or to a wall.
	Centre, Ray mgl32.Vec3
	// Direction is forward, along X and Z.
	Direction mgl32.Vec2
	// Radius is a sphere's, or a cone's length; Size is a box's; and Angle is a cone's, in degrees.
	Radius float32
	Size   mgl32.Vec3
	Angle  float32
}

// LiveHits appends the shapes of an actor's running action to out, for drawing.
func (w *World) LiveHits(id ID, out []LiveHit) ([]LiveHit, error) {
	a, err := w.locate(id)
	if err != nil {
		return out, err
	}
	for hitbox := range combat.LiveHitboxes(a) {
		out = append(out, LiveHit{
			Shape: hitbox.Shape, Centre: hitbox.Centre, Ray: hitbox.Ray, Direction: a.Combo().Direction,
			Radius: hitbox.Radius.At(a.Fighter().Level), Size: hitbox.Half.Add(hitbox.Half), Angle: hitbox.Angle,
		})
	}
	return out, nil
}

// needColumns gives an actor's world the state of combat, which it cannot take on while systems run.
func needColumns(a state.Actor, call string) error {
	if core := a.World(); core.Stepping && !core.Expanded() {
		return errPeaceful(call)
	}
	a.World().Expand()
	return nil
}

// needCombat is needColumns for a call that also needs the hits system.
func needCombat(a state.Actor, call string) error {
	if core := a.World(); !core.Stepping {
		core.Enable(state.HasCombat)
	} else if core.Running&state.HasCombat == 0 {
		return errPeaceful(call)
	}
	return nil
}

func errPeaceful(call string) error {
	return fmt.Errorf("%s in a world with no fighter, without Extension.Combat: %w", call, ErrStepping)
}
