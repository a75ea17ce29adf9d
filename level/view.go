package level

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/collide"
)

// View is a level at one moment, which places its platforms and says which of its pieces are there.
type View struct {
	*Level
	// Moment is opaque.
	Moment collide.Moment
}

// At returns the level as it is after a number of ticks, if nothing switches or starts a piece.
func (l *Level) At(ticks int32, tickRate int) View {
	return View{l, l.geometry().At(ticks, tickRate).Moment}
}

func (v View) inner() collide.View { return collide.View{Geometry: v.geometry(), Moment: v.Moment} }

// Enabled reports whether the piece with some number is there.
func (v View) Enabled(number int) bool {
	inner := v.inner()
	return inner.Enabled(number)
}

// With returns the view with each piece there or not, as a function says.
func (v View) With(enabled func(number int) bool) View {
	return View{v.Level, v.inner().With(enabled).Moment}
}

// Capsule is an upright capsule, for a query. A Height under twice the Radius makes it a sphere.
type Capsule struct {
	// Feet is its lowest point.
	Feet           mgl32.Vec3
	Radius, Height float32
}

// Hit is where a query met the level. A query with a NaN or an infinity meets nothing.
type Hit struct {
	Point mgl32.Vec3
	// Normal points out of the surface, toward the query.
	Normal mgl32.Vec3
	// Distance is how far the ray or sweep went or, from [View.Nearest], the gap, which is negative inside.
	Distance  float32
	Climbable bool
	// OnFace is false on an edge or a corner, where the normal is no face's own.
	OnFace bool
	// Platform numbers the platform that was met, from 1. It is 0 for the rest of the level.
	Platform uint16
	// Piece numbers the named piece that was met, as [Level.Pieces] does. It is 0 for the rest of the level.
	Piece uint16
}

// Filter chooses among surfaces by which way they face and whether they can be climbed. Nil takes all.
type Filter func(normal mgl32.Vec3, climbable bool) bool

// Ray finds the first surface on the way from one point to another.
func (v View) Ray(from, to mgl32.Vec3) (Hit, bool) { return v.Sweep(Capsule{Feet: from}, to.Sub(from)) }

// Sweep finds the first surface that a capsule meets as it moves. One that it only grazes or leaves is not met.
func (v View) Sweep(capsule Capsule, move mgl32.Vec3) (Hit, bool) {
	hit, ok := v.inner().Sweep(collide.Capsule(capsule), move)
	return Hit(hit), ok
}

// Nearest finds the nearest surface within some reach of a capsule.
func (v View) Nearest(capsule Capsule, reach float32, filter Filter) (Hit, bool) {
	hit, ok := v.inner().Nearest(collide.Capsule(capsule), reach, filter)
	return Hit(hit), ok
}

// Overlaps reports whether a capsule is more than 1 mm inside any surface.
func (v View) Overlaps(capsule Capsule) bool {
	_, inside := v.Nearest(capsule, -0.001, nil)
	return inside
}

// Water returns the height of the surface of the water that a point is in.
func (v View) Water(point mgl32.Vec3) (surface float32, ok bool) {
	return new(v.inner()).Water(point.Elem())
}

// PlatformOffset is how far a platform, numbered from 1 in the order of the definition, is from its start.
// For any other number it is zero.
func (v View) PlatformOffset(number int) mgl32.Vec3 { return v.inner().Pose(number).Offset.Vec3() }

// PlatformTurn is the degrees by which a platform has turned about its centre, between -360 and 360.
func (v View) PlatformTurn(number int) float32 {
	return float32(math.Mod(v.inner().Pose(number).Degrees, 360))
}
