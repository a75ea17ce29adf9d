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

// SwitchMark sums up which named pieces are there. It is 0 for a level as it was built.
func (v *View) SwitchMark() uint64 {
	if v.state == nil {
		return 0
	}
	return ecs.Mix(0, ecs.Bytes(v.state.Switches))
}

// NewSurveyor returns a mover that tries out a level for a body, as if the level had no platforms.
func NewSurveyor(view View, body *Body) *Mover {
	return &Mover{View: view, Body: body, throughPlatforms: true}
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
		if _, stands := m.footing(&floor, &substep{from: feet, climbs: true}, feet, nil); stands {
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
