package systems

import (
	"math"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/spatial"
	"github.com/riposte-sim/riposte/level"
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
	strike := &skill.Strikes[entry]
	from := level.Wide(&c.Positions[a.row].Vec3).Add(inFrame(&strike.Offset, a.direction))
	if _, blocked := c.View().Ray(c.middle(a.row), from.Vec3()); blocked {
		return
	}
	heading := level.Vec{X: float64(a.direction[0]), Z: float64(a.direction[1])}
	if target, found := c.sights.Locate(a.target); found {
		if to := level.Wide(new(c.middle(target))).Sub(from); to.Dot(heading) > 0 {
			heading = to.Unit()
		}
	}
	speed, ticks := float64(strike.Projectile.Speed), strike.Projectile.Lifetime.Up(c.TickRate)
	if ticks == 0 {
		ticks = rules.Seconds(min(float64(skill.Range.At(a.level))/speed, rules.LongestSpan)).Up(c.TickRate)
	}
	c.shots = append(c.shots, shot{components.Position{Vec3: from.Vec3()}, components.Projectile{
		Owner: c.IDs[a.row], Velocity: heading.Scale(speed).Vec3(), Direction: a.direction, Damage: a.damage(strike),
		Fired: c.Tick, Until: c.Tick + 1 + ecs.Tick(max(ticks, 1)), Action: a.move.ID, Entry: uint8(entry), Level: a.level,
		Team: identity.Team, Character: identity.Character,
	}})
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
		all.Struck[row] = components.Struck{From: from, To: int32(len(c.struck))}
	}
}

func (c *Chunk) flyProjectile(p *components.Projectile, position *components.Position, before []StruckKey) (flies bool) {
	strike := &c.Moves[p.Action].Skill.Strikes[p.Entry]
	radius, fall := strike.Radius.At(p.Level), exact.Mul(strike.Projectile.Gravity, c.Dt)
	move := exact.Scale(p.Velocity, c.Dt)
	move[1] += exact.Mul(fall, exact.Mul(c.Dt, 0.5))
	p.Velocity[1] += fall
	// Its centre meets the level, so that a large one can fly low over the ground.
	wall, stopped := c.View().Ray(position.Vec3, position.Add(move))
	if stopped {
		move = exact.Scale(exact.Unit(move), wall.Distance)
	}

	from, path := level.Wide(&position.Vec3), level.Wide(&move)
	s := search{
		Chunk: c, entry: int(p.Entry), before: before, first: len(c.struck), team: p.Team, eye: position.Vec3,
		blow: blow{strike: strike, attacker: p.Owner, direction: p.Direction, damage: p.Damage, action: p.Action},
	}
	first, soonest, middle := int32(-1), math.Inf(1), from.Along(path, 0.5)
	reach := float32(path.Flat().Scale(0.5).Len()) + radius + c.combat.widest
	c.sights.next.Near(float32(middle.X), float32(middle.Z), reach, func(point *spatial.Point) bool {
		body := &c.Bodies[c.Identities[point.Row].Character]
		share, gap := body.Passing(level.Vec{X: float64(point.X), Y: float64(point.Y), Z: float64(point.Z)}, from, path)
		if gap <= float64(radius) && share < soonest && s.vulnerable(point.Row) {
			if strike.Projectile.Pierce {
				s.land(point.Row, from)
			} else {
				first, soonest = point.Row, share
			}
		}
		return true
	})
	if first >= 0 {
		s.land(first, from)
	}
	position.Vec3 = position.Add(move)
	flies = first < 0 && !stopped && c.Tick+1 < p.Until && position.Vec3[1] > c.Level.KillHeight()
	s.remember(flies)
	return flies
}
