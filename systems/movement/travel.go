package movement

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// Blink moves an actor at once. It keeps its velocity, and no hit meets it on the way.
func Blink(a state.Actor, blink *rules.Blink) {
	way, share := actor.Travel(a, &blink.Heading, blink.Distance)
	m, feet := moverFor(a), collide.Wide(a.Position())
	move := collide.Wide(&way).Scale(float64(exact.Mul(blink.Distance, share)))
	if !blink.ThroughWalls || !fitsAt(m, feet.Add(move)) {
		if move.Y > 0 && a.Grounded() {
			actor.TakeOff(a, components.Air)
		}
		travel(a, m, feet, move, collide.Gait{StopsAtWalls: true})
	}
	arrive(a, m)
	a.ForgetBounds()
}

// fitsAt puts the mover at a place or close beside it, and reports whether there is room there.
func fitsAt(m *collide.Mover, place collide.Vec) bool {
	if !state.Within(place.Vec3(), collide.Edge) || !m.Place(place) {
		return false
	}
	shift := m.Feet.Sub(place)
	return shift.Flat().Len() <= 2*m.Body.Radius && shift.Y <= m.Body.Height
}

// FollowPath sets the velocity that takes an actor along its action's root motion on this tick.
// A knockback goes first, for the one move that it is sure of.
func FollowPath(a state.Actor, path *compiled.Path) {
	if a.Is(components.Pushed) {
		return
	}
	pace := 1.0
	if a.Is(components.Paced) {
		pace = float64(a.Action().Ticks) / float64(a.Pace().Ticks(a.Action().Ticks))
	}
	elapsed := float64(a.Elapsed())
	step := path.Step(exact.Mul(elapsed, pace), exact.Mul(elapsed+1, pace)).Scale(float64(a.Rules().TickRate))
	forward, velocity := collide.Level(a.Combo().Direction), a.Velocity()
	next := collide.Vec{Y: float64(velocity[1])}.Along(forward.Left(), step.X).Along(forward, step.Z)
	if path.Vertical && step.Y > 0 && a.Grounded() {
		actor.TakeOff(a, components.Air)
	}
	if path.Vertical && !a.Grounded() {
		next.Y = step.Y
	}
	next.Store(velocity)
	actor.KeepToPlane(a)
}
