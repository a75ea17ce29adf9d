package systems

import (
	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/spatial"
	"github.com/riposte-sim/riposte/level"
)

// sweepSolids takes each fast solid back to where it ran into another, so that none passes through one
// within a tick. Separation then pushes them apart. It reports whether any was moved.
func (w *World) sweepSolids() (moved bool) {
	w.Gather()
	for _, row := range w.solids.fast {
		if back := w.overshoot(row); back != (level.Vec{}) {
			w.setbacks = append(w.setbacks, setback{row, back})
		}
	}
	for _, each := range w.setbacks {
		w.whole.shove(each.row, each.move)
	}
	moved, w.setbacks = len(w.setbacks) > 0, w.setbacks[:0]
	return moved
}

// A setback waits until all are known, so that none depends on another.
type setback struct {
	row  int32
	move level.Vec
}

// overshoot is the move that takes an actor back to its share of the way into the first solid that it met.
func (w *World) overshoot(row int32) (back level.Vec) {
	const crowded = 256 // solids about its way, past which only the nearest to its start count
	s, body := &w.solids, &w.Bodies[w.Identities[row].Character]
	from, shift := level.Wide(&w.origins[row].Vec3), w.shift(row)
	own := shift.Along(level.Wide(new(w.FrameVelocity(row))), -float64(w.Dt))
	var first spatial.Point
	soonest := 1.0
	try := func(p *spatial.Point) bool {
		other := &w.Bodies[w.Identities[p.Row].Character]
		path, away := shift.Sub(w.shift(p.Row)), from.Sub(level.Wide(&w.origins[p.Row].Vec3))
		length, deepest := path.Flat().Len(), (body.Radius+other.Radius)/2
		if length <= deepest || path.Flat().Dot(away) >= 0 {
			return true
		}
		share, met := firstContact(path.Len(), func(share float64) float64 { return -body.Overlap(other, away.Along(path, share)) })
		if share += deepest / length; met && (share < soonest || share == soonest && share < 1 && s.Before(p, &first)) {
			part := max(0, min(own.Dot(path)/path.Dot(path), 1))
			first, soonest, back = *p, share, path.Flat().Scale(exact.Mul(share-1, part))
		}
		return true
	}
	middle := from.Along(shift, 0.5)
	radius := w.stride(row)/2 + max(s.farthest, s.widest) + float32(body.Radius) + s.widest
	if s.Count(float32(middle.X), float32(middle.Z), radius) <= crowded {
		s.Near(float32(middle.X), float32(middle.Z), radius, try)
		return back
	}
	var room [mostTouching]spatial.Neighbour
	query := spatial.Query{From: from.Vec3(), Radius: radius + w.stride(row), Height: spatial.Farthest, Except: &row}
	for i := range s.Nearest(&query, room[:]) {
		try(&room[i].Point)
	}
	return back
}
