package kernel

import (
	"fmt"
	"slices"
	"testing"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
)

// BenchmarkBulk runs gravity, control and movement a chunk at a time, beside a plain copy. Both count
// the bytes that they read from columns and those that they write back.
func BenchmarkBulk(b *testing.B) {
	const chunk, far = 1024, 1e9
	const written = unsafe.Sizeof(components.Position{}) + unsafe.Sizeof(components.Velocity{})
	const read = written + unsafe.Sizeof(components.Falling{}) + unsafe.Sizeof(components.Stick{}) +
		unsafe.Sizeof(components.Steering{}) + unsafe.Sizeof(components.TimeStep(0)) + 2*unsafe.Sizeof(components.Bound{})
	for _, actors := range []int{10 * chunk, 1024 * chunk} {
		traffic := actors * int(read+written)
		b.Run(fmt.Sprint("passes/", actors), func(b *testing.B) {
			positions, velocities := filled(components.Position{}, actors), filled(components.Velocity{}, actors)
			falling := filled(components.Falling{Change: -0.4, Least: -50}, actors)
			steps := filled(components.TimeStep(1.0/60), actors)
			sticks := filled(components.Stick{Vec2: mgl32.Vec2{0.6, 0.8}}, actors)
			steering := filled(components.Steering{Speed: 6, Change: 0.2}, actors)
			low := filled(components.Bound{Vec3: mgl32.Vec3{-far, -far, -far}}, actors)
			high := filled(components.Bound{Vec3: mgl32.Vec3{far, far, far}}, actors)
			before, rows := make([]float32, chunk), make([]int32, chunk)
			b.SetBytes(int64(traffic))
			for b.Loop() {
				for lo, hi := 0, chunk; lo < actors; lo, hi = hi, hi+chunk {
					Best().Gravity(velocities[lo:hi], falling[lo:hi], before)
					Best().Steer(velocities[lo:hi], sticks[lo:hi], steering[lo:hi])
					bodies := Bodies{positions[lo:hi], velocities[lo:hi], before, steps[lo:hi], low[lo:hi], high[lo:hi]}
					Best().Move(&bodies, 0, 0, rows)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*actors), "ns/actor")
		})
		b.Run(fmt.Sprint("copy/", actors), func(b *testing.B) {
			from, to := filled(byte(1), traffic/2), make([]byte, traffic/2)
			b.SetBytes(int64(traffic))
			for b.Loop() {
				copy(to, from)
			}
		})
	}
}

func filled[T any](value T, count int) []T { return slices.Repeat([]T{value}, count) }
