package movement

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// NoticeSwitches has an actor that is on, in or beside any of some pieces react to their appearing or vanishing:
// it is moved clear or crushed, and falls if nothing holds it. Rest is the level without those that have appeared.
func NoticeSwitches(a state.Actor, switched []bool, rest collide.View) {
	m, feet := moverFor(a), collide.Wide(a.Position())
	if a.Is(components.Lost) || !m.Beside(feet, switched) {
		return
	}
	out, escapes := m.Evict(feet, rest)
	if !escapes {
		actor.RingOut(a)
		return
	}
	out.Store(a.Position())
	shove(a, collide.Vec{})
	w := a.World()
	if w.Stepping && len(w.Origins) > 0 && out != feet { // nothing is swept along the way out
		*a.Origin() = *a.Position()
	}
	a.WakeTransitions()
	a.ForgetZoneBounds()
	w.Perception.NoteMove()
}
