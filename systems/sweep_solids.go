package systems

import (
	"cmp"
	"slices"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/spatial"
)

// sweepSolids takes each fast solid back to where it ran into another, so that none passes through one within
// a tick. For the rest of the tick they go on together, and separation then parts them. It reports whether any met.
func (w *World) sweepSolids() (met bool) {
	w.Gather()
	for _, row := range w.solids.fast {
		if each := w.overshoot(row); each.back != (collide.Vec{}) {
			w.bumps = append(w.bumps, each)
		}
	}
	// Of several that run into one actor, the hardest drives it on.
	slices.SortFunc(w.bumps, func(a, b bump) int {
		return cmp.Or(cmp.Compare(a.other, b.other), cmp.Compare(b.drive.Len(), a.drive.Len()),
			cmp.Compare(a.drive.X, b.drive.X), cmp.Compare(a.drive.Z, b.drive.Z))
	})
	w.whole.moving = true
	var driven collide.Vec
	for i := range w.bumps {
		each := &w.bumps[i]
		if i == 0 || each.other != w.bumps[i-1].other {
			driven = w.whole.driveOn(each.other, each.drive)
		}
		if squared := each.drive.Dot(each.drive); squared > 0 { // it follows only as far as the other has gone
			each.back = each.back.Along(each.drive, max(0, min(driven.Dot(each.drive)/squared, 1)))
		}
	}
	for _, each := range w.bumps {
		w.whole.shove(each.row, each.back)
	}
	met, w.bumps, w.whole.moving = len(w.bumps) > 0, w.bumps[:0], false
	return met
}

// A bump is an actor's running into another. It waits until all are known, so that none depends on another.
type bump struct {
	row, other int32
	// back takes the actor to where they met, and drive is how far both would go on from there.
	back, drive collide.Vec
}

// driveOn shoves an actor, and returns how far the level let it go.
func (c *Chunk) driveOn(row int32, move collide.Vec) collide.Vec {
	from := collide.Wide(&c.Positions[row].Vec3)
	if c.Roles[row] != components.Proxy {
		c.shove(row, move)
	}
	return collide.Wide(&c.Positions[row].Vec3).Sub(from)
}

// overshoot finds the first solid that an actor has gone more than half way into.
func (w *World) overshoot(row int32) (found bump) {
	const crowded = 256 // solids about its way, past which only the nearest to its start count
	s, body := &w.solids, &w.Bodies[w.Identities[row].Character]
	from, shift := collide.Wide(&w.origins[row].Vec3), w.shift(row)
	own := shift.Along(collide.Wide(new(w.FrameVelocity(row))), -float64(w.Dt))
	var first spatial.Point
	soonest := 1.0
	try := func(p *spatial.Point) bool {
		other := &w.Bodies[w.Identities[p.Row].Character]
		path, away := shift.Sub(w.shift(p.Row)), from.Sub(collide.Wide(&w.origins[p.Row].Vec3))
		length, deepest := path.Flat().Len(), exact.Mul(body.Radius+other.Radius, 0.5)
		allowed := max(deepest-max(body.Overlap(other, away), 0), 0)
		if length <= allowed || path.Flat().Dot(away) >= 0 {
			return true
		}
		share, met := firstContact(path.Len(), func(share float64) float64 { return -body.Overlap(other, away.Along(path, share)) })
		if share += allowed / length; met && (share < soonest || share == soonest && share < 1 && s.Before(p, &first)) {
			part := max(0, min(own.Dot(path)/path.Dot(path), 1))
			back := path.Flat().Scale(exact.Mul(share-1, part))
			// No farther than half a body, so that the other in turn passes through none.
			drive := back.Unit().Scale(-min(exact.Mul(back.Len(), w.yielding(p.Row, row)), deepest))
			first, soonest, found = *p, share, bump{row, p.Row, back, drive}
		}
		return true
	}
	middle := from.Along(shift, 0.5)
	radius := exact.Mul(w.stride(row), 0.5) + max(s.farthest, s.widest) + float32(body.Radius) + s.widest
	if s.Count(float32(middle.X), float32(middle.Z), radius) <= crowded {
		s.Near(float32(middle.X), float32(middle.Z), radius, try)
		return found
	}
	var room [mostTouching]spatial.Neighbour
	query := spatial.Query{From: from.Vec3(), Radius: radius + w.stride(row), Height: spatial.Farthest, Except: &row}
	for i := range s.Nearest(&query, room[:]) {
		try(&room[i].Point)
	}
	return found
}
