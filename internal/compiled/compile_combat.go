package compiled

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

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
		a.Dash != nil && (!a.Dash.ByStick() || a.Dash.Vertical) ||
		len(a.Range) > 0 || len(a.Reactions) > 0 || a.Self != nil || len(a.Path) > 0 || a.Blink != nil || a.TurnSpeed > 0
}

// hasLevels reports whether an action is a skill, which has a level.
func hasLevels(a rules.Action) bool { return a.Target != "" || goesByLevel(reflect.ValueOf(a)) }

// skill compiles an action's combat, and leaves its follow-up to the caller.
func (s site) skill(m *Action, a rules.Action) *Skill {
	rate, k := s.set.TickRate, s.owner
	skill := &Skill{
		LevelSlot: -1, Charges: ecs.Tick(max(a.Charges, 1)), Range: a.Range, Live: never, Allies: a.Target == "ally",
		Targeting:    map[string]Targeting{"single": SingleTarget, "ally": SingleTarget, "point": PointTarget}[a.Target],
		GravityScale: valueOr(a.GravityScale, 1), Blink: a.Blink, Path: s.path(a, m.Ticks),
		TicksPerCharge: float64(a.PerCharge.Duration), DamagePerCharge: a.PerCharge.Damage / float32(rate),
		Tracks: a.TurnSpeed > 0, Turn: s.turn(a.TurnSpeed),
	}
	s.sheet = &skill.Sheet
	skill.Effects = s.effects(m.Name, a.Effects)
	if hasLevels(a) && !s.followUps[m.Name] {
		skill.LevelSlot = k.Skills
		k.Skills++
	}
	for level := range skill.Cooldowns {
		skill.Cooldowns[level] = ecs.Tick(a.Cooldown.At(components.SkillLevel(level)).Up(rate))
	}
	if channel := a.Channel; channel != nil {
		skill.Channel, skill.MaxCharge = true, components.LocalTick(max(a.Length().Up(rate), 1))
		skill.Pulse = channel.Pulse.InTicks(rate)
	}
	if homing := a.Homing; homing != nil {
		kept := 1 - float64(valueOr(homing.Tracking, 0.3))
		skill.HomingSpeed, skill.Tracking = homing.Speed, float32(1-exact.Power(kept, span.FramesPerSecond, rate))
	}
	if skill.Path != nil { // which sets the velocity itself
		m.ChangeScale = 0
		if skill.Path.Vertical {
			skill.GravityScale = 0
		}
	}
	for i, hit := range a.Hits {
		skill.addHitbox(s.at(fmt.Sprint("hits.", i)).hitbox(fmt.Sprint(m.Name, ".hit", i), hit, a))
	}
	return skill
}

func (s *Skill) addHitbox(hitbox Hitbox) {
	if len(s.Hitboxes) == 0 {
		s.Live = hitbox.Window
	}
	s.Hitboxes = append(s.Hitboxes, hitbox)
	s.Live = Window{From: min(s.Live.From, hitbox.From), To: max(s.Live.To, hitbox.To)}
	if !hitbox.Shoots() && hitbox.Shape != rules.Direct {
		reach := max(slices.Max(append([]float32{0}, hitbox.Radius...)), exact.Len(hitbox.Half))
		s.Extent = max(s.Extent, exact.Len(hitbox.Offset)+reach)
	}
}

func (s site) hitbox(name string, h rules.Hit, a rules.Action) Hitbox {
	m := Hitbox{
		Window: LiveWindowOf(a, h.From, h.To, s.set.TickRate), Projectile: h.Projectile,
		Shape:  map[string]rules.Shape{"box": rules.Box, "cone": rules.Cone, "ray": rules.Ray}[h.ShapeName()],
		Offset: h.Offset, Radius: rules.ByLevel[float32]{h.Radius}, Half: exact.Scale(h.Size, 0.5), Angle: h.Angle,
		Radial: h.Radial, HangsAttacker: h.Hangs != "target", HangsTarget: h.Hangs != "attacker",
		Tags: s.tags(slices.Concat(h.Tags, a.Tags)...), Allies: a.Target == "ally",
	}
	s.sheet, s.scope.Other = &m.Sheet, true
	m.If, m.Damage = s.condition(h.If), s.amount("damage", h.Damage, points)
	m.Chip, m.Heal = s.amount("chip", h.Chip, points), s.amount("heal", h.Heal, points)
	m.Gains, m.Drains, m.Effects = s.gains(h.Gain, nil, points), s.gains(nil, h.Drain, points), s.effects(name, h.Effects)
	statuses := h.Statuses()
	for level := range m.Forces {
		force := &m.Forces[level]
		force.Knockback, force.Knocks = valueOr(h.Knockback, mgl32.Vec3{}), h.Knockback != nil
		for status, spans := range statuses {
			force.Statuses[status] = components.LocalTick(spans.At(components.SkillLevel(level)).Up(s.set.TickRate))
		}
	}
	m.Sin, m.Cos = exact.SinCos(float64(h.Angle / 2))
	if h.Projectile != nil {
		m.Homing, s.set.Clashes = s.turn(h.Projectile.Homing), s.set.Clashes || h.Projectile.Clash
	}
	if h.Radius == 0 && !m.Shoots() {
		m.Radius = a.Range
		if m.Shape == rules.Sphere && (a.Target == "single" || m.Allies) {
			m.Shape = rules.Direct
		}
	}
	s.set.Judges = s.set.Judges || len(m.Sheet) > 0
	return m
}
