package bots_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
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
		w.Step()
		if status(w, id) == want {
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

func TestAGoalInTheAirIsReachedOnTheGroundUnderIt(t *testing.T) {
	for _, text := range []string{"{floor: 0}", "{floor: 0, boxes: [{min: [4, 0, -2], max: [5, 4, 2]}]}", gated} {
		for _, character := range []string{"hero", "bat"} {
			w := compile(simtest.Level(text), "{hero: {}, bat: {movement: {fly: {speed: 6}}}}").NewWorld(1)
			id := spawn(w, character, 7, 0, 0)
			simtest.Check(set.GoTo(w, id, mgl32.Vec3{16, 3, 1}))
			if !until(w, id, paths.Arrived, 3) || position(w, id).Sub(mgl32.Vec3{16, 0, 1}).Len() > 0.11 {
				t.Errorf("in %s, %s is %v at %v", text, character, status(w, id), position(w, id))
			}
		}
	}
}

const (
	// gated is a wall across a strip of ground, with a gate in it.
	gated = `{boxes: [{min: [-9, -1, -6], max: [19, 0, 6]}, {min: [5, 0, -6], max: [6, 4, -1]},
		{min: [5, 0, 1], max: [6, 4, 6]}, {name: gate, min: [5, 0, -1], max: [6, 4, 1]}]}`
	// bridged is a pit 8 m wide and 3 m deep, with a bridge at one side that starts off.
	bridged = `{floor: -3, boxes: [{min: [-9, -3, -9], max: [2, 0, 9]}, {min: [10, -3, -9], max: [19, 0, 9]},
		{name: bridge, enabled: false, min: [2, -0.2, 5], max: [10, 0, 7]}]}`
)

func TestABotWaitsAtAGateAndSetsOffOnTheTickThatItOpens(t *testing.T) {
	w := compile(simtest.Level(gated), "hero: {}").NewWorld(1)
	id := spawn(w, "hero", -5, 0, 4)
	simtest.Check(set.GoTo(w, id, mgl32.Vec3{15, 0, 0}))
	if !until(w, id, paths.Blocked, 4) || position(w, id)[0] < 4 {
		t.Fatalf("at a shut gate it is %v at %v", status(w, id), position(w, id))
	}
	waited := position(w, id)
	simtest.Check(w.SetEnabled("gate", false))
	w.Step()
	if position(w, id) == waited || !until(w, id, paths.Arrived, 3) {
		t.Errorf("at an open gate it is %v at %v", status(w, id), position(w, id))
	}
}

func TestNoBotEntersAPitWhileItsBridgeIsOff(t *testing.T) {
	for _, bot := range []string{"fighter", "kiter", "follow"} {
		w := compile(simtest.Level(bridged), "hero: {extends: brawler}").NewWorld(1)
		id, foe := spawn(w, "hero", -5, 0, -3), spawn(w, "hero", 17, 0, -3)
		if bot == "follow" {
			simtest.Check(set.Follow(w, id, foe, 2))
		} else {
			simtest.Check(set.Give(w, id, bot))
		}
		play := func(seconds int) {
			for range 60 * seconds {
				w.Step()
				if position(w, id)[1] < -0.1 && position(w, id)[0] < 10 {
					t.Fatalf("%s has fallen, at %v on tick %d", bot, position(w, id), w.Tick())
				}
			}
		}
		play(5)
		simtest.Check(w.SetEnabled("bridge", true))
		for at := position(w, id); at[0] < 1 || at[2] < 4.5; at = position(w, id) { // until it is about to step on
			w.Step()
			if w.Tick() > 600 {
				t.Fatalf("%s does not come to the bridge, and is at %v", bot, at)
			}
		}
		simtest.Check(w.SetEnabled("bridge", false))
		play(2)
		simtest.Check(w.SetEnabled("bridge", true))
		play(6)
		if at := position(w, id); at[0] < 10 || bot == "fighter" && simtest.Must(w.State(foe)).Health == 100 {
			t.Errorf("%s has not reached its enemy, and is at %v", bot, at)
		}
	}
}

func TestAFighterFindsItsEnemyInAMaze(t *testing.T) {
	eachSeed(t, func(t *testing.T, seed int, random *rand.Rand) {
		d, middle := maze(random, 5, 3)
		w, from, to := compile(d, "hero: {}").NewWorld(uint64(seed)), middle(0, 0), middle(4, 4)
		id, foe := spawn(w, fighters[seed%3], from[0], 0, from[2]), spawn(w, "hero", to[0], 0, to[2])
		simtest.Check(set.Give(w, id, "fighter"))
		for simtest.Must(w.State(foe)).Health == 100 {
			w.Step()
			if w.Tick() > 60*25 { // the way is at most 25 cells of 3 m, at 4 m/s or more
				t.Fatalf("it is %v at %v", status(w, id), position(w, id))
			}
		}
	})
}

// crowd sends 40 solid actors through a door, toward the far side of a gap with nothing under it. It counts those
// that are on each side after 40 s.
func crowd(random *rand.Rand, gap float32) (near, far int) {
	edge := between(random, 10, 20)
	d := level.Definition{Boxes: []level.Box{
		box(-20, -2, -10, edge, 0, 10), box(edge+gap, -2, -10, 60, 0, 10), box(5, 0, -20, 6, 4, -1), box(5, 0, 1, 6, 4, 20),
	}}
	w := compile(d, "hero: {body: {solid: true}}").NewWorld(1)
	for i := range 40 {
		simtest.Check(set.GoTo(w, spawn(w, "hero", float32(-i/8), 0, float32(i%8)), mgl32.Vec3{40, 0, 0}))
	}
	for range 60 * 40 {
		w.Step()
	}
	for _, at := range w.Positions() {
		if at.Vec3[1] > -0.2 && at.Vec3[0] > edge+gap {
			far++
		} else if at.Vec3[1] > -0.2 {
			near++
		}
	}
	return near, far
}

func TestASolidCrowdQueuesForAJump(t *testing.T) {
	eachSeed(t, func(t *testing.T, _ int, random *rand.Rand) {
		if near, far := crowd(random, 1.5); far != 40 {
			t.Errorf("%d have crossed, and %d have not", far, near)
		}
	})
}

func TestASolidCrowdPushesNobodyOverABrink(t *testing.T) {
	eachSeed(t, func(t *testing.T, _ int, random *rand.Rand) {
		if near, _ := crowd(random, 9); near != 40 {
			t.Errorf("%d are left", near)
		}
	})
}

func TestAFollowerKeepsItsDistanceAndStopsWhenItsLeaderGoes(t *testing.T) {
	w := compile(level.Definition{Floor: new(float32)}, "hero: {}").NewWorld(1)
	id, leader := spawn(w, "hero", 0, 0, 0), spawn(w, "hero", 20, 0, 0)
	simtest.Check(set.Follow(w, id, leader, 3))
	if !until(w, id, paths.Arrived, 4) || mgl32.Abs(position(w, id)[0]-17) > 0.11 { // a tick is 0.1 m
		t.Fatalf("it is %v at %v", status(w, id), position(w, id))
	}
	simtest.Check(w.Teleport(leader, mgl32.Vec3{17, 0, 50}))
	if !until(w, id, paths.Closing, 1) {
		t.Fatalf("it is %v after its leader has left", status(w, id))
	}
	simtest.Check(w.Remove(leader))
	if !until(w, id, paths.Idle, 1) || simtest.Must(w.Input(id)).Move != (mgl32.Vec2{}) {
		t.Errorf("it is %v with no leader", status(w, id))
	}
}

func TestAReleasedActorStandsStillAndObeysItsInput(t *testing.T) {
	w := compile(level.Definition{Floor: new(float32)}, "hero: {actions: {jump: null, dash: null}}").NewWorld(1)
	id := spawn(w, "hero", 0, 0, 0)
	simtest.Check(set.Give(w, id, "wander"))
	until(w, id, paths.Blocked, 1)
	simtest.Check(set.Release(w, id))
	at := position(w, id)
	w.Step()
	if at == (mgl32.Vec3{}) || position(w, id) != at || simtest.Must(set.Of(w, id)) != (bots.State{}) {
		t.Errorf("it wandered to %v, and is now at %v", at, position(w, id))
	}
	simtest.Check(w.SetInput(id, sim.Input{Move: mgl32.Vec2{1, 0}}))
	w.Step()
	if position(w, id)[0] <= at[0] {
		t.Error("it ignores its input")
	}
}

func TestAShopperPaysInAWorldWithNoEnd(t *testing.T) {
	w := compile(simtest.Level(`{floor: 0, boxes: [{min: [-3, 0, 4], max: [3, 3, 5]}],
		checkouts: [{min: [-2, 0, 9], max: [2, 2, 12]}]}`), "hero: {}").NewWorld(1)
	id := spawn(w, "cart", 0, 0, 0)
	simtest.Must(w.SpawnProduct(sim.Product{Position: mgl32.Vec3{6, 0.3, 0}, Price: 7}))
	simtest.Check(set.Give(w, id, "shopper"))
	until(w, id, paths.Blocked, 15)
	if score := simtest.Must(w.State(id)).Score; score != 7 {
		t.Errorf("it has paid %v, and is at %v", score, position(w, id))
	}
}

func TestABotPlaysOnAsAnotherCharacter(t *testing.T) {
	w := compile(simtest.Level(gated), "hero: {}").NewWorld(1)
	id, foe := spawn(w, "hero", -5, 0, 0), spawn(w, "hero", 0, 0, 0)
	caster := simtest.Must(w.Spawn(sim.Actor{Character: "mage", Position: mgl32.Vec3{15, 0, 0}}))
	simtest.Check(errors.Join(set.Give(w, id, "fighter"), set.Give(w, caster, "mage")))
	until(w, id, paths.Blocked, 1)
	simtest.Check(errors.Join(w.SetCharacter(id, "brawler"), w.SetCharacter(caster, "hero")))
	until(w, id, paths.Blocked, 3)
	if simtest.Must(w.State(foe)).Health == 100 {
		t.Error("it does not fight as a brawler")
	}
}

func TestBadArgumentsAreRefusedAndChangeNothing(t *testing.T) {
	odd := bots.New(map[string]bots.Definition{
		"mage": {Rules: []bots.Rule{{Press: []string{"q"}}}}, "lost": {Rules: []bots.Rule{{Move: "north"}}},
		"blank": {}, "follow": {Kind: "wander"},
	})
	w := simtest.Must(sim.Compile(sim.Config{Extensions: []sim.Extension{odd.Extension()}})).NewWorld(1)
	id, other, nan := spawn(w, "", 0, 0, 0), spawn(w, "", 1, 0, 0), float32(math.NaN())
	before := w.Hash()
	for want, err := range map[string]error{
		"did you mean":      odd.Give(w, id, "figher"),
		`has no button "q"`: odd.Give(w, id, "mage"),
		"north":             odd.Give(w, id, "lost"),
		"needs a kind":      odd.Give(w, id, "blank"),
		"is taken":          odd.Give(w, id, "follow"),
		"no grab":           odd.Check(w.Game(), "shopper", ""),
		"no character":      odd.Check(w.Game(), "fighter", "nobody"),
		"game is nil":       odd.Check(nil, "fighter", ""),
		"no such entity":    odd.Give(w, 0, "fighter"),
		"is nil":            odd.Release(nil, id),
		"no extension":      set.Give(w, id, "fighter"),
		"not within":        odd.GoTo(w, id, mgl32.Vec3{nan}),
		"cannot follow":     odd.Follow(w, id, id, 1),
		"the leader":        odd.Follow(w, id, 0, 1),
		"must be 0 or more": odd.Follow(w, id, other, nan),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, but got %v", want, err)
		}
	}
	if w.Hash() != before {
		t.Error("the world has changed")
	}
}
