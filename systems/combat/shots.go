package combat

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/internal/spatial"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// A shot is a projectile or a ray as it leaves its attacker.
type shot struct {
	from, heading collide.Vec
	// frame is the velocity that it takes with it.
	frame mgl32.Vec3
	// piece numbers the wall that keeps it from leaving, if that has a name.
	piece int
}

// aimShot sends one along an attack's direction and its actor's pitch or, for a skill with a target, at that.
// None leaves from behind a wall.
func aimShot(a state.Actor, attack *state.Attack, hitbox *compiled.Hitbox) (s shot, leaves bool) {
	s.from = collide.Wide(a.Position()).Add(collide.InFrame(new(actor.Muzzle(a, hitbox)), attack.Direction))
	if wall, blocked := a.Chunk.Level().Ray(a.Middle(), s.from.Vec3()); blocked {
		s.piece = int(wall.Piece)
		return s, false
	}
	s.heading, s.frame = collide.Wide(new(actor.Pitched(attack.Direction, a.Fighter().Pitch))), actor.FrameVelocity(a)
	if target, found := a.Chunk.Find(attack.Target); found {
		if to := collide.Wide(new(target.Middle())).Sub(s.from); to.Dot(collide.Level(attack.Direction)) > 0 {
			s.heading, s.frame = to.Unit(), actor.FrameVelocity(target)
		}
	}
	if projectile := hitbox.Projectile; projectile != nil && projectile.Loft != 0 {
		pitch := float32(exact.Atan2(s.heading.Y, s.heading.Flat().Len())) + projectile.Loft
		s.heading = collide.Wide(new(actor.Pitched(attack.Direction, max(-90, min(pitch, 90)))))
	}
	return s, true
}

// fire launches a projectile, unless its muzzle is behind a wall. It then returns that wall's number, if it has a name.
func fire(a state.Actor, attack *state.Attack, index int) (piece int) {
	skill, identity := attack.Action.Skill, a.Identity()
	hitbox := &skill.Hitboxes[index]
	s, leaves := aimShot(a, attack, hitbox)
	if !leaves {
		return s.piece
	}
	life, speed := lifetime(skill, hitbox, attack.Level), hitbox.Projectile.Speed
	p := components.Projectile{
		Owner: a.ID(), Team: identity.Team, Character: identity.Character, Direction: attack.Direction,
		Velocity: s.heading.Scale(float64(speed)).Add(collide.Wide(&s.frame)).Vec3(),
		Fired:    a.Tick(), Until: a.Tick() + 1 + ecs.Tick(max(life.Up(a.Rules().TickRate), 1)),
		Action: attack.Action.ID, Entry: uint8(index), Level: attack.Level, Damage: damageOf(attack, hitbox),
	}
	if a.Is(components.Summoned) {
		p.Side = a.Side()
	}
	if hitbox.Projectile.Homing > 0 {
		p.Target = attack.Target
		if p.Target == 0 {
			reach := exact.Mul(speed, float32(life.Seconds(a.Rules().TickRate)))
			if row, found := actor.TargetOf(a, skill, reach); found {
				p.Target = a.Chunk.Actors.IDs[row]
			}
		}
	}
	position := components.Position{Vec3: s.from.Vec3()}
	a.Chunk.Requests.Shots = append(a.Chunk.Requests.Shots, state.Shot{Position: position, Projectile: p})
	return 0
}

// rayOf returns where a ray starts, and the way from there to the end of its range or the first wall.
// Piece numbers that wall, if it has a name.
func rayOf(a state.Actor, attack *state.Attack, hitbox *compiled.Hitbox) (from, ray collide.Vec, piece int) {
	s, leaves := aimShot(a, attack, hitbox)
	if !leaves {
		return s.from, collide.Vec{}, s.piece
	}
	ray = s.heading.Scale(float64(attack.Action.Skill.Range.At(attack.Level)))
	if wall, stopped := a.Chunk.Level().Ray(s.from.Vec3(), s.from.Add(ray).Vec3()); stopped {
		ray, piece = s.heading.Scale(float64(wall.Distance)), int(wall.Piece)
	}
	return s.from, ray, piece
}

// castRay strikes the first enemy on a ray. It goes in strides, so that it looks only at those near its line.
func (q *search) castRay(a state.Actor, attack *state.Attack) {
	const stride = 2 * state.GridWidth // m
	hitbox := q.hit.hitbox
	from, ray, piece := rayOf(a, attack, hitbox)
	q.area = area{hitbox: hitbox, reach: float64(hitbox.Radius.At(attack.Level))}
	q.instant, q.exposed, q.eye = true, q.area.reach == 0, from.Vec3()
	for gone, length, heading := 0.0, ray.Len(), ray.Unit(); gone < length; gone += stride {
		q.area.centre, q.travel = from.Along(heading, gone), heading.Scale(min(stride, length-gone))
		if q.hitFirst() {
			return
		}
	}
	q.hitPiece(piece)
}

// hitFirst hits the actor that a shot meets first, and the next after each that evades it. It reports whether any
// has stopped the shot.
func (q *search) hitFirst() (stopped bool) {
	const mostEvaders = 8 // in one stretch, which bounds the work in a pile of them
	for range mostEvaders {
		row, share, found := q.firstMet()
		if !found {
			break
		}
		if q.add(q.seeker.chunk.Actor(row), max(share, 0)) != facts.OutcomeEvaded {
			return true
		}
	}
	return false
}

// firstMet finds the actor that a shot can hit soonest. Of those that it starts in, that is the deepest,
// and its share is below 0.
func (q *search) firstMet() (row int32, share float64, found bool) {
	c, soonest := q.seeker.chunk, math.Inf(1)
	for _, candidate := range q.candidates() {
		target := c.Actor(candidate)
		share, met := q.meets(target)
		if !met || slices.Contains(q.seeker.keys[q.first:], state.KeyOf(int(q.hit.index), target.ID())) { // it has evaded
			continue
		}
		if feet, _ := q.course(target); share == 0 {
			share = min(q.area.gap(feet, target.Body()), 0)
		}
		if (share < soonest || share == soonest && comesBefore(target, c.Actor(row))) && q.canHit(target) {
			row, soonest, found = candidate, share, true
		}
	}
	return row, soonest, found
}

// comesBefore breaks a tie between two actors, as among neighbours.
func comesBefore(a, b state.Actor) bool {
	point := func(a state.Actor) *spatial.Point {
		return &spatial.Point{X: a.Position()[0], Y: a.Position()[1], Z: a.Position()[2], Row: a.Row}
	}
	return a.World().Perception.Surveyed().Before(point(a), point(b))
}

// lifetime is the longest that a projectile flies.
func lifetime(skill *compiled.Skill, hitbox *compiled.Hitbox, level components.SkillLevel) rules.Span {
	if !hitbox.Projectile.Lifetime.IsZero() {
		return hitbox.Projectile.Lifetime
	}
	return rules.Seconds(min(float64(skill.Range.At(level))/float64(hitbox.Projectile.Speed), rules.LongestSpan))
}
