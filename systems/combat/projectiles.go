package combat

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/spatial"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// fire sends a projectile along an attack's direction or, for a skill with a target, at that.
func fire(a state.Actor, attack *state.Attack, index int) {
	skill, identity := attack.Action.Skill, a.Identity()
	hitbox := &skill.Hitboxes[index]
	from := collide.Wide(a.Position()).Add(inFrame(&hitbox.Offset, attack.Direction))
	if _, blocked := a.Chunk.Level().Ray(a.Middle(), from.Vec3()); blocked {
		return
	}
	heading, frame := collide.Level(attack.Direction), actor.FrameVelocity(a)
	if target, found := a.Chunk.Find(attack.Target); found {
		if to := collide.Wide(new(target.Middle())).Sub(from); to.Dot(heading) > 0 {
			heading, frame = to.Unit(), actor.FrameVelocity(target)
		}
	}
	velocity := heading.Scale(float64(hitbox.Projectile.Speed)).Add(collide.Wide(&frame))
	ticks := ecs.Tick(max(lifetime(skill, hitbox, attack.Level).Up(a.Rules().TickRate), 1))
	a.Chunk.Requests.Shots = append(a.Chunk.Requests.Shots, state.Shot{
		Position: components.Position{Vec3: from.Vec3()},
		Projectile: components.Projectile{
			Owner: a.ID(), Team: identity.Team, Character: identity.Character,
			Velocity: velocity.Vec3(), Direction: attack.Direction, Fired: a.Tick(), Until: a.Tick() + 1 + ticks,
			Action: attack.Action.ID, Entry: uint8(index), Level: attack.Level, Damage: damageOf(attack, hitbox),
		},
	})
}

// lifetime is the longest that a projectile flies.
func lifetime(skill *compiled.Skill, hitbox *compiled.Hitbox, level components.SkillLevel) rules.Span {
	if !hitbox.Projectile.Lifetime.IsZero() {
		return hitbox.Projectile.Lifetime
	}
	return rules.Seconds(min(float64(skill.Range.At(level))/float64(hitbox.Projectile.Speed), rules.LongestSpan))
}

// SpawnShots makes entities of a chunk's shots, once all systems have run. In a world that is full they are lost.
func SpawnShots(c *state.Chunk) {
	w, shots := c.World, c.Requests.Shots
	if first, err := w.Grow(state.ProjectileTable, len(shots)); err == nil {
		for i, shot := range shots {
			w.Projectiles.Positions[int(first)+i], w.Projectiles.States[int(first)+i] = shot.Position, shot.Projectile
		}
	}
	c.Requests.Shots = shots[:0]
}

// flyProjectiles moves each projectile, and finds whom it hits on the way.
func (s *seeker) flyProjectiles() {
	w := s.chunk.World
	all := &w.Projectiles
	for row := range all.States {
		from := int32(len(s.keys))
		if all.Roles[row] == components.Authority {
			if flies := s.fly(&all.States[row], &all.Positions[row].Vec3, w.KeysOf(all.HitLists[row])); !flies {
				s.chunk.RemoveLater(all.IDs[row])
			}
		}
		all.HitLists[row] = components.HitList{From: from, To: int32(len(s.keys))}
	}
}

func (s *seeker) fly(p *components.Projectile, position *mgl32.Vec3, before []state.HitKey) (flies bool) {
	set, now, level := s.chunk.Rules, s.chunk.Tick(), s.chunk.Level()
	hitbox, span, lastTick := set.HitboxOf(p), 1.0, now+1 >= p.Until
	if lastTick { // it flies only what is left of its range
		whole := lifetime(set.Actions[p.Action].Skill, hitbox, p.Level).InTicks(set.TickRate)
		span = max(0, min(whole-float64(now-p.Fired-1), 1))
	}
	seconds := exact.Mul(set.Dt, float32(span))
	move, fall := exact.Scale(p.Velocity, seconds), exact.Mul(hitbox.Projectile.Gravity, seconds)
	move[1] += exact.Mul(fall, exact.Mul(seconds, 0.5))
	p.Velocity[1] += fall
	// Its centre meets the level, so that a large one can fly low over the ground.
	wall, stopped := level.Ray(*position, position.Add(move))
	if stopped {
		span = exact.Mul(span, float64(wall.Distance/exact.Len(move)))
		move = exact.Scale(exact.Unit(move), wall.Distance)
	}
	q := search{
		seeker: s, before: before, first: len(s.keys), team: p.Team, eye: *position, own: -1,
		area:   area{hitbox: hitbox, centre: collide.Wide(position), reach: float64(hitbox.Radius.At(p.Level))},
		travel: collide.Wide(&move), span: span,
		hit: pendingHit{
			hitbox: hitbox, attacker: p.Owner, from: *position, direction: p.Direction,
			damage: p.Damage, action: p.Action, index: p.Entry,
		},
	}
	spent := false
	if hitbox.Projectile.Pierce {
		q.eachCandidate(q.try)
	} else {
		spent = q.hitFirst()
	}
	*position = position.Add(move)
	flies = !spent && !stopped && !lastTick && position[1] > level.KillHeight()
	q.remember(flies)
	return flies
}

// hitFirst hits the actor that a projectile meets first. Of those that it starts in, that is the deepest.
func (q *search) hitFirst() (found bool) {
	var first spatial.Point
	c, soonest := q.seeker.chunk, math.Inf(1)
	q.eachCandidate(func(p *spatial.Point) bool {
		target := c.Actor(p.Row)
		share, met := q.meets(target)
		if !met {
			return true
		}
		if share == 0 {
			share = min(q.area.gap(collide.Wide(target.Origin()), &target.Character().Body), 0)
		}
		sooner := share < soonest || share == soonest && c.World.Perception.Surveyed().Before(p, &first)
		if sooner && q.canHit(target) {
			first, soonest, found = *p, share, true
		}
		return true
	})
	if found {
		q.add(c.Actor(first.Row), max(soonest, 0))
	}
	return found
}
