// Package level is the geometry that actors move through.
package level

// Edge is how far the world reaches from the origin along each axis, in metres.
const Edge = 8192

// killDepth is how far under the level an actor dies, unless the definition says otherwise, in metres.
const killDepth = 100

// Definition lists what a level holds. The zero value is empty space.
type Definition struct {
	// Floor is the height of an endless plane, in metres.
	Floor *float32 `yaml:"floor" min:"-8192" max:"8192"`
}

// Level is a built [Definition]. It is immutable, and any number of worlds can share it.
type Level struct {
	floor    float32
	hasFloor bool
}

// Flat returns a level that is only a floor at height 0.
func Flat() *Level { return &Level{hasFloor: true} }

// Floor returns the height of the endless plane, if there is one.
func (l *Level) Floor() (height float32, ok bool) { return l.floor, l.hasFloor }

// KillHeight is the height below which an actor dies.
func (l *Level) KillHeight() float32 { return l.floor - killDepth }
