package collide_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/collide"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
)

func TestNoRayIsStoppedOnAVacantLine(t *testing.T) {
	random, vacant, stopped := rand.New(rand.NewPCG(1, 1)), 0, 0
	for boxes := range 14 {
		text := "{floor: 0, platforms: [{min: [0, 1, 0], max: [2, 2, 2], path: [[9, 3, 0]], speed: 4}], boxes: ["
		for range boxes {
			x, z := random.IntN(20)-10, random.IntN(20)-10
			text += fmt.Sprintf("{min: [%d, 0, %d], max: [%d, 3, %d]},", x, z, x+2, z+1)
		}
		geometry := collide.Of(simtest.Must(level.Build(simtest.Level(text + "]}"))))
		for range 2000 {
			from := mgl32.Vec3{random.Float32()*30 - 15, random.Float32() * 7, random.Float32()*30 - 15}
			to := from.Add(mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(6))
			switch _, hit := geometry.At(random.Int32N(300), 60).Ray(from, to); {
			case hit && geometry.Vacant(&from, &to):
				t.Fatalf("in %s, the ray from %v to %v is stopped", text, from, to)
			case hit:
				stopped++
			case geometry.Vacant(&from, &to):
				vacant++
			}
		}
	}
	if vacant == 0 || stopped == 0 {
		t.Errorf("%d lines were vacant, and %d rays stopped", vacant, stopped)
	}
}
