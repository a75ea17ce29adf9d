package bench

import (
	"testing"

	"github.com/riposte-sim/riposte/bench/workload"
	"github.com/riposte-sim/riposte/internal/simtest"
)

func TestActorsInModelledLevelsAreNeverInsideThroughOrStuck(t *testing.T) {
	models := simtest.Must(workload.CoursesWithModels())[len(workload.Courses()):]
	if len(models) == 0 {
		t.Skip("set RIPOSTE_MESHES to a folder of models")
	}
	for _, course := range models {
		t.Run(course.Name, func(t *testing.T) {
			w := simtest.Must(workload.NewRoam(course)).World
			for len(w.IDs()) > 200 {
				simtest.Check(w.Remove(w.IDs()[0]))
			}
			simtest.Survey(t, w, simtest.NewSurveyor(course.Level), 1800, simtest.Mash)
			for _, id := range w.IDs() {
				if state := simtest.Must(w.State(id)); course.Fell(state.Position[1]) || simtest.Stuck(w, id) {
					t.Errorf("fell through, or is stuck: %+v", state)
				}
			}
		})
	}
}
