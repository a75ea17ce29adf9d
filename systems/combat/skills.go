package combat

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// StartSkill aims an action that has just started, and gives it its effects. The button is the one that began
// its chain.
func StartSkill(a state.Actor, action *compiled.Action, button components.Button) {
	skill, f := action.Skill, a.EditFighter()
	f.Button, f.Level = button, actor.LevelOf(a, action)
	if skill.Targeting != compiled.NoTarget {
		aim(a, skill, skill.Range.At(f.Level))
	}
	if len(skill.Effects) > 0 {
		values := actor.Alone(a, f.Level).Work(skill.Sheet)
		actor.AddEffects(a, skill.Effects, &actor.Gift{Source: a.ID(), Values: values, Action: action.ID, Level: f.Level})
	}
	if skill.HomingSpeed > 0 {
		actor.EnterDash(a)
		home(a, skill)
	}
	if actor.Length(a, action) == 0 && action.HasHitboxes() {
		a.Chunk.Requests.Attacks = append(a.Chunk.Requests.Attacks, actor.AttackOf(a))
	}
}

// aim sets a skill's goal: where the player points, or else at a target, or else ahead at its full range.
func aim(a state.Actor, skill *compiled.Skill, reach float32) {
	feet, direction := *a.Position(), a.Combo().Direction
	goal := exact.AddScaled(feet, mgl32.Vec3{direction[0], 0, direction[1]}, reach)
	if skill.Targeting == compiled.PointTarget && a.Is(components.Aiming) {
		point := *a.Aim()
		if a.Character().Planar {
			point[1] = 0
		}
		if exact.Len2(point) < reach {
			goal = feet.Add(mgl32.Vec3{point[0], 0, point[1]})
		}
		goal = onGround(a, goal)
	} else if target, found := actor.TargetOf(a, skill, reach); found {
		seen := a.World().Perception.Look(target)
		goal = seen.Position
		if skill.Targeting == compiled.SingleTarget && skill.HomingSpeed == 0 { // which only turns toward it
			goal = mgl32.Vec3{state.Shown(goal[0]), state.Shown(goal[1]), state.Shown(goal[2])}
		}
		turnToward(a, goal)
		if skill.Targeting == compiled.SingleTarget {
			a.EditFighter().Target = seen.ID
		}
	}
	setGoal(a, goal, actor.PlatformUnder(a.Chunk.Level(), goal))
}

// onGround brings a point that is level with an actor to the ground there, up or down a slope of 45°.
func onGround(a state.Actor, point mgl32.Vec3) mgl32.Vec3 {
	level, eye := a.Chunk.Level(), a.Middle()
	rise := mgl32.Vec3{0, exact.Hypot(point[0]-eye[0], point[2]-eye[2]), 0}
	top := mgl32.Vec3{point[0], eye[1] + rise[1], point[2]}
	if ceiling, indoors := level.Ray(eye, eye.Add(rise)); indoors {
		top[1] = (eye[1] + ceiling.Point[1]) / 2
	}
	if ground, found := level.Ray(top, point.Sub(rise)); found {
		point[1] = ground.Point[1]
	}
	return point
}

// turnToward turns the running action toward a point, unless that is straight above or below.
func turnToward(a state.Actor, point mgl32.Vec3) {
	feet := a.Position()
	if direction := actor.Toward(a, mgl32.Vec2{point[0] - feet[0], point[2] - feet[2]}); direction != (mgl32.Vec2{}) {
		a.EditCombo().Direction = direction
	}
}

// goalOf is the point that an actor's action is cast at, or homes in on.
func goalOf(a state.Actor) mgl32.Vec3 {
	return actor.Pinned(a.Chunk, a.Fighter().Goal, a.Fighter().GoalOn)
}

// setGoal makes a point the goal, which then moves with a platform unless that is 0.
func setGoal(a state.Actor, point mgl32.Vec3, platform uint16) {
	f := a.EditFighter()
	f.Goal, f.GoalOn = actor.Pin(a.Chunk, point, platform), platform
}

// KeepUpSkill ends a skill whose target is gone or whose button is let go, and steers one that homes.
func KeepUpSkill(a state.Actor, skill *compiled.Skill) {
	f, perception := a.Fighter(), &a.World().Perception
	if f.Target != 0 {
		switch target, found := a.World().Locate(f.Target); {
		case found && !perception.Look(target).Mode.Is(components.Dead):
		case found && f.Connected && perception.Look(target).Mode.Is(components.Lost): // a ring-out is its own kill
			actor.LoseTarget(a)
		default:
			actor.EndAction(a, components.TargetLost)
			return
		}
	}
	switch {
	case a.Elapsed() >= actor.Length(a, a.Action()):
	case skill.Channel && !actor.StillHolds(a, f.Button):
		actor.EndAction(a, components.Released)
	case f.Arrived:
		actor.EndAction(a, components.Finished)
	case skill.HomingSpeed > 0:
		home(a, skill)
	}
}
