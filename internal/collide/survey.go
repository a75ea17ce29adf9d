package collide

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/ecs"
)

// Extent returns the corners of a box round all of a level but its floor. A bare level has none.
func (g *Geometry) Extent() (low, high mgl32.Vec3) {
	if g.Bare() {
		return low, high
	}
	return g.tree.nodes[0].min, g.tree.nodes[0].max
}

// SwitchMark sums up which fixtures are there.
func (v *View) SwitchMark() (mark uint64) {
	if v.state != nil && v.switches {
		mark = ecs.Mix(0, ecs.Bytes(v.state.Switches))
	}
	for index := range v.platforms {
		if stop := v.parkedAt(index); stop >= 0 {
			berth := [...]int32{int32(index), int32(stop)}
			mark = ecs.Mix(mark, ecs.Bytes(berth[:]))
		}
	}
	return mark
}

// A Surveyor is a mover that tries out a level for a body, with only the fixtures that it is told to have.
type Surveyor struct {
	Mover
	level *Geometry
}

// NewSurveyor returns one that has no fixture.
func NewSurveyor(level *Geometry, body *Body) *Surveyor {
	const farOff = 1e6 // m
	own, away := *level, Vec{farOff, -farOff, farOff}
	own.platforms = slices.Repeat([]platform{{low: away, high: away, clock: -1}}, len(level.platforms))
	state := &State{Switches: slices.Repeat([]Switch{SwitchedOff}, len(level.named))}
	return &Surveyor{Mover{View: own.In(state, 0, 1), Body: body}, level}
}

// With calls a function while some fixtures are there. It passes over numbers under 1.
func (s *Surveyor) With(fixtures []Fixture, try func()) {
	if len(fixtures) == 0 {
		try()
		return
	}
	name := int(fixtures[0])
	if index, stop, ok := s.berth(fixtures[0]); ok {
		p, own := &s.level.platforms[index], &s.platforms[index]
		defer s.put(own, own.low, own.high)
		s.put(own, p.low.Add(p.stops[stop]), p.high.Add(p.stops[stop]))
		name = int(p.name)
	}
	if name > 0 {
		defer func(was Switch) { s.state.Switches[name-1] = was }(s.state.Switches[name-1])
		s.state.Switches[name-1] = SwitchedOn
	}
	s.With(fixtures[1:], try)
}

// put moves a platform with no clock, so the poses that the mover remembers no longer hold.
func (s *Surveyor) put(p *platform, low, high Vec) {
	p.low, p.high = low, high
	clear(s.poses[:])
}

// Stands appends the places, from the lowest, at which the body can stand over a point, with ground under its middle.
// Where a wall is in the way, the place moves aside, by at most some leeway along X and along Z.
func (m *Mover) Stands(places []Vec, point, leeway Vec) []Vec {
	const same = 0.02 // m
	first := len(places)
	point.Y = -Edge
	m.gather(point, 0, 0, 2*Edge)
	var r rest
	for _, index := range m.near {
		if m.lower(&r, index, m.Body.Radius, point, -Edge-1) && r.height < Edge && m.Body.Walkable(m.faceNormal(index)) {
			places = append(places, Vec{point.X, r.height, point.Z})
		}
	}
	slices.SortFunc(places[first:], func(a, b Vec) int { return cmp.Compare(a.Y, b.Y) })
	kept := places[:first]
	for _, tried := range slices.Compact(places[first:]) {
		place, ok := m.settle(tried, leeway)
		if ok && !slices.ContainsFunc(kept[first:], func(other Vec) bool { return math.Abs(other.Y-place.Y) < same }) {
			kept = append(kept, place)
		}
	}
	return kept
}

// settle finds where the body stands, at or beside a place at which it touches some ground.
func (m *Mover) settle(tried, leeway Vec) (feet Vec, ok bool) {
	const mostNudges, spare = 4, 0.01 // m
	body, feet := m.Body, tried
	var c contact
	var floor rest
	for range mostNudges {
		m.gather(feet, 0, body.rise+body.Radius, body.rise+body.Radius)
		if m.footing(&floor, &substep{from: feet, climbs: true}, feet) {
			feet.Y = floor.height
		} else {
			floor.index = wedged
		}
		if _, inside := m.deepest(&c, feet, m.near); !inside {
			return feet, floor.index != wedged && (floor.onFace || m.overGround(&floor, feet))
		}
		side := c.normal.Flat()
		if square := side.Dot(side); square > 0.1 {
			feet = feet.Along(side, (spare-c.gap)/square)
		}
		if math.Abs(feet.X-tried.X) > leeway.X || math.Abs(feet.Z-tried.Z) > leeway.Z || feet == tried {
			break
		}
	}
	return feet, false
}

// Climb is at least as much as the body rises or sinks in a walk of some metres.
func (b *Body) Climb(metres float32) float32 {
	return float32(2*b.rise + mul(float64(metres), b.tanSlope) + 0.05)
}

// Rise is the highest ledge that the body walks up.
func (b *Body) Rise() float64 { return b.rise }

// OverFloor is the share of the straight walk between two places, on or over a level's floor, that a body makes before
// it meets a wall. It reports false if that takes a survey: if anything but a plain wall is within some metres.
func (v *View) OverFloor(body *Body, from, to mgl32.Vec3, margin float64) (share float64, known bool) {
	const slack = 0.005 // m, so that a body may lean on a wall
	floor := v.open.min[1]
	from[1], to[1] = floor, floor
	wider := Body{Radius: body.Radius + margin, Height: body.Height + mul(2, margin)}
	slim := Body{Radius: body.Radius - slack, Height: body.Height - 2*slack, spine: body.spine}
	s := sweep{body: &wider, from: Wide(&from).up(slack), move: Wide(&to).Sub(Wide(&from))}
	s.begin()
	tall := body.rise + body.Radius + mul(1.5, margin)
	known = true
	near := func(box *bounds) bool { return box.overlaps(&s.reach) }
	if s.move.Dot(s.move) > 256 { // a long walk has too much in its box
		near = s.crosses
	}
	v.tree.visit(near, func(index int32) bool {
		kind, box := v.tags[index].kind, &v.bounds[index]
		if !box.overlaps(&s.reach) || kind >= waterPiece || !s.crosses(box) || v.absent(index) {
			return true
		}
		var c contact
		known = kind == boxPiece && box.min[1] <= floor && float64(box.max[1]-floor) > tall &&
			!v.touch(&c, index, &slim, s.from, -slack, nil)
		if known {
			s.body = &slim
			s.advance(&c, v, index)
			s.body = &wider
		}
		return known
	})
	return s.share, known
}
