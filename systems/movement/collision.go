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

// moverFor readies the chunk's mover for an actor, in the level as it is when the coming tick begins.
func moverFor(a state.Actor) *collide.Mover {
	m := a.Chunk.MoverFor(a.Body())
	m.Moves(a.Row)
	return m
}

// endPush gives an actor that is about to move back to control.
func endPush(a state.Actor) {
	if !a.Is(components.Frozen) {
		a.Clear(components.Pushed)
	}
}

// moveThroughLevel makes an actor's own move, with collision.
func moveThroughLevel(a state.Actor, move collide.Vec) {
	endPush(a)
	m, position := moverFor(a), a.Position()
	feet := collide.Wide(position)
	if m.HasPlatforms() && a.Is(components.Lost) {
		return
	}
	mode := a.Mode()
	gait := collide.Gait{StopsAtWalls: mode.Mode.Has(components.StopsAtWalls), Floats: mode.Mode.Has(components.Floats)}
	switch {
	case !m.HasPlatforms():
		travel(a, m, feet, move, gait)
	case !crossDeck(a, m, feet, move):
		var crushed bool
		feet, crushed = ride(a, m)
		if crushed {
			if a.Character().Planar {
				feet.Z = float64(position[2])
			}
			feet.Store(position)
			actor.RingOut(a)
			return
		}
		travel(a, m, feet, move, gait)
	}
	if a.Rules().Triggers&compiled.OnWall != 0 && !mode.Is(components.Frozen) {
		meetWall(a, m)
	}
	if mode.Grounded && !m.Lively && !mode.Is(components.Riding) && feet.Add(move).RoundsTo(position) {
		findFreeBounds(a, m, true) // standing still changes nothing, on any slope
		return
	}
	if m.Walls.Len() > 0 && !mode.Is(components.Frozen) && (m.Blocked || !gait.StopsAtWalls) {
		slideAlongWalls(a, m)
	}
	if m.Blocked {
		actor.CutShort(a, components.Blocked)
	}
	arrive(a, m)
	if a.Is(components.Carried) {
		leaveLift(a)
	}
}

// travel has the mover walk or fly an actor's body. In a plane it leaves Z as it is.
func travel(a state.Actor, m *collide.Mover, feet, move collide.Vec, gait collide.Gait) {
	if a.Rules().Postures && a.Character().Planar {
		travelInPlane(a, m, feet, move, gait)
	} else {
		walkOrFly(a, m, feet, move, gait)
	}
}

func walkOrFly(a state.Actor, m *collide.Mover, feet, move collide.Vec, gait collide.Gait) {
	if a.Grounded() {
		m.Walk(feet, move, gait)
	} else {
		m.AirMove(feet, move, gait)
	}
}

// travelInPlane redoes a move that the level pushes out of the plane: without its sideways part, and then without any.
func travelInPlane(a state.Actor, m *collide.Mover, feet, move collide.Vec, gait collide.Gait) {
	const rounding = 1e-5 // m
	feet.Z = float64(a.Position()[2])
	for _, move := range [...]collide.Vec{{X: move.X, Y: move.Y}, {Y: move.Y}, {}} {
		walkOrFly(a, m, feet, move, gait)
		if math.Abs(m.Feet.Z-feet.Z) <= rounding {
			break
		}
	}
	m.Feet.Z = feet.Z
}

// meetWall has an actor react to a wall that it runs into, once for as long as it presses on.
func meetWall(a state.Actor, m *collide.Mover) {
	const grazing = 0.01 // m/s
	velocity := collide.Wide(a.Velocity())
	lost := m.Walls.Clip(velocity).Sub(velocity).Flat()
	if lost.Len() <= grazing {
		a.Clear(components.Bumped)
	} else if !a.Is(components.Bumped) {
		cause := actor.Cause{Trigger: compiled.OnWall, Away: mgl32.Vec2{float32(lost.X), float32(lost.Z)}}
		a.SetIf(components.Bumped, actor.Raise(a, &cause))
	}
}

// slideAlongWalls takes from an actor's velocity what goes into the walls that it met.
func slideAlongWalls(a state.Actor, m *collide.Mover) {
	before := collide.Wide(a.Velocity())
	after := m.Walls.Clip(before)
	after.Store(a.Velocity())
	jolt(a, before.Sub(after).Flat().Len())
	if !m.Grounded {
		a.WakeTransitions() // a ceiling brings the apex forward
	}
}

// arrive puts an actor where the mover's last move ended, and acts on what it found there.
func arrive(a state.Actor, m *collide.Mover) {
	m.Feet.Store(a.Position())
	if !a.Chunk.Moving { // its zone bounds may not hold where its next move begins
		a.ForgetZoneBounds()
	}
	if m.Grounded && (m.Platform != 0 || a.Is(components.Riding|components.Carried)) {
		actor.ChangeFrame(a, m.Platform)
	}
	switch {
	case m.Grounded == a.Grounded():
	case m.Grounded:
		actor.Land(a)
	default:
		actor.WalkOff(a)
	}
	if m.Grounded {
		a.Velocity()[1] = 0
	}
	actor.KeepToPlane(a)
	if m.Lively && m.HasWater() {
		a.WakeTransitions()
	}
	if a.Position()[1] < m.KillHeight() && !a.Is(components.Lost) {
		actor.RingOut(a)
	}
	findFreeBounds(a, m, false)
}

// shove moves an actor sideways through the level, and leaves its velocity as it is.
func shove(a state.Actor, push collide.Vec) {
	m := moverFor(a)
	travel(a, m, collide.Wide(a.Position()), push, collide.Gait{Floats: !a.Grounded()})
	arrive(a, m)
}

// jolt notes a collision at some speed, which may spill a cart.
func jolt(a state.Actor, speed float64) {
	limit := a.Character().Definition.SpillSpeed
	if limit > 0 && speed > float64(limit) && a.Basket().Count > 0 && a.Role() == components.Authority {
		a.Set(components.Jolted)
	}
}
