// Package waves is a game's own system for the tests of reports, in Go and in a browser.
package waves

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/sim"
)

// Extension spawns 200 of the character grunt on ticks 30, 130, 230 and so on, and removes them 60 ticks later.
var Extension = sim.Extension{Name: "waves", Systems: []sim.System{{Name: "waves", Run: run}}}

func run(w *sim.World) {
	const enemies = 2 // their team
	for i := 0; w.Tick()%100 == 30 && i < 200; i++ {
		feet := mgl32.Vec3{float32(5 + i%20), 0, float32(i/20 - 5)}
		if _, err := w.Spawn(sim.Actor{Character: "grunt", Position: feet, Team: enemies}); err != nil {
			panic(err)
		}
	}
	for _, id := range w.IDs() {
		if state, _ := w.State(id); w.Tick()%100 == 90 && state.Team == enemies {
			_ = w.Remove(id) // the id is from the world's own list
		}
	}
}
