package bench

import (
	"fmt"
	"testing"

	"github.com/riposte-sim/riposte/bench/workload"
	"github.com/riposte-sim/riposte/internal/simtest"
)

// BenchmarkLevel also runs on the models in the folder that RIPOSTE_MESHES names.
func BenchmarkLevel(b *testing.B) {
	courses, err := workload.CoursesWithModels()
	if err != nil {
		b.Fatal(err)
	}
	for _, course := range courses {
		b.Run(fmt.Sprintf("%s/%d", course.Name, workload.Roamers), func(b *testing.B) {
			roam := simtest.Must(workload.NewRoam(course))
			rewind := func() {
				if err := roam.Rewind(); err != nil {
					b.Fatal(err)
				}
			}
			measureTicks(b, workload.Roamers, func() {
				if roam.LapDone() {
					b.StopTimer()
					rewind()
					b.StartTimer()
				}
				simtest.Check(roam.Advance())
			})
			rewind()
		})
	}
}
