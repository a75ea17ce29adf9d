package systems

import (
	"math"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/level"
)

// An actor's room is a box in which its feet move with no collision test. It is a cache: a move
// within it ends on the same bits as one through the level would.

// findRoom gives an actor the room round the end of the mover's last move. One that stands still
// has, at the least, the very point where it is.
func (c *Chunk) findRoom(row int32, still bool) {
	mode, m := &c.Modes[row], &c.mover
	low, high := &c.Low[row].Vec3, &c.High[row].Vec3
	skims := mode.Mode == components.Dash && !mode.Grounded // it lands with no downward move
	switch {
	case c.NoRooms || skims || mode.Is(components.Pushed|components.Carried):
		c.dropRoom(row)
	case m.Grounded == mode.Grounded && m.Feet.Vec3() == c.Positions[row].Vec3 && m.FreeBounds(low, high, c.wading(row)):
		c.Floored[row] = mode.Grounded
	case still:
		*low, *high, c.Floored[row] = c.Positions[row].Vec3, c.Positions[row].Vec3, false
	default:
		c.dropRoom(row)
	}
}

// wading is the depth of water that an actor can move in with no need to be woken for it.
// A swimmer is awake anyway.
func (w *World) wading(row int32) float32 {
	character := &w.Kind(row).Definition
	if character.Movement.Swim == nil || w.Modes[row].Mode == components.Swim {
		return 4 * level.Edge
	}
	return exact.Mul(character.Body.Height, exact.Mul(min(character.Movement.Swim.Depth, 1), 0.99))
}

// dropRoom sends an actor's next move through the level.
func (w *World) dropRoom(row int32) { w.Low[row].Vec3[0] = math.MaxFloat32 }

// landInRoom lands a falling actor on the level ground that is the bottom of its room, if it comes to that.
func (c *Chunk) landInRoom(row int32, dx, dy, dz float32) (landed bool) {
	position, low, high := &c.Positions[row].Vec3, &c.Low[row].Vec3, &c.High[row].Vec3
	x, z, mode := position[0]+dx, position[2]+dz, c.Modes[row].Mode
	if !(x >= low[0] && x <= high[0] && z >= low[2] && z <= high[2] && dy < 0 && position[1]+dy-collide.LandingSlack < low[1]) ||
		!c.Floored[row] || mode&^2 != components.Air { // air or glide
		return false
	}
	position[0], position[1], position[2] = x, low[1], z
	c.land(row)
	return true
}
