package bots_test

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/paths"
	"github.com/riposte-sim/riposte/sim"
)

// sendOff starts a bot from the origin of a level.
func sendOff(text, character string, goal mgl32.Vec3) (*sim.World, sim.ID) {
	w := compile(simtest.Level(text), "{hero: {}, flat: {movement: {plane: xy}}}").NewWorld(1)
	id := spawn(w, character, 0, 0, 0)
	simtest.Check(set.GoTo(w, id, goal))
	return w, id
}

func TestABotArrivesBesideAnythingThatComesAndGoes(t *testing.T) {
	for _, text := range []string{
		"{floor: 0, boxes: [{name: w, min: [5, 0, -2], max: [6, 3, 2]}]}",
		"{floor: 0, platforms: [{name: w, min: [5, 0, -2], max: [6, 3, 2], path: [[0, 5, 0]], speed: 1, wait: true}]}",
		"{boxes: [{min: [-2, -1, -2], max: [4.6, 0, 2]}, {name: w, enabled: false, min: [4.6, -1, -2], max: [9, 0, 2]}]}",
	} {
		for _, character := range []string{"hero", "flat"} {
			for _, x := range []float32{4.7, 4.8, 4.9, 5} {
				w, id := sendOff(text, character, mgl32.Vec3{x, 0, 0})
				if !until(w, id, paths.Arrived, 1) || position(w, id).Sub(mgl32.Vec3{x, 0, 0}).Len() > 0.75 {
					t.Errorf("in %s, %s is %v at %v, for x = %v", text, character, status(w, id), position(w, id), x)
				}
			}
		}
	}
}

// halt runs the platform l for some ticks, while the bot has not set off.
func halt(w *sim.World, id sim.ID, ticks int, goal mgl32.Vec3) {
	simtest.Check(set.Release(w, id))
	simtest.Check(w.StartPlatform("l"))
	for range ticks {
		w.Step()
	}
	simtest.Check(w.StopPlatform("l"))
	simtest.Check(set.GoTo(w, id, goal))
}

func TestABotGoesRoundAStandingPlatformOrSaysThatItIsBlocked(t *testing.T) {
	const text = `{floor: 0, platforms: [
		{name: l, min: [4, 0, -%v], max: [7, 3, %[1]v], path: [[0, -5, 0]], speed: 1, wait: true}]}`
	goal := mgl32.Vec3{12, 0, 0}
	for _, c := range []struct {
		half, ticks int
		want        paths.Status
	}{{3, 0, paths.Arrived}, {20, 0, paths.Arrived}, {3, 10, paths.Arrived}, {20, 10, paths.Blocked}} {
		w, id := sendOff(fmt.Sprintf(text, c.half), "hero", goal)
		halt(w, id, c.ticks, goal)
		if !until(w, id, c.want, 10) || c.want == paths.Blocked && until(w, id, paths.Closing, 3) {
			t.Errorf("%+v: it is %v at %v", c, status(w, id), position(w, id))
		}
		simtest.Check(w.StartPlatform("l"))
		if !until(w, id, paths.Arrived, 6) {
			t.Errorf("%+v: with the platform sunk, it is %v at %v", c, status(w, id), position(w, id))
		}
	}
}

func TestABotStepsOffAStandingPlatformOverAPit(t *testing.T) {
	const text = `{%s boxes: [{min: [3, -9, -9], max: [19, 0, 9]}],
		platforms: [{name: l, min: [-3, -1, -3], max: [3, 0, 3], path: [[0, 0, 4]], speed: 1, wait: true}]}`
	goal := mgl32.Vec3{12, 0, 0}
	for _, floor := range []string{"", "floor: -9,"} {
		for _, ticks := range []int{0, 70} {
			w, id := sendOff(fmt.Sprintf(text, floor), "hero", goal)
			halt(w, id, ticks, goal)
			if !until(w, id, paths.Arrived, 4) || position(w, id).Sub(goal).Len() > 0.1 {
				t.Errorf("%q, after %d ticks: it is %v at %v", floor, ticks, status(w, id), position(w, id))
			}
		}
	}
}

func TestABotCrossesByAPlatformOnceItHasParkedInTheGap(t *testing.T) {
	w, id := sendOff(`{boxes: [{min: [-2, -1, -2], max: [2, 0, 2]}, {min: [12, -1, -2], max: [16, 0, 2]}], platforms: [
		{name: l, min: [2, -1, 19], max: [12, 0, 21], path: [[0, 0, -20]], speed: 20, trip: leg}]}`,
		"hero", mgl32.Vec3{14, 0, 0})
	if !until(w, id, paths.Blocked, 2) {
		t.Fatalf("it is %v at %v", status(w, id), position(w, id))
	}
	simtest.Check(w.StartPlatform("l"))
	if !until(w, id, paths.Arrived, 4) {
		t.Errorf("it is %v at %v", status(w, id), position(w, id))
	}
}

// The goal is in a wall 1 m thick, which is open far off at its ends or not at all. Its faces are equally near.
func TestAPathToAPlaceInAWallEndsAtItsNearFace(t *testing.T) {
	for _, ground := range []string{"floor: 0, boxes: [", "boxes: [{min: [-30, -1, -30], max: [30, 0, 30]},"} {
		for x := float32(6); x < 14; x += 0.7 {
			for _, side := range []float32{-1, 1} {
				text := fmt.Sprintf("{%s {min: [%v, 0, -20], max: [%v, 4, 20]}]}", ground, x-0.5, x+0.5)
				game, goal := compile(simtest.Level(text), "hero: {}"), mgl32.Vec3{x, 3.5, 3}
				finder := simtest.Must(paths.For(game, "hero"))
				path := simtest.Must(finder.Find(game.NewWorld(1).Level(), mgl32.Vec3{x + 5*side, 0, 0}, goal, nil))
				end := path.Waypoints[len(path.Waypoints)-1].Position
				if path.Complete || end.Sub(mgl32.Vec3{x + side, 0, 3}).Len() > 0.6 {
					t.Errorf("in %s, from the side %v, the path is %v", text, side, path)
				}
			}
		}
	}
}

// Each bot starts wedged between steep faces, off the lattice. A piece that switches far away must not put it off.
func TestABotJumpsOutOfACrack(t *testing.T) {
	for seed, ends := range map[uint64][2]mgl32.Vec3{
		78: {{1.9217004, 0.52416354, 4.9050364}, {3, 1.5824034, 5.5}},
		90: {{1.6864566, 0.07491164, 0.09968617}, {2.5, 2.166722, 5.5}},
	} {
		travel(t, compile(jumble(seed), walkers), "plain", ends[0], ends[1])
		travel(t, compile(jumble(seed), walkers, blinking), "plain", ends[0], ends[1])
	}
}
