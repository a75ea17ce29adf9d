package systems

import (
	"math"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/spatial"
	"github.com/riposte-sim/riposte/rules"
)

// shot is a projectile that is spawned at the end of the tick.
type shot struct {
	position components.Position
	components.Projectile
}

// fire sends a projectile along an attack's direction or, for a skill with a target, at that.
func (c *Chunk) fire(a *attack, entry int) {
	skill, identity := a.move.Skill, c.Identities[a.row]
	strike := &skill.Hitboxes[entry]
	from := collide.Wide(&c.Positions[a.row].Vec3).Add(inFrame(&strike.Offset, a.direction))
	if _, blocked := c.View().Ray(c.middle(a.row), from.Vec3()); blocked {
		return
	}
	heading := collide.Vec{X: float64(a.direction[0]), Z: float64(a.direction[1])}
	frame := c.FrameVelocity(a.row)
	if target, found := c.sights.Locate(a.target); found {
		if to := collide.Wide(new(c.middle(target))).Sub(from); to.Dot(heading) > 0 {
			heading, frame = to.Unit(), c.FrameVelocity(target)
		}
	}
	velocity := heading.Scale(float64(strike.Projectile.Speed)).Add(collide.Wide(&frame))
	c.shots = append(c.shots, shot{components.Position{Vec3: from.Vec3()}, components.Projectile{
		Owner: c.IDs[a.row], Velocity: velocity.Vec3(), Direction: a.direction, Damage: a.damage(strike),
		Fired: c.Tick, Until: c.Tick + 1 + ecs.Tick(max(lifetime(skill, strike, a.level).Up(c.TickRate), 1)),
		Action: a.move.ID, Entry: uint8(entry), Level: a.level, Team: identity.Team, Character: identity.Character,
	}})
}

// lifetime is the longest that a projectile flies.
func lifetime(skill *compiled.Skill, strike *compiled.Hitbox, level components.SkillLevel) rules.Span {
	if !strike.Projectile.Lifetime.IsZero() {
		return strike.Projectile.Lifetime
	}
	return rules.Seconds(min(float64(skill.Range.At(level))/float64(strike.Projectile.Speed), rules.LongestSpan))
}

// spawnShots makes entities of a chunk's shots. In a world that is full they are lost.
func (w *World) spawnShots(c *Chunk) {
	if first, err := w.Grow(w.Layout.Projectiles, len(c.shots)); err == nil {
		for i, s := range c.shots {
			w.Projectiles.Positions[int(first)+i], w.Projectiles.States[int(first)+i] = s.position, s.Projectile
		}
	}
	c.shots = c.shots[:0]
}

// flyProjectiles moves each projectile, and finds whom it hits on the way.
func (c *Chunk) flyProjectiles() {
	all := &c.Projectiles
	for row := range all.States {
		from := int32(len(c.struck))
		if all.Roles[row] == components.Authority && !c.flyProjectile(&all.States[row], &all.Positions[row], c.struckBy(all.Struck[row])) {
			c.RemoveLater(all.IDs[row])
		}
		all.Struck[row] = components.HitList{From: from, To: int32(len(c.struck))}
	}
}

func (c *Chunk) flyProjectile(p *components.Projectile, position *components.Position, before []StruckKey) (flies bool) {
	skill, span := c.Actions[p.Action].Skill, 1.0
	strike := &skill.Hitboxes[p.Entry]
	if c.Tick+1 >= p.Until { // its last tick, of which it flies only what is left of its range
		span = max(0, min(lifetime(skill, strike, p.Level).InTicks(c.TickRate)-float64(c.Tick-p.Fired-1), 1))
	}
	seconds := exact.Mul(c.Dt, float32(span))
	move, fall := exact.Scale(p.Velocity, seconds), exact.Mul(strike.Projectile.Gravity, seconds)
	move[1] += exact.Mul(fall, exact.Mul(seconds, 0.5))
	p.Velocity[1] += fall
	// Its centre meets the level, so that a large one can fly low over the ground.
	wall, stopped := c.View().Ray(position.Vec3, position.Add(move))
	if stopped {
		span = exact.Mul(span, float64(wall.Distance/exact.Len(move)))
		move = exact.Scale(exact.Unit(move), wall.Distance)
	}
	s := search{
		Chunk: c, before: before, first: len(c.struck), team: p.Team, eye: position.Vec3, own: -1,
		area:   area{strike: strike, centre: collide.Wide(&position.Vec3), reach: float64(strike.Radius.At(p.Level))},
		travel: collide.Wide(&move), span: span,
		blow: blow{
			strike: strike, attacker: p.Owner, from: position.Vec3, direction: p.Direction,
			damage: p.Damage, action: p.Action, entry: p.Entry,
		},
	}
	spent := false
	if strike.Projectile.Pierce {
		s.eachCandidate(s.try)
	} else {
		spent = s.landFirst()
	}
	position.Vec3 = position.Add(move)
	flies = !spent && !stopped && c.Tick+1 < p.Until && position.Vec3[1] > c.Level.KillHeight()
	s.remember(flies)
	return flies
}

// landFirst strikes the actor that a projectile meets first. Of those that it starts in, that is the deepest.
func (s *search) landFirst() (landed bool) {
	var first spatial.Point
	soonest := math.Inf(1)
	s.eachCandidate(func(p *spatial.Point) bool {
		share, met := s.meets(p.Row)
		if met && share == 0 {
			share = min(s.area.gap(collide.Wide(&s.origins[p.Row].Vec3), &s.Bodies[s.Identities[p.Row].Character]), 0)
		}
		if met && (share < soonest || share == soonest && s.sights.next.Before(p, &first)) && s.vulnerable(p.Row) {
			first, soonest, landed = *p, share, true
		}
		return true
	})
	if landed {
		s.land(first.Row, max(soonest, 0))
	}
	return landed
}
