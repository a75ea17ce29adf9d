package bench

import (
	"fmt"
	"testing"
	"time"

	"github.com/riposte-sim/riposte/bench/workload"
	"github.com/riposte-sim/riposte/internal/simtest"
)

func TestZZ(t *testing.T) {
	for _, course := range simtest.Must(workload.CoursesWithModels()) {
		roam := simtest.Must(workload.NewRoam(course))
		for !roam.LapDone() {
			simtest.Check(roam.Advance())
		}
		fmt.Println(course.Name, roam.World.Hash())
	}
	for _, f := range features() {
		if f.name == "swim" || f.name == "climb" || f.name == "platform" || f.name == "fly" {
			p := f.stage(300)
			for range 900 {
				p.step()
			}
			fmt.Println(f.name, p.world.Hash())
		}
	}
}

func BenchmarkZ(b *testing.B) {
	for _, course := range simtest.Must(workload.CoursesWithModels()) {
		b.Run(course.Name, func(b *testing.B) {
			roam := simtest.Must(workload.NewRoam(course))
			best := map[int]time.Duration{}
			for b.Loop() {
				for i := 0; !roam.LapDone(); i++ {
					start := time.Now()
					simtest.Check(roam.Advance())
					if d := time.Since(start); best[i] == 0 || d < best[i] {
						best[i] = d
					}
				}
				simtest.Check(roam.Rewind())
			}
			var sum time.Duration
			for _, d := range best {
				sum += d
			}
			b.ReportMetric(float64(sum)/float64(len(best))/1000, "ns/actor-tick")
		})
	}
}

func BenchmarkY(b *testing.B) {
	for _, f := range []feature{
		{name: "climbmesh", level: "boxes: [{min: [-2000, -10, 0.45], max: [2000, 500, 9], climbable: true, rotation: [0, 0.001, 0]}]",
			character: "movement: {climb: {drain: null}}", held: "climb", onWall: true},
		{name: "smalldecks", level: "platforms: [{min: [0,0,0], max: [200,0.2,200], path: [[9, 2, 0]], speed: 3},{min: [200,0,0], max: [400,0.2,400], path: [[9, 2, 0]], speed: 2},{min: [0,0,200], max: [200,0.2,400], path: [[0, 2, 9]], speed: 1}]"},
	} {
		b.Run(f.name, func(b *testing.B) { measureTicks(b, 10000, f.stage(10000).step) })
	}
}
