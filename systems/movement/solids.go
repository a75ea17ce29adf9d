package movement

import (
	"cmp"
	"math"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/spatial"
	"github.com/riposte-sim/riposte/systems/actor"
	"github.com/riposte-sim/riposte/systems/state"
)

// Solids is the solids system, which finds where the solid actors are once they have all moved.
type Solids struct {
	// fast is those who went far enough to pass another, and farthest the longest of their travels, in metres.
	fast     []int32
	farthest float32
	bumps    []bump
	// absent is the rows of those who are not solid, or are dead.
	absent []int32
}

// A bump is an actor's running into another. It waits until all are known, so that none depends on another.
type bump struct {
	row, other int32
	// back takes the actor to where they met, and drive is how far both would go on from there.
	back, drive collide.Vec
}

// Find leaves the world's index of solids for [Separate].
func (s *Solids) Find(w *state.World) {
	s.index(w)
	if len(s.fast) > 0 && s.sweep(&w.Serial) {
		s.index(w)
	}
}

func (s *Solids) index(w *state.World) {
	solids, count := &w.Solids, len(w.Actors.IDs)
	if solids.Finder.Describe == nil {
		solids.Finder.Kernels = w.Game.Kernels
		solids.Finder.Describe = func(row int32) spatial.Traits { return solidTraits(w.Serial.Actor(row)) }
	}
	s.absent = s.absent[:0]
	solids.Widest, solids.Tallest, solids.Velocities = 0, 0, append(solids.Velocities[:0], w.Actors.Velocities...)
	s.fast, s.farthest, solids.Crouching = s.fast[:0], 0, slices.Grow(solids.Crouching[:0], count)[:count]
	for row := range int32(count) {
		a := w.Serial.Actor(row)
		body := &a.Character().Definition.Body
		if !body.Solid || a.Is(components.Dead) {
			s.absent = append(s.absent, row)
			continue
		}
		solids.Crouching[row] = a.Is(components.Crouching)
		if body.Radius > solids.Widest || body.Height > solids.Tallest {
			solids.Widest, solids.Tallest = max(solids.Widest, body.Radius), max(solids.Tallest, body.Height)
		}
		if a.Is(components.Riding | components.Carried) {
			solids.Velocities[row].Vec3 = solids.Velocities[row].Add(actor.FrameVelocity(a))
		}
		if travel := w.Travel(row); travel > body.Radius/3 {
			s.fast, s.farthest = append(s.fast, row), max(s.farthest, travel)
		}
	}
	width := 8 * solids.Widest // so that most searches cross few lines of cells
	solids.Finder.BuildOfRows(w.Actors.Positions, w.Actors.Identities, s.absent, width)
}

// solidTraits ranks the actors on one spot by all else that a push depends on: character and velocity.
func solidTraits(a state.Actor) spatial.Traits {
	const odd = 0x9e3779b97f4a7c15 // mixes the bits
	rank := uint64(a.Identity().Character)
	for _, speed := range &a.World().Solids.Velocities[a.Row].Vec3 {
		rank = rank*odd + uint64(math.Float32bits(speed))
	}
	return spatial.Traits{Rank: rank, ID: a.ID().Slot()}
}

// sweep takes each fast solid back to where it ran into another, so that none passes through one within a tick.
// For the rest of the tick they go on together, and separation then parts them. It reports whether any met.
func (s *Solids) sweep(c *state.Chunk) (met bool) {
	s.bumps = s.bumps[:0]
	for _, row := range s.fast {
		if each := s.overshoot(c.Actor(row)); each.back != (collide.Vec{}) {
			s.bumps = append(s.bumps, each)
		}
	}
	// Of several that run into one actor, the hardest drives it on.
	slices.SortFunc(s.bumps, func(a, b bump) int {
		return cmp.Or(cmp.Compare(a.other, b.other), cmp.Compare(b.drive.Len(), a.drive.Len()),
			cmp.Compare(a.drive.X, b.drive.X), cmp.Compare(a.drive.Z, b.drive.Z))
	})
	c.Moving = true
	var driven collide.Vec
	for i := range s.bumps {
		each := &s.bumps[i]
		if i == 0 || each.other != s.bumps[i-1].other {
			driven = driveOn(c.Actor(each.other), each.drive)
		}
		if squared := each.drive.Dot(each.drive); squared > 0 { // it follows only as far as the other has gone
			each.back = each.back.Along(each.drive, max(0, min(driven.Dot(each.drive)/squared, 1)))
		}
	}
	for _, each := range s.bumps {
		shove(c.Actor(each.row), each.back)
	}
	c.Moving = false
	return len(s.bumps) > 0
}

// driveOn shoves an actor, and returns how far the level let it go.
func driveOn(a state.Actor, move collide.Vec) collide.Vec {
	from := collide.Wide(a.Position())
	if a.Role() != components.Proxy {
		shove(a, move)
	}
	return collide.Wide(a.Position()).Sub(from)
}

// overshoot finds the first solid that an actor has gone more than half way into.
func (s *Solids) overshoot(a state.Actor) (found bump) {
	const crowded = 256 // solids about its way, past which only the nearest to its start count
	solids, body := &a.World().Solids, a.Body()
	from, shift := collide.Wide(a.Origin()), a.Shift()
	own := shift.Along(collide.Wide(new(actor.FrameVelocity(a))), -float64(a.Rules().Dt))
	var first spatial.Point
	soonest := 1.0
	try := func(p *spatial.Point) bool {
		other := a.Chunk.Actor(p.Row)
		theirs := other.Body()
		path, away := shift.Sub(other.Shift()), from.Sub(collide.Wide(other.Origin()))
		length, deepest := path.Flat().Len(), exact.Mul(body.Radius+theirs.Radius, 0.5)
		allowed := max(deepest-max(body.Overlap(theirs, away), 0), 0)
		if length <= allowed || path.Flat().Dot(away) >= 0 {
			return true
		}
		gap := func(share float64) float64 { return -body.Overlap(theirs, away.Along(path, share)) }
		share, met := collide.FirstContact(path.Len(), gap)
		share += allowed / length
		if met && (share < soonest || share == soonest && share < 1 && solids.Finder.Before(p, &first)) {
			part := max(0, min(own.Dot(path)/path.Dot(path), 1))
			back := path.Flat().Scale(exact.Mul(share-1, part))
			// No farther than half a body, so that the other in turn passes through none.
			drive := back.Unit().Scale(-min(exact.Mul(back.Len(), yielding(other, a)), deepest))
			first, soonest, found = *p, share, bump{a.Row, p.Row, back, drive}
		}
		return true
	}
	middle, travel := from.Along(shift, 0.5), a.World().Travel(a.Row)
	radius := exact.Mul(travel, 0.5) + max(s.farthest, solids.Widest) + float32(body.Radius) + solids.Widest
	if solids.Finder.Count(float32(middle.X), float32(middle.Z), radius) <= crowded {
		solids.Finder.Near(float32(middle.X), float32(middle.Z), radius, try)
		return found
	}
	var nearest [mostTouching]spatial.Neighbour
	query := spatial.Query{From: from.Vec3(), Radius: radius + travel, Height: spatial.Farthest, Except: &a.Row}
	for i := range solids.Finder.Nearest(&query, nearest[:]) {
		try(&nearest[i].Point)
	}
	return found
}
