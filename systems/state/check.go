package state

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
)

// State that comes from outside, in a row or a save, is checked before any system runs on it.

const (
	// shortestFacing is less than any stick that gives a direction.
	shortestFacing = 1e-7
	// longestUnit allows for the rounding of a unit vector.
	longestUnit = 1.001
	// fastest is a speed that no rule gives, in m/s.
	fastest = 1e7
	// farthest is a coordinate that no entity reaches, in metres.
	farthest = 2 * collide.Edge
)

// SlowestPace is the least that action_speed and cooldown_speed count as. The most is its inverse.
const SlowestPace = 0.01

// Within reports whether every coordinate is a number no larger than a bound.
func Within(v mgl32.Vec3, bound float32) bool {
	inside := func(x float32) bool { return x >= -bound && x <= bound }
	return inside(v[0]) && inside(v[1]) && inside(v[2])
}

// IsStick reports whether a vector is at most 1 long.
func IsStick(v mgl32.Vec2) bool { return exact.Len2(v) < longestUnit }

// IsFacing reports whether a vector is a stick that points somewhere.
func IsFacing(v mgl32.Vec2) bool { return IsStick(v) && exact.Len2(v) >= shortestFacing }

// Check refuses an entity's state that the systems could not run on.
func (w *World) Check(table ecs.Table, row int32) error {
	switch table {
	case ProductTable:
		return w.Products.check(row)
	case ProjectileTable:
		return w.checkProjectile(row)
	}
	a := w.Serial.Actor(row)
	if int(a.Identity().Character) >= len(a.Rules().Characters) {
		return errors.New("the row's character is not of this game")
	}
	if err := cmp.Or(a.checkNames(), a.checkNumbers(), a.checkConditions()); err != nil || !w.Expanded() {
		return err
	}
	return a.checkFighter()
}

func (p *Products) check(row int32) error {
	placed := Within(p.Positions[row].Vec3, farthest) && Within(p.States[row].DropPlace(), farthest) &&
		Within(p.Goods[row].Home, collide.Edge) && Within(p.Goods[row].Velocity, fastest)
	if p.States[row].Phase >= components.ProductPhases || !placed {
		return errors.New("the row's product is in no valid state or place")
	}
	return nil
}

func (w *World) checkProjectile(row int32) error {
	p := &w.Projectiles.States[row]
	if !w.Game.Rules.IsProjectile(p.Action, p.Entry) || !Within(p.Velocity, fastest) ||
		!Within(w.Projectiles.Positions[row].Vec3, farthest) || !exact.Finite(p.Damage) || !IsStick(p.Direction) ||
		int(p.Character) >= len(w.Game.Rules.Characters) || p.Level > components.MaxSkillLevel {
		return errors.New("the row's projectile is not one of this game")
	}
	return nil
}

func (a Actor) checkNames() error {
	switch {
	case a.Busy() && !a.Character().Owns(a.Combo().Action):
		return errors.New("the row's action is not of its character")
	case int(a.Footing().Jump) >= len(a.Rules().Actions):
		return errors.New("the row's jump is not of this game")
	case int(a.Mode().Mode) >= len(a.Rules().ModeNames):
		return errors.New("the row's mode is not of this game")
	case a.Buffer().Len > a.Character().Slots:
		return errors.New("the row's buffer holds more presses than it has slots")
	}
	return nil
}

func (a Actor) checkNumbers() error {
	actors := a.Chunk.Actors
	switch {
	case !Within(*a.Position(), farthest), !Within(*a.Velocity(), fastest),
		!Within(actors.Carries.Get(a.Row).Vec3, fastest):
		return errors.New("the row's position or velocity is out of range")
	case !IsStick(*a.Stick()), !IsStick(*a.Facing()), !IsStick(a.Combo().Direction):
		return errors.New("the row's stick, facing or direction is longer than 1")
	case !IsFacing(*a.Facing()):
		return errors.New("the row faces nowhere")
	case !exact.Finite(float32(actors.Healths[a.Row]), float32(actors.HealthRests[a.Row]), a.Aim()[0], a.Aim()[1]):
		return errors.New("the row's health or aim is not finite")
	}
	return nil
}

func (a Actor) checkConditions() error {
	character := a.Character()
	switch {
	case a.Is(components.Aiming) && *a.Aim() == mgl32.Vec2{},
		a.Is(components.Chorded) && len(character.Chords) == 0,
		a.Is(components.Carried|components.Riding) && !a.World().Game.Level.HasPlatforms(),
		a.Is(components.AirUsed) && character.AirSlots == 0,
		a.Is(components.Crouching) && character.Definition.Movement.Crouch == nil,
		a.Is(components.OnWall|components.Sprinting) && character.Posture == nil,
		a.Is(components.Paced) && !(a.Busy() && a.Fighter().Pace >= SlowestPace && a.Fighter().Pace <= 1/SlowestPace),
		!a.Is(components.Paced) && a.Fighter().Pace != 0,
		a.Is(components.Cued) && !character.Owns(a.Fighter().Cue),
		a.Is(components.Summoned) && !a.Rules().Summons,
		a.In(components.Dash) && !a.Busy():
		return errors.New("the row's mode or conditions do not fit the rest of it")
	}
	return nil
}

func (a Actor) checkFighter() error {
	actors, f := a.Chunk.Actors, a.Fighter()
	tooHigh := func(level components.SkillLevel) bool { return level > components.MaxSkillLevel }
	unknown := func(e components.Effect) bool {
		return int(e.Kind) >= len(a.Rules().Effects) || !exact.Finite(float32(e.Shield), e.Heal, e.Damage) ||
			e.MoreStacks >= max(a.Rules().Effects[e.Kind].Stacks, 1)
	}
	unsound := func(own components.OwnStat) bool { return !(math.Abs(own.Value) <= compiled.MostPoints) }
	switch {
	case f.Next != components.NoAction && !a.Character().Owns(f.Next),
		tooHigh(f.Level), slices.ContainsFunc(actors.Levels.Of(a.Row), tooHigh),
		!Within(f.Goal, farthest), !Within(f.Home, farthest), !IsStick(f.HomeFacing),
		!(f.Pitch >= -90 && f.Pitch <= 90), int(f.Born) > len(a.Rules().Characters),
		!IsStick(a.Posture().Stick), !IsStick(a.Posture().Wall),
		a.Basket().Count > ecs.MaxEntities,
		actors.Chordings.Get(a.Row).Len > components.MaxSlots,
		slices.ContainsFunc(a.Effects(), unknown), slices.ContainsFunc(actors.OwnStats.Of(a.Row), unsound):
		return errors.New("the row's state of combat is not one that this game can reach")
	}
	return nil
}
