package movement

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/kernel"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// Launch gives an actor the velocity of an action that has just started. From the ground it first takes what
// the stick gives there, so a jump on the tick that the stick moves is a running jump.
func Launch(a state.Actor, action *compiled.Action) {
	character, launch, velocity := a.Character(), action.Launch, a.Velocity()
	if (a.Grounded() || actor.InCoyoteTime(a, action)) && !a.Is(components.Pushed) {
		steering := actor.GroundSteering(a, character)
		if a.Is(components.Affected) {
			steering.Speed = exact.Mul(steering.Speed, actor.Haste(a))
		}
		kernel.SteerOne(&a.Chunk.Actors.Velocities[a.Row], &a.Chunk.Actors.Sticks[a.Row], steering)
	} else if a.In(components.Climb) {
		pushOff(a, character)
	}
	if launch.Forward != 0 {
		direction := &a.Combo().Direction
		velocity[0], velocity[2] = exact.Mul(direction[0], launch.Forward), exact.Mul(direction[1], launch.Forward)
	}
	if a.Grounded() && launch.Up <= 0 {
		if launch.Forward != 0 {
			a.Set(components.Pushed)
		}
		return
	}
	if launch.Up != 0 {
		velocity[1] = launch.Up
		if a.Is(components.Afloat) && launch.Up > 0 && character.Definition.Movement.Swim != nil {
			velocity[1] = leapFromWater(a, launch.Up)
		}
		a.Clear(components.Hanging)
	}
	actor.TakeOff(a, components.Air)
	if action.CutButton != 0 {
		a.Set(components.Rising)
		a.Footing().Jump = action.ID
	}
}

// cutJump shortens a jump whose button is let go while it rises.
func cutJump(a state.Actor) {
	jump, vertical := &a.Rules().Actions[a.Footing().Jump], &a.Velocity()[1]
	if a.Controls().Held&jump.CutButton != 0 {
		return
	}
	a.Clear(components.Rising)
	if *vertical > 0 {
		*vertical = exact.Mul(*vertical, jump.ReleaseCut)
	}
}
