package combat

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/systems/state"
)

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
func (s *seeker) flyProjectiles(clashes *clashes) {
	w := s.chunk.World
	all := &w.Projectiles
	var clashed []float32
	if w.Game.Rules.Clashes {
		clashed = clashes.find(w)
	}
	for row := range all.States {
		from := int32(len(s.keys))
		if all.Roles[row] == components.Authority {
			p, position := &all.States[row], &all.Positions[row].Vec3
			clash := float32(noClash)
			if clashed != nil {
				clash = clashed[row]
			}
			if flies := s.fly(p, position, w.KeysOf(all.HitLists[row]), clash); !flies {
				s.chunk.RemoveLater(all.IDs[row])
			}
		}
		all.HitLists[row] = components.HitList{From: from, To: int32(len(s.keys))}
	}
}

// fly moves a projectile through a tick, or through the share of one that comes before its clash.
func (s *seeker) fly(
	p *components.Projectile, position *mgl32.Vec3, before []state.HitKey, clash float32,
) (flies bool) {
	set, now, level := s.chunk.Rules, s.chunk.Tick(), s.chunk.World.Game.Level
	hitbox, span, lastTick := set.HitboxOf(p), 1.0, now+1 >= p.Until
	if lastTick { // it flies only what is left of its range
		whole := lifetime(set.Actions[p.Action].Skill, hitbox, p.Level).InTicks(set.TickRate)
		span = max(0, min(whole-float64(now-p.Fired-1), 1))
	}
	if clash != noClash {
		span, lastTick = min(span, float64(clash)), true
	}
	if p.Target != 0 {
		s.steer(p, *position, hitbox)
	}
	seconds := exact.Mul(set.Dt, float32(span))
	x, y, z := exact.Mul(p.Velocity[0], seconds), exact.Mul(p.Velocity[1], seconds), exact.Mul(p.Velocity[2], seconds)
	if fall := exact.Mul(hitbox.Projectile.Gravity, seconds); fall != 0 {
		y += exact.Mul(fall, exact.Mul(seconds, 0.5))
		p.Velocity[1] += fall
	}
	// Its centre meets the level, so that a large one can fly low over the ground.
	var wall collide.Hit
	var end mgl32.Vec3
	end[0], end[1], end[2] = position[0]+x, position[1]+y, position[2]+z
	stopped := false
	if !level.Vacant(position, &end) {
		wall, stopped = s.chunk.Level().Ray(*position, end)
	}
	if stopped {
		move := mgl32.Vec3{x, y, z}
		span = exact.Mul(span, float64(wall.Distance/exact.Len(move)))
		x, y, z = exact.Scale(exact.Unit(move), wall.Distance).Elem()
	}
	var q search // filled in place, which is quicker than a copy
	q.seeker, q.before, q.first, q.eye, q.own = s, before, len(s.keys), *position, -1
	q.side, q.team, q.character = cmp.Or(p.Side, p.Owner), p.Team, p.Character
	q.area.hitbox, q.area.centre, q.area.reach = hitbox, collide.Wide(position), float64(hitbox.Radius.At(p.Level))
	q.travel, q.span = collide.Vec{X: float64(x), Y: float64(y), Z: float64(z)}, span
	hit := &q.hit
	hit.hitbox, hit.attacker, hit.from, hit.direction = hitbox, p.Owner, *position, p.Direction
	hit.damage, hit.action, hit.index, hit.level = p.Damage, p.Action, p.Entry, p.Level
	share, spent := q.sweep()
	position[0] += exact.Mul(x, share)
	position[1] += exact.Mul(y, share)
	position[2] += exact.Mul(z, share)
	if stopped && !spent {
		if hitbox.Projectile.Blast == 0 {
			q.hitPiece(int(wall.Piece))
		}
		stopped = !rebound(p, position, wall.Normal, hitbox.Projectile.Bounce)
	}
	flies = !spent && !stopped && !lastTick && position[1] > level.KillHeight()
	if !flies && hitbox.Projectile.Blast > 0 {
		q.explode(*position)
	}
	q.remember(flies)
	return flies
}

// sweep strikes whom a projectile meets on its way. It returns the share of the way that it goes, and whether it is
// spent there. One with a blast only goes off.
func (q *search) sweep() (share float32, spent bool) {
	switch rules := q.hit.hitbox.Projectile; {
	case rules.Pierce:
		q.hitAll()
	case rules.Blast == 0:
		return 1, q.hitFirst()
	default:
		if _, share, found := q.firstMet(); found {
			return float32(max(share, 0)), true
		}
	}
	return 1, false
}

// steer turns a homing projectile toward its target, for as long as that lives.
func (s *seeker) steer(p *components.Projectile, position mgl32.Vec3, hitbox *compiled.Hitbox) {
	target, found := s.chunk.Find(p.Target)
	if !found || target.Is(components.Dead) {
		p.Target = 0
		return
	}
	to, speed := exact.Unit(target.Middle().Sub(position)), exact.Len(p.Velocity)
	if to == (mgl32.Vec3{}) || speed == 0 {
		return
	}
	heading := hitbox.Homing.Toward(exact.Unit(p.Velocity), to)
	p.Velocity = exact.Scale(heading, speed)
	p.Direction = cmp.Or(exact.Unit2(mgl32.Vec2{heading[0], heading[2]}), p.Direction)
}

// rebound lifts a projectile off the wall that it has met, and sends it back if it bounces.
func rebound(p *components.Projectile, position *mgl32.Vec3, normal mgl32.Vec3, bounce *float32) (bounces bool) {
	const clearance = 0.005 // m
	*position = exact.AddScaled(*position, normal, clearance)
	if bounce != nil {
		p.Velocity = exact.Scale(exact.AddScaled(p.Velocity, normal, -2*min(exact.Dot(p.Velocity, normal), 0)), *bounce)
	}
	return bounce != nil
}

// explode strikes every enemy within a projectile's blast that can be seen from there.
func (q *search) explode(at mgl32.Vec3) {
	q.area.centre, q.area.reach = collide.Wide(&at), float64(q.hit.hitbox.Projectile.Blast)
	q.instant, q.travel, q.eye, q.hit.from = true, collide.Vec{}, at, at
	q.hitAll()
	if q.seeker.chunk.World.Game.Level.HasBreakables() {
		q.hitPieces(false)
	}
}
