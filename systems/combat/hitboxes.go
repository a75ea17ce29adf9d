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
	if attack.Elapsed > attack.Pace.Window(skill.Live).To { // blockstun has held it past its end
		return
	}
	once, id, identity, feet := attack.Instant || skill.Pulse > 0, a.ID(), a.Identity(), a.Position()
	for index := range skill.Hitboxes {
		hitbox := &skill.Hitboxes[index]
		window := attack.Pace.Window(hitbox.Window)
		if !once && (!window.Holds(attack.Elapsed) || hitbox.Shoots() && attack.Elapsed != window.From) {
			continue
		}
		var q search // filled in place, which is quicker than a copy
		q.seeker, q.before, q.first, q.span, q.instant = s, keysOfHitbox(before, index), len(s.keys), 1, once
		q.own, q.side, q.team, q.character = a.Row, id, identity.Team, identity.Character
		hit := &q.hit
		hit.hitbox, hit.attacker, hit.from, hit.direction = hitbox, id, *feet, attack.Direction
		hit.damage, hit.action, hit.index, hit.level = damageOf(attack, hitbox), attack.Action.ID, uint8(index), attack.Level
		if !a.World().Game.Level.Bare() {
			q.eye = a.Middle()
		}
		if a.Is(components.Summoned) {
			q.side = a.Side()
		}
		switch {
		case hitbox.Projectile != nil:
			q.hitPiece(fire(a, attack, index))
		case hitbox.Shape == rules.Ray:
			q.castRay(a, attack)
		default:
			q.swing(a, attack)
		}
		q.remember(!once && !attack.Parting && attack.Elapsed < window.To && !hitbox.Shoots())
	}
}

// swing finds whom one hitbox meets on its way through this tick or, if it is live only once, at the tick's end.
func (q *search) swing(a state.Actor, attack *state.Attack) {
	hitbox := q.hit.hitbox
	origin := collide.Wide(a.Position())
	travel := origin.Sub(collide.Wide(a.Origin()))
	if attack.Action.Skill.Targeting == compiled.PointTarget {
		origin = collide.Wide(new(actor.Pinned(a.Chunk, attack.Goal, attack.GoalOn)))
		velocity := actor.PlatformVelocity(a.World(), attack.GoalOn, origin.Vec3())
		travel = collide.Wide(&velocity).Scale(float64(a.Rules().Dt))
	}
	if !q.instant {
		q.travel = travel
	}
	q.area.place(hitbox, origin.Sub(q.travel), &attack.Direction, attack.Level)
	if hitbox.Shape != rules.Direct {
		q.hitAll()
		if a.World().Game.Level.HasBreakables() {
			q.hitPieces(attack.Action.Skill.Targeting != compiled.PointTarget)
		}
	} else if target, found := a.Chunk.Find(attack.Target); found && !target.Is(components.Dead) && q.canHit(target) {
		q.add(target, 1)
	}
}

// damageOf is a hit's damage, short of any formula.
func damageOf(attack *state.Attack, hitbox *compiled.Hitbox) float32 {
	return float32(hitbox.Damage.Fixed(attack.Level)) +
		exact.Mul(float32(attack.Charge), attack.Action.Skill.DamagePerCharge)
}

// keysOfHitbox is the part of a hit list that belongs to one hitbox.
func keysOfHitbox(keys []state.HitKey, index int) []state.HitKey {
	if len(keys) == 0 || index == 0 && keys[len(keys)-1] < state.KeyOf(1, 0) { // most actions have only one
		return keys
	}
	from, _ := slices.BinarySearch(keys, state.KeyOf(index, 0))
	to, _ := slices.BinarySearch(keys, state.KeyOf(index+1, 0)-1)
	return keys[from:to]
}

// LiveHitbox is one that an actor had out on the last tick. A ray's centre is its start.
type LiveHitbox struct {
	*compiled.Hitbox
	Centre mgl32.Vec3
	// Ray leads from there to the end of a ray's range, or to the wall that it met.
	Ray mgl32.Vec3
}

// LiveHitboxes goes through those of an actor's running action.
func LiveHitboxes(a state.Actor) iter.Seq[LiveHitbox] {
	return func(yield func(LiveHitbox) bool) {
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
			window, live := a.Pace().Window(hitbox.Window), LiveHitbox{Hitbox: hitbox}
			switch {
			case !window.Holds(elapsed) || hitbox.Projectile != nil || hitbox.Shape == rules.Direct:
				continue
			case hitbox.Shape != rules.Ray:
				live.Centre = collide.Wide(&origin).Add(collide.InFrame(&hitbox.Offset, combo.Direction)).Vec3()
			case elapsed != window.From && skill.Pulse == 0:
				continue
			default:
				from, ray, _ := rayOf(a, new(actor.AttackOf(a)), hitbox)
				live.Centre, live.Ray = from.Vec3(), ray.Vec3()
			}
			if !yield(live) {
				return
			}
		}
	}
}
