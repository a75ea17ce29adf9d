package level_test

import (
	"testing"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/rules"
)

// everything returns a fresh definition with one piece of each kind.
func everything() level.Definition {
	d := simtest.Level(`
floor: 0
kill_height: -50
boxes: [{min: [0, 0, 0], max: [1, 2, 3]}, {min: [4, 0, 0], max: [5, 2, 3], rotation: [0, 30, 0]}]
ramps: [{min: [8, 0, 0], max: [10, 2, 3]}]
meshes: [{}]
platforms: [{min: [12, 0, 0], max: [13, 1, 1], path: [[4, 0, 0], [1, 0, 0], [2, 0, 0]], speed: 2, pause: 1s}]
water: [{min: [20, 0, 0], max: [22, 2, 2]}]
checkouts: [{min: [24, 0, 0], max: [26, 2, 2]}, {min: [28, 0, 0], max: [30, 2, 2]}]`)
	d.Meshes[0].Shape = &level.Shape{
		Vertices:  []vec{{0, 5, 0}, {2, 5, 0}, {1, 5, 2}, {0, 5, 2}},
		Triangles: [][3]uint32{{0, 1, 2}},
	}
	return d
}

func TestEveryPartOfADefinitionChangesTheDigest(t *testing.T) {
	type definition = level.Definition
	digest := func(d definition) uint64 { return simtest.Must(level.Build(d)).Digest() }
	if first, again := digest(everything()), digest(everything()); first != again {
		t.Fatalf("one definition has the digests %#x and %#x", first, again)
	}
	seen := map[uint64]string{digest(everything()): "no change"}
	for part, change := range map[string]func(*definition){
		"floor":                func(d *definition) { *d.Floor = -1 },
		"no floor":             func(d *definition) { d.Floor = nil },
		"kill height":          func(d *definition) { *d.KillHeight = -51 },
		"box min":              func(d *definition) { d.Boxes[0].Min[0] = -1 },
		"box max":              func(d *definition) { d.Boxes[0].Max[1] = 3 },
		"box rotation":         func(d *definition) { d.Boxes[0].Rotation[0] = 10 },
		"box climbable":        func(d *definition) { d.Boxes[0].Climbable = true },
		"turned box rotation":  func(d *definition) { d.Boxes[1].Rotation[1] = -30 },
		"turned box climbable": func(d *definition) { d.Boxes[1].Climbable = true },
		"ramp min":             func(d *definition) { d.Ramps[0].Min[0] = 7 },
		"ramp max":             func(d *definition) { d.Ramps[0].Max[1] = 3 },
		"ramp rotation":        func(d *definition) { d.Ramps[0].Rotation[1] = 10 },
		"ramp rises":           func(d *definition) { d.Ramps[0].Rises = "-x" },
		"ramp climbable":       func(d *definition) { d.Ramps[0].Climbable = true },
		"mesh scale":           func(d *definition) { d.Meshes[0].Scale = new(float32(2)) },
		"mesh rotation":        func(d *definition) { d.Meshes[0].Rotation[1] = 10 },
		"mesh position":        func(d *definition) { d.Meshes[0].Position[2] = 1 },
		"mesh climbable":       func(d *definition) { d.Meshes[0].Climbable = true },
		"platform min":         func(d *definition) { d.Platforms[0].Min[1] = 0.5 },
		"platform max":         func(d *definition) { d.Platforms[0].Max[1] = 2 },
		"platform loop":        func(d *definition) { d.Platforms[0].Loop = true },
		"platform speed":       func(d *definition) { d.Platforms[0].Speed = 3 },
		"platform pause":       func(d *definition) { d.Platforms[0].Pause = rules.Seconds(2) },
		"water min":            func(d *definition) { d.Water[0].Min[0] = 19 },
		"water max":            func(d *definition) { d.Water[0].Max[1] = 3 },
		"checkout min":         func(d *definition) { d.Checkouts[0].Min[0] = 23 },
		"checkout max":         func(d *definition) { d.Checkouts[0].Max[1] = 3 },

		// These leave the bounds of every piece as they were.
		"mesh vertex":     func(d *definition) { d.Meshes[0].Shape.Vertices[2][0] = 1.5 },
		"mesh triangle":   func(d *definition) { d.Meshes[0].Shape.Triangles[0][2] = 3 },
		"platform stop":   func(d *definition) { d.Platforms[0].Path[2][0] = 0 },
		"checkout order":  func(d *definition) { d.Checkouts[0], d.Checkouts[1] = d.Checkouts[1], d.Checkouts[0] },
		"water for a box": func(d *definition) { d.Water[0], d.Boxes[0].Volume = d.Boxes[0].Volume, d.Water[0] },
	} {
		d := everything()
		change(&d)
		sum := digest(d)
		if other, taken := seen[sum]; taken {
			t.Errorf("%q gives the same digest as %q", part, other)
		}
		seen[sum] = part
	}
}
