package bench

import (
	"fmt"
	"testing"

	"github.com/riposte-sim/riposte/bench/workload"
	"github.com/riposte-sim/riposte/internal/simtest"
)

func BenchmarkLevel(b *testing.B) {
	for _, course := range workload.Courses() {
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
