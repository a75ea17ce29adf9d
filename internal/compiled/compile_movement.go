package compiled

import (
	"math"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
)

// unbounded is a change of speed, or a speed, that nothing reaches but that can still be scaled.
const unbounded = 1e30

// Coast is the movement parameters that leave a velocity as it is.
func Coast() MoveParams { return MoveParams{Falling: components.Falling{Least: -unbounded}} }

func thousandths(points float64) int64 { return int64(math.Round(points * 1000)) }

func (c *compiler) resources(k *Character) {
	for _, name := range sortedKeys(k.Definition.Resources) {
		resource := k.Definition.Resources[name]
		pool := Resource{
			Name:  name,
			Max:   c.set.Units(resource.Max),
			Start: c.set.Units(min(valueOr(resource.Start, resource.Max), resource.Max)),
		}
		when := c.situation(resource.RegenWhen)
		for mode := range footings(modeSlots) {
			if SituationOf(mode)&when != 0 {
				pool.rates[mode.Mode][support(mode)] = int32(thousandths(resource.Regen))
			}
		}
		k.Resources = append(k.Resources, pool)
	}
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
		gliding := air
		gliding.Steering.Change = exact.Mul(air.Steering.Change, glide.AirControl)
		gliding.Falling.Change = exact.Mul(air.Falling.Change, glide.GravityScale)
		gliding.Falling.Least = 0 - glide.MaxFallSpeed // never -0
		k.params[components.Glide] = gliding
	}
	if climb := m.Climb; climb != nil {
		k.Climb = c.hold(k, components.Climb, climb.Button, climb.Drain)
	}
	if swim := m.Swim; swim != nil {
		k.Dive = c.buttons(swim.Dive)
		k.Holding |= k.Dive
	}
	if fly := m.Fly; fly != nil {
		k.Fly = &Flight{Hold: c.hold(k, components.Fly, fly.Button, fly.Drain)}
		k.Fly.Up, k.Fly.Down = c.buttons(fly.RisesWith()), c.buttons(fly.SinksWith())
		k.Holding |= k.Fly.Up | k.Fly.Down
	}
	for mode := range components.Mode(modeSlots) {
		params := &k.params[mode]
		params.Watched, params.Entering = mode.Has(components.Sustained) || k.Fly != nil, k.Climb.Button
		if mode.Has(components.Falls) {
			params.Entering |= k.Glide.Button
		}
	}
}

func (c *compiler) hold(k *Character, mode components.Mode, button string, drain map[string]float64) Hold {
	hold := Hold{Button: c.buttons(button)}
	k.Holding |= hold.Button
	for slot := range k.Resources {
		pool := &k.Resources[slot]
		if rate := int32(thousandths(drain[pool.Name])); rate > 0 {
			hold.Drains = append(hold.Drains, slot)
			for support := range pool.rates[mode] {
				pool.rates[mode][support] -= rate
			}
		}
	}
	return hold
}
