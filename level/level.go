package level

import (
	"iter"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/collide"
)

// Level is a built [Definition]. It is immutable, and any number of worlds can share it.
type Level collide.Geometry

func (l *Level) geometry() *collide.Geometry { return (*collide.Geometry)(l) }

// Flat returns a level that is only a floor at height 0.
func Flat() *Level { return (*Level)(collide.NewBuilder().Finish(new(float32), nil)) }

// KillHeight is the height below which an actor dies.
func (l *Level) KillHeight() float32 { return l.geometry().KillHeight() }

// Floor returns the height of the endless plane, if there is one.
func (l *Level) Floor() (height float32, ok bool) { return l.geometry().Floor() }

// Bare reports whether the level holds nothing but, perhaps, a floor and checkouts.
func (l *Level) Bare() bool { return l.geometry().Bare() }

// Digest sums up the level, so that two machines can tell whether they have the same. It reads all of it.
func (l *Level) Digest() uint64 { return l.geometry().Digest() }

// Checkouts goes through the checkout volumes.
func (l *Level) Checkouts() iter.Seq[Volume] {
	return func(yield func(Volume) bool) {
		for low, high := range l.geometry().Checkouts() {
			if !yield(Volume{low, high}) {
				return
			}
		}
	}
}

// Checkout returns the index of the first checkout that holds a point, or that meets the box round several.
func (l *Level) Checkout(point mgl32.Vec3, more ...mgl32.Vec3) (index int, ok bool) {
	return l.geometry().Checkout(point, more...)
}
