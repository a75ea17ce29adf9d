package systems

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
)

// Spot is a place where a body fits.
type Spot struct {
	Feet     mgl32.Vec3
	Grounded bool
	Platform uint16
}

// FindSpot moves a character's body clear of whatever it is inside at a position.
func (c *Chunk) FindSpot(character uint16, position mgl32.Vec3) (Spot, error) {
	spot, fits := c.findSpot(character, position)
	if body := &c.Bodies[character]; !fits {
		return Spot{}, fmt.Errorf("there is no room at %v for a body %.4g m high and %.4g m wide", position, body.Height, 2*body.Radius)
	}
	return spot, nil
}

func (c *Chunk) findSpot(character uint16, position mgl32.Vec3) (spot Spot, fits bool) {
	m := &c.mover
	m.View, m.Body = c.View(), &c.Bodies[character]
	fits = m.Place(collide.Wide(&position))
	return Spot{Feet: exact.PlainZeros(m.Feet.Vec3()), Grounded: m.Grounded, Platform: m.Platform}, fits
}

func (c *Chunk) occupy(row int32, spot Spot) {
	mode := &c.Modes[row]
	c.setCarry(row, mgl32.Vec3{})
	c.Positions[row].Vec3, mode.Grounded, c.Footings[row].Platform = spot.Feet, spot.Grounded, spot.Platform
	if mode.Conditions &^= components.Riding | components.Lost; spot.Platform != 0 {
		mode.Conditions |= components.Riding
	}
}

// Teleport puts an actor at a spot, at rest. It ends a dash, and any hold on a wall.
func (c *Chunk) Teleport(row int32, spot Spot) {
	c.knockLoose(row)
	c.takeOff(row, c.Modes[row].Mode)
	c.Velocities[row].Vec3 = mgl32.Vec3{}
	if c.Stepping && len(c.origins) > 0 { // nothing is swept along a teleport
		c.origins[row].Vec3 = spot.Feet
	}
	if c.occupy(row, spot); spot.Grounded {
		c.land(row)
	} else if c.Modes[row].Mode != components.Fly {
		c.setMode(row, components.Air)
	}
	c.Refresh(row)
}

// Launch sets an actor's velocity. Control leaves it alone until it has moved the actor once.
func (c *Chunk) Launch(row int32, velocity mgl32.Vec3) {
	c.launchFromOutside(row, exact.PlainZeros(velocity))
	c.Settle(row)
}

func (c *Chunk) launchFromOutside(row int32, velocity mgl32.Vec3) {
	mode := &c.Modes[row]
	if mode.Is(components.Lost) {
		return
	}
	c.knockLoose(row)
	if mode.Grounded && velocity[1] > 0 {
		c.takeOff(row, components.Air)
	} else if mode.Grounded {
		velocity[1] = 0
	}
	c.Velocities[row].Vec3 = velocity
	mode.Conditions = mode.Conditions&^(components.Coyote|components.Rising|components.Hanging) | components.Pushed
}

// knockLoose ends the modes that own an actor's velocity.
func (c *Chunk) knockLoose(row int32) {
	switch mode := c.Modes[row].Mode; {
	case mode == components.Dash:
		c.interrupt(row)
	case mode == components.Climb:
		c.Controls[row].Spent |= c.Kind(row).Climb.Button
		fallthrough
	case mode >= components.BuiltInModes:
		c.setMode(row, components.Air)
	}
}
