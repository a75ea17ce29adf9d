package compiled

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/rules"
)

func (c *compiler) stats(k *Character) {
	k.Tags = c.tags(k.Definition.Tags...)
	for stat := range k.engineStats {
		k.engineStats[stat] = 1
	}
	for _, name := range sortedKeys(k.Definition.Stats) {
		stat := Stat{c.set.Names.Stats.Number(name), k.Definition.Stats[name]}
		if stat.Number >= facts.EngineStats {
			k.stats = append(k.stats, stat)
		} else if stat.Value != 1 {
			k.engineStats[stat.Number], k.Modified = stat.Value, true
			c.noteStat(stat.Number)
		}
	}
}

func (c *compiler) noteStat(stat uint16) {
	if stat < facts.EngineStats {
		c.set.Touched |= 1 << stat
	}
	c.set.Judges = c.set.Judges || stat == facts.DamageOut || stat == facts.DamageIn
}

// reactions compiles those of any holder, which may be some action. Unnamed effects are named after the owner.
func (s site) reactions(owner string, written rules.Reactions, holder rules.Holder, a rules.Action) (all Reactions) {
	for i, r := range written {
		name := owner + "reaction." + written.Key(i)
		m := Reaction{
			Trigger: TriggerNamed(r.Event), Resource: s.set.Names.Resources.Number(r.Resource), Window: always,
			HasOther: r.HasOther(holder == rules.OnEffect), Number: s.reactionCount, OnEffect: holder == rules.OnEffect,
			Cooldown: ecs.Tick(r.Cooldown.Up(s.set.TickRate)), Outcome: uint8(s.set.Names.Outcomes.Number(r.Outcome)),
		}
		m.Every, m.Switches = ecs.Tick(max(r.Every.Up(s.set.TickRate), 1)), s.switches(&r.Switches)
		m.Character = s.set.Names.Characters.Number(s.owner.Name)
		s.reactionCount++
		inner := s.at("reactions." + written.Key(i))
		scope := r.ScopeOn(holder, s.scope.Own)
		scope.Path = inner.scope.Path
		inner.sheet, inner.scope = &m.Sheet, scope
		if !r.From.IsZero() || r.To != nil {
			m.Window = LiveWindowOf(a, r.From, r.To, s.set.TickRate)
		}
		if r.To == nil { // blockstun can hold an action past its end
			m.Window.To = always.To
		}
		if slots := &s.owner.OwnReactions; m.Cooldown > 0 {
			if m.OnEffect {
				slots = &s.set.SharedReactions
			}
			m.CooldownSlot, *slots = len(*slots), append(*slots, ReactionCooldown{inner.scope.Path, m.Cooldown})
		}
		m.If, m.Change = inner.condition(r.If), inner.change(r.Change)
		m.Self, m.Other = inner.at("self").response(name, r.Self), inner.at("other").response(name+".other", r.Other)
		all.Triggers, all.List = all.Triggers|m.Trigger, append(all.List, m)
	}
	if !holder.InLevel() {
		s.set.Triggers |= all.Triggers
		s.set.Judges = s.set.Judges || all.Triggers&(OnStrike|OnStruck|OnHit|OnHurt|OnDying|OnKill|OnDeath) != 0
	}
	return all
}

func (s site) change(c *rules.Change) *Change {
	if c == nil {
		return nil
	}
	m := &Change{
		Damage: s.quantity("damage", c.Damage, points), Stun: s.quantity("stun", c.Stun, stunTime),
		Hitstop:        s.quantity("hitstop", c.Hitstop, hitstopTime),
		KnockbackScale: s.quantity("knockback_scale", c.KnockbackScale, points),
	}
	if c.Knockback != nil {
		m.Knockback = new([3]Quantity)
		for axis, f := range c.Knockback {
			m.Knockback[axis] = *s.quantity(fmt.Sprint("knockback.", axis), rules.Amount{f}, pushSpeed)
		}
	}
	return m
}

// find is the number of a name that may be left out, or else -1.
func find(list *facts.List, name string) int {
	if number, found := list.Find(name); found {
		return number
	}
	return -1
}

func (s site) response(owner string, r *rules.Response) *Response {
	if r == nil {
		return nil
	}
	names := s.set.Names
	m := &Response{
		Become: find(&names.Characters, r.Become), Start: find(&names.Actions, r.Start), RemovesTags: s.tags(r.Remove...),
		Heal: s.amount("heal", r.Heal, points), Damage: s.amount("damage", r.Damage, points),
		Stun: s.amount("stun", r.Stun, stunTime), Score: s.amount("score", r.Score, signedPoints),
		Gains: s.gains(r.Gain, r.Drain, signedPoints), Effects: s.effects(owner, r.Effects), Launch: r.Launch,
		Velocity: r.Velocity, Teleport: r.Teleport,
	}
	for _, name := range r.Remove {
		if family := find(&names.Effects, name); family >= 0 {
			m.RemovesNames = append(m.RemovesNames, uint16(family))
		}
	}
	if summon := r.Spawn; summon != nil {
		ticks := ecs.Tick(summon.Duration.Up(s.set.TickRate))
		m.Spawn, s.set.Summons = &Summon{Character: names.Characters.Number(summon.Character), Ticks: ticks}, true
		for i, count := 0, max(summon.Count, 1); i < count; i++ {
			sin, cos := exact.SinCos(float64(360*i) / float64(count))
			offset := collide.InFrame(&summon.Offset, mgl32.Vec2{float32(sin), float32(cos)})
			ahead := summon.Offset[2]
			if count > 1 {
				ahead = exact.Mul(exact.Hypot(summon.Offset[0], ahead), float32(count-1-2*i)) / float32(count-1)
			}
			m.Spawn.Offsets = append(m.Spawn.Offsets, offset.Vec3())
			m.Spawn.InLine = append(m.Spawn.InLine, mgl32.Vec3{0, summon.Offset[1], ahead})
		}
	}
	s.set.Scores = s.set.Scores || m.Score.Given()
	return m
}

func (s site) effects(owner string, effects []rules.Effect) (kinds []uint16) {
	for i, e := range effects {
		name := owner
		if i > 0 {
			name = fmt.Sprint(owner, ".", i)
		}
		if len(s.set.Effects) > math.MaxUint16 {
			s.refuse(s.characterPath, "a game has at most %d effects", math.MaxUint16)
			return nil
		}
		kind := uint16(len(s.set.Effects))
		kinds, s.set.Effects = append(kinds, kind), append(s.set.Effects, Effect{}) // before those of its reactions
		effect := s.at(fmt.Sprint("effects.", i)).effect(kind, name, e)
		s.set.Effects[kind] = effect
	}
	return kinds
}

func (s site) effect(kind uint16, owner string, e rules.Effect) Effect {
	m := Effect{
		Name: cmp.Or(e.Name, s.owner.Name+"."+owner), Action: s.giver, Stacks: uint16(max(e.Stacks, 1)),
		Ticks: ecs.Tick(max(e.Duration.Up(s.set.TickRate), 1)), Tags: s.tags(e.Tags...), Forbids: s.tags(e.Forbids...),
		Shield: s.amount("shield", e.Shield, points), Heal: s.amount("heal", e.Heal, points),
		Damage: s.amount("damage", e.Damage, points), Modifiers: s.modifiers(e),
	}
	if e.Duration == rules.Forever() {
		m.Ticks = ecs.Never
	}
	s.set.Names.Effects.Add(m.Name)
	m.Family, m.Likeness = s.set.Names.Effects.Number(m.Name), s.likeness(kind, m.Name, e)
	m.Reactions = s.reactions(owner+".", e.Reactions, rules.OnEffect, rules.Action{})
	m.Levelled = goesByLevel(reflect.ValueOf(e))
	m.Varies, m.Sheet = m.Levelled || m.Computed(), slices.Clip(*s.sheet)
	s.set.Stacking = s.set.Stacking || m.Stacks > 1 || m.Levelled
	return m
}

func (s site) modifiers(e rules.Effect) (all []Modifier) {
	of := func(stat uint16) *Modifier {
		i := slices.IndexFunc(all, func(m Modifier) bool { return m.Stat == stat })
		if i < 0 {
			i, all = len(all), append(all, Modifier{Stat: stat, Scale: []float64{1}})
			s.noteStat(stat)
		}
		return &all[i]
	}
	if e.Speed != nil && *e.Speed != 1 {
		of(facts.MoveSpeed).Scale = []float64{float64(*e.Speed)}
	}
	for _, name := range sortedKeys(e.Add) {
		of(s.set.Names.Stats.Number(name)).Add = e.Add[name]
	}
	for _, name := range sortedKeys(e.Scale) {
		of(s.set.Names.Stats.Number(name)).Scale = e.Scale[name]
	}
	return all
}

// likeEffect is an effect as it was written, but for how long it lasts.
type likeEffect struct {
	rules.Effect
	kind uint16
}

// likeness is the first kind that has the same name and rules. Equipment is never like a timed effect.
func (c *compiler) likeness(kind uint16, name string, e rules.Effect) uint16 {
	const mostCompared = 64 // which keeps a file of many namesakes from taking quadratic time
	if e.Duration != rules.Forever() {
		e.Duration = rules.Span{}
	}
	known := c.namesakes[name]
	for _, other := range known {
		if reflect.DeepEqual(e, other.Effect) {
			return other.kind
		}
	}
	c.namesakes[name] = append(known[max(len(known)-mostCompared, 0):], likeEffect{e, kind})
	return kind
}

// countSlots sizes the columns that all characters share, once they are all compiled.
func (c *compiler) countSlots() {
	timed, lasting := 0, 0
	for i := range c.set.Effects[1:] {
		effect, count := &c.set.Effects[i+1], 1
		if effect.Stacks == 1 && effect.Varies {
			count = components.MaxEffects // each may come out differently, and so run beside the others
		}
		if effect.Forever() {
			lasting += count
		} else {
			timed += count
		}
	}
	c.set.EquipmentSlots = min(lasting, components.MaxEquipment)
	c.set.EffectSlots = min(timed, components.MaxEffects) + c.set.EquipmentSlots
	for i := range c.set.Characters {
		c.set.ReactionSlots = max(c.set.ReactionSlots, len(c.set.SharedReactions)+len(c.set.Characters[i].OwnReactions))
	}
}
