package peers

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/bench/workload"
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
)

// Every peer shares this file. All that runs on every tick is small enough to inline, and vectors are
// structs because Go keeps those in registers, as it does not arrays.

const (
	rate = 60
	dt   = float32(1.0 / rate)
	// slack is the allowance in the tests for the apex and for landing.
	slack = 0.0001

	groundSpeed = 6
	airSpeed    = 5
	airChange   = 18 * dt
	gravity     = -25 * dt
	maxFall     = 50
	jumpSpeed   = 9

	glideGravity = gravity * 0.25
	glideChange  = airChange * 0.8
	glideMaxFall = 3

	// Stamina counts sixtieths of a point, so that a tick's change is whole.
	staminaMax   = 100 * rate
	staminaRegen = 25
	staminaDrain = 10

	dashTicks    = 15
	dashSpeed    = 6.0 * rate / dashTicks
	dashCooldown = 60

	attackTicks  = 26
	attackSpeed  = airSpeed * 0.45
	attackChange = airChange * 0.5
	cancelFrom   = 14
	cancelTo     = 21

	bufferTicks = 9
	bufferSlots = 4
)

type action uint8

const (
	idle action = iota
	jump
	dash
	air1
	air2
	air3
)

// cancels reports whether an attack of that age gives way to the next of its chain.
func (a action) cancels(age int32) bool {
	return (a == air1 || a == air2) && age >= cancelFrom && age <= cancelTo
}

type position struct{ x, y, z float32 }

func (p *position) vec3() mgl32.Vec3 { return mgl32.Vec3{p.x, p.y, p.z} }

func (p *position) slide(v *velocity) {
	p.x += v.x * dt
	p.z += v.z * dt
}

// drop changes height by the mean of the vertical velocity before and after gravity.
func (p *position) drop(v *velocity, before float32) (landed bool) {
	step := float32((v.y + before) * (dt / 2))
	p.y += step
	if p.y > slack || step >= 0 {
		return false
	}
	p.y, v.y = 0, 0
	return true
}

type velocity struct{ x, y, z float32 }

func (v *velocity) run(s *stick) { v.x, v.z = s.x*groundSpeed, s.z*groundSpeed }

func (v *velocity) dash(s *stick) {
	scale := dashSpeed / exact.Sqrt(s.facingX*s.facingX+s.facingZ*s.facingZ)
	v.x, v.z = s.facingX*scale, s.facingZ*scale
}

func (v *velocity) fall(change, fastest float32) (before float32) {
	before = v.y
	v.y += change
	if v.y < -fastest {
		v.y = -fastest
	}
	return before
}

// steer closes the gap to the velocity that the stick asks for, by at most change.
func (v *velocity) steer(gapX, gapZ, change float32) {
	share := float32(1)
	if square := gapX*gapX + gapZ*gapZ; square > change*change {
		share = change / exact.Sqrt(square)
	}
	v.x += gapX * share
	v.z += gapZ * share
}

type stick struct{ x, z, facingX, facingZ float32 }

func (s *stick) set(x, z float32) {
	square := x*x + z*z
	if square > 1 {
		scale := 1 / exact.Sqrt(square)
		x, z = x*scale, z*scale
	}
	s.x, s.z = x, z
	if square > 0 {
		s.facingX, s.facingZ = x, z
	}
}

type stamina int32

func (s *stamina) regenerate() { *s = min(*s+staminaRegen, staminaMax) }

// controls is the buttons that are down, and the presses that wait, oldest first.
type controls struct {
	held    uint8
	spent   bool // the glide ran dry, and needs a new press
	waiting uint8
	buttons [bufferSlots]uint8
	times   [bufferSlots]int32
}

// glides reports whether an actor that is idle in the air glides on this tick, and drains it if so.
func (c *controls) glides(v *velocity, s *stamina) bool {
	if c.held&uint8(workload.Glide) == 0 || v.y > slack || c.spent {
		return false
	}
	c.spent = *s == 0
	*s = max(*s-staminaDrain, 0)
	return !c.spent
}

// hold sets the buttons that are down.
func (c *controls) hold(held components.Buttons, now int32) {
	pressed := held &^ components.Buttons(c.held)
	c.held = uint8(held)
	if pressed != 0 {
		c.press(pressed, now)
	}
}

// press buffers new presses, in the order in which they win a tie.
func (c *controls) press(pressed components.Buttons, now int32) {
	if pressed&workload.Glide != 0 {
		c.spent = false
	}
	if pressed&workload.Jump != 0 {
		c.push(uint8(workload.Jump), now)
	}
	if pressed&workload.Attack != 0 {
		c.push(uint8(workload.Attack), now)
	}
	if pressed&workload.Dash != 0 {
		c.push(uint8(workload.Dash), now)
	}
}

func (c *controls) push(button uint8, now int32) {
	for slot := range c.waiting {
		if c.buttons[slot] == button {
			c.take(slot)
			break
		}
	}
	if c.waiting == bufferSlots {
		c.take(0)
	}
	c.buttons[c.waiting], c.times[c.waiting] = button, now
	c.waiting++
}

func (c *controls) take(slot uint8) {
	for c.waiting--; slot < c.waiting; slot++ {
		c.buttons[slot], c.times[slot] = c.buttons[slot+1], c.times[slot+1]
	}
}

func (c *controls) expire(now int32) {
	for c.waiting > 0 && now-c.times[0] > bufferTicks {
		c.take(0)
	}
}
