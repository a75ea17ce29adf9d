package paths

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/heap"
)

const (
	// mostPoints bounds a search in time and memory. It is about 4,000 m² of ground.
	mostPoints = 1 << 14
	tableBits  = 15
	// side is the cost of a step along an axis, and diagonal that of a diagonal step.
	side, diagonal = 10, 14
)

// search is the memory that [Grid.next] works in. No call depends on the one before, and the
// zero value is ready.
type search struct {
	visits []visit
	table  []uint16  // by a point's hash: its place in visits, from 1
	open   heap.Heap // of estimates, each over a place in visits
	trail  []point
	// short says that the last search found no way, and nearest is where it came nearest to the goal.
	short   bool
	nearest point
}

type visit struct {
	point
	cost         int32
	parent, slot uint16
	closed       bool
}

// next returns a place that the body can walk straight to, on its way to a goal. If no way is found
// within the bounds of a search, it heads for the nearest place that was.
func (g *Grid) next(s *search, from, goal mgl32.Vec3) mgl32.Vec3 {
	s.short = false
	if g.view.Bare() {
		return goal
	}
	start, end := g.footing(from), g.footing(goal)
	if g.straight(start, end) {
		return goal
	}
	s.trail = s.trail[:0]
	last := s.explore(g, start, end)
	s.nearest = s.visits[last].point
	s.short = !s.nearest.beside(end)
	for at := last; at != 0; at = s.visits[at].parent {
		s.trail = append(s.trail, s.visits[at].point)
	}
	next := start
	for i, p := range slices.Backward(s.trail) {
		if len(s.trail)-i > farthest/4 || !g.straight(start, p) {
			break
		}
		next = p
	}
	return next.position()
}

// estimate is half as much again as the shortest way could be, which finds a fair one far sooner.
func estimate(from, to point) int32 {
	dx, dz := abs(to.x-from.x), abs(to.z-from.z)
	return (side*max(dx, dz) + (diagonal-side)*min(dx, dz) + abs(to.y-from.y)) * 3 / 2
}

// explore is A*. It returns the visit that is beside the end, or else the nearest to it.
func (s *search) explore(g *Grid, start, end point) (nearest uint16) {
	if s.table == nil {
		s.table = make([]uint16, 1<<tableBits)
	}
	for i := range s.visits {
		s.table[s.visits[i].slot] = 0
	}
	s.visits, s.open = s.visits[:0], s.open[:0]
	s.reach(start, end, 0, 0)
	known := g.steps()
	for len(s.open) > 0 && len(s.visits) < mostPoints {
		index := uint16(s.open.Pop())
		here := s.visits[index]
		if here.closed {
			continue
		}
		s.visits[index].closed = true
		if here.beside(end) {
			return index
		}
		if estimate(here.point, end) < estimate(s.visits[nearest].point, end) {
			nearest = index
		}
		for _, way := range [...][3]int32{
			{1, 0, side}, {-1, 0, side}, {0, 1, side}, {0, -1, side},
			{1, 1, diagonal}, {1, -1, diagonal}, {-1, 1, diagonal}, {-1, -1, diagonal},
		} {
			if next, ok := g.step(known, here.point, way[0], way[1]); ok {
				s.reach(next, end, here.cost+way[2], index)
			}
		}
	}
	return nearest
}

// reach notes a way to a point, unless one as short is known.
func (s *search) reach(p, end point, cost int32, parent uint16) {
	slot := uint16(scatter(p.key(), tableBits))
	for s.table[slot] != 0 && s.visits[s.table[slot]-1].point != p {
		slot = (slot + 1) % (1 << tableBits)
	}
	if s.table[slot] == 0 {
		s.visits = append(s.visits, visit{point: p, cost: cost + 1, slot: slot})
		s.table[slot] = uint16(len(s.visits))
	}
	index := s.table[slot] - 1
	if v := &s.visits[index]; cost < v.cost && !v.closed {
		v.cost, v.parent = cost, parent
		s.open.Push(uint64(cost+estimate(p, end))<<16 | uint64(index))
	}
}
