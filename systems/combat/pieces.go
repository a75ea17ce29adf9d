package combat

import (
	"math"
	"slices"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// A piece of the level that has health takes a hit's damage, and nothing else of it. Package pieces lands those.

// hitPiece lists a hit on the piece with some number, if that has health and has not had this hit yet.
func (q *search) hitPiece(number int) {
	c, hit := q.seeker.chunk, &q.hit
	if !c.World.Game.Level.Breaks(number) || hit.hitbox.Allies || q.hasHit(number) {
		return
	}
	attacker := q.attacker()
	scene := actor.Between(c, attacker, state.Party{Character: c.Rules.Level.Blank}, nil, hit.level)
	if hit.hitbox.If != nil && !hit.hitbox.If.Holds(scene) {
		return
	}
	damage := hit.damage + float32(hit.hitbox.Damage.Worked(scene.Work(hit.hitbox.Sheet)))
	q.seeker.keys = append(q.seeker.keys, q.keyOf(number))
	c.Requests.PieceHits = append(c.Requests.PieceHits, state.PieceHit{
		Piece: number, Attacker: hit.attacker, Action: hit.action, Key: scene.Key(),
		Damage: actor.Scaled(damage, float32(scene.Number(facts.Self, facts.Stat, facts.DamageOut))),
	})
}

func (q *search) keyOf(piece int) state.HitKey { return state.KeyOfPiece(int(q.hit.index), piece) }

func (q *search) hasHit(piece int) bool {
	_, earlier := slices.BinarySearch(q.before, q.keyOf(piece))
	return earlier || slices.Contains(q.seeker.keys[q.first:], q.keyOf(piece))
}

// hitPieces hits those that a shape meets in plain sight as it travels. With reaches, the shape is held out from the
// eye, and so also hits one that it has been thrust right through.
func (q *search) hitPieces(reaches bool) {
	c, shape, eye := q.seeker.chunk, q.area, collide.Wide(&q.eye)
	level, end := c.Level(), shape.centre.Add(q.travel)
	extent := collide.Vec{X: shape.reach, Y: max(shape.reach, float64(shape.hitbox.Half[1])), Z: shape.reach}
	low, high := shape.centre.Least(end).Sub(extent), shape.centre.Most(end).Add(extent)
	if reaches {
		low, high = low.Least(eye), high.Most(eye)
	}
	c.Scratch.Parts = level.Breakables(c.Scratch.Parts[:0], low, high)
	if len(c.Scratch.Parts) == 0 {
		return
	}
	if wall, met := level.Ray(q.eye, end.Vec3()); met && reaches {
		q.hitPiece(int(wall.Piece))
	}
	const stride, mostStrides = 0.25, 16 // m
	strides := min(math.Ceil(q.travel.Len()/stride), mostStrides)
	for _, part := range c.Scratch.Parts {
		piece := level.PieceOf(part)
		for done := 0.0; done <= strides && !q.hasHit(piece); done++ {
			shape.centre = q.area.centre.Along(q.travel, done/max(strides, 1))
			if at, touches := shape.touch(&level, part); touches && sees(&level, eye, at, piece) {
				q.hitPiece(piece)
			}
		}
	}
}

// touchingPiece is the gap to a piece that counts as none, in metres.
const touchingPiece = 0.01

// sees reports whether nothing but a piece itself is between an eye and a point of the piece.
func sees(level *collide.View, eye, point collide.Vec, piece int) bool {
	wall, blocked := level.Ray(eye.Vec3(), point.Vec3())
	return !blocked || int(wall.Piece) == piece || float64(wall.Distance) >= point.Sub(eye).Len()-touchingPiece
}

// touch finds a point of a part that is within the shape. Going to and fro between the nearest points of two convex
// things closes in on one, or else stops gaining.
func (a *area) touch(level *collide.View, part collide.Part) (at collide.Vec, touches bool) {
	const mostTrips = 32
	own, gap := a.centre, math.Inf(1)
	for range mostTrips {
		at = level.NearestOn(part, own)
		own = a.nearest(at)
		left := own.Sub(at).Len()
		if left <= touchingPiece || left > gap-collide.Touching {
			return at, left <= touchingPiece
		}
		gap = left
	}
	return at, false
}

// nearest is the point of the shape that is nearest to another.
func (a *area) nearest(point collide.Vec) collide.Vec {
	to := point.Sub(a.centre)
	switch h := a.hitbox; {
	case a.forward == collide.Vec{}: // a projectile or its blast
	case h.Shape == rules.Box:
		within := func(offset float64, axis int) float64 {
			return max(-float64(h.Half[axis]), min(offset, float64(h.Half[axis])))
		}
		return a.centre.Along(a.forward.Left(), within(to.Dot(a.forward.Left()), 0)).
			Add(collide.Vec{Y: within(to.Y, 1)}).Along(a.forward, within(to.Dot(a.forward), 2))
	case h.Shape == rules.Cone:
		along := to.Dot(a.forward)
		across := to.Along(a.forward, -along)
		if exact.Mul(across.Len(), h.Cos) > exact.Mul(along, h.Sin) {
			side := a.forward.Scale(h.Cos).Along(across.Unit(), h.Sin)
			return a.centre.Along(side, max(0, min(to.Dot(side), a.reach)))
		}
	}
	return a.centre.Along(to.Unit(), min(to.Len(), a.reach))
}
