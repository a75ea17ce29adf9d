package movement

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// An actor's free bounds are a box in which its feet move with no collision test. They are a cache: a move
// within them ends on the same bits as one through the level would.

// findFreeBounds gives an actor those round the end of the mover's last move. One that stands still
// has, at the least, the very point where it is.
func findFreeBounds(a state.Actor, m *collide.Mover, still bool) {
	actors, feet := a.Chunk.Actors, a.Position()
	low, high := &actors.Low[a.Row].Vec3, &actors.High[a.Row].Vec3
	switch {
	case a.World().Game.NoFreeBounds || actor.NeedsLevel(a.Mode()) || pushWaits(a):
		a.ForgetBounds()
	case m.MayBeFree() && m.Grounded == a.Grounded() && m.Feet.RoundsTo(feet) && m.FreeBounds(low, high, wadingDepth(a)):
		actors.Floored[a.Row] = m.Grounded
		if a.Character().Planar { // so that any move along Z goes through the level, which undoes it
			low[2], high[2] = feet[2], feet[2]
		}
	case still:
		*low, *high, actors.Floored[a.Row] = *feet, *feet, false
	default:
		a.ForgetBounds()
	}
}

// pushWaits reports whether an actor's next move must go through the level to end a push.
func pushWaits(a state.Actor) bool { return a.Is(components.Pushed) && !a.Is(components.Frozen) }

// landWithinBounds lands a falling actor on the level ground that is the bottom of its bounds, if it comes to that.
func landWithinBounds(a state.Actor, dx, dy, dz float32) (landed bool) {
	actors, feet := a.Chunk.Actors, a.Position()
	low, high := &actors.Low[a.Row].Vec3, &actors.High[a.Row].Vec3
	x, z := feet[0]+dx, feet[2]+dz
	overFloor := x >= low[0] && x <= high[0] && z >= low[2] && z <= high[2] && actors.Floored[a.Row]
	touchesDown := dy < 0 && feet[1]+dy-collide.LandingSlack < low[1]
	if !overFloor || !touchesDown || !a.Mode().Mode.Has(components.Falls) {
		return false
	}
	feet[0], feet[1], feet[2] = x, low[1], z
	actor.Land(a)
	return true
}
