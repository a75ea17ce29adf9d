package level

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/rules"
)

// Level is a built [Definition]. It is immutable, and any number of worlds can share it.
type Level struct {
	handle
	rules rules.Level
}

type handle = collide.Handle

func (l *Level) geometry() *collide.Geometry { return collide.Of(l) }

// Flat returns a level that is only a floor at height 0.
func Flat() *Level { return &Level{handle: collide.NewBuilder().Finish(new(float32), nil).Handle()} }

// Pieces lists the names of the pieces and zones. The first is number 1.
func (l *Level) Pieces() []string { return l.geometry().Names() }

// Rules returns what a game's rules know of the level, which must not be written to. It is nil for a nil level.
func (l *Level) Rules() *rules.Level {
	if l == nil {
		return nil
	}
	return &l.rules
}

// PieceBounds returns a box round all of a piece, wherever it travels. For a number that no piece has, it is zero.
func (l *Level) PieceBounds(number int) (volume Volume) {
	if g := l.geometry(); number >= 1 && number <= g.NamedCount() {
		volume.Min, volume.Max = g.Named(number).Bounds()
	}
	return volume
}

// KillHeight is the height below which an actor dies.
func (l *Level) KillHeight() float32 { return l.geometry().KillHeight() }

// Floor returns the height of the endless plane, if there is one.
func (l *Level) Floor() (height float32, ok bool) { return l.geometry().Floor() }

// Bare reports whether the level holds nothing but, perhaps, a floor and checkouts.
func (l *Level) Bare() bool { return l.geometry().Bare() }

// Digest sums up the level, so that two machines can tell whether they have the same. It reads all of it.
func (l *Level) Digest() uint64 { return l.geometry().Digest() }

// Checkouts is how many checkout volumes there are.
func (l *Level) Checkouts() int { return l.geometry().Checkouts() }

// CheckoutVolume returns a checkout by its index in the definition. For any other index it is zero.
func (l *Level) CheckoutVolume(index int) (volume Volume) {
	if index >= 0 && index < l.Checkouts() {
		volume.Min, volume.Max = l.geometry().CheckoutBounds(index)
	}
	return volume
}

// Checkout returns the index of the first checkout that holds a point, or that meets the box round several.
func (l *Level) Checkout(point mgl32.Vec3, more ...mgl32.Vec3) (index int, ok bool) {
	return l.geometry().Checkout(point, more...)
}
