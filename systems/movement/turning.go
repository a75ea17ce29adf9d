package movement

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/kernel"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// turn faces an actor toward its stick, its aim or its target. An attack holds the facing, unless it tracks.
func turn(a state.Actor, rules *compiled.Posture) {
	if !actor.HasControl(a) {
		return
	}
	switch action := a.Action(); {
	case tracks(a, action.Skill):
		wanted := wantedFacing(a, rules, true)
		if row, found := a.World().Locate(a.Fighter().Target); found && row != a.Row {
			wanted = toward(a, a.World().Perception.Look(row))
		}
		direction := turned(a, action.Skill.Turn, a.Combo().Direction, wanted)
		a.EditCombo().Direction, *a.Facing() = direction, direction
		if velocity := a.Velocity(); a.In(components.Dash) && action.Dash != nil {
			speed := exact.Hypot(velocity[0], velocity[2])
			velocity[0], velocity[2] = exact.Mul(direction[0], speed), exact.Mul(direction[1], speed)
		}
	case action.HasHitboxes():
		*a.Facing() = a.Combo().Direction
	default:
		*a.Facing() = turned(a, rules.Turn, *a.Facing(), wantedFacing(a, rules, false))
	}
}

// tracks reports whether the running action is in its wind-up, and turns in that. One that pulses always is.
func tracks(a state.Actor, skill *compiled.Skill) bool {
	return skill != nil && skill.Tracks &&
		(len(skill.Hitboxes) == 0 || skill.Pulse > 0 || a.Elapsed() < a.Pace().Window(skill.Live).From)
}

// wantedFacing is a unit vector, or zero for none. An action also goes by the aim of one who faces the stick.
func wantedFacing(a state.Actor, rules *compiled.Posture, acting bool) (wanted mgl32.Vec2) {
	if rules.Face == compiled.FaceTarget {
		if seen := lockOn(a, rules); seen != nil {
			wanted = toward(a, seen)
		}
	}
	if wanted == (mgl32.Vec2{}) && a.Is(components.Aiming) && (acting || rules.Face == compiled.FaceAim) {
		wanted = actor.Toward(a, *a.Aim())
	}
	if stick := a.Stick(); wanted == (mgl32.Vec2{}) && kernel.Points(stick[0], stick[1]) {
		wanted = actor.Toward(a, *stick)
	}
	return wanted
}

// toward leads to another actor, or is zero for one on the same spot.
func toward(a state.Actor, other *state.Sighting) mgl32.Vec2 {
	feet := a.Position()
	return actor.Toward(a, mgl32.Vec2{state.Shown(other.Position[0]) - feet[0], state.Shown(other.Position[2]) - feet[2]})
}

// lockOn returns the enemy that the input names, or nil. With none it keeps its last while that is in range, and else
// takes the nearest.
func lockOn(a state.Actor, rules *compiled.Posture) (seen *state.Sighting) {
	posture, perception := postureOf(a), &a.World().Perception
	if named := a.Fighter().InputTarget; named != 0 {
		_, seen = actor.Enemy(a, named)
	}
	if seen == nil && rules.LockRange > 0 {
		_, seen = actor.Enemy(a, posture.Lock)
		if seen == nil || !actor.InReach(a, seen, rules.LockRange) {
			seen = nil
			if row, found := perception.NearestEnemy(a.Row, *a.Position(), rules.LockRange); found {
				seen = perception.Look(row)
			}
		}
	}
	posture.Lock = 0
	if seen != nil {
		posture.Lock = seen.ID
	}
	return seen
}

// turned is a direction after one tick's turn toward another, if that is not zero. In a plane a turn is a flip.
func turned(a state.Actor, limit compiled.Turn, from, to mgl32.Vec2) mgl32.Vec2 {
	switch {
	case to == mgl32.Vec2{}:
		return from
	case !limit.Limited || a.Character().Planar:
		return exact.PlainZeros(to)
	}
	direction := limit.Toward(mgl32.Vec3{from[0], 0, from[1]}, mgl32.Vec3{to[0], 0, to[1]})
	return mgl32.Vec2{direction[0] + 0, direction[2] + 0} // never -0
}
