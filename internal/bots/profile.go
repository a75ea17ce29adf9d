package bots

import (
	"math"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/rules"
)

// A profile is what an action is good for, with the actions that follow it by themselves.
type profile struct {
	*compiled.Action
	// damage is what one use deals. It is 0 for an action with no hits, and a little for hits that only hinder.
	damage float32
	// startup is the ticks before it can hit, and pace the ticks more for each metre.
	startup, pace float32
	// near and far bound the distance to what it hits, and low and high the height, in metres from the feet.
	// With ranged, the skill's range adds to far.
	near, far, low, high float32
	ranged               bool
	// A channel is worth holding for charge ticks, and for chargePace more for each metre.
	charge, chargePace float32

	// carries is the metres that it takes the actor, by dashes and lunges.
	carries float32

	heal, shield, travel   float32
	hastens, evades, jumps bool
	// prepares says that it gives an effect, helps an ally or sets off a reaction, which the bot takes on trust.
	// With lasting, an effect is for ever.
	prepares, lasting bool
}

// profilesOf works out the profile of every action of a game, by id.
func profilesOf(ruleSet *compiled.RuleSet) []profile {
	profiles := make([]profile, len(ruleSet.Actions))
	for i := range profiles {
		action, p := &ruleSet.Actions[i], &profiles[i]
		p.Action, p.jumps = action, action.Launch != nil && action.Launch.Up > 0
		p.travel = exact.Mul(action.DashSpeed, action.Seconds)
		p.evades = action.DashSpeed > 0 || action.HasAnyTag(compiled.Tags{facts.Invulnerable})
		p.prepares = action.Reactions.Triggers&(compiled.OnStart|compiled.OnEnd|compiled.OnTick) != 0
		if action.Skill != nil && action.Skill.Blink != nil && !action.HasHitboxes() {
			p.travel, p.evades = p.travel+action.Skill.Blink.Distance, true
		}
		const longestChain = 8 // follow-ups may loop
		lead := approach{}
		for step := 0; step < longestChain && action != nil && action.Skill != nil; step, action = step+1, action.Skill.Then {
			p.add(ruleSet, action, &lead)
		}
		p.carries = lead.metres
	}
	return profiles
}

// An approach is what the earlier actions of a chain have taken and covered.
type approach struct {
	ticks, metres, pace float32
	ranged              bool
}

func (p *profile) add(ruleSet *compiled.RuleSet, action *compiled.Action, lead *approach) {
	skill := action.Skill
	for _, id := range skill.Effects {
		effect := &ruleSet.Effects[id]
		p.prepares, p.lasting = true, p.lasting || effect.Forever()
		p.heal += exact.Mul(effect.Heal.Typical, secondsOf(ruleSet, effect))
		p.shield += effect.Shield.Typical
		add, scale := effect.ModifierOf(facts.MoveSpeed, 1)
		p.hastens = p.hastens || add > 0 || scale > 1
	}
	speed := exact.Mul(action.DashSpeed, ruleSet.Dt) // m a tick
	if action.Launch != nil && action.ChangeScale == 0 {
		speed += exact.Mul(action.Launch.Forward, ruleSet.Dt)
	}
	switch {
	case skill.HomingSpeed > 0:
		lead.ranged = true
		return
	case skill.TicksPerCharge > 0 && speed > 0 && p.Skill.Channel:
		p.chargePace = 1 / exact.Mul(speed, float32(skill.TicksPerCharge))
		lead.ranged, lead.pace = len(p.Skill.Range) > 0, 1/speed
		if !lead.ranged {
			lead.metres += float32(min(int(p.Skill.MaxCharge), ruleSet.TickRate)) / p.chargePace
		}
		speed = 0
	case skill.DamagePerCharge > 0 || skill.TicksPerCharge > 0:
		p.charge = float32(min(int(p.Skill.MaxCharge), ruleSet.TickRate))
	}
	for i := range skill.Hitboxes {
		p.addHitbox(ruleSet, action, &skill.Hitboxes[i], lead, speed)
	}
	if !skill.Channel {
		lead.ticks += float32(action.Ticks)
		lead.metres += exact.Mul(speed, float32(action.Ticks))
	}
}

func (p *profile) addHitbox(
	ruleSet *compiled.RuleSet, action *compiled.Action, hitbox *compiled.Hitbox, lead *approach, speed float32,
) {
	if hitbox.Allies {
		p.prepares = true
		return
	}
	const little = 0.1 // points
	first := p.damage == 0
	if hitbox.If != nil { // it may never land, so it must not crowd out the other attacks
		p.damage += little
	} else {
		p.damage += max(hitbox.Damage.Typical, little)
		for _, id := range hitbox.Effects {
			effect := &ruleSet.Effects[id]
			p.damage += exact.Mul(effect.Damage.Typical, secondsOf(ruleSet, effect))
		}
	}
	if !first { // a bot aims to land the first
		return
	}
	skill, depth, height := action.Skill, hitbox.Radius.At(1), hitbox.Radius.At(1)
	if hitbox.Shape == rules.Box {
		depth, height = hitbox.Half[2], hitbox.Half[1]
	}
	p.startup, p.pace, p.ranged = lead.ticks+float32(hitbox.From)+float32(skill.Pulse), lead.pace, lead.ranged
	p.near, p.far = hitbox.Offset[2]-depth, hitbox.Offset[2]+depth
	p.low, p.high = hitbox.Offset[1]-height, hitbox.Offset[1]+height
	switch {
	case hitbox.Projectile != nil:
		p.pace = 1 / exact.Mul(hitbox.Projectile.Speed, ruleSet.Dt)
		p.ranged = hitbox.Projectile.Lifetime.IsZero()
		if !p.ranged {
			p.far += exact.Mul(hitbox.Projectile.Speed, float32(hitbox.Projectile.Lifetime.Seconds(ruleSet.TickRate)))
		}
		p.addFlight(ruleSet, skill, hitbox)
	case hitbox.Shape == rules.Ray: // which the bot pitches
		p.near, p.far, p.ranged = 0, 0, true
		p.low, p.high = -skill.Range.At(1), skill.Range.At(1)
	case hitbox.Shape == rules.Direct:
		p.near, p.far, p.ranged = 0, 0, true
	case skill.Targeting == compiled.PointTarget:
		p.near, p.far, p.ranged = 0, 0, true
	case hitbox.Shape == rules.Cone:
		p.near = hitbox.Offset[2]
	}
	if len(skill.Range) > 0 && hitbox.Shape != rules.Box && depth == skill.Range.At(1) && !p.ranged {
		p.far, p.ranged = hitbox.Offset[2], true // the radius is the range, which grows with the level
	}
	p.far += lead.metres + exact.Mul(speed, float32(min(hitbox.To, components.LocalTick(ruleSet.TickRate))))
}

// addFlight widens a projectile's reach by its blast, and ends it where one that falls meets level ground.
func (p *profile) addFlight(ruleSet *compiled.RuleSet, skill *compiled.Skill, hitbox *compiled.Hitbox) {
	shot := hitbox.Projectile
	if fall := -shot.Gravity; fall > 0 && shot.Homing == 0 && shot.Bounce == nil {
		sin, cos := exact.SinCos(float64(shot.Loft))
		up, ahead := exact.Mul(shot.Speed, float32(sin)), exact.Mul(shot.Speed, float32(cos))
		top := max(hitbox.Offset[1], 0) + exact.Mul(up, up)/exact.Mul(2, fall) // m
		seconds := (up + float32(math.Sqrt(float64(exact.Mul(exact.Mul(2, fall), top))))) / fall
		life := float32(shot.Lifetime.Seconds(ruleSet.TickRate))
		if p.ranged {
			life = skill.Range.At(1) / shot.Speed
		}
		p.far, p.ranged = hitbox.Offset[2]+exact.Mul(ahead, min(seconds, life)), false
		const overhead = 2 // m: higher than most bodies
		if up > 0 && top > overhead {
			p.near = p.far - max(shot.Blast, 1)
		}
	}
	p.far, p.low, p.high = p.far+exact.Mul(shot.Blast, 0.5), p.low-shot.Blast, p.high+shot.Blast
}

// secondsOf is how long an effect counts for. One that lasts for ever counts for about a fight.
func secondsOf(ruleSet *compiled.RuleSet, effect *compiled.Effect) float32 {
	if effect.Forever() {
		return 10
	}
	return exact.Mul(float32(effect.Ticks), ruleSet.Dt)
}

// reach is the farthest that the action hits, at a skill level.
func (p *profile) reach(level components.SkillLevel) float32 {
	if p.ranged {
		return p.far + p.Skill.Range.At(level)
	}
	return p.far
}
