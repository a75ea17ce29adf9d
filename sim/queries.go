package sim

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/combat"
	"github.com/riposte-sim/riposte/systems/state"
)

// Filter says which actors a query finds. The zero value finds all the living, through walls. None finds the dead.
//
// Between steps and in a plain [System], queries see the actors as they are. On the workers, and in a hook inside a
// step, they see them as [World.Look] does.
type Filter struct {
	// Except leaves out one actor, such as the one that shoots.
	Except ID
	// Team, unless it is 0, keeps only that team's actors.
	Team Team
	// EnemiesOf keeps only those that an actor's hits could strike, and AlliesOf only the rest, but for itself.
	EnemiesOf, AlliesOf ID
	// Walls makes the level stop a ray. In an overlap, it keeps only the actors whose middle or head can be seen
	// from the shape's centre, or a capsule's start.
	Walls bool
	// Accept, if given, must hold of an actor. It is asked in no set order, and must change nothing.
	Accept func(Sighting) bool
}

// ActorHit is where a ray meets an actor's body.
type ActorHit struct {
	// Sighting is the actor. Its ID is 0 if the ray meets nobody.
	Sighting
	// Point is where the ray ends: on the actor, or else at a wall or at its full length. It is Distance metres along.
	Point    mgl32.Vec3
	Distance float32
	// Normal points out of the body.
	Normal mgl32.Vec3
}

// ActorOnRay finds the first actor on the line between two points. Of those that it starts inside, that is the deepest.
func (w *World) ActorOnRay(from, to mgl32.Vec3, filter Filter) (hit ActorHit, err error) {
	q, err := w.beginQuery(&filter, 0, from, to)
	if err != nil {
		return hit, err
	}
	probe := combat.Probe{Centre: collide.Wide(&from), Travel: collide.Wide(&to).Sub(collide.Wide(&from))}
	if filter.Walls {
		if wall, stopped := w.chunk().Level().Ray(from, to); stopped {
			probe.Travel = probe.Travel.Unit().Scale(float64(wall.Distance))
		}
	}
	soonest := 1.0
	probe.Each(q.crowd, func(row int32, seen Sighting, share float64) float64 {
		sooner := share < soonest || share == soonest && (hit.ID == 0 || state.CompareSightings(&seen, &hit.Sighting) < 0)
		if sooner && q.keeps(&filter, row, seen) {
			hit.Sighting, soonest = seen, share
		}
		return soonest
	})
	way := probe.Travel.Scale(max(soonest, 0))
	end := probe.Centre.Add(way)
	hit.Point, hit.Distance = end.Vec3(), float32(way.Len())
	if hit.ID != 0 {
		hit.Normal = end.Sub(q.crowd.Body(&hit.Sighting).Nearest(collide.Wide(&hit.Position), end.Y)).Unit().Vec3()
	}
	return hit, nil
}

// ActorsInSphere appends the actors whose bodies touch a sphere to out. Those whose feet are nearest to the centre
// come first, and a tie goes as in [World.NearestEnemy].
func (w *World) ActorsInSphere(centre mgl32.Vec3, radius float32, filter Filter, out []Sighting) ([]Sighting, error) {
	return w.ActorsInCapsule(centre, centre, radius, filter, out)
}

// ActorsInCapsule is [World.ActorsInSphere] for all within a radius of the line between two points. The nearest to
// the first point come first. With a radius of 0, it finds all on a ray.
func (w *World) ActorsInCapsule(
	from, to mgl32.Vec3, radius float32, filter Filter, out []Sighting,
) ([]Sighting, error) {
	q, err := w.beginQuery(&filter, radius, from, to)
	if err != nil {
		return out, err
	}
	start := collide.Wide(&from)
	probe := combat.Probe{Centre: start, Travel: collide.Wide(&to).Sub(start), Radius: float64(min(radius, everywhere))}
	return w.overlap(&q, &filter, &probe, out), nil
}

// ActorsInBox is [World.ActorsInSphere] for the box between two opposite corners.
func (w *World) ActorsInBox(corner, opposite mgl32.Vec3, filter Filter, out []Sighting) ([]Sighting, error) {
	q, err := w.beginQuery(&filter, 0, corner, opposite)
	if err != nil {
		return out, err
	}
	probe := combat.Probe{Centre: collide.Wide(&corner).Add(collide.Wide(&opposite)).Scale(0.5), IsBox: true}
	for axis := range probe.Half {
		probe.Half[axis] = exact.Mul(mgl32.Abs(opposite[axis]-corner[axis]), 0.5)
	}
	return w.overlap(&q, &filter, &probe, out), nil
}

// everywhere is a radius that takes in a whole world from any point of a query, in metres.
const everywhere = 8 * level.Edge

func (w *World) overlap(q *query, filter *Filter, probe *combat.Probe, out []Sighting) []Sighting {
	first, eye := len(out), probe.Centre.Vec3()
	probe.Each(q.crowd, func(row int32, seen Sighting, _ float64) float64 {
		if q.keeps(filter, row, seen) &&
			(!filter.Walls || combat.InSight(w.chunk().Level(), eye, seen.Position, q.crowd.Body(&seen))) {
			out = append(out, seen)
		}
		return 1
	})
	probe.Sort(out[first:])
	return out
}

// A query is the actors to look through, and the sides that its filter names.
type query struct {
	crowd           state.Crowd
	enemies, allies allegiance
}

// allegiance is all that decides whom an actor can hit.
type allegiance struct {
	team Team
	side ID
}

func (a allegiance) opposes(other allegiance) bool {
	return a.side != other.side && actor.Opposed(a.team, other.team)
}

func (w *World) beginQuery(filter *Filter, radius float32, points ...mgl32.Vec3) (q query, err error) {
	const farthest = 2 * level.Edge // m, so that a long ray can start anywhere in the level
	for _, point := range points {
		if !state.Within(point, farthest) {
			return q, fmt.Errorf("the point %v is not within %d m of the origin on every axis", point, farthest)
		}
	}
	live := w.scope == nil || !w.core.Stepping
	switch {
	case !(radius >= 0):
		return q, fmt.Errorf("the radius is %v, but must be at least 0", radius)
	case !live && !w.core.Perception.Available():
		return q, errUnwatched
	}
	q.crowd = w.core.Perception.Crowd(live)
	q.enemies, err = w.allegianceOf(q.crowd, filter.EnemiesOf)
	if err == nil {
		q.allies, err = w.allegianceOf(q.crowd, filter.AlliesOf)
	}
	return q, err
}

func (w *World) allegianceOf(crowd state.Crowd, id ID) (allegiance, error) {
	if row, found := w.core.Locate(id); found {
		return allegiance{crowd.See(row).Team, w.core.Actors.Side(row)}, nil
	}
	if id == 0 {
		return allegiance{}, nil
	}
	a, err := w.locate(id) // it may have been spawned on this tick
	if err != nil {
		return allegiance{}, err
	}
	return allegiance{a.Identity().Team, a.Side()}, nil
}

func (q *query) keeps(f *Filter, row int32, seen Sighting) bool {
	own := allegiance{seen.Team, q.crowd.World().Actors.Side(row)}
	return seen.ID != f.Except && (f.Team == 0 || seen.Team == f.Team) && (f.EnemiesOf == 0 || q.enemies.opposes(own)) &&
		(f.AlliesOf == 0 || seen.ID != f.AlliesOf && !q.allies.opposes(own)) && (f.Accept == nil || f.Accept(seen))
}

// counted reports whether queries have a grid of the actors that [World.strayed] can keep in service.
func (w *World) counted() bool { return w.scope == nil && w.core.Perception.Counted() }

// strayed follows a call that added or moved one actor, before which the actors were counted or not.
func (w *World) strayed(a state.Actor, counted bool) {
	if counted && a.World() == w.core {
		w.core.Perception.NoteStray(a.Row)
	}
}
