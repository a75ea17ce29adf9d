package combat

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/ecs"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/facts"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// Within a tick each thing is taken to go straight, from its origin to where it is. Two meet if they
// touch at any moment of that, so that the tick rate does not decide it.

// search is one hitbox looking for targets.
type search struct {
	seeker *seeker
	// area is the shape as the tick began, and travel how it moves in its span: the share of the tick that it lasts.
	area   area
	travel collide.Vec
	span   float64
	hit    pendingHit
	before []state.HitKey // whom it has hit on earlier ticks
	eye    mgl32.Vec3     // from where a target must be in sight, unless the level is bare
	first  int            // of its keys in the seeker's list
	own    int32          // the attacker's row, or -1
	// side, team and character are the attacker's, who may have left the world.
	side      ecs.ID
	team      components.Team
	character uint16
	// instant hitboxes are live only at the end of the tick.
	instant bool
	// exposed says that its way has been tested against the level already.
	exposed bool
}

// hitAll hits every candidate that it meets and can hit.
func (q *search) hitAll() {
	for _, row := range q.candidates() {
		target := q.seeker.chunk.Actor(row)
		if share, met := q.meets(target); met && q.canHit(target) {
			q.add(target, share)
		}
	}
}

// hasStruck reports whether the hitbox has hit an actor on an earlier tick.
func (q *search) hasStruck(a state.Actor) bool {
	if len(q.before) == 0 {
		return false
	}
	_, found := slices.BinarySearch(q.before, state.KeyOf(int(q.hit.index), a.ID()))
	return found
}

// course is where an actor's feet are as the search begins, and how they move against its shape.
func (q *search) course(a state.Actor) (feet, path collide.Vec) {
	if q.instant {
		return collide.Wide(a.Position()), collide.Vec{}.Sub(q.travel)
	}
	return collide.Wide(a.Origin()), a.Shift().Scale(q.span).Sub(q.travel)
}

// meets returns the share of its span at which the shape first touches an enemy or, for a heal, an ally.
func (q *search) meets(a state.Actor) (share float64, met bool) {
	if (a.Row == q.own || !actor.Opposed(q.team, a.Identity().Team)) && !q.hit.hitbox.Allies {
		return 0, false
	}
	body := a.Body()
	feet, path := q.course(a)
	gap := func(share float64) float64 { return q.area.gap(feet.Along(path, share), body) }
	return collide.FirstContact(path.Len(), gap)
}

func (q *search) canHit(a state.Actor) bool {
	hitbox, hostile := q.hit.hitbox, a.Side() != q.side && actor.Opposed(q.team, a.Identity().Team)
	if hostile == hitbox.Allies || a.Role() != components.Authority || hostile && actor.Invulnerable(a) {
		return false
	}
	if q.hasStruck(a) {
		return false
	}
	if hitbox.If != nil && !hitbox.If.Holds(actor.Between(a.Chunk, q.attacker(), a.Party(), nil, q.hit.level)) {
		return false
	}
	return q.exposed || a.World().Game.Level.Bare() || InSight(a.Chunk.Level(), q.eye, *a.Position(), a.Body())
}

func (q *search) attacker() state.Party {
	party := q.seeker.chunk.Party(q.hit.attacker)
	party.Character = &q.seeker.chunk.Rules.Characters[q.character]
	return party
}

// add lists a hit that touched its target at some share of the span, and returns its outcome.
func (q *search) add(target state.Actor, share float64) (outcome uint8) {
	const centred = 0.005 // m, within which only rounding would choose a way
	s := q.seeker
	s.found, s.keys = append(s.found, q.hit), append(s.keys, state.KeyOf(int(q.hit.index), target.ID()))
	hit := &s.found[len(s.found)-1]
	hit.target = target.Row
	if !hit.hitbox.Radial && !s.chunk.Rules.Judges {
		return facts.NoOutcome
	}
	feet, path := q.course(target)
	apart := feet.Along(path, share).Sub(q.area.centre)
	if away := apart.Flat(); hit.hitbox.Radial && away.Len() > centred {
		away = away.Unit()
		hit.direction = mgl32.Vec2{float32(away.X), float32(away.Z)}
	}
	if s.chunk.Rules.Judges {
		from := collide.Wide(&hit.from).Sub(collide.Wide(target.Position())).Flat()
		if hit.hitbox.Shoots() && q.travel.Flat().Len() > 0 { // a shot comes along its line, wherever it grazes
			from = q.travel.Flat().Unit().Scale(-1)
		} else if from.Len() <= centred {
			from = collide.Level(hit.direction).Scale(-1)
		}
		height := max(0, min(-apart.Y, target.Body().Height))
		s.newBlow(hit, target, mgl32.Vec2{float32(from.X), float32(from.Z)}, float32(height))
		if !s.judge(hit, q.attacker(), target, 0) { // it stays in the hit list, and so is not tried again
			s.found = s.found[:len(s.found)-1]
			return facts.OutcomeEvaded
		}
	}
	return hit.outcome()
}

// remember keeps the old targets with the new, sorted, if the hitbox will still be live.
func (q *search) remember(live bool) {
	s := q.seeker
	if !live {
		s.keys = s.keys[:q.first]
		return
	}
	anyNew := len(s.keys) > q.first
	s.carry(q.before)
	if anyNew {
		slices.Sort(s.keys[q.first:])
	}
}

// carry takes some keys on to the next tick. They are seldom more than one, for which a copy in bulk is slower.
func (s *seeker) carry(keys []state.HitKey) {
	for _, key := range keys { //nolint:staticcheck // as above
		s.keys = append(s.keys, key)
	}
}
