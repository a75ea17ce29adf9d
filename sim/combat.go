package sim

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/rules"
)

// Stun is a hit's stun for some ticks: it interrupts an actor that has no armor and is not invulnerable.
//
// A world takes on the state of combat with its first fighter, or the first stun between steps. So a
// system can stun only in a game that has [Extension.Stuns].
func (w *World) Stun(id ID, ticks int) error {
	c, row, err := w.change(id)
	switch {
	case err != nil:
		return err
	case ticks < 0 || ticks > rules.LongestSpan*w.core.TickRate:
		return fmt.Errorf("actor %v: a stun of %d ticks is negative, or over 24 hours", id, ticks)
	case len(w.core.Fighters) == 0 && w.core.Stepping:
		return fmt.Errorf("stun, without Extension.Stuns: %w", ErrStepping)
	}
	w.note(Call{Kind: CallStun, ID: id, Number: ticks})
	w.core.Expand()
	c.Stun(row, components.LocalTick(ticks))
	return nil
}

// Kill kills an actor, whatever protects it.
func (w *World) Kill(id ID) error {
	c, row, err := w.change(id)
	if err == nil && c.Roles[row] != Authority {
		return fmt.Errorf("kill actor %v: %w", id, ErrNotAuthority)
	}
	if err == nil {
		w.note(Call{Kind: CallKill, ID: id})
		c.Kill(row, 0)
	}
	return err
}

// Respawn brings an actor to life at a position, with the health and resources that it started with.
func (w *World) Respawn(id ID, position mgl32.Vec3) error {
	c, row, err := w.change(id)
	if err = errors.Join(err, checkPosition(position)); err != nil {
		return err
	}
	spot, err := c.FindSpot(c.Identities[row].Character, position)
	if err == nil {
		w.note(Call{Kind: CallRespawn, ID: id, Vector: position})
		c.Respawn(row, spot)
	}
	return err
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
func (w *World) Skill(id ID, action string) (Skill, error) {
	row, move, err := w.findMove(id, action)
	if err != nil {
		return Skill{}, err
	}
	level := w.core.LevelOf(row, move)
	skill := Skill{Level: int(level)}
	if skill.Charges, skill.Cooldown, skill.FullCooldown = w.core.Recharge(row, move); move.Skill != nil {
		skill.Range = move.Skill.Range.At(level)
	}
	return skill, nil
}

// SetSkillLevel sets the level of an action that has a target or a value by level: from 0, not learned, to 5.
func (w *World) SetSkillLevel(id ID, action string, level int) error {
	c, _, err := w.change(id)
	if err != nil {
		return err
	}
	row, move, err := w.findMove(id, action)
	switch {
	case err != nil:
		return err
	case move.Skill == nil || move.Skill.LevelSlot < 0:
		return fmt.Errorf("the action %q has no level of its own: give it a target", action)
	case level < 0 || level > components.MaxSkillLevel:
		return fmt.Errorf("the level of %q is %d, but must be 0 to %d", action, level, components.MaxSkillLevel)
	}
	w.note(Call{Kind: CallSetSkillLevel, ID: id, Name: action, Number: level})
	c.SetLevel(row, move, components.SkillLevel(level))
	return nil
}

// Effect is a timed effect on an actor.
type Effect struct {
	Name   string
	Source ID
	// Ticks is how many are left, and Shield the damage that it can still absorb.
	Ticks  Tick
	Shield float32
}

// Effects appends those that are on an actor to out.
func (w *World) Effects(id ID, out []Effect) ([]Effect, error) {
	row, err := w.locate(id)
	if err != nil || !w.core.Modes[row].Is(components.Affected) {
		return out, err
	}
	first := len(out)
	for _, e := range w.core.EffectsOf(row) {
		if e.Until <= w.core.Tick {
			continue
		}
		effect := Effect{Name: w.core.Effects[e.Kind].Name, Source: e.Source, Ticks: e.Until - w.core.Tick, Shield: float32(e.Shield)}
		i := slices.IndexFunc(out[first:], func(other Effect) bool { return other.Name == effect.Name })
		if i < 0 {
			out = append(out, effect)
			continue
		}
		// Those of one name show as one: the longest, with the most shield.
		listed := &out[first+i]
		if listed.Shield = max(listed.Shield, effect.Shield); effect.Ticks > listed.Ticks {
			listed.Source, listed.Ticks = effect.Source, effect.Ticks
		}
	}
	return out, nil
}

// Clip names the animation of an event's action. The Value of its start is the seconds to play it in.
func (g *Game) Clip(action components.ActionID) string {
	if int(action) >= len(g.setup.Actions) {
		return ""
	}
	return g.setup.Actions[action].Clip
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
		radius := w.core.Actions[p.Action].Skill.Hitboxes[p.Entry].Radius.At(p.Level)
		out = append(out, Projectile{all.IDs[row], p.Owner, p.Action, all.Positions[row].Vec3, p.Velocity, radius})
	}
	return out
}

// LiveHit is a shape that an actor struck with on the last tick.
type LiveHit struct {
	Shape rules.Shape
	// Centre is a cone's tip.
	Centre mgl32.Vec3
	// Direction is forward, along X and Z.
	Direction mgl32.Vec2
	// Radius is a sphere's, or a cone's length; Size is a box's; and Angle is a cone's, in degrees.
	Radius float32
	Size   mgl32.Vec3
	Angle  float32
}

// LiveHits appends the shapes of an actor's running action to out, for drawing.
func (w *World) LiveHits(id ID, out []LiveHit) ([]LiveHit, error) {
	row, err := w.locate(id)
	if err != nil {
		return out, err
	}
	for strike, centre := range w.chunk().LiveStrikes(row) {
		out = append(out, LiveHit{
			Shape: strike.Shape, Centre: centre, Direction: w.core.Combos[row].Direction,
			Radius: strike.Radius.At(w.core.Fighters[row].Level), Size: strike.Half.Add(strike.Half), Angle: strike.Angle,
		})
	}
	return out, nil
}
