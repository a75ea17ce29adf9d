package compiled

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/span"
	"github.com/riposte-sim/riposte/rules"
)

// hasCombat reports whether an action has any part of a [Skill].
func hasCombat(a rules.Action) bool {
	return hasLevels(a) || a.Charges > 1 || a.Channel != nil || a.Then != "" || a.PerCharge != (rules.Growth{}) ||
		a.GravityScale != nil || a.Armor.On() || a.Invulnerable.On() || len(a.Hits) > 0 || len(a.Effects) > 0 ||
		a.Dash != nil && a.Dash.Along == "aim" || len(a.Range) > 0
}

// hasLevels reports whether an action is a skill, which has a level.
func hasLevels(a rules.Action) bool {
	return a.Target != "" || len(a.Cooldown) > 1 || len(a.Range) > 1 ||
		slices.ContainsFunc(a.Hits, func(h rules.Hit) bool { return len(h.Damage) > 1 })
}

// skill compiles an action's combat, and leaves its follow-up to the caller.
func (c *compiler) skill(k *Character, m *Action, a rules.Action) *Skill {
	rate := c.set.TickRate
	s := &Skill{
		LevelSlot: -1, Charges: ecs.Tick(max(a.Charges, 1)), Range: a.Range,
		Targeting:    map[string]Targeting{"single": SingleTarget, "point": PointTarget}[a.Target],
		GravityScale: valueOr(a.GravityScale, 1), DashAims: a.Dash != nil && a.Dash.Along == "aim",
		TicksPerCharge: float64(a.PerCharge.Duration), DamagePerCharge: a.PerCharge.Damage / float32(rate),
		Armor: c.period(a.Armor, a), Invulnerable: c.period(a.Invulnerable, a), Live: never,
		Effects: c.effects(k, m.Name, a.Effects),
	}
	if hasLevels(a) && !c.followUps[m.Name] {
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
		hitbox := c.hitbox(k, fmt.Sprint(m.Name, ".hit", i), hit, a)
		s.Hitboxes = append(s.Hitboxes, hitbox)
		if i == 0 {
			s.Live = hitbox.Window
		}
		s.Live = Window{From: min(s.Live.From, hitbox.From), To: max(s.Live.To, hitbox.To)}
		if hitbox.Projectile == nil && hitbox.Shape != rules.Direct {
			reach := max(slices.Max(append([]float32{0}, hitbox.Radius...)), exact.Len(hitbox.Half))
			s.Extent = max(s.Extent, exact.Len(hitbox.Offset)+reach)
		}
	}
	return s
}

func (c *compiler) period(p *rules.Period, a rules.Action) Window {
	if !p.On() {
		return never
	}
	return LiveWindowOf(a, p.From, p.To, c.set.TickRate)
}

func (c *compiler) hitbox(k *Character, name string, h rules.Hit, a rules.Action) Hitbox {
	s := Hitbox{
		Window: LiveWindowOf(a, h.From, h.To, c.set.TickRate), Projectile: h.Projectile,
		Shape:  map[string]rules.Shape{"box": rules.Box, "cone": rules.Cone}[h.ShapeName()],
		Offset: h.Offset, Radius: rules.ByLevel[float32]{h.Radius}, Half: exact.Scale(h.Size, 0.5), Angle: h.Angle,
		Damage: h.Damage, Knockback: h.Knockback, Radial: h.Radial,
		HangsAttacker: h.Hangs != "target", HangsTarget: h.Hangs != "attacker",
		Gains: c.amounts(k, h.Gain), Effects: c.effects(k, name, h.Effects),
	}
	for status, length := range h.Statuses() {
		s.Statuses[status] = components.LocalTick(length.Up(c.set.TickRate))
	}
	s.Sin, s.Cos = exact.SinCos(float64(h.Angle / 2))
	if h.Radius == 0 && h.Projectile == nil {
		s.Radius = a.Range
		if s.Shape == rules.Sphere && a.Target == "single" {
			s.Shape = rules.Direct
		}
	}
	return s
}

func (c *compiler) amounts(k *Character, points map[string]float64) (amounts []Cost) {
	for slot := range k.Resources {
		if units := c.set.Units(points[k.Resources[slot].Name]); units > 0 {
			amounts = append(amounts, Cost{Slot: slot, Units: units})
		}
	}
	return amounts
}

func (c *compiler) effects(k *Character, owner string, effects []rules.Effect) (numbers []uint16) {
	for i, e := range effects {
		name := owner
		if i > 0 {
			name = fmt.Sprint(owner, ".", i)
		}
		if len(c.set.Effects) > math.MaxUint16 {
			c.refuse(c.path, "a game has at most %d effects", math.MaxUint16)
			return nil
		}
		numbers = append(numbers, uint16(len(c.set.Effects)))
		c.set.Effects = append(c.set.Effects, Effect{
			Name: cmp.Or(e.Name, k.Name+"."+name), Action: components.ActionID(c.actionCount),
			Ticks: ecs.Tick(max(e.Duration.Up(c.set.TickRate), 1)),
			Speed: valueOr(e.Speed, 1), Shield: e.Shield, Heal: e.Heal, Damage: e.Damage,
		})
	}
	return numbers
}
