package bots

import (
	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/rules"
)

// A profile is what a move is good for, with the moves that follow it by themselves.
type profile struct {
	*compiled.Action
	// damage is that of one use. It is 0 for a move with no hits, and a little for hits that only hinder.
	damage float32
	// startup is the ticks before it can hit, and pace the ticks more for each metre.
	startup, pace float32
	// near and far bound the distance to what it hits, and low and high the height, in metres from the feet.
	// With ranged, the skill's range adds to far.
	near, far, low, high float32
	ranged               bool
	// A channel is worth holding for charge ticks, and for chargePace more for each metre.
	charge, chargePace float32

	heal, shield, travel   float32
	hastens, evades, jumps bool
}

// study works out the profile of every move of a game, by id.
func study(book *compiled.RuleSet) []profile {
	profiles := make([]profile, len(book.Actions))
	for i := range profiles {
		move, p := &book.Actions[i], &profiles[i]
		p.Action, p.jumps = move, move.Launch != nil && move.Launch.Up > 0
		p.travel = exact.Mul(move.DashSpeed, move.Seconds)
		p.evades = move.DashSpeed > 0 || move.Skill != nil && move.Skill.Invulnerable.From >= 0
		const longestChain = 8 // follow-ups may loop
		lead := approach{}
		for step := 0; step < longestChain && move != nil && move.Skill != nil; step, move = step+1, move.Skill.Then {
			p.add(book, move, &lead)
		}
	}
	return profiles
}

// An approach is what the earlier moves of a chain have taken and covered.
type approach struct {
	ticks, metres, pace float32
	ranged              bool
}

func (p *profile) add(book *compiled.RuleSet, move *compiled.Action, lead *approach) {
	skill := move.Skill
	for _, effect := range skill.Effects {
		aura := &book.Effects[effect]
		p.heal += exact.Mul(aura.Heal, exact.Mul(float32(aura.Ticks), book.Dt))
		p.shield += aura.Shield
		p.hastens = p.hastens || aura.Speed > 1
	}
	speed := exact.Mul(move.DashSpeed, book.Dt) // m a tick
	if move.Launch != nil && move.ChangeScale == 0 {
		speed += exact.Mul(move.Launch.Forward, book.Dt)
	}
	switch {
	case skill.HomingSpeed > 0:
		lead.ranged = true
		return
	case skill.TicksPerCharge > 0 && speed > 0 && p.Skill.Channel:
		p.chargePace = 1 / exact.Mul(speed, float32(skill.TicksPerCharge))
		lead.ranged, lead.pace = len(p.Skill.Range) > 0, 1/speed
		if !lead.ranged {
			lead.metres += float32(min(int(p.Skill.MaxCharge), book.TickRate)) / p.chargePace
		}
		speed = 0
	case skill.DamagePerCharge > 0 || skill.TicksPerCharge > 0:
		p.charge = float32(min(int(p.Skill.MaxCharge), book.TickRate))
	}
	for i := range skill.Hitboxes {
		p.addStrike(book, move, &skill.Hitboxes[i], lead, speed)
	}
	if !skill.Channel {
		lead.ticks += float32(move.Ticks)
		lead.metres += exact.Mul(speed, float32(move.Ticks))
	}
}

func (p *profile) addStrike(book *compiled.RuleSet, move *compiled.Action, s *compiled.Hitbox, lead *approach, speed float32) {
	first := p.damage == 0
	p.damage += max(s.Damage.At(1), 0.1)
	for _, effect := range s.Effects {
		aura := &book.Effects[effect]
		p.damage += exact.Mul(aura.Damage, exact.Mul(float32(aura.Ticks), book.Dt))
	}
	if !first { // a bot aims to land the first
		return
	}
	skill, depth, height := move.Skill, s.Radius.At(1), s.Radius.At(1)
	if s.Shape == rules.Box {
		depth, height = s.Half[2], s.Half[1]
	}
	p.startup, p.pace, p.ranged = lead.ticks+float32(s.From)+float32(skill.Pulse), lead.pace, lead.ranged
	p.near, p.far, p.low, p.high = s.Offset[2]-depth, s.Offset[2]+depth, s.Offset[1]-height, s.Offset[1]+height
	switch {
	case s.Projectile != nil:
		p.pace = 1 / exact.Mul(s.Projectile.Speed, book.Dt)
		p.ranged = s.Projectile.Lifetime.IsZero()
		if !p.ranged {
			p.far += exact.Mul(s.Projectile.Speed, float32(s.Projectile.Lifetime.Seconds(book.TickRate)))
		}
	case s.Shape == rules.Direct:
		p.near, p.far, p.ranged = 0, 0, true
	case skill.Targeting == compiled.PointTarget:
		p.near, p.far, p.ranged = 0, 0, true
	case s.Shape == rules.Cone:
		p.near = s.Offset[2]
	}
	if len(skill.Range) > 0 && s.Shape != rules.Box && depth == skill.Range.At(1) && !p.ranged {
		p.far, p.ranged = s.Offset[2], true // the radius is the range, which grows with the level
	}
	p.far += lead.metres + exact.Mul(speed, float32(min(s.To, components.LocalTick(book.TickRate))))
}

// reach is the farthest that it hits, at a level.
func (p *profile) reach(level components.SkillLevel) float32 {
	if p.ranged {
		return p.far + p.Skill.Range.At(level)
	}
	return p.far
}
