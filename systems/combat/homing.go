package combat

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// home moves a rush's goal toward its target, and the actor toward the goal until their bodies meet.
func home(a state.Actor, skill *compiled.Skill) {
	const near = 0.1 // m: a goal this near its target stays where it is
	target, found := a.Chunk.Find(a.Fighter().Target)
	if !found {
		return
	}
	character, feet := a.Character(), *a.Position()
	seen, goal := a.World().Perception.Look(target.Row), goalOf(a)
	if gap := seen.Position.Sub(goal); exact.Len(gap) >= near {
		goal = exact.AddScaled(goal, gap, skill.Tracking)
		setGoal(a, goal, a.Fighter().GoalOn)
	}
	turnToward(a, goal)
	to, heading := goal.Sub(feet), mgl32.Vec3{a.Combo().Direction[0], 0, a.Combo().Direction[1]}
	// It keeps to the ground, and so goes up stairs, unless its target is in the air or more above it than away.
	overhead := !seen.Mode.Grounded || to[1] > exact.Hypot(to[0], to[2])
	if a.Grounded() && to[1] > character.Definition.Body.Step && overhead {
		actor.TakeOff(a, components.Dash)
	}
	if !a.Grounded() && to[1] != 0 {
		heading = exact.Unit(to)
	}
	theirs := a.World().Perception.CharacterOf(target.Row).BodyUnder(seen.Mode.Conditions)
	apart := -a.Body().Overlap(theirs, collide.Wide(&feet).Sub(collide.Wide(&seen.Position)))
	speed := min(skill.HomingSpeed, float32(max(apart, 0))/a.Rules().Dt)
	a.EditFighter().Arrived = speed < skill.HomingSpeed
	*a.Velocity() = exact.Scale(heading, speed)
	actor.KeepToPlane(a)
}
