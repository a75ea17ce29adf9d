package combat

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/compiled"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/systems/state"
)

// Probe is a shape that a host asks about: a sphere that goes some way, or else a box along the axes.
// It meets the bodies that a hitbox of that shape would.
type Probe struct {
	Centre, Travel collide.Vec
	Radius         float64
	// Half is a box's size, and counts if IsBox.
	Half  mgl32.Vec3
	IsBox bool
}

// Each visits the actors that the probe touches, with the share of its way at which it first does. In a body that it
// starts in, that is below 0 by the depth. A visit returns the share past which nobody is wanted any more.
func (p *Probe) Each(crowd state.Crowd, visit func(row int32, seen state.Sighting, share float64) (wanted float64)) {
	// The way goes in strides, each with the actors that are abreast of it, so that a long one looks only near its line.
	const shortestStride, margin = 2 * state.GridWidth, 0.01 // m; the margin allows for float32 at the level's edge
	hitbox, w := compiled.Hitbox{Half: p.Half}, crowd.World()
	shape := area{hitbox: &hitbox, centre: p.Centre, forward: collide.Vec{Z: 1}, reach: p.Radius}
	if p.IsBox {
		hitbox.Shape, shape.reach = rules.Box, float64(max(p.Half[0], p.Half[2]))
	}
	reach, flat, length := shape.reach+float64(w.Game.Rules.Widest)+margin, p.Travel.Flat(), p.Travel.Len()
	heading, span := flat.Unit(), flat.Len()
	strides := max(min(math.Ceil(span/max(shortestStride, reach)), float64(len(w.Actors.IDs)/4)), 1)
	stride, wanted := span/strides, 1.0
	for i := 0.0; i < strides && exact.Mul(i, stride)-reach <= exact.Mul(max(wanted, 0), span); i++ {
		middle := p.Centre.Along(heading, exact.Mul(i+0.5, stride)).Vec3()
		crowd.Near(middle[0], middle[2], float32(exact.Mul(stride, 0.5)+reach), func(row int32, seen state.Sighting) {
			feet, body := collide.Wide(&seen.Position), crowd.Body(&seen)
			if strides > 1 && max(0, min(math.Floor(feet.Sub(p.Centre).Dot(heading)/stride), strides-1)) != i {
				return
			}
			gap := func(share float64) float64 { return shape.gap(feet.Along(p.Travel, -share), body) }
			if share, met := collide.FirstContact(length, gap); met {
				wanted = visit(row, seen, cmp.Or(share, min(gap(0), 0)))
			}
		})
	}
}

// Sort orders actors by how far their feet are from the probe's centre, and then by what can be seen of them.
func (p *Probe) Sort(found []state.Sighting) {
	distance := func(seen *state.Sighting) float64 {
		apart := collide.Wide(&seen.Position).Sub(p.Centre)
		return apart.Dot(apart)
	}
	slices.SortFunc(found, func(a, b state.Sighting) int {
		if order := cmp.Compare(distance(&a), distance(&b)); order != 0 {
			return order
		}
		return state.CompareSightings(&a, &b)
	})
}

// InSight reports whether no wall is between a point and a body's middle, or else its head.
func InSight(level collide.View, eye, feet mgl32.Vec3, body *collide.Body) bool {
	half, at := exact.Mul(float32(body.Height), 0.5), feet
	at[1] += half
	if _, blocked := level.Ray(eye, at); !blocked {
		return true
	}
	at[1] += half - float32(body.Radius)
	_, blocked := level.Ray(eye, at)
	return !blocked
}
