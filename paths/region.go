package paths

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/heap"
)

// A cost is a length of way, in 1/32 m.
type cost uint32

const perMetre, unreached = 32, cost(math.MaxUint32)

// stepCost is for a walk between neighbours. It keeps a path off walls, and well off brinks.
func stepCost(from, to spot) cost {
	c := cost(exact.Mul(exact.Len(to.feet().Sub(from.feet())), perMetre)) + 1
	switch j := from.joint(); {
	case j.brink:
		return 3 * c
	case j.cramped:
		return 3 * c / 2
	}
	return c
}

// A region is nodes of one tile, with one condition, that can all be walked among.
type region struct {
	tile  *tile
	nodes []uint16
	// anchor is the node nearest to its middle, and low and high are the corners of a box round all.
	anchor    spot
	low, high mgl32.Vec3
	// serial indexes a [regionTable]. It depends on the order of surveys, and so must decide nothing.
	serial int32
	// exits lead out of it and entrances into it, once its tile is entered.
	exits, entrances []*exit
}

// A regionTable has a number for each region, which is 0 at first.
type regionTable []int32

func (t regionTable) at(r *region) int32 {
	if int(r.serial) >= len(t) {
		return 0
	}
	return t[r.serial]
}

func (t *regionTable) set(r *region, number int32) {
	if int(r.serial) >= len(*t) {
		*t = append(*t, make([]int32, int(r.tile.finder.regions.Load())-len(*t))...)
	}
	(*t)[r.serial] = number
}

func (r *region) spot(rank int) spot { return spot{r.tile, r.nodes[rank]} }

// nearest is its node that is nearest to a point, and is not on a brink if a step back avoids that.
func (r *region) nearest(point mgl32.Vec3) (best spot) {
	least := float32(math.Inf(1))
	for rank := range r.nodes {
		at := r.spot(rank)
		distance := exact.Len(at.feet().Sub(point))
		if at.joint().brink {
			distance += 2 * spacing
		}
		if distance < least {
			best, least = at, distance
		}
	}
	return best
}

// distance is from its nearest node to a point, in metres.
func (r *region) distance(point mgl32.Vec3) float32 {
	least := float32(math.Inf(1))
	for _, index := range r.nodes {
		away := r.tile.nodes[index].feet.Sub(point)
		least = min(least, exact.Dot(away, away))
	}
	return max(exact.Sqrt(least), r.boxDistance(point)) // whatever the rounding
}

// boxDistance is quicker, and never more.
func (r *region) boxDistance(point mgl32.Vec3) float32 {
	return exact.Len(clamp(point, r.low, r.high).Sub(point))
}

func clamp(point, low, high mgl32.Vec3) mgl32.Vec3 {
	for axis := range point {
		point[axis] = min(max(point[axis], low[axis]), high[axis])
	}
	return point
}

// plain reports whether an edge holds whenever the node that it starts from does.
func (s spot) plain(e edge) bool {
	return e.condition == 0 || slices.Equal(s.tile.edgeConditions.at(e.condition), s.condition())
}

// findRegions floods the edges that can be walked both ways.
func (t *tile) findRegions() {
	for index := range t.nodes {
		from := spot{t, uint16(index)}
		for i, e := range from.edges() {
			to := spot{t, e.to}
			back := func(b edge) bool { return to.along(b) == from && to.plain(b) }
			if e.tile == here && from.plain(e) && slices.ContainsFunc(to.edges(), back) {
				from.edges()[i].tile, from.edges()[i].back = inRegion, uint16(min(stepCost(to, from), math.MaxUint16))
			}
		}
	}
	taken, all := make([]bool, len(t.nodes)), make([]uint16, 0, len(t.nodes))
	var f flow
	for index := range t.nodes {
		if taken[index] {
			continue
		}
		first := len(all)
		all, taken[index] = append(all, uint16(index)), true
		for next := first; next < len(all); next++ {
			from := spot{t, all[next]}
			from.joint().region, from.joint().rank = uint16(len(t.regions)), uint16(next-first)
			for _, e := range from.edges() {
				if e.tile == inRegion && !taken[e.to] {
					all, taken[e.to] = append(all, e.to), true
				}
			}
		}
		r := region{tile: t, nodes: all[first:], serial: t.finder.regions.Add(1) - 1}
		r.measure(&f)
		t.regions = append(t.regions, r)
	}
}

func (r *region) measure(f *flow) {
	r.low, r.high = r.spot(0).feet(), r.spot(0).feet()
	for rank := range r.nodes {
		for axis, at := range r.spot(rank).feet() {
			r.low[axis], r.high[axis] = min(r.low[axis], at), max(r.high[axis], at)
		}
	}
	r.anchor = r.nearest(exact.Scale(r.low.Add(r.high), 0.5))
	f.toward(r, r.anchor)
	for rank, c := range f.costs {
		r.spot(rank).joint().toAnchor = c
	}
}

// A flow is the cheapest way from each node of a region to any of some ends. The zero value is ready.
type flow struct {
	// costs and next are by rank. Next is the rank of the node to walk to, which at an end is its own.
	costs []cost
	next  []uint16
	open  heap.Heap
}

func (f *flow) toward(r *region, end spot) {
	f.begin(r)
	f.end(end, 0)
	f.spread(r)
}

func (f *flow) begin(r *region) {
	f.costs, f.next = f.costs[:0], f.next[:0]
	for range r.nodes {
		f.costs, f.next = append(f.costs, unreached), append(f.next, 0)
	}
}

// end adds one, with the cost of going on from it.
func (f *flow) end(at spot, c cost) { f.reach(at.joint().rank, at.joint().rank, c) }

func (f *flow) reach(rank, next uint16, c cost) {
	if c < f.costs[rank] {
		f.costs[rank], f.next[rank] = c, next
		f.open.Push(uint64(c)<<16 | uint64(rank))
	}
}

// spread is Dijkstra's search.
func (f *flow) spread(r *region) {
	for len(f.open) > 0 {
		item := f.open.Pop()
		rank, c := uint16(item), cost(item>>16)
		if c > f.costs[rank] {
			continue
		}
		for _, e := range r.spot(int(rank)).edges() {
			if e.tile == inRegion {
				f.reach(r.tile.joints[e.to].rank, rank, c+cost(e.back))
			}
		}
	}
}
