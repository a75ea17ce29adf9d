package feel

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/level"
)

// far is how far the pieces of a level reach, and sky the height from which a fall outlasts any measurement.
const far, sky = 8000, 4000

// An axis is a level direction along X and Z, 1 long.
type axis mgl32.Vec2

// of is how much of a position or a velocity lies along the axis.
func (a axis) of(v mgl32.Vec3) float32 { return exact.Dot2(mgl32.Vec2(a), mgl32.Vec2{v[0], v[2]}) }

// at is the point at some height, and some metres along the axis.
func (a axis) at(height, ahead float32) mgl32.Vec3 {
	return exact.AddScaled(mgl32.Vec3{0, height, 0}, mgl32.Vec3{a[0], 0, a[1]}, ahead)
}

func (a axis) left() axis        { return axis{a[1], 0 - a[0]} }
func (a axis) back() axis        { return axis{0 - a[0], 0 - a[1]} }
func (a axis) stick() mgl32.Vec2 { return mgl32.Vec2(a) }

// scenery is a level: a floor at 0, with perhaps water, or a wall or a gap that starts at the origin and lies ahead.
type scenery struct {
	wall, gap float32
	water     bool
	// backed has a wall that ends at the origin, and so lies behind.
	backed bool
}

// build lays the level out along +X or +Z.
func (c scenery) build(forward axis) (*level.Level, error) {
	const halfWidth = 200 // m
	aside := axis{forward[1], forward[0]}.at(0, halfWidth)
	box := func(bottom, top, near, end float32) level.Volume {
		return level.Volume{Min: forward.at(bottom, near).Sub(aside), Max: forward.at(top, end).Add(aside)}
	}
	d := level.Definition{Floor: new(float32(0))}
	switch {
	case c.wall > 0:
		d.Boxes = []level.Box{{Volume: box(-1, c.wall, 0, far), Climbable: c.wall == sky}}
	case c.backed:
		d.Boxes = []level.Box{{Volume: box(-1, far, -far, 0)}}
	case c.gap > 0:
		d = level.Definition{Boxes: []level.Box{{Volume: box(-500, 0, -far, 0)}, {Volume: box(-500, 0, c.gap, far)}}}
	case c.water:
		d.Water = []level.Volume{box(0, 500, -far, far)}
	}
	return level.Build(d)
}
