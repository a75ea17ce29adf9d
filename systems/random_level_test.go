package systems_test

import (
	"flag"
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/exact"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/sim"
)

var randomLevels = flag.Int("levels", 12, "how many random levels to try")

const roamers = `
giant: {body: {radius: 0.9, height: 3, step: 0.7, max_slope: 30}, movement: {ground_acceleration: 20}}
ball: {body: {radius: 0.3, height: 0.6, step: 0, max_slope: 60}, actions: {jump: {release_cut: 0.3}}}
bullet:
  body: {solid: true}
  movement: {ground_speed: 14, air_acceleration: 80}
  actions: {dash: {when: [ground, air], dash: {distance: 40}, cooldown: 0.2s, per_air: 1}}
bird: {body: {solid: true}, movement: {fly: {button: glide, speed: 8, acceleration: 40}}}
`

// populate spawns actors at random places in a random level, wherever they fit.
func populate(w *sim.World, centre mgl32.Vec3, count int) {
	random := exact.NewStream(w.Seed(), "places").At(0, 0)
	characters := []string{"default", "default", "giant", "ball", "bullet", "bird"}
	for len(w.IDs()) < count {
		spread := mgl32.Vec3{random.Float() - 0.5, random.Float() / 2, random.Float() - 0.5}
		at := exact.Scale(spread, simtest.RandomLevelSide-2)
		_, _ = w.Spawn(sim.Actor{Character: characters[len(w.IDs())%len(characters)], Position: centre.Add(at)})
	}
}

func TestRandomInputInRandomLevelsNeverEndsInsideThroughOrStuck(t *testing.T) {
	for seed := range uint64(*randomLevels) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			centre := []mgl32.Vec3{{}, {}, {1000, -500, -1000}}[seed%3]
			d := simtest.RandomLevel(seed, centre)
			w := simtest.Must(sim.Compile(sim.Config{
				TickRate: []int{60, 10, 20, 240}[seed%4], Level: simtest.Must(level.Build(d)), Characters: simtest.
						Characters(roamers),
			})).NewWorld(seed)
			populate(w, centre, 12)
			simtest.Survey(t, w, simtest.NewSurveyor(d), 500, simtest.Mash)
			for _, id := range w.IDs() {
				if state := simtest.Must(w.State(id)); state.Dead || simtest.Stuck(w, id) {
					t.Errorf("fell out, or is stuck: %+v", state)
				}
			}
		})
	}
}

func TestRunInALevelWithEverythingHasOneHash(t *testing.T) {
	d := simtest.RandomLevel(3, mgl32.Vec3{})
	d.Boxes = d.Boxes[:len(d.Boxes)-4] // no walls, so that most get out onto the floor
	more := simtest.Level(`
water: [{min: [8, 0, -9], max: [20, 2.5, 9]}]
boxes: [{min: [-30, 0, -30], max: [-9, 0.3, 30]}, {min: [-20, 2.2, -5], max: [-12, 2.5, 5]}]
platforms:
  - {min: [-6, 0, 8], max: [0, 0.3, 12], path: [[0, 3, 0], [6, 3, 0]], speed: 2, pause: 0.3s}
  - {min: [-6, 0, -12], max: [-5, 3, -8], path: [[9, 0, 3]], speed: 5}
`)
	d.Water, d.Platforms, d.Boxes = more.Water, more.Platforms, append(d.Boxes, more.Boxes...)
	d.Meshes = append(d.Meshes, level.Mesh{Shape: &level.Shape{
		Vertices: []mgl32.Vec3{{-25, 0.2, 14}, {30, 0.2, 16}, {3, 0.2, 50}}, Triangles: [][3]uint32{{0, 1, 2}},
	}})
	simtest.Scene{
		Config: sim.Config{Level: simtest.Must(level.Build(d)), Characters: simtest.Characters(roamers)},
		Ticks:  160,
		Direct: func(w *sim.World) {
			random := exact.NewStream(w.Seed(), "meddling").At(0, int64(w.Tick()))
			place := func() mgl32.Vec3 {
				return exact.Scale(mgl32.Vec3{random.Float() - 0.5, random.Float() / 20, random.Float() - 0.5}, 70)
			}
			characters := []string{"default", "default", "giant", "ball", "default", "bullet", "ball", "bird"}
			for len(w.IDs()) < 2*sim.BatchSize+9 {
				_, _ = w.Spawn(sim.Actor{Character: characters[len(w.IDs())%len(characters)], Position: place()})
			}
			simtest.Mash(w)
			_ = w.Teleport(w.IDs()[random.Below(len(w.IDs()))], place()) // refused where there is no room
			simtest.Check(w.Push(w.IDs()[random.Below(len(w.IDs()))], place()))
		},
	}.CheckDeterminism(t, 0x719b5fa013ac553a)
}
