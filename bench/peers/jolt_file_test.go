package peers

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"testing"

	"github.com/riposte-sim/riposte/bench/workload"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/rules"
	"github.com/riposte-sim/riposte/sim"
)

func appendList[T any](file []byte, list []T) []byte {
	file = binary.NativeEndian.AppendUint32(file, uint32(len(list)))
	return simtest.Must(binary.Append(file, binary.NativeEndian, list))
}

// writeCourse saves the rules, level, starts and input as jolt/harness.cpp reads them, and returns the path.
func writeCourse(b *testing.B, course workload.Course, roam *workload.Roam) string {
	const rate = sim.DefaultTickRate
	character := rules.Default()
	body, move, jump := character.Body, character.Movement, character.Actions["jump"]
	file := simtest.Must(binary.Append(nil, binary.NativeEndian, []float32{
		body.Radius, body.Height, body.Step, body.MaxSlope,
		move.GroundSpeed, move.AirSpeed, move.AirAcceleration, move.Gravity, move.MaxFallSpeed, jump.Launch.Up, 1.0 / rate,
	}))
	for _, ticks := range []int{character.Input.Buffer.Down(rate), jump.Coyote.Down(rate), workload.RoamWarmTicks} {
		file = binary.NativeEndian.AppendUint32(file, uint32(ticks))
	}

	var boxes []level.Volume
	for _, box := range course.Level.Boxes {
		boxes = append(boxes, box.Volume)
	}
	shape := &level.Shape{}
	if len(course.Level.Meshes) > 0 {
		shape = course.Level.Meshes[0].Shape
	}
	file = appendList(appendList(appendList(appendList(file, boxes), shape.Vertices), shape.Triangles), roam.Starts)

	file = binary.NativeEndian.AppendUint32(file, workload.Ticks)
	for tick := range workload.Ticks {
		block := roam.Input.Frame(tick)[0]
		var jumps []int32
		for _, change := range block.Buttons {
			if change.Held == workload.Jump {
				jumps = append(jumps, change.Actor)
			}
		}
		file = appendList(appendList(file, block.Sticks), jumps)
	}
	path := filepath.Join(b.TempDir(), "course")
	simtest.Check(os.WriteFile(path, file, 0o600))
	return path
}
