package compiled

import (
	"math"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/rules"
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
			Name:   name,
			Number: c.set.Names.Resources.Number(name),
			Regen:  int32(thousandths(resource.Regen)),
			Delay:  ecs.Tick(resource.RegenDelay.Up(c.set.TickRate)),
			Max:    c.set.Units(resource.Max),
			Start:  c.set.Units(min(valueOr(resource.Start, resource.Max), resource.Max)),
		}
		when := c.situation(resource.RegenWhen)
		for mode := range footings(modeSlots) {
			if SituationOf(mode)&when != 0 {
				pool.rates[mode.Mode][support(mode)] = pool.Regen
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
		gliding := air
		gliding.Steering.Change = exact.Mul(air.Steering.Change, glide.AirControl)
		gliding.Falling.Change = exact.Mul(air.Falling.Change, glide.GravityScale)
		gliding.Falling.Least = 0 - glide.MaxFallSpeed // never -0
		k.params[components.Glide] = gliding
	}
	k.Modes = BasicModes
	for mode := components.BuiltInModes; int(mode) < len(c.set.ModeNames); mode++ {
		k.Modes |= InMode(mode)
	}
	if swim := m.Swim; swim != nil {
		k.Modes, k.Dive = k.Modes|InMode(components.Swim), c.buttons(swim.Dive)
	}
	if fly := m.Fly; fly != nil {
		k.Modes, k.AlwaysFlies = k.Modes|InMode(components.Fly), fly.Button == ""
		k.Rise, k.Sink = c.buttons(fly.RisesWith()), c.buttons(fly.SinksWith())
	}
	k.Holding |= k.Dive | k.Rise | k.Sink
	for _, held := range m.HeldModes() {
		c.hold(k, held)
	}
	for mode := range components.Mode(modeSlots) {
		k.params[mode].Watched = mode.Has(components.Sustained) || k.AlwaysFlies
	}
}

// hold gives a character a mode that a button keeps up.
func (c *compiler) hold(k *Character, held rules.HeldMode) {
	mode, hold := held.Mode, &k.Holds[held.Mode]
	hold.Button = c.buttons(held.Button)
	k.Modes, k.Holding = k.Modes|InMode(mode), k.Holding|hold.Button
	for from := range components.Mode(modeSlots) {
		if from.Has(components.Falls) || !mode.Has(components.Falls) { // only one who falls can begin to glide
			k.params[from].Entering |= hold.Button
		}
	}
	for slot := range k.Resources {
		pool := &k.Resources[slot]
		if rate := int32(thousandths(held.Drain[pool.Name])); rate > 0 {
			hold.Drains = append(hold.Drains, slot)
			for support, regen := range pool.rates[mode] {
				if pool.Delay > 0 { // which a drain keeps starting afresh
					regen = min(regen, 0)
				}
				pool.rates[mode][support] = regen - rate
			}
		}
	}
}
