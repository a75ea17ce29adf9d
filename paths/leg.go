package paths

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
)

const (
	// farthest is the metres to a goal beyond which a path makes for places on the way, each a stage farther on.
	farthest, stage = 512, 64
	// lookAhead is the most nodes that one leg cuts across.
	lookAhead = 96
	// exactly is the metres within which a character is on a node.
	exactly = 0.01
)

// A leg is one straight walk, jump or drop of a path.
type leg struct {
	from, to mgl32.Vec3
	move     Move
	ending   ending
}

// An ending is what follows a leg.
type ending uint8

const (
	goesOn ending = iota
	// nearsStop goes on, toward a take-off or a short end that is not far off.
	nearsStop
	atLeap
	// detour goes on too. It ends a leg that a [Follower] has found for itself, where a path is no help.
	detour
	atGoal
	// short is as near as the path gets to a goal that it does not reach.
	short
)

// leg finds the first leg from one place to another. Each takes the character along a field toward its goal,
// or straight to the goal, so legs cannot go round in a circle. A careful one cuts no corner: it goes to the nearest
// node, or from there along one edge, exactly as the survey did.
func (f *Finder) leg(view *collide.View, from, goal mgl32.Vec3, careful bool) leg {
	if f.planar {
		goal[2] = from[2]
	}
	direct := leg{from: from, to: goal, ending: atGoal}
	if f.floored && (f.bare || f.outside(goal)) {
		direct.to[1], _ = f.geometry.Floor()
	}
	if f.bare {
		return direct
	}
	if !careful && f.openFloor(view, from, goal) {
		direct.to[1], _ = f.geometry.Floor()
		return direct
	}
	if f.floored && (f.outside(from) || f.outside(goal)) {
		if f.outside(goal) && f.clear(view, from, goal) {
			return direct
		}
		if entry, _, _ := f.clip(from, goal); apart(entry, from) > spacing {
			return leg{from: from, to: entry}
		}
	}
	start := f.footing(view, from)
	switch {
	case start.tile == nil && f.flies:
		return direct
	case start.tile == nil:
		return leg{from: from, to: from, ending: short}
	}
	if careful && apart(from, start.feet()) > exactly {
		return leg{from: from, to: start.feet()}
	}
	within := clamp(goal, f.low, f.high)
	next, found := leg{}, false
	if apart(from, within) <= farthest {
		next, found = f.legFrom(view, start, within, careful)
	}
	if !found {
		within = exact.AddScaled(from, within.Sub(from), min(stage/apart(from, within), 1))
		next, _ = f.legFrom(view, start, within, careful)
	}
	if next.move == Walk {
		next.from = from
	}
	// A place that only stands in for the goal is passed through, unless the path ends where it began.
	if within != goal && next.ending >= atGoal {
		switch {
		case apart(from, next.to) > spacing:
			next.ending = goesOn
		case next.ending == atGoal && found && f.floored:
			return direct
		default:
			next.ending = short
		}
	}
	return next
}

func (f *Finder) outside(point mgl32.Vec3) bool { return clamp(point, f.low, f.high) != point }

// legFrom reports false, with a leg that goes nowhere, if the search reaches its limit.
func (f *Finder) legFrom(view *collide.View, start spot, goal mgl32.Vec3, careful bool) (leg, bool) {
	end := f.footing(view, goal)
	last := func(at spot) leg {
		l := leg{to: at.feet(), ending: short}
		if at == end && f.beside(end, goal) {
			l.ending = atGoal
			if !end.hemmed(view) {
				l.to[0], l.to[2] = goal[0], goal[2]
			}
		}
		return l
	}
	if end == start || end.tile != nil && !careful && straight(view, start, end) {
		return last(end), true
	}
	field := f.fieldFor(view, start.region(), end, goal)
	if field == nil {
		return leg{to: start.feet(), ending: short}, false
	}
	var room [lookAhead]spot
	trail, leap := field.trail(room[:0], start)
	stops := leap != nil || len(trail) < lookAhead && field.short
	var finish spot
	if len(trail) == 0 && leap == nil { // this is the path's last region
		finish = end
		if end.tile == nil || end.region() != start.region() {
			finish = start.region().nearest(goal)
		}
		if finish == start || !careful && straight(view, start, finish) {
			trail = append(trail, finish)
		} else {
			field.flow.toward(start.region(), finish)
			trail = follow(trail, start, field.flow.next)
		}
	}
	field.mutex.Unlock()
	if len(trail) == 0 {
		return leg{from: start.feet(), to: leap.to.feet(), move: leap.move}, true
	}
	if careful {
		trail = trail[:1]
	}
	switch to := farthestInLine(view, start, trail); {
	case to == finish:
		return last(to), true
	case leap != nil && to == leap.from:
		return leg{to: to.feet(), ending: atLeap}, true
	case stops:
		return leg{to: to.feet(), ending: nearsStop}, true
	default:
		return leg{to: to.feet()}, true
	}
}

// fieldFor returns a field that has the way from a region, which the caller must unlock, or nil at the search's limit.
// The way is to the region of a goal's node if there is one, and otherwise to the stand-ins for the goal.
func (f *Finder) fieldFor(view *collide.View, from *region, end spot, goal mgl32.Vec3) *field {
	const grain = spacing / 2 // m: goals as near as this share their stand-ins
	whole := purpose{switches: view.SwitchMark()}
	partial := purpose{switches: whole.switches, short: true}
	for axis := range goal {
		partial.point[axis] = exact.Mul(float32(math.Round(float64(goal[axis]/grain))), grain)
	}
	if f.planar {
		partial.point[2] = goal[2]
	}
	if end.tile == nil {
		whole = partial
	} else {
		whole.goal = end.region()
	}
	// A region with a way to the goal is in no pen, so it makes no difference whether the search had come to it before.
	field := f.fields.lock(whole)
	if !field.short && field.search(view, from, largestPen) {
		return field
	}
	partial.goal = field.pen.standIn(view, from, whole.goal, partial.point)
	if partial.goal == nil && field.search(view, from, mostRegions) {
		return field
	}
	atLimit := partial.goal == nil && (field.short || field.closed >= mostRegions)
	field.mutex.Unlock()
	if atLimit {
		return nil
	}
	field = f.fields.lock(partial)
	if field.search(view, from, mostRegions) {
		return field
	}
	field.mutex.Unlock()
	return nil
}

// trail appends the nodes that follow one, until it is full, or comes to a leap or into the last region.
func (f *field) trail(trail []spot, at spot) (_ []spot, leap *crossing) {
	for e := f.visitOf(at.region()).exit; e != nil; e = f.visitOf(e.to).exit {
		before := len(trail)
		trail = follow(trail, at, e.next)
		if len(trail) == cap(trail) {
			break
		}
		if len(trail) > before {
			at = trail[len(trail)-1]
		}
		c := e.crossingAt(at)
		if c.move != Walk {
			return trail, c
		}
		at, trail = c.to, append(trail, c.to)
	}
	return trail, nil
}

// follow appends the nodes of a flow that follow one, until it is full.
func follow(trail []spot, at spot, next []uint16) []spot {
	r := at.region()
	for rank := at.joint().rank; next[rank] != rank && len(trail) < cap(trail); rank = next[rank] {
		trail = append(trail, r.spot(int(next[rank])))
	}
	return trail
}

// farthestInLine picks a late node of a trail that can be walked to straight. The first always can.
func farthestInLine(view *collide.View, start spot, trail []spot) spot {
	open, shut := 0, len(trail)
	for try := shut - 1; try > open; try = (open + shut) / 2 {
		if straight(view, start, trail[try]) {
			open = try
		} else {
			shut = try
		}
	}
	return trail[open]
}
