package movement

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/state"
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
func swim(a state.Actor, character *compiled.Character) (swims bool) {
	settings, feet, level := character.Definition.Movement.Swim, a.Position(), a.Chunk.Level()
	height := character.Definition.Body.Height
	band := exact.Mul(height, surfaceBand)
	// It looks above its feet, so that water which starts a little above the bed counts.
	surface, wet := level.Water(feet[0], feet[1]+band, feet[2])
	under := surface - exact.Mul(height, settings.Depth) - feet[1] // metres under the line
	least := float32(0)
	if a.In(components.Swim) {
		least = -band
	} else if a.Velocity()[1] > 0 {
		least = 2 * band // a jump from the surface gets clear
	}
	if !wet || under < least {
		return false
	}

	enter(a, components.Swim)
	if afloat := under <= band; afloat != a.Is(components.Afloat) {
		a.SetIf(components.Afloat, afloat)
	}
	target := wish(a, character, 0, character.Dive).Scale(commanded(a, settings.Speed))
	if target.Y == 0 {
		// It rises no faster than it can stop by the line, and with what speed the stick leaves it.
		limit := float64(min(settings.Speed, settings.Acceleration/buoyancy))
		target.Y = collide.Clamp(float64(under*buoyancy), -limit, limit)
		target = target.AtMost(float64(settings.Speed))
	}
	approach(a, target, settings.Acceleration)
	return true
}

// leapFromWater is the speed at which a swimmer jumps as high over the surface as it would over the ground.
func leapFromWater(a state.Actor, up float32) float32 {
	character := a.Character()
	gravity := -character.ParamsIn(components.Air).Falling.Change / a.Rules().Dt
	depth := exact.Mul(character.Definition.Body.Height, min(character.Definition.Movement.Swim.Depth, 1))
	return exact.Sqrt(exact.Mul(up, up) + exact.Mul(2*max(gravity, 0), depth))
}

// wadingDepth is the depth of water that an actor can move in with no need to be woken for it.
// A swimmer is awake anyway.
func wadingDepth(a state.Actor) float32 {
	character := &a.Character().Definition
	if character.Movement.Swim == nil || a.In(components.Swim) {
		return 4 * collide.Edge
	}
	return exact.Mul(character.Body.Height, exact.Mul(min(character.Movement.Swim.Depth, 1), 0.99))
}
