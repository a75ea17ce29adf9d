package combat

import (
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// attack lists whom an attack's hitboxes hit on this tick, and whom they must remember having hit.
func (s *seeker) attack(attack *state.Attack, before []state.HitKey) {
	a, skill := s.chunk.Actor(attack.Row), attack.Action.Skill
	if a.Role() != components.Authority || !skill.PulsesAt(attack.Elapsed) {
		return
	}
	once := attack.Instant || skill.Pulse > 0
	for index := range skill.Hitboxes {
		switch hitbox := &skill.Hitboxes[index]; {
		case !once && !hitbox.Holds(attack.Elapsed):
		case hitbox.Projectile == nil:
			s.swing(a, attack, index, once, keysOfHitbox(before, index))
		case once || attack.Elapsed == hitbox.From:
			fire(a, attack, index)
		}
	}
}

// swing finds whom one hitbox meets on its way through this tick or, if it is live only once, at the tick's end.
func (s *seeker) swing(a state.Actor, attack *state.Attack, index int, once bool, before []state.HitKey) {
	hitbox := &attack.Action.Skill.Hitboxes[index]
	q := search{
		seeker: s, before: before, first: len(s.keys), span: 1, instant: once,
		team: a.Identity().Team, eye: a.Middle(), own: a.Row,
		hit: pendingHit{
			hitbox: hitbox, attacker: a.ID(), from: *a.Position(), direction: attack.Direction,
			damage: damageOf(attack, hitbox), action: attack.Action.ID, index: uint8(index),
		},
	}
	origin, travel := collide.Wide(a.Position()), a.Shift()
	if attack.Action.Skill.Targeting == compiled.PointTarget {
		origin = collide.Wide(new(actor.Pinned(a.Chunk, attack.Goal, attack.GoalOn)))
		travel = collide.Wide(new(actor.PlatformVelocity(a.World(), attack.GoalOn))).Scale(float64(a.Rules().Dt))
	}
	if !once {
		q.travel = travel
	}
	q.area = newArea(hitbox, origin.Sub(q.travel), attack.Direction, attack.Level)
	if hitbox.Shape != rules.Direct {
		q.eachCandidate(q.try)
	} else if target, found := a.Chunk.Find(attack.Target); found && !target.Is(components.Dead) && q.canHit(target) {
		q.add(target, 1)
	}
	q.remember(!once && !attack.Parting && attack.Elapsed < hitbox.To)
}

func damageOf(attack *state.Attack, hitbox *compiled.Hitbox) float32 {
	return hitbox.Damage.At(attack.Level) + exact.Mul(float32(attack.Charge), attack.Action.Skill.DamagePerCharge)
}

// keysOfHitbox is the part of a hit list that belongs to one hitbox.
func keysOfHitbox(keys []state.HitKey, index int) []state.HitKey {
	from, _ := slices.BinarySearch(keys, state.KeyOf(index, 0))
	to, _ := slices.BinarySearch(keys, state.KeyOf(index+1, 0)-1)
	return keys[from:to]
}

// LiveHitboxes goes through the hitboxes that an actor had out on the last tick, and their centres.
func LiveHitboxes(a state.Actor) iter.Seq2[*compiled.Hitbox, mgl32.Vec3] {
	return func(yield func(*compiled.Hitbox, mgl32.Vec3) bool) {
		skill, combo := a.Action().Skill, a.Combo()
		elapsed := a.NextClock() - 1 - combo.Start
		if skill == nil || !skill.PulsesAt(elapsed) {
			return
		}
		origin := *a.Position()
		if skill.Targeting == compiled.PointTarget {
			origin = goalOf(a)
		}
		for i := range skill.Hitboxes {
			hitbox := &skill.Hitboxes[i]
			if !hitbox.Holds(elapsed) || hitbox.Projectile != nil || hitbox.Shape == rules.Direct {
				continue
			}
			if !yield(hitbox, collide.Wide(&origin).Add(inFrame(&hitbox.Offset, combo.Direction)).Vec3()) {
				return
			}
		}
	}
}
