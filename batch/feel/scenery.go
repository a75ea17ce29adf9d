package feel

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/rules"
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

// standIns has a speck for each of a level's pieces and zones, with its name and its reactions, out of all reach.
func standIns(of *level.Level) (d level.Definition) {
	const corner, apart, size = level.Edge - 10, 0.2, 0.05 // m
	geometry, reactions := collide.Of(of), map[rules.Holder]map[int]rules.Reactions{rules.OnZone: {}, rules.OnPiece: {}}
	for _, part := range of.Rules().Parts {
		reactions[part.Holder][part.Piece] = append(reactions[part.Holder][part.Piece], part.Reactions...)
	}
	for number := 1; number <= geometry.NamedCount(); number++ {
		named, low := geometry.Named(number), mgl32.Vec3{corner - exact.Mul(float32(number), apart), corner, corner}
		speck := level.Volume{Min: low, Max: low.Add(mgl32.Vec3{size, size, size})}
		piece := level.Piece{Name: named.Name, Enabled: &named.Enabled}
		if len(named.Platforms) > 0 {
			d.Platforms = append(d.Platforms, level.Platform{Piece: piece, Volume: speck, Turn: 1})
		}
		if named.Zone {
			piece.Reactions = reactions[rules.OnZone][number]
			d.Zones = append(d.Zones, level.Zone{Piece: piece, Volume: speck})
		}
		piece.Health, piece.Reactions = named.Health, reactions[rules.OnPiece][number]
		d.Boxes = append(d.Boxes, level.Box{Piece: piece, Volume: speck})
	}
	return d
}

// build lays the level out along +X or +Z, with some stand-ins.
func (c scenery) build(forward axis, pieces *level.Definition) (*level.Level, error) {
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
	d.Boxes, d.Platforms, d.Zones = append(d.Boxes, pieces.Boxes...), pieces.Platforms, pieces.Zones
	return level.Build(d)
}
