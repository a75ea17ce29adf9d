package systems

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/kernel"
	"github.com/riposte-sim/riposte/level"
)

// landingSlack is how near a falling actor comes to the ground to have landed, in metres.
const landingSlack = 0.0001

// moveActors moves, in bulk, everyone who stays in space known to be free, and then the rest one by one.
func moveActors(c *Chunk) {
	lo, hi := c.Lo, c.Hi
	c.coming = c.Tick + 1
	c.BeginPass()
	bodies := kernel.Bodies{
		Positions: c.Positions[lo:hi], Velocities: c.Velocities[lo:hi], Before: c.before,
		Paces: c.Paces[lo:hi], Low: c.Low[lo:hi], High: c.High[lo:hi],
	}
	for _, row := range c.fetched(c.Kernels.Move(&bodies, landingSlack, lo, c.rows), cachedRows) {
		c.collide(row)
	}
}

func (c *Chunk) collide(row int32) {
	position, velocity := &c.Positions[row].Vec3, &c.Velocities[row].Vec3
	dx, dy, dz := kernel.Step(&c.Velocities[row], c.before[row-c.Lo], c.Paces[row])
	position[0], position[1], position[2] = position[0]+dx, position[1]+dy, position[2]+dz
	if mode := &c.Modes[row]; mode.Pushed {
		mode.Pushed = false
		c.Refresh(row)
	}
	if floor, ok := c.Level.Floor(); ok && dy < 0 && position[1]-landingSlack < floor {
		position[1], velocity[1] = floor, 0
		c.land(row)
	}
	for axis, at := range position {
		if at > level.Edge || at < -level.Edge && axis != 1 {
			position[axis], velocity[axis] = max(-level.Edge, min(at, level.Edge)), 0
			c.Settle(row)
		}
	}
	if kill := c.Level.KillHeight(); position[1] < kill {
		position[1], *velocity = kill, mgl32.Vec3{}
		c.Kill(row)
	}
}

func (c *Chunk) land(row int32) {
	c.Modes[row].Grounded = true
	if c.Move(row).EndOnLand {
		c.endAction(row, components.Landed)
	}
	c.setMode(row, components.Ground)
	c.Settle(row)
}

// Place returns where an actor that is put at a position ends up, and whether it stands there.
func (s *Setup) Place(position mgl32.Vec3) (placed mgl32.Vec3, grounded bool, err error) {
	if floor, ok := s.Level.Floor(); ok && position[1] <= floor+landingSlack {
		position[1], grounded = floor, true
	}
	return position, grounded, nil
}

// findRoom sets the box in which an actor moves with no collision test.
func (c *Chunk) findRoom(row int32) {
	bottom, ok := c.Level.Floor()
	if !ok {
		bottom = c.Level.KillHeight()
	}
	c.Low[row].Vec3, c.High[row].Vec3 = mgl32.Vec3{-level.Edge, bottom, -level.Edge}, mgl32.Vec3{level.Edge, level.Edge, level.Edge}
}
