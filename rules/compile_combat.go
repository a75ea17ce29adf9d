package rules

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/span"
)

// special reports whether an action has any part of a [Skill].
func (a Action) special() bool {
	return a.leveled() || a.Charges > 1 || a.Channel != nil || a.Then != "" || a.PerCharge != (Growth{}) ||
		a.GravityScale != nil || a.Armor.On() || a.Invulnerable.On() || len(a.Hits) > 0 || len(a.Effects) > 0 ||
		a.Dash != nil && a.Dash.Along == "aim" || len(a.Range) > 0
}

// leveled reports whether an action is a skill, which has a level.
func (a Action) leveled() bool {
	return a.Target != "" || len(a.Cooldown) > 1 || len(a.Range) > 1 ||
		slices.ContainsFunc(a.Hits, func(h Hit) bool { return len(h.Damage) > 1 })
}

// skill compiles an action's combat, and leaves its follow-up to the caller.
func (c *compiler) skill(k *Kind, m *Move, a Action) *Skill {
	rate := c.book.TickRate
	s := &Skill{
		LevelSlot: -1, Charges: ecs.Tick(max(a.Charges, 1)), Range: a.Range,
		Targeting:    map[string]Targeting{"single": SingleTarget, "point": PointTarget}[a.Target],
		GravityScale: valueOr(a.GravityScale, 1), DashAims: a.Dash != nil && a.Dash.Along == "aim",
		TicksPerCharge: float64(a.PerCharge.Duration), DamagePerCharge: a.PerCharge.Damage / float32(rate),
		Armor: c.period(a.Armor, a), Invulnerable: c.period(a.Invulnerable, a), Live: never,
		Effects: c.effects(k, m.Name, a.Effects),
	}
	if a.leveled() && !c.followUps[m.Name] {
		s.LevelSlot = k.Skills
		k.Skills++
	}
	for level := range s.Cooldowns {
		s.Cooldowns[level] = ecs.Tick(a.Cooldown.At(components.SkillLevel(level)).Up(rate))
	}
	if channel := a.Channel; channel != nil {
		s.Channel, s.MaxCharge = true, components.LocalTick(max(channel.Max.Up(rate), 1))
		s.Pulse = channel.Pulse.InTicks(rate)
	}
	if homing := a.Homing; homing != nil {
		kept := 1 - float64(valueOr(homing.Tracking, 0.3))
		s.HomingSpeed, s.Tracking = homing.Speed, float32(1-exact.Power(kept, span.FramesPerSecond, rate))
	}
	for i, hit := range a.Hits {
		strike := c.strike(k, fmt.Sprint(m.Name, ".hit", i), hit, a)
		if s.Strikes = append(s.Strikes, strike); i == 0 {
			s.Live = strike.Window
		}
		s.Live = Window{From: min(s.Live.From, strike.From), To: max(s.Live.To, strike.To)}
		if strike.Projectile == nil && strike.Shape != Direct {
			reach := max(slices.Max(append([]float32{0}, strike.Radius...)), exact.Len(strike.Half))
			s.Extent = max(s.Extent, exact.Len(strike.Offset)+reach)
		}
	}
	return s
}

func (c *compiler) period(p *Period, a Action) Window {
	if !p.On() {
		return never
	}
	return a.LiveWindow(p.From, p.To, c.book.TickRate)
}

func (h Hit) shape() string {
	switch {
	case h.Shape != "":
		return h.Shape
	case h.Size != [3]float32{}:
		return "box"
	case h.Angle > 0:
		return "cone"
	}
	return "sphere"
}

func (c *compiler) strike(k *Kind, name string, h Hit, a Action) Strike {
	ticks := func(span Span) components.LocalTick { return components.LocalTick(span.Up(c.book.TickRate)) }
	s := Strike{
		Window: a.LiveWindow(h.From, h.To, c.book.TickRate), Shape: map[string]Shape{"box": Box, "cone": Cone}[h.shape()],
		Offset: h.Offset, Radius: ByLevel[float32]{h.Radius}, Half: exact.Scale(h.Size, 0.5), Angle: h.Angle, Projectile: h.Projectile,
		Damage: h.Damage, Stun: ticks(h.Stun), Hitstop: ticks(h.Hitstop), Hang: ticks(h.Hang),
		Knockback: h.Knockback, Radial: h.Radial, HangsAttacker: h.Hangs != "target", HangsTarget: h.Hangs != "attacker",
		Gains: c.amounts(k, h.Gain), Effects: c.effects(k, name, h.Effects),
	}
	s.Sin, s.Cos = exact.SinCos(float64(h.Angle / 2))
	if h.Radius == 0 && h.Projectile == nil {
		if s.Radius = a.Range; s.Shape == Sphere && a.Target == "single" {
			s.Shape = Direct
		}
	}
	return s
}

func (c *compiler) amounts(k *Kind, points map[string]float64) (amounts []Cost) {
	for slot := range k.Pools {
		if units := c.book.Units(points[k.Pools[slot].Name]); units > 0 {
			amounts = append(amounts, Cost{Slot: slot, Units: units})
		}
	}
	return amounts
}

func (c *compiler) effects(k *Kind, owner string, effects []Effect) (numbers []uint16) {
	for i, e := range effects {
		name := owner
		if i > 0 {
			name = fmt.Sprint(owner, ".", i)
		}
		if len(c.book.Effects) > math.MaxUint16 {
			c.refuse(c.path, "a game has at most %d effects", math.MaxUint16)
			return nil
		}
		numbers = append(numbers, uint16(len(c.book.Effects)))
		c.book.Effects = append(c.book.Effects, Aura{
			Name: cmp.Or(e.Name, k.Name+"."+name), Action: components.ActionID(c.moves),
			Ticks: ecs.Tick(max(e.Duration.Up(c.book.TickRate), 1)),
			Speed: valueOr(e.Speed, 1), Shield: e.Shield, Heal: e.Heal, Damage: e.Damage,
		})
	}
	return numbers
}
