package systems

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/kernel"
)

// moveActors moves, in bulk, everyone who stays in their room, and then the rest one by one.
func moveActors(c *Chunk) {
	lo, hi := c.Lo, c.Hi
	c.coming, c.moving = c.Tick+1, true
	c.BeginPass()
	if len(c.origins) > 0 {
		copy(c.origins[lo:hi], c.Positions[lo:hi])
	}
	bodies := kernel.Bodies{
		Positions: c.Positions[lo:hi], Velocities: c.Velocities[lo:hi], Before: c.before,
		Paces: c.Paces[lo:hi], Low: c.Low[lo:hi], High: c.High[lo:hi],
	}
	for _, row := range c.fetched(c.Kernels.Move(&bodies, collide.LandingSlack, lo, c.rows), cachedRows) {
		dx, dy, dz := kernel.Step(&c.Velocities[row], c.before[row-lo], c.Paces[row])
		if !c.landInRoom(row, dx, dy, dz) {
			c.collide(row, collide.Vec{X: float64(dx), Y: float64(dy), Z: float64(dz)})
		}
	}
	c.moving = false
}

// moverFor readies the chunk's mover for an actor, in the level as it is when the coming tick begins.
func (c *Chunk) moverFor(row int32) *collide.Mover {
	m := &c.mover
	m.View, m.Body = c.View(), &c.Bodies[c.Identities[row].Character]
	return m
}

// View is the level as it stands for this chunk: its platforms move when actors do.
func (c *Chunk) View() collide.View { return c.Level.At(int32(c.coming), c.TickRate) }

// collide makes an actor's own move through the level.
func (c *Chunk) collide(row int32, move collide.Vec) {
	mode, position, m := &c.Modes[row], &c.Positions[row].Vec3, c.moverFor(row)
	if mode.Conditions&(components.Pushed|components.Frozen) == components.Pushed {
		mode.Conditions &^= components.Pushed
		c.Settle(row)
	}
	feet := collide.Wide(position)
	if c.Level.HasPlatforms() {
		if mode.Is(components.Lost) {
			return
		}
		var crushed bool
		if feet, crushed = c.ride(row); crushed {
			feet.Store(position)
			c.lose(row)
			return
		}
	}
	gait := collide.Gait{
		StopsAtWalls: mode.Mode == components.Dash,
		Floats:       mode.Mode == components.Swim || mode.Mode == components.Fly,
	}
	if mode.Grounded {
		m.Walk(feet, move, gait)
	} else {
		m.AirMove(feet, move, gait)
	}
	if mode.Grounded && !m.Lively && !mode.Is(components.Riding) && feet.Add(move).Vec3() == *position {
		c.findRoom(row, true) // standing still changes nothing, on any slope
		return
	}
	if m.Walls.Len() > 0 && !mode.Is(components.Frozen) && (m.Blocked || !gait.StopsAtWalls) {
		velocity := &c.Velocities[row].Vec3
		before := collide.Wide(velocity)
		after := m.Walls.Clip(before)
		after.Store(velocity)
		c.jolt(row, before.Sub(after).Flat().Len())
		wakeIf(&c.Transitions[row], !m.Grounded) // a ceiling brings the apex forward
	}
	if m.Blocked {
		c.cutShort(row, components.Blocked)
		c.Settle(row)
	}
	if c.arrive(row); mode.Is(components.Carried) {
		c.clearLift(row)
	}
}

// arrive puts an actor where the mover's last move ended, and acts on what it found there.
func (c *Chunk) arrive(row int32) {
	mode, position, m := &c.Modes[row], &c.Positions[row].Vec3, &c.mover
	m.Feet.Store(position)
	if m.Grounded && (m.Platform != 0 || mode.Is(components.Riding|components.Carried)) {
		c.changeFrame(row, m.Platform)
	}
	if m.Grounded != mode.Grounded {
		if m.Grounded {
			c.land(row)
		} else {
			c.walkOff(row)
		}
	}
	if m.Grounded {
		c.Velocities[row].Vec3[1] = 0
	}
	wakeIf(&c.Transitions[row], m.Lively) // there may be water
	if position[1] < c.Level.KillHeight() && !mode.Is(components.Lost) {
		c.lose(row)
	}
	c.findRoom(row, false)
}

// lose kills an actor that has fallen out of the world or been crushed, and leaves its body where it is.
func (c *Chunk) lose(row int32) {
	c.Kill(row, c.culprit(row))
	c.Modes[row].Conditions |= components.Lost
	c.Velocities[row].Vec3 = mgl32.Vec3{}
	c.setCarry(row, mgl32.Vec3{})
	c.Settle(row)
}

func (c *Chunk) land(row int32) {
	mode := &c.Modes[row]
	mode.Grounded, c.Velocities[row].Vec3[1] = true, 0
	c.regainFooting(row)
	if c.Move(row).EndOnLand {
		c.cutShort(row, components.Landed)
	}
	if mode.Mode != components.Dash {
		c.setMode(row, components.Ground)
	}
	c.Settle(row)
}

// regainFooting ends an actor's time in the air.
func (c *Chunk) regainFooting(row int32) {
	mode := &c.Modes[row]
	if mode.Is(components.AirUsed) {
		clear(c.AirUsesOf(row))
	}
	mode.Conditions &^= components.Coyote | components.Rising | components.AirUsed | components.Hanging
}

func (c *Chunk) walkOff(row int32) {
	mode := &c.Modes[row]
	if c.lapseBlame(row); mode.Is(components.Riding) {
		c.leavePlatform(row)
	}
	mode.Grounded = false
	mode.Conditions |= components.Coyote
	c.Footings[row].WalkedOff = c.Clock(row)
	if mode.Mode == components.Ground {
		c.setMode(row, components.Air)
	}
	c.Settle(row)
}

// takeOff lifts an actor from whatever holds it, into a mode. It leaves no coyote time.
func (c *Chunk) takeOff(row int32, to components.Mode) {
	mode := &c.Modes[row]
	if len(c.Fighters) > 0 && mode.Grounded {
		c.lapseBlame(row)
	}
	if mode.Is(components.Riding) {
		c.leavePlatform(row)
	}
	mode.Grounded = false
	mode.Conditions &^= components.Coyote | components.Rising
	c.setMode(row, to)
}
