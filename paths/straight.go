package paths

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
)

// footing finds the node that some feet are at, or else over or beside. It is zero if there is none.
func (f *Finder) footing(view *collide.View, feet mgl32.Vec3) (best spot) {
	// Ground above the feet counts as farther off than ground beneath them.
	const overhead = 2
	x, z := f.columnAt(feet)
	least, leastSquare := float32(math.Inf(1)), float32(math.Inf(1))
	homeKey := f.keyOf(x, z)
	home := f.tile(homeKey)
	other, otherKey := home, homeKey
	try := func(x, z int32) {
		t := home
		if key := f.keyOf(x, z); key != homeKey {
			if key != otherKey {
				other, otherKey = f.tile(key), key
			}
			t = other
		}
		for index, end := t.column(x, z); index < end; index++ {
			at := spot{t, index}
			away := at.feet().Sub(feet)
			away[1] = max(exact.Mul(away[1], overhead), -away[1])
			square := exact.Dot(away, away)
			if square < leastSquare && exact.Sqrt(square) < least && at.condition().holds(view) {
				best, least, leastSquare = at, exact.Sqrt(square), square
			}
		}
	}
	try(x, z)
	for ring := int32(1); ring <= f.footingRings && least > exact.Mul(float32(ring), spacing)-spacing/4; ring++ {
		for i := -ring; i < ring && !f.planar; i++ {
			try(x+i, z-ring)
			try(x+ring, z+i)
			try(x-i, z+ring)
			try(x-ring, z-i)
		}
		if f.planar {
			try(x-ring, z)
			try(x+ring, z)
		}
	}
	if best.tile != nil {
		best.tile.join()
	}
	return best
}

// beside reports whether a node stands for a point, which may itself be too near a wall to stand at.
func (f *Finder) beside(at spot, point mgl32.Vec3) bool {
	return at.tile != nil && apart(at.feet(), point) <= float32(f.body.Radius)+spacing &&
		at.feet()[1]-point[1] <= exact.Mul(float32(f.body.Height), 0.5)+spacing
}

// straight reports whether the straight line between two nodes can be walked. It walks the columns on either side
// of the line. A line that runs between columns must also keep off brinks, since the body is not quite on them.
func straight(view *collide.View, from, to spot) bool {
	fromX, fromZ := from.column()
	toX, toZ := to.column()
	long, short := [2]int32{sign(toX - fromX), 0}, [2]int32{0, sign(toZ - fromZ)}
	steps, aside := (toX-fromX)*long[0], (toZ-fromZ)*short[1]
	if aside > steps {
		steps, aside, long, short = aside, steps, short, long
	}
	ahead := uint8(slices.Index(directions[:], long))
	diagonal := uint8(slices.Index(directions[:], [2]int32{long[0] + short[0], long[1] + short[1]}))
	between := aside != 0 && aside != steps
	rail := func(owed int32) bool {
		at, column := from, from.lane()
		for range steps {
			direction := ahead
			owed += aside
			if owed >= steps {
				owed, direction = owed-steps, diagonal
			}
			var brink bool
			if lanes := &at.tile.lanes; column != noLane && lanes[uint8(column)].open>>direction&1 != 0 {
				column += directions[direction][0] + directions[direction][1]*tileSide
				at.index, brink = lanes[uint8(column)].node, lanes[uint8(column)].brink
			} else {
				at = at.step(view, direction)
				if at.tile == nil {
					return false
				}
				column, brink = at.lane(), at.joint().brink
			}
			if between && brink && at != to {
				return false
			}
		}
		return at == to
	}
	return rail(0) && (!between || rail(steps-1))
}

func sign(n int32) int32 { return max(-1, min(n, 1)) }

// step is zero if no edge holds in that direction.
func (s spot) step(view *collide.View, direction uint8) spot {
	edges := s.edges()
	if int(direction) < len(edges) { // most nodes have one edge for each direction
		if e := edges[direction]; e.direction == direction && e.tile == inRegion {
			return spot{s.tile, e.to}
		}
	}
	for _, e := range edges {
		if e.direction == direction && s.tile.edgeConditions.at(e.condition).holds(view) {
			return s.along(e).joined()
		}
	}
	return spot{}
}

// clip cuts a line down to the part of it that is over the level's pieces. Beyond them there is at most a floor.
func (f *Finder) clip(from, to mgl32.Vec3) (start, end mgl32.Vec3, crosses bool) {
	enter, leave, way := float32(0), float32(1), to.Sub(from)
	for axis := 0; axis < len(way); axis += 2 {
		low, high := f.low[axis]-from[axis], f.high[axis]-from[axis]
		if way[axis] != 0 {
			low, high = low/way[axis], high/way[axis]
			enter, leave = max(enter, min(low, high)), min(leave, max(low, high))
		} else if low > 0 || high < 0 {
			leave = -1
		}
	}
	start, end = from, to
	if enter > 0 {
		start = exact.AddScaled(from, way, enter)
		start[1] = from[1]
	}
	if leave < 1 {
		end = exact.AddScaled(from, way, leave)
		end[1] = to[1]
	}
	return start, end, enter <= leave
}

// clear is [Finder.Clear] for places that have been checked.
func (f *Finder) clear(view *collide.View, from, to mgl32.Vec3) bool {
	if lost, known := f.overFloor(view, from, to); known && apart(from, to) <= farthest {
		return lost <= float32(f.body.Radius) // the place may be beside the wall
	}
	from, to, crosses := f.clip(from, to)
	if !crosses {
		return f.floored
	}
	if way := to.Sub(from); apart(from, to) > farthest {
		to = exact.AddScaled(from, way, farthest/apart(from, to))
	}
	start, end := f.footing(view, from), f.footing(view, to)
	return start.tile != nil && f.beside(end, to) && straight(view, start, end)
}

// hemmed reports whether there is some direction in which a node has no edge, as the level is now.
func (s spot) hemmed(view *collide.View) bool {
	if s.joint().cramped || len(s.tile.edgeConditions) == 0 {
		return s.joint().cramped
	}
	for direction := range s.tile.finder.directions() {
		if s.step(view, uint8(direction)).tile == nil {
			return true
		}
	}
	return false
}

// overFloor settles most straight walks on a level's floor with no survey. It returns the metres by which a wall cuts
// one short. A place in the air needs a margin, since it may stand for a ledge beside it.
func (f *Finder) overFloor(view *collide.View, from, to mgl32.Vec3) (lost float32, known bool) {
	const highest = 4 // m
	floor, _ := f.geometry.Floor()
	margin := max(from[1], to[1], floor) - floor
	if !f.floored || margin > highest || min(from[1], to[1]) < floor-tiny {
		return 0, false
	}
	share, known := view.OverFloor(&f.body, from, to, float64(margin))
	if share == 1 {
		return 0, known
	}
	return exact.Mul(apart(from, to), float32(1-share)), known
}

// openFloor reports whether nothing but the floor is on the way.
func (f *Finder) openFloor(view *collide.View, from, to mgl32.Vec3) bool {
	lost, known := f.overFloor(view, from, to)
	return known && lost == 0
}
