package movement

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/internal/kernel"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// fastestLaunch is the most that jump_speed makes of one, in m/s.
const fastestLaunch = 10_000

// Launch gives an actor the velocity of an action that has just started. From the ground it first takes what
// the stick gives there, so a jump on the tick that the stick moves is a running jump.
func Launch(a state.Actor, action *compiled.Action) {
	character, launch, velocity := a.Character(), action.Launch, a.Velocity()
	modified := character.Modified || a.Is(components.Affected)
	if (a.Grounded() || actor.InCoyoteTime(a, action)) && !a.Is(components.Pushed) {
		steering := actor.GroundSteering(a, character)
		if modified {
			steering.Speed = exact.Mul(steering.Speed, actor.Factor(a, facts.MoveSpeed))
		}
		kernel.SteerOne(&a.Chunk.Actors.Velocities[a.Row], &a.Chunk.Actors.Sticks[a.Row], steering)
	} else if a.In(components.Climb) {
		pushOff(a, character)
	}
	sideways := launch.Forward != 0 || launch.Away != 0
	if sideways {
		direction := &a.Combo().Direction
		velocity[0], velocity[2] = exact.Mul(direction[0], launch.Forward), exact.Mul(direction[1], launch.Forward)
	}
	if launch.Away != 0 {
		away := exact.Scale2(awayFromWall(a), launch.Away)
		velocity[0], velocity[2] = velocity[0]+away[0], velocity[2]+away[1]
	}
	up := launch.Up
	if modified && up > 0 {
		up = min(exact.Mul(up, actor.Factor(a, facts.JumpSpeed)), fastestLaunch)
	}
	if a.Grounded() && up <= 0 {
		if sideways {
			a.Set(components.Pushed)
		}
		return
	}
	if up != 0 {
		velocity[1] = up
		if a.Is(components.Afloat) && up > 0 && character.Definition.Movement.Swim != nil {
			velocity[1] = leapFromWater(a, up)
		}
		a.Clear(components.Hanging)
	}
	actor.TakeOff(a, components.Air)
	if character.Posture != nil && character.Posture.Shaped {
		shapeJump(a, character.Posture)
	}
	if action.CutButton != 0 {
		a.Set(components.Rising)
		a.Footing().Jump = action.ID
	}
}

// awayFromWall leads from the wall that an actor touches or climbs or, with none, backward.
func awayFromWall(a state.Actor) mgl32.Vec2 {
	var hold collide.Hit
	if a.In(components.Climb) && findHold(a, &hold) {
		return actor.Toward(a, mgl32.Vec2{hold.Normal[0], hold.Normal[2]})
	}
	if a.Is(components.OnWall) {
		return a.Posture().Wall
	}
	return exact.Scale2(a.Combo().Direction, -1)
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
