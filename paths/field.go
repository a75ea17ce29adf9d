package paths

import (
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/heap"
)

const (
	// mostRegions bounds a field in time and memory. On open ground it is 4 km².
	mostRegions = 1 << 16
	// keptFields is how many goals a finder remembers.
	keptFields = 64
	// aboutAsNear is the metres by which stand-ins may differ, and worthOfNearness the metres of walk that each is worth.
	aboutAsNear, worthOfNearness = 0.75, 16
)

// A purpose is all that a field depends on.
type purpose struct {
	// A field that is short leads to stand-ins for a point. Its goal is then the nearest region of a pen, or else nil.
	goal     *region
	short    bool
	point    mgl32.Vec3
	switches uint64
}

// A field is Dijkstra's search outward from a goal, against the exits. It runs only until it reaches the region
// that is asked about, and goes on from there for the next. Its order is fixed, so no answer shows where it paused.
//
// For a goal that cannot be reached, it starts from the nearest regions, as stand-ins. When it has met all that lead
// to those, it starts again from the nearest left, and so on.
// Only an exit with a way back leads to a stand-in, or a pit under the goal would be a trap.
type field struct {
	mutex sync.Mutex
	purpose
	ready  bool
	visits []visit
	places regionTable // in visits, from 1
	open   heap.Heap   // of costs, each over a place in visits
	closed int

	// standIns is of distances, each over a place in candidates. Those are the regions of some rings of tiles.
	standIns   heap.Heap
	candidates []*region
	rings      int32

	// These are scratch.
	flow flow
	pen  pen
}

type visit struct {
	region *region
	exit   *exit // nil at the goal and at a stand-in
	cost   cost
	closed bool
}

// fields keeps those that were used last.
type fields struct {
	mutex sync.Mutex
	clock uint64
	slots [keptFields]struct {
		purpose
		used  uint64
		field field
	}
}

// lock returns the field for a purpose, which the caller must unlock.
func (all *fields) lock(p purpose) *field {
	all.mutex.Lock()
	slot := &all.slots[0]
	for i := range all.slots {
		if other := &all.slots[i]; other.purpose == p {
			slot = other
			break
		} else if other.used < slot.used {
			slot = other
		}
	}
	all.clock++
	slot.purpose, slot.used = p, all.clock
	all.mutex.Unlock()

	f := &slot.field
	f.mutex.Lock()
	if !f.ready || f.purpose != p { // another goroutine may have had it in between
		f.reset(p)
	}
	return f
}

// reserve gives every field room for a usual search among some regions. Otherwise each would grow by itself, on the
// tick that first asks it for a longer one.
func (all *fields) reserve(regions int) {
	const usualRegions, usualNodes = 4 * largestPen, 2 * tileSide * tileSide
	for i := range all.slots {
		f, room := &all.slots[i].field, min(regions, usualRegions)
		f.mutex.Lock()
		f.visits, f.open = reserved(f.visits, room), reserved(f.open, room)
		f.candidates, f.standIns = reserved(f.candidates, room), reserved(f.standIns, room)
		f.pen.regions = reserved(f.pen.regions, room)
		f.places, f.pen.members = reserved(f.places, regions), reserved(f.pen.members, regions)
		f.flow.costs, f.flow.next = reserved(f.flow.costs, usualNodes), reserved(f.flow.next, usualNodes)
		f.flow.open = reserved(f.flow.open, usualNodes)
		f.mutex.Unlock()
	}
}

func reserved[S ~[]T, T cost | int32 | uint16 | uint64 | visit | *region](list S, room int) S {
	return slices.Grow(list, max(room-len(list), 0))
}

func (f *field) reset(p purpose) {
	for i := range f.visits {
		f.places.set(f.visits[i].region, 0)
	}
	f.visits, f.open, f.standIns, f.candidates = f.visits[:0], f.open[:0], f.standIns[:0], f.candidates[:0]
	f.purpose, f.ready, f.closed, f.rings = p, true, 0, 0
	if !p.short {
		f.reach(p.goal, nil, 0)
	}
}

// visitOf returns nil for a region that the search has not met.
func (f *field) visitOf(r *region) *visit {
	if place := f.places.at(r); place != 0 {
		return &f.visits[place-1]
	}
	return nil
}

// reach notes a way on from a region, unless one as cheap is known.
func (f *field) reach(r *region, by *exit, c cost) {
	v := f.visitOf(r)
	if v == nil {
		f.visits = append(f.visits, visit{region: r, cost: unreached})
		f.places.set(r, int32(len(f.visits)))
		v = &f.visits[len(f.visits)-1]
	}
	if c < v.cost && !v.closed {
		v.exit, v.cost = by, c
		f.open.Push(uint64(c)<<32 | uint64(f.places.at(r)-1))
	}
}

// search reports false if some number of regions are closed, and one is not among them.
func (f *field) search(view *collide.View, from *region, most int) bool {
	for {
		if v := f.visitOf(from); v != nil && v.closed {
			return true
		}
		if f.closed >= most || len(f.open) == 0 && (!f.short || !f.takeStandIns(view, from.tile.finder)) {
			return false
		}
		v := &f.visits[uint32(f.open.Pop())]
		if v.closed {
			continue
		}
		v.closed = true
		f.closed++
		r, c := v.region, v.cost
		r.tile.enter()
		for _, e := range r.entrances {
			if e.condition.holds(view) && (!f.short || e.returns(view)) {
				f.reach(e.from, e, c+e.cost)
			}
		}
	}
}

// returns reports whether another exit leads straight back.
func (e *exit) returns(view *collide.View) bool {
	e.from.tile.enter()
	return slices.ContainsFunc(e.from.entrances, func(back *exit) bool {
		return back.from == e.to && back.condition.holds(view)
	})
}

// takeStandIns starts the search again, from the nearest region that it has not met and those that are about as near.
// So a character stays on its own side of a wall that the goal is in.
func (f *field) takeStandIns(view *collide.View, finder *Finder) bool {
	const tileCost, mostRings = tileSide * spacing * perMetre, farthest/(tileSide*spacing) + 2
	if f.goal != nil && len(f.candidates) == 0 {
		f.pen.flood(view, f.goal, true)
		for _, r := range f.pen.regions {
			if r.boxDistance(f.point) <= f.goal.distance(f.point)+aboutAsNear {
				f.list(r)
			}
		}
	}
	first := int64(-1)
	for {
		// A ring that is not listed yet has nothing nearer than the width of those within it.
		for f.goal == nil && f.rings <= mostRings &&
			(len(f.standIns) == 0 || int64(f.standIns[0]>>32) > int64(f.rings-1)*tileCost) {
			f.listRing(view, finder)
		}
		if len(f.standIns) == 0 || first >= 0 && int64(f.standIns[0]>>32) > first+aboutAsNear*perMetre {
			return first >= 0
		}
		item := f.standIns.Pop()
		if r, distance := f.candidates[uint32(item)], int64(item>>32); f.visitOf(r) == nil {
			if first < 0 {
				first = distance
			} else if r.leadsNearer(view, f.point) {
				continue
			}
			f.reach(r, nil, cost(max(distance-first, 0)*worthOfNearness))
		}
	}
}

// leadsNearer reports whether an exit with a way back leads nearer to a point.
func (r *region) leadsNearer(view *collide.View, point mgl32.Vec3) bool {
	r.tile.enter()
	distance := r.distance(point)
	return slices.ContainsFunc(r.exits, func(e *exit) bool {
		return e.condition.holds(view) && e.to.distance(point) < distance && e.returns(view)
	})
}

func (f *field) list(r *region) {
	f.standIns.Push(uint64(exact.Mul(r.distance(f.point), perMetre))<<32 | uint64(len(f.candidates)))
	f.candidates = append(f.candidates, r)
}

func (f *field) listRing(view *collide.View, finder *Finder) {
	ring, middle := f.rings, finder.keyOf(finder.columnAt(f.point))
	f.rings++
	for dz := -ring; dz <= ring; dz++ {
		stride := 2 * ring
		if dz == -ring || dz == ring {
			stride = 1
		}
		for dx := -ring; dx <= ring && (dz == 0 || !finder.planar); dx += stride {
			t := finder.tile(tileKey{middle.x + dx, middle.z + dz})
			if t == nil {
				continue
			}
			t.join()
			for i := range t.regions {
				if r := &t.regions[i]; f.visitOf(r) == nil && r.anchor.condition().holds(view) {
					f.list(r)
				}
			}
		}
	}
}
