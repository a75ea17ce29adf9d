package compiled

import (
	"math"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
)

// unbounded is a change of speed, or a speed, that nothing reaches but that can still be scaled.
const unbounded = 1e30

// Coast is the drive that leaves a velocity as it is.
func Coast() MoveParams { return MoveParams{Falling: components.Falling{Least: -unbounded}} }

func thousandths(points float64) int64 { return int64(math.Round(points * 1000)) }

func (c *compiler) resources(k *Character) {
	for _, name := range sortedKeys(k.Definition.Resources) {
		resource := k.Definition.Resources[name]
		pool := Resource{
			Name:  name,
			Max:  c.set.Units(resource.Max),
			Start: c.set.Units(min(valueOr(resource.Start, resource.Max), resource.Max)),
		}
		when := c.situation(resource.RegenWhen)
		for i := range pool.rates {
			mode := components.MovementMode{Mode: components.Mode(i / 2), Grounded: i%2 == 1}
			if SituationOf(mode)&when != 0 {
				pool.rates[footing(mode)] = int32(thousandths(resource.Regen))
			}
		}
		k.Resources = append(k.Resources, pool)
	}
}

// PoolSlot finds a resource by name, or returns -1.
func (k *Character) ResourceSlot(name string) int {
	for slot := range k.Resources {
		if k.Resources[slot].Name == name {
			return slot
		}
	}
	return -1
}

func (c *compiler) modes(k *Character) {
	m, dt := k.Definition.Movement, c.set.Dt
	for mode := range k.params {
		k.params[mode] = Coast()
	}

	ground := components.Steering{Speed: m.GroundSpeed, Change: unbounded}
	if m.GroundAcceleration > 0 {
		ground.Change = exact.Mul(m.GroundAcceleration, dt)
	}
	k.params[components.Ground].Steering = ground
	k.Run = c.buttons(m.RunsWith())
	k.Holding |= k.Run
	air := MoveParams{
		Steering: components.Steering{Speed: m.AirSpeed, Change: exact.Mul(m.AirAcceleration, dt)},
		Falling:  components.Falling{Change: exact.Mul(m.Gravity, dt), Least: -m.MaxFallSpeed},
	}
	k.params[components.Air] = air

	if glide := m.Glide; glide != nil {
		k.Glide = c.hold(k, components.Glide, glide.Button, glide.Drain)
		k.params[components.Glide] = MoveParams{
			Steering: components.Steering{Speed: m.AirSpeed, Change: exact.Mul(air.Steering.Change, glide.AirControl)},
			Falling:  components.Falling{Change: exact.Mul(air.Falling.Change, glide.GravityScale), Least: 0 - glide.MaxFallSpeed},
		}
	}
	if climb := m.Climb; climb != nil {
		k.Climb = c.hold(k, components.Climb, climb.Button, climb.Drain)
	}
	if swim := m.Swim; swim != nil {
		k.Dive = c.buttons(swim.Dive)
		k.Holding |= k.Dive
	}
	if fly := m.Fly; fly != nil {
		k.Fly = &Flight{Hold: c.hold(k, components.Fly, fly.Button, fly.Drain), Up: c.buttons(fly.RisesWith()), Down: c.buttons(fly.SinksWith())}
		k.Holding |= k.Fly.Up | k.Fly.Down
	}
}

func (c *compiler) hold(k *Character, mode components.Mode, button string, drain map[string]float64) Hold {
	hold := Hold{Button: c.buttons(button)}
	k.Holding |= hold.Button
	for slot := range k.Resources {
		pool := &k.Resources[slot]
		if rate := int32(thousandths(drain[pool.Name])); rate > 0 {
			hold.Drains = append(hold.Drains, slot)
			pool.rates[footing(components.MovementMode{Mode: mode})] -= rate
			pool.rates[footing(components.MovementMode{Mode: mode, Grounded: true})] -= rate
		}
	}
	return hold
}
