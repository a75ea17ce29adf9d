package movement

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

const (
	// climbReach is the gap across which an actor takes hold, in metres.
	climbReach = 0.15
	// steepestOverhang is the Y of the normal of the farthest-leaning wall that can be held: 30°.
	steepestOverhang = -0.5
	// leavingSpeed away from a wall, in m/s, keeps an actor from taking hold of it again.
	leavingSpeed = 0.5
	// onTop is the Y of the normal at which a mantle has brought an actor over the edge.
	onTop = 0.99
)

// climb keeps an actor on a climbable wall while its button is down and its stamina lasts. The stick
// toward the wall is up, away from it down, and along it sideways.
func climb(a state.Actor, character *compiled.Character) (climbs bool) {
	effort := &character.Holds[components.Climb]
	if !holds(a, effort) {
		return false
	}
	var hold collide.Hit
	if !findHold(a, &hold) {
		return false
	}
	normal, stick := collide.Wide(&hold.Normal), wish(a, character, 0, 0)
	out := normal.Flat().Unit()
	if stick.Y != 0 { // in a plane, the stick's own up and down climb
		stick = out.Scale(-stick.Y)
	}
	toward := -stick.Dot(out)
	if !a.In(components.Climb) && !canTakeHold(a, out, toward) || !sustain(a, effort) {
		return false
	}
	enter(a, components.Climb)

	up := collide.Vec{Y: 1}.Along(normal, -normal.Y).Unit()
	move := stick.Along(out, toward).Along(up, toward)
	if character.Body.Walkable(normal) {
		// A mantle is the body rolling over the edge. It finishes by itself, if there is room.
		move = up
		if (normal.Y >= onTop || hold.OnFace) && mount(a) {
			return false
		}
	}
	if normal.Y > 0 && toward >= 0 {
		// Where something over the edge keeps the body from it, the climber hangs and does not slide on up.
		move = move.Scale(max(0, min(1, 2-float64(hold.Distance/(climbReach/4)))))
	}
	speed := character.Definition.Movement.Climb.Speed
	closing := collide.Clamp(float64(hold.Distance/a.Rules().Dt), 0, float64(speed))
	velocity := move.Scale(commanded(a, speed)).Along(normal, -closing)
	velocity.AtMost(float64(speed)).Store(a.Velocity())
	actor.KeepToPlane(a)
	return true
}

// canTakeHold is false for an actor that is busy, or on its way from the wall.
func canTakeHold(a state.Actor, out collide.Vec, toward float64) bool {
	leaving := toward < 0
	if !a.Grounded() {
		leaving = collide.Wide(a.Velocity()).Dot(out) > leavingSpeed
	}
	return !leaving && !a.Is(components.Pushed) && !a.Busy()
}

// findHold finds the nearest climbable surface within reach. A floor is none, unless walls are all gone.
func findHold(a state.Actor, hold *collide.Hit) (found bool) {
	m, feet := a.Chunk.MoverFor(a.Body()), collide.Wide(a.Position())
	found = m.NearestHold(hold, feet, climbReach, steepestOverhang, m.Body.SteepestGround())
	if !a.In(components.Climb) || found && hold.Distance < climbReach/8 {
		return found
	}
	var top collide.Hit
	if m.NearestHold(&top, feet, climbReach, m.Body.SteepestGround(), math.Inf(1)) &&
		(!found || top.Distance < hold.Distance) {
		*hold, found = top, true
	}
	return found
}

// mount stands a climber on the top that it has come over.
func mount(a state.Actor) (stands bool) {
	m := moverFor(a)
	m.AirMove(collide.Wide(a.Position()), collide.Vec{Y: -climbReach}, collide.Gait{})
	if m.Grounded {
		*a.Velocity() = mgl32.Vec3{}
		arrive(a, m)
	}
	return m.Grounded
}

// pushOff sends a climber that jumps away from its wall.
func pushOff(a state.Actor, character *compiled.Character) {
	var hold collide.Hit
	if findHold(a, &hold) {
		speed := float64(character.Definition.Movement.Climb.PushOff)
		collide.Wide(&hold.Normal).Flat().Unit().Scale(speed).Store(a.Velocity())
		actor.KeepToPlane(a)
	}
}
