package systems

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/kernel"
)

// launch sets velocity. From the ground the actor first takes what the stick gives there, so a jump
// on the tick that the stick moves is a running jump.
func (c *Chunk) launch(row int32, kind *compiled.Character, move *compiled.Action, direction *mgl32.Vec2) {
	velocity, mode, launch := &c.Velocities[row], &c.Modes[row], move.Launch
	if (mode.Grounded || c.inCoyoteTime(row, move)) && !mode.Is(components.Pushed) {
		steering := c.groundSteering(row, kind)
		if mode.Is(components.Affected) {
			haste, _ := c.effectsNow(row)
			steering.Speed = exact.Mul(steering.Speed, haste)
		}
		kernel.SteerOne(velocity, &c.Sticks[row], steering)
	} else if mode.Mode == components.Climb {
		c.pushOff(row, kind)
	}
	if launch.Forward != 0 {
		velocity.Vec3[0], velocity.Vec3[2] = exact.Mul(direction[0], launch.Forward), exact.Mul(direction[1], launch.Forward)
	}
	if mode.Grounded && launch.Up <= 0 {
		if launch.Forward != 0 {
			mode.Conditions |= components.Pushed
		}
		return
	}
	if launch.Up != 0 {
		velocity.Vec3[1] = launch.Up
		if mode.Is(components.Afloat) && launch.Up > 0 && kind.Definition.Movement.Swim != nil {
			velocity.Vec3[1] = c.leapFromWater(kind, launch.Up)
		}
		mode.Conditions &^= components.Hanging
	}
	c.takeOff(row, components.Air)
	if move.CutButton != 0 {
		mode.Conditions |= components.Rising
		c.Footings[row].Jump = move.ID
	}
}

// leapFromWater is the speed at which a swimmer jumps as high over the surface as it would over the ground.
func (c *Chunk) leapFromWater(kind *compiled.Character, up float32) float32 {
	gravity := -kind.ParamsIn(components.Air).Falling.Change / c.Dt
	depth := exact.Mul(kind.Definition.Body.Height, min(kind.Definition.Movement.Swim.Depth, 1))
	return exact.Sqrt(exact.Mul(up, up) + exact.Mul(2*max(gravity, 0), depth))
}

// cutJump shortens a jump whose button is let go while it rises.
func (c *Chunk) cutJump(row int32) {
	move, vertical := &c.Actions[c.Footings[row].Jump], &c.Velocities[row].Vec3[1]
	if c.Controls[row].Held&move.CutButton != 0 {
		return
	}
	if c.Modes[row].Conditions &^= components.Rising; *vertical > 0 {
		*vertical = exact.Mul(*vertical, move.ReleaseCut)
	}
}

// inCoyoteTime reports whether an actor walked off an edge lately enough to start a ground move.
func (w *World) inCoyoteTime(row int32, move *compiled.Action) bool {
	return w.Modes[row].Is(components.Coyote) && move.Coyote > 0 && w.Clock(row)-w.Footings[row].WalkedOff <= move.Coyote
}

// AirUsesOf returns how often an actor has used each limited move since it last landed, by slot.
func (w *World) AirUsesOf(row int32) []components.AirUses {
	return w.AirUses[int(row)*w.AirSlots:][:w.AirSlots]
}

// countAirUse notes the start of a limited move, if the actor is off the ground.
func (c *Chunk) countAirUse(row int32, move *compiled.Action) {
	if mode := &c.Modes[row]; !mode.Grounded && !c.inCoyoteTime(row, move) {
		mode.Conditions |= components.AirUsed
		c.AirUsesOf(row)[move.AirSlot]++
	}
}
