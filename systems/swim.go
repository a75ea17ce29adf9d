package systems

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
)

const (
	// surfaceBand is how far from its floating line a swimmer is at the surface, as a share of its
	// height. It keeps the mode from flickering at a bank.
	surfaceBand = 0.08
	// buoyancy is the rising speed per metre under the line, in 1/s. Times the longest tick it is
	// under 1, so a swimmer settles without bobbing.
	buoyancy = 4
)

// swim floats an actor that is out of its depth to a steady line, or takes it down while it dives.
func (c *Chunk) swim(row int32, kind *compiled.Character) (swims bool) {
	settings, mode, feet := kind.Definition.Movement.Swim, &c.Modes[row], c.Positions[row].Vec3
	if settings == nil || !c.Level.HasWater() {
		return false
	}
	height := kind.Definition.Body.Height
	band := exact.Mul(height, surfaceBand)
	probe := feet
	probe[1] += band // so that water which starts a little above the bed counts
	surface, wet := c.View().Water(probe)
	under := surface - exact.Mul(height, settings.Depth) - feet[1] // metres under the line
	least := float32(0)
	if mode.Mode == components.Swim {
		least = -band
	} else if c.Velocities[row].Vec3[1] > 0 {
		least = 2 * band // a jump from the surface gets clear
	}
	if !wet || under < least {
		return false
	}

	c.enter(row, components.Swim)
	if afloat := under <= band; afloat != mode.Is(components.Afloat) {
		mode.Conditions ^= components.Afloat
		c.Settle(row)
	}
	target := c.stick(row, 0, kind.Dive).Scale(exact.Mul(float64(settings.Speed), c.control(row)))
	if target.Y == 0 {
		// It rises no faster than it can stop by the line, and with what speed the stick leaves it.
		limit := float64(min(settings.Speed, settings.Acceleration/buoyancy))
		target.Y = max(-limit, min(float64(under*buoyancy), limit))
		if speed := target.Len(); speed > float64(settings.Speed) {
			target = target.Scale(float64(settings.Speed) / speed)
		}
	}
	c.approach(row, target, settings.Acceleration)
	return true
}
