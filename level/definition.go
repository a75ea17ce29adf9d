package level

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/span"
)

const (
	// Edge is how far the world reaches from the origin along each axis, in metres.
	Edge = collide.Edge
	// MaxTriangles is the most triangles that a level's meshes have between them.
	MaxTriangles = 5_000_000
	// MaxPieces is the most names that a level's parts have.
	MaxPieces = collide.MaxNamed
	// maxPlatforms is the most moving platforms that a level has.
	maxPlatforms = 65_535
)

// Definition lists what a level holds, in metres with Y up. The zero value is empty space.
type Definition struct {
	// Floor is the height of an endless plane, solid beneath.
	Floor *float32 `yaml:"floor" min:"-8192" max:"8192"`
	// KillHeight is where a falling actor dies. Left out, it is 100 m under the lowest piece.
	KillHeight *float32   `yaml:"kill_height" min:"-8292" max:"8192"`
	Boxes      []Box      `yaml:"boxes"`
	Ramps      []Ramp     `yaml:"ramps"`
	Meshes     []Mesh     `yaml:"meshes"`
	Platforms  []Platform `yaml:"platforms"`
	// Zones are volumes that react to the actors in them.
	Zones []Zone `yaml:"zones"`
	// Water is volumes to swim in. The top of each is its surface.
	Water []Volume `yaml:"water"`
	// Checkouts are volumes in which carts pay.
	Checkouts []Volume `yaml:"checkouts"`
}

// Volume is a box along the axes.
type Volume struct {
	Min mgl32.Vec3 `yaml:"min" min:"-8192" max:"8192"`
	Max mgl32.Vec3 `yaml:"max" min:"-8192" max:"8192"`
}

// Box is a solid block.
type Box struct {
	Piece
	Volume
	// Rotation turns the box about its centre, in degrees: about X, then Y, then Z.
	Rotation  mgl32.Vec3 `yaml:"rotation"`
	Climbable bool       `yaml:"climbable"`
}

// Ramp is a solid wedge: half of a box.
type Ramp struct {
	Box
	// Rises is the direction in which it climbs from the box's bottom to its top. Default +x.
	Rises string `yaml:"rises" oneof:"+x,-x,+z,-z"`
}

// Platform is a box that travels or turns, and carries whoever stands on it.
type Platform struct {
	Piece
	Volume
	// Path is the stops after its start, as offsets from there. It goes through them and back again.
	Path []mgl32.Vec3 `yaml:"path" min:"-16384" max:"16384"`
	// Loop goes from the last stop straight to the start.
	Loop bool `yaml:"loop"`
	// Speed in m/s.
	Speed float32 `yaml:"speed" min:"0" max:"100"`
	// Pause is the wait at each stop, the start included. In Go it is a rules.Span.
	Pause span.Span `yaml:"pause" min:"0" max:"86400"`
	// Turn is degrees a second about the upright through its centre, anticlockwise from above.
	Turn float32 `yaml:"turn" min:"-720" max:"720"`
	// Wait keeps it still until it is started.
	Wait bool `yaml:"wait"`
	// Trip is how far each start takes it, after which it waits again: a round of its path, or a leg to its next stop.
	// Left out, it goes on until it is stopped.
	Trip string `yaml:"trip" oneof:"round,leg"`
}

// Zone is a volume that blocks nothing, and holds the living actors whose feet are in it.
type Zone struct {
	Piece
	Volume
}
