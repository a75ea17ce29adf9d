package bots_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/bots"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/paths"
	"github.com/riposte-sim/riposte/sim"
)

var set = bots.New(map[string]bots.Definition{
	"kiter": {Rules: []bots.Rule{{If: "target.distance < 6", Move: "away_from_target"}, {Move: "toward_target"}}},
	"mage":  {Rules: []bots.Rule{{If: "self.ready.q", Press: []string{"q"}}}},
})

func compile(d level.Definition, characters string, extensions ...sim.Extension) *sim.Game {
	return simtest.Must(sim.Compile(sim.Config{
		Level: simtest.Must(level.Build(d)), Characters: simtest.Characters(characters),
		Extensions: append(extensions, set.Extension()),
	}))
}

func spawn(w *sim.World, character string, x, y, z float32) sim.ID {
	return simtest.Must(w.Spawn(sim.Actor{Character: character, Position: mgl32.Vec3{x, y, z}}))
}

func position(w *sim.World, id sim.ID) mgl32.Vec3 { return simtest.Must(w.State(id)).Position }

func status(w *sim.World, id sim.ID) paths.Status { return simtest.Must(set.Of(w, id)).Status }

// until steps a world until a bot has some status, and reports whether that was within some seconds.
func until(w *sim.World, id sim.ID, want paths.Status, seconds int) bool {
	for range seconds * w.Game().TickRate() {
		if w.Step(); status(w, id) == want {
			return true
		}
	}
	return false
}

func TestABotGoesRoundAWall(t *testing.T) {
	w := compile(simtest.Level("{floor: 0, boxes: [{min: [4, 0, -9], max: [5, 4, 9]}]}"), "hero: {}").NewWorld(1)
	id, goal := spawn(w, "hero", 0, 0, 0), mgl32.Vec3{9, 0, 0}
	simtest.Check(set.GoTo(w, id, goal))
	if !until(w, id, paths.Arrived, 5) || position(w, id).Sub(goal).Len() > 0.1 { // the way is 22 m, at 6 m/s
		t.Errorf("it is %v at %v", status(w, id), position(w, id))
	}
}
