package actor

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/bit"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems/state"
)

// Refresh derives the movement parameters and the wake times of the actors that were changed through a chunk.
func Refresh(c *state.Chunk) {
	if c.HasStale() {
		refreshStale(c)
	}
}

func refreshStale(c *state.Chunk) { refresh(c, c.Simulated(c.TakeStale())...) }

// Rebuild derives all that is cached of an actor whose state was replaced, or who was put somewhere else.
func Rebuild(a state.Actor) {
	wakes, row := &a.Chunk.Actors.Wakes, a.Row
	wakes.Timers[row], wakes.Expiries[row], wakes.Retries[row] = ecs.Never, ecs.Never, ecs.Never
	wakes.Transitions[row] = ecs.Never
	a.LookForHitsAt(ecs.Never)
	a.World().Perception.NoteMove()
	skill := a.Action().Skill
	if a.Role() != components.Authority || skill == nil || !a.Pace().Window(skill.Live).Holds(a.Elapsed()) {
		a.Chunk.Actors.HitLists.Set(row, components.HitList{}) // the hits system will not carry it on
	}
	if a.Role() == components.Proxy {
		park(a)
		return
	}
	if a.Buffer().Len > 0 {
		a.ExpireAt(state.AtOnce)
	}
	if !HasControl(a) || a.Character().SpecialStick {
		a.World().NoteSpecialStick()
	}
	a.WakeTransitions()
	a.ForgetBounds()
	a.ForgetZoneBounds()
	matchRates(a, a.Mode())
	refresh(a.Chunk, row)
}

// park makes the bulk passes leave a proxy where it is.
func park(a state.Actor) {
	const far = math.MaxFloat32
	actors, row, coast := a.Chunk.Actors, a.Row, compiled.Coast()
	actors.Steerings[row], actors.Fallings[row], actors.TimeSteps[row] = coast.Steering, coast.Falling, 0
	actors.Low[row].Vec3, actors.High[row].Vec3 = mgl32.Vec3{-far, -far, -far}, mgl32.Vec3{far, far, far}
}

// refresh sets how the bulk passes move some actors, and wakes the rules that may care. It does no harm at any time.
func refresh(c *state.Chunk, rows ...int32) {
	actors, set := c.Actors, c.Rules
	for _, row := range rows {
		a := c.Actor(row)
		character, mode, combo := a.Character(), a.Mode(), a.Combo()
		params, action := character.ParamsIn(mode.Mode), &set.Actions[combo.Action]
		holding, waiting := a.Controls().Held&params.Entering != 0, a.Buffer().Len > 0
		actors.Steerings[row] = components.Steering{
			Speed:  exact.Mul(params.Steering.Speed, action.SpeedScale),
			Change: exact.Mul(params.Steering.Change, action.ChangeScale),
		}
		actors.Fallings[row], actors.TimeSteps[row] = params.Falling, components.TimeStep(set.Dt)
		actors.Wakes.Timers[row] = ecs.Tick(combo.Start + action.Ticks) // with no action that is Never
		state.WakeIf(&actors.Wakes.Retries[row], waiting)
		state.WakeIf(&actors.Wakes.Transitions[row], bit.Either(holding, params.Watched))
		if character.Fights || mode.Conditions != 0 || a.Fighter().HitstopTicks != 0 {
			refreshRare(a, character, action)
		}
	}
}

// refreshRare allows for what most actors of a crowd lack: combat, conditions, and a clock that has been paused.
func refreshRare(a state.Actor, character *compiled.Character, action *compiled.Action) {
	actors, f, mode, combo := a.Chunk.Actors, a.Fighter(), a.Mode(), a.Combo()
	steering, falling, timer := &actors.Steerings[a.Row], &actors.Fallings[a.Row], ecs.Never
	if combo.Action != components.NoAction {
		timer = ecs.Tick(combo.Start + Length(a, action) + f.HitstopTicks)
	}
	if character.Fights {
		if mode.Mode == components.Ground && (character.Run != 0 || mode.Is(components.Crouching)) {
			steering.Speed = exact.Mul(GroundSteering(a, character).Speed, action.SpeedScale)
		}
		if character.Posture != nil && mode.Mode == components.Air {
			shapeFall(falling, a.Posture().Fall, &character.Definition.Movement)
		}
		if skill := action.Skill; skill != nil {
			falling.Change = exact.Mul(falling.Change, skill.GravityScale)
		}
		timer = min(timer, fighterTimer(f, mode, character, action.Skill))
	}
	if mode.Is(components.Affected) || character.Modified {
		steering.Speed = exact.Mul(steering.Speed, Factor(a, facts.MoveSpeed))
		falling.Change = exact.Mul(falling.Change, Factor(a, facts.Gravity))
	}
	if a.Rules().Triggers != 0 {
		timer = min(timer, nextReaction(a))
	}
	if mode.Conditions != 0 {
		timer = min(timer, refreshConditions(a, mode, steering, falling))
	}
	actors.Wakes.Timers[a.Row] = timer
	a.LookForHitsAt(nextHitTick(a, f, mode, combo.Start, action))
}

// fighterTimer is when the timers must run for what only a character that fights has.
func fighterTimer(
	f *components.Fighter, mode components.MovementMode, c *compiled.Character, skill *compiled.Skill,
) ecs.Tick {
	switch {
	case f.Next != components.NoAction || mode.Is(components.Chorded) || len(c.Motions) > 0,
		skill != nil && (skill.Channel || skill.Targeting == compiled.SingleTarget):
		return state.AtOnce
	case mode.Is(components.Dead) && f.Respawn != 0:
		return f.Respawn
	}
	return ecs.Never
}

// shapeFall gives a part of a jump its gravity, and its cap on speed.
func shapeFall(falling *components.Falling, part components.Fall, m *rules.Movement) {
	const atOnce = -1e6 // m/s in a tick, which any cap cuts short
	scale := float32(1)
	if part != components.PlainFall && m.FallGravityScale != nil {
		scale = *m.FallGravityScale
	}
	switch {
	case part == components.AtApex && m.Apex != nil:
		scale = m.Apex.GravityScale
	case part == components.WallSliding && m.WallSlide != nil:
		falling.Least = 0 - m.WallSlide.Speed // never -0
	case part == components.FastFalling && m.FastFall != nil:
		scale, falling.Least = m.FastFall.GravityScale, -m.FastFall.Speed
		if scale == 0 {
			scale, falling.Change = 1, atOnce
		}
	}
	falling.Change = exact.Mul(falling.Change, scale)
}

// refreshConditions is what each condition does to movement. It returns when the first of them ends.
func refreshConditions(
	a state.Actor, mode components.MovementMode, steering *components.Steering, falling *components.Falling,
) (timer ecs.Tick) {
	timer = ecs.Never
	if mode.Is(components.Affected) {
		timer = firstEffectEnd(a)
	}
	if mode.Is(components.Summoned) {
		timer = min(timer, LeavesAt(a))
	}
	if mode.Is(components.Cued) {
		timer = state.AtOnce
	}
	if mode.Is(Reeling) {
		*steering = components.Steering{}
		if mode.Grounded {
			steering.Change = exact.Mul(a.Character().Definition.Movement.StunFriction, a.Rules().Dt)
		}
	}
	if mode.Is(components.Hanging) {
		falling.Change = 0
	}
	if mode.Is(components.Frozen) {
		coast := compiled.Coast()
		*steering, *falling, a.Chunk.Actors.TimeSteps[a.Row] = coast.Steering, coast.Falling, 0
	}
	if mode.Is(components.Dead) {
		steering.Speed = 0
	}
	if mode.Is(components.Lost) && mode.Is(components.Dead|components.Pushed) {
		*falling = components.Falling{}
	}
	if mode.Is(components.Pushed) {
		steering.Change = 0
		if !mode.Is(components.Frozen) {
			endPushOnMove(a)
		}
	}
	if mode.Is(components.Rising) {
		a.WakeTransitions()
	}
	if NeedsLevel(mode) {
		a.ForgetBounds()
	}
	if mode.Is(AnyStatus) {
		timer = min(timer, firstStatusEnd(a.Fighter(), mode))
	}
	return timer
}

// LeavesAt is a summon's last tick: when its time is up or, once it is dead, the next.
func LeavesAt(a state.Actor) ecs.Tick {
	if a.Is(components.Dead) {
		return state.AtOnce
	}
	return cmp.Or(a.Chunk.Actors.Summonses.Get(a.Row).Leaves, ecs.Never)
}

// NeedsLevel reports whether every move of an actor's must go through the level, and not only those that leave
// its free bounds. Collision is what ends a bump, applies a carry, and lands a dash that skims the ground.
func NeedsLevel(mode components.MovementMode) bool {
	return mode.Is(components.Carried|components.Bumped) || mode.Mode == components.Dash && !mode.Grounded
}

// GroundSteering is an actor's control on the ground, in a crouch or at a run.
func GroundSteering(a state.Actor, character *compiled.Character) components.Steering {
	steering := character.ParamsIn(components.Ground).Steering
	if controls := a.Controls(); a.Is(components.Crouching) {
		steering.Speed = character.Definition.Movement.Crouch.Speed
	} else if controls.Held&^controls.Spent&character.Run != 0 {
		steering.Speed = character.Definition.Movement.RunSpeed
	}
	return steering
}

// NextHitTick is the tick on which the hits system must next look at an actor.
func NextHitTick(a state.Actor) ecs.Tick {
	return nextHitTick(a, a.Fighter(), a.Mode(), a.Combo().Start, a.Action())
}

func nextHitTick(
	a state.Actor, f *components.Fighter, mode components.MovementMode, start components.LocalTick,
	action *compiled.Action,
) ecs.Tick {
	next := ecs.Never
	if skill := action.Skill; skill != nil {
		pace := compiled.Pace{Speed: f.Pace, Written: action.Ticks}
		elapsed, live := f.ClockAt(a.Tick())-start, pace.Window(skill.Live)
		// While it is live, that is also so in hit-stop, to keep its hit list.
		next = bit.Choose(elapsed >= live.From, state.AtOnce, ecs.Tick(start+live.From+f.HitstopTicks))
		next = bit.Choose(elapsed > live.To, ecs.Never, next)
	}
	if mode.Is(components.Affected) {
		next = min(next, nextPulse(a))
	}
	return next
}
