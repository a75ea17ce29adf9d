package systems

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
)

// startDash sets the one velocity of a dash. The mode's drive then leaves it alone.
func (c *Chunk) startDash(row int32, move *compiled.Action, direction *mgl32.Vec2) {
	velocity := &c.Velocities[row].Vec3
	velocity[0], velocity[1], velocity[2] = exact.Mul(direction[0], move.DashSpeed), 0, exact.Mul(direction[1], move.DashSpeed)
	c.setMode(row, components.Dash)
	if !c.Modes[row].Grounded {
		c.dropRoom(row)
	}
}

// endDash leaves an actor no faster than it can go by itself, on the ground or in the air.
func (c *Chunk) endDash(row int32) {
	next := bySupport(c.Modes[row])
	velocity, most := &c.Velocities[row].Vec3, c.Kind(row).ParamsIn(next).Steering.Speed
	if speed := exact.Hypot(velocity[0], velocity[2]); speed > most {
		velocity[0], velocity[2] = exact.Mul(velocity[0], most/speed), exact.Mul(velocity[2], most/speed)
	}
	velocity[1] = 0 // a rush may have been climbing
	c.setMode(row, next)
}
