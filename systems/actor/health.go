package actor

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/systems/state"
)

// Health is the points of damage that an actor can still take, unrounded.
func Health(a state.Actor) float64 {
	return float64(a.Chunk.Actors.Healths[a.Row]) + float64(a.Chunk.Actors.HealthRests[a.Row])
}

// SetHealth keeps an actor's health within its character's.
func SetHealth(a state.Actor, points float64) {
	points = min(points, float64(a.Character().Definition.Health))
	rounded := components.Health(points)
	a.Chunk.Actors.Healths[a.Row] = rounded
	a.Chunk.Actors.HealthRests[a.Row] = components.HealthRest(points - float64(rounded))
}

// Heal gives health to a living actor, up to its character's.
func Heal(a state.Actor, amount float32) {
	if !a.Is(components.Dead) {
		SetHealth(a, Health(a)+float64(amount))
	}
}

// Harm is damage that is no hit, and so has an event of its own.
// The effect is the kind that deals it over time, or 0.
func Harm(a state.Actor, amount float32, source ecs.ID, action components.ActionID, effect uint16) {
	harm(a, amount, source, source, action, effect)
}

// HarmByLevel is a zone's or a piece's damage. It has no source, and a death is blamed as a fall is.
func HarmByLevel(a state.Actor, amount float32) {
	harm(a, amount, 0, culprit(a), components.NoAction, 0)
}

func harm(a state.Actor, amount float32, source, killer ecs.ID, action components.ActionID, effect uint16) {
	if w := a.World(); w.Game.DamageHooks && amount > 0 && !a.Is(components.Dead) {
		amount = w.Host.HookDamage(a, amount, source, effect)
	}
	amount = Scaled(amount, Factor(a, facts.DamageIn))
	if amount > 0 && !a.Is(components.Dead) {
		event := a.Emit(components.Damaged)
		event.Target, event.Action, event.Value = source, action, amount
		blow := state.Blow{Damage: amount, Action: action, Effect: effect}
		Raise(a, &Cause{Trigger: compiled.OnHurt, Other: source, Blow: &blow})
		TakeDamage(a, float64(amount), killer, &blow)
	}
}

// TakeDamage is the one way that health is lost: what shields let through, until death at 0.
// The blow is for reactions to a death, and is nil only in a game that has none.
func TakeDamage(a state.Actor, amount float64, source ecs.ID, blow *state.Blow) (died bool) {
	if a.Is(components.Affected) {
		amount = absorb(a, amount)
	}
	if left := Health(a) - amount; !Spent(left, a.Character().Definition.Health, amount) {
		SetHealth(a, left)
	} else if Listens(a, compiled.OnDying) && cheatsDeath(a, blow) {
		SetHealth(a, min(Health(a), 1))
	} else {
		SetHealth(a, 0)
		killBy(a, source, blow)
	}
	return a.Is(components.Dead)
}

// Spent reports whether what some damage has left of a full health is nothing. Ten hits of 0.7 are a hair under 7,
// as floats, and what only that rounding leaves does not count.
func Spent(left float64, full float32, damage float64) bool {
	return !(left > min(exact.Mul(float64(full), 0x1p-22), exact.Mul(damage, 0x1p-10)))
}

// cheatsDeath reports whether any of an actor's reactions to dying holds. The first that does is to fire.
func cheatsDeath(a state.Actor, blow *state.Blow) (survives bool) {
	own := &a.Chunk.Scratch.Blow
	*own = *blow
	EachReaction(a, &Cause{Trigger: compiled.OnDying}, func(t *state.Triggered) bool {
		survives = Judge(Between(a.Chunk, a.Party(), state.Party{}, own, t.Level), t, mgl32.Vec2{})
		return !survives
	})
	return survives
}

// Kill ends a living actor's action, statuses and effects, and clears its buffer. The body stays, and still
// falls. Only the authority decides a death.
func Kill(a state.Actor, killer ecs.ID) { killBy(a, killer, nil) }

func killBy(a state.Actor, killer ecs.ID, blow *state.Blow) {
	if a.Is(components.Dead) || a.Role() != components.Authority {
		return
	}
	if killer == a.ID() { // as by fall damage, or a blast zone
		killer = cmp.Or(culprit(a), killer)
	}
	SetHealth(a, 0)
	a.Set(components.Dead)
	a.ForgetZoneBounds()
	a.World().NoteSpecialStick()
	if a.Rules().Triggers&(compiled.OnDeath|compiled.OnKill) != 0 {
		raiseDeath(a, killer, blow)
	}
	Interrupt(a)
	dropCue(a)
	dropLock(a)
	letGo(a)
	ClearPresses(a)
	clearEffects(a)
	a.Clear(endsAtDeath | components.Newborn)
	if wait := Born(a).Respawn; wait > 0 && !a.Is(components.Summoned) {
		a.EditFighter().Respawn = a.Chunk.Coming + wait
	}
	a.Emit(components.Died).Target = killer
}

// raiseDeath comes while the actor still has its action and effects, whose reactions count.
func raiseDeath(a state.Actor, killer ecs.ID, blow *state.Blow) {
	kill := state.Triggered{Self: killer, Other: a.ID()}
	if blow != nil {
		kill.Blow = *blow
	}
	Raise(a, &Cause{Trigger: compiled.OnDeath, Other: killer, Blow: &kill.Blow})
	if all := &a.Chunk.Requests.Reactions.Kills; killer != 0 && killer != a.ID() {
		*all = append(*all, kill)
	}
}

// Respawn brings an actor back at a spot as it was spawned, but for its skills' levels and cooldowns.
func Respawn(a state.Actor, spot Spot) {
	if born := a.Fighter().Born; born != 0 {
		changeCharacter(a, born-1)
	}
	Interrupt(a)
	dropCue(a)
	dropLock(a)
	ClearPresses(a)
	RegainFooting(a)
	clearEffects(a)
	endHitstop(a)
	forgetBlame(a)
	a.Clear(components.Dead | AnyStatus | components.Pushed | components.Jolted | components.Crouching)
	NoteBirth(a)
	a.Controls().Spent = 0
	clear(a.Chunk.Actors.StickSamples.Of(a.Row))
	if a.Fighter().Respawn != 0 {
		a.EditFighter().Respawn = 0
	}
	if home := a.Fighter().HomeFacing; state.IsFacing(home) {
		*a.Facing() = home
	}
	KeepToPlane(a)
	FaceStick(a)
	Replenish(a)
	a.Emit(components.Respawned)
	Teleport(a, spot)
}

// RespawnIfDue brings a dead actor back at its home. It waits while a platform leaves no room there.
func RespawnIfDue(a state.Actor) {
	if due := a.Fighter().Respawn; due == 0 || a.Tick() < due || a.Role() != components.Authority {
		return
	}
	if spot, fits := FindHome(a); fits {
		*a.Velocity() = mgl32.Vec3{}
		Respawn(a, spot)
	}
}

// Replenish gives an actor the health and the resources that its character starts with.
func Replenish(a state.Actor) {
	character := a.Character()
	SetHealth(a, float64(character.Definition.Health))
	for slot := range character.Resources {
		SetAmount(a, slot, character.Resources[slot].Start)
	}
}
