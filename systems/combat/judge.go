package combat

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// A hit is judged as it is found, and so against the state before any hit of its tick has landed.

// defended reports whether an outcome keeps a hit from landing.
func defended(outcome uint8) bool {
	return outcome >= facts.OutcomeBlocked && outcome <= facts.OutcomeEvaded
}

// newBlow gives a hit its blow. It comes from some direction along X and Z, and strikes at a height above the
// target's feet.
func (s *seeker) newBlow(hit *pendingHit, target state.Actor, from mgl32.Vec2, height float32) *state.Blow {
	hitbox, facing := hit.hitbox, target.Facing()
	s.blows = append(s.blows, state.Blow{
		Hitbox: hitbox, Force: hitbox.Forces[hit.level], Action: hit.action, Level: hit.level, Index: hit.index,
		Ahead: exact.Dot2(from, *facing), Aside: exact.Dot2(from, mgl32.Vec2{facing[1], -facing[0]}), Height: height,
	})
	hit.blow = &s.blows[len(s.blows)-1]
	return hit.blow
}

// judge works out the formulas of a hit that has its blow. It puts that to the attacker's strike reactions, the
// target's struck, and then the host's hooks, and reports whether those have let it stand.
// The chip adds to the hitbox's.
func (s *seeker) judge(hit *pendingHit, attacker state.Party, target state.Actor, chip float32) (stands bool) {
	hitbox, blow := hit.hitbox, hit.blow
	if len(hitbox.Sheet) > 0 {
		blow.Values = actor.Between(s.chunk, attacker, target.Party(), blow, hit.level).Work(hitbox.Sheet)
	}
	dealt := float32(1)
	if attacker.Present {
		dealt = actor.Factor(attacker.Actor, facts.DamageOut)
	} else if attacker.Character != nil {
		dealt = float32(attacker.Character.BaseStat(facts.DamageOut))
	}
	blow.Damage = actor.Scaled(hit.damage+float32(hitbox.Damage.Worked(blow.Values)), dealt)
	if !hitbox.Allies {
		w, firings := s.chunk.World, &s.chunk.Requests.Reactions.Firings
		ruling, earlier := state.Ruling{Attacker: hit.attacker, Blow: blow, Full: blow.Damage}, len(*firings)
		ruling.Chip = actor.Scaled(chip+float32(hitbox.Chip.At(hit.level, blow.Values)), dealt)
		contest(compiled.OnStrike, attacker, target.Party(), &ruling)
		contest(compiled.OnStruck, target.Party(), attacker, &ruling)
		if w.Game.HitHooks && !w.Host.HookHit(target, ruling) {
			*firings = (*firings)[:earlier] // nobody responds to a hit that never was
			return false
		}
	}
	blow.Damage = actor.Scaled(blow.Damage, actor.Factor(target, facts.DamageIn))
	hit.damage = blow.Damage
	if attacker.Present && !defended(blow.Outcome) {
		actor.Raise(attacker.Actor, &actor.Cause{Trigger: compiled.OnHit, Other: target.ID(), Blow: blow})
	}
	if blow.Damage > 0 {
		actor.Raise(target, &actor.Cause{Trigger: compiled.OnHurt, Other: hit.attacker, Blow: blow})
	}
	return true
}

// contest lets one party's reactions change a blow, until one of them defends against it.
func contest(trigger compiled.Triggers, self, other state.Party, ruling *state.Ruling) {
	blow := ruling.Blow
	if !self.Present || defended(blow.Outcome) {
		return
	}
	cause := actor.Cause{Trigger: trigger, Other: other.ID(), Blow: blow}
	actor.EachReaction(self.Actor, &cause, func(t *state.Triggered) bool {
		scene, r := actor.Between(self.Actor.Chunk, self, other, blow, t.Level), t.Reaction
		if !actor.Judge(scene, t, mgl32.Vec2{}) {
			return true
		}
		changed, stun := *blow, components.Stun
		if r.Outcome != facts.NoOutcome {
			changed.Outcome = r.Outcome
		}
		if r.Outcome == facts.OutcomeBlocked { // its own change is then to the chip and the blockstun
			changed.Damage, stun = ruling.Chip, components.Blockstun
		}
		if r.Change != nil {
			change(&changed, r.Change, scene, stun)
		}
		if r.Outcome == facts.OutcomeParried || r.Outcome == facts.OutcomeEvaded {
			changed.Damage = 0
		}
		*blow = changed
		if !defended(blow.Outcome) {
			ruling.Full = blow.Damage
		}
		return !defended(blow.Outcome)
	})
}

// change sets the parts of a blow whose formulas have a value. They all read the blow as it was.
func change(blow *state.Blow, to *compiled.Change, scene *actor.Facts, stun components.Status) {
	evaluate := func(q *compiled.Quantity) (value float64, hasValue bool) {
		if q == nil {
			return 0, false
		}
		return q.Evaluate(scene, scene.Level)
	}
	setTime := func(status components.Status, q *compiled.Quantity) {
		if seconds, ok := evaluate(q); ok {
			blow.Statuses[status] = components.LocalTick(rules.Seconds(seconds).Up(scene.Chunk.Rules.TickRate))
		}
	}
	if damage, ok := evaluate(to.Damage); ok {
		blow.Damage = float32(damage)
	}
	setTime(stun, to.Stun)
	setTime(components.Hitstop, to.Hitstop)
	for axis := 0; to.Knockback != nil && axis < len(to.Knockback); axis++ {
		if speed, ok := evaluate(&to.Knockback[axis]); ok {
			blow.Knockback[axis], blow.Knocks = float32(speed), true
		}
	}
	if scale, ok := evaluate(to.KnockbackScale); ok {
		for axis, speed := range blow.Knockback {
			blow.Knockback[axis] = max(-rules.FastestKnockback, min(exact.Mul(speed, float32(scale)), rules.FastestKnockback))
		}
	}
}
