package sim_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/sim"
)

const (
	gateAndCrate = `{name: gate, min: [5, 0, -2], max: [6, 3, 2]},
		{name: crate, min: [-1, 0, 1], max: [1, 2, 2], health: 30}`
	plateZone = `{name: plate, min: [-1, 0, -1], max: [1, 1, 1], reactions: [{event: vacated, enable: gate},
		{event: enter, disable: gate}]}`
	otherZone = `{name: aura, min: [-2, 0, -2], max: [2, 1, 2]}`
)

func yardGame(rate int, boxes, zones string, extensions ...sim.Extension) *sim.Game {
	return simtest.Must(sim.Compile(sim.Config{
		TickRate: rate, Extensions: extensions,
		Characters: simtest.Characters(`default: {actions: {smash: {button: smash, duration: 2s,
			hits: [{from: 0s, to: 2s, offset: [0, 1, 1], radius: 0.5, damage: 4}]}}}`),
		Level: simtest.Must(level.Build(simtest.Level(fmt.Sprintf(`{floor: 0, boxes: [%s], zones: [%s],
			platforms: [{name: lift, min: [9, 0, 9], max: [11, 1, 11], path: [[0, 8, 0]], speed: 2, wait: true}]}`,
			boxes, zones)))),
	}))
}

// busyYard is a second into a match: an actor stands on the plate, and its swing has hit the crate.
func busyYard(game *sim.Game) (*sim.World, sim.ID) {
	w := game.NewWorld(1)
	id := simtest.Must(w.Spawn(sim.Actor{}))
	simtest.Check(errors.Join(w.StartPlatform("lift"), w.SetEnabledFor("aura", false, 120)))
	simtest.Check(w.SetInput(id, sim.Input{Pressed: simtest.Must(game.Button("smash"))}))
	for range 60 {
		w.Step()
	}
	return w, id
}

func TestALevelsStateGoesByNameIntoAChangedGame(t *testing.T) {
	w, id := busyYard(yardGame(60, gateAndCrate, plateZone+", "+otherZone))
	simtest.Check(w.SetEnabled("gate", true))
	simtest.Check(w.SetEnabled("gate", false)) // their events wait for the next step
	const added = "{name: new, min: [20, 0, 0], max: [21, 1, 1], health: 5}, "
	changed := yardGame(30, added+gateAndCrate, otherZone+", "+plateZone)
	w, losses, err := w.Reload(changed)
	if err != nil || len(losses) > 0 {
		t.Fatal(losses, err)
	}
	var told []string
	for range 15 {
		for _, e := range w.Step() {
			told = append(told, changed.EventName(e.Kind)+" "+changed.PieceName(e.Piece()))
		}
	}
	if got := strings.Join(told, ", "); got != "piece_enabled gate, piece_disabled gate" {
		t.Errorf("the events are %s", got)
	}
	for name, want := range map[string]sim.Piece{
		"gate": {}, "new": {Enabled: true, Health: 5, MaxHealth: 5}, "crate": {Enabled: true, Health: 26, MaxHealth: 30},
		"plate": {Enabled: true, Count: 1}, "aura": {TicksLeft: 16}, "lift": {Enabled: true, Moving: true},
	} {
		if got := simtest.Must(w.Piece(name)); got != want {
			t.Errorf("%s is %+v, want %+v", name, got, want)
		}
	}
	if lift := w.Level().PlatformOffset(1); lift != (mgl32.Vec3{0, 3, 0}) {
		t.Errorf("after 1.5 s, the lift is at %v", lift)
	}
	simtest.Check(w.Remove(id))
	if !simtest.Must(w.Piece("gate")).Enabled {
		t.Error("the gate stays open with nobody on the plate")
	}
}

func TestAPieceKeepsItsPointsWhenItsHealthIsChanged(t *testing.T) {
	for health, want := range map[string]float32{"3": 3, "27": 26, "99": 26} {
		w, _ := busyYard(yardGame(60, gateAndCrate, otherZone))
		w, _, err := w.Reload(yardGame(60, strings.Replace(gateAndCrate, "30", health, 1), otherZone))
		if crate := simtest.Must(simtest.Must(w, err).Piece("crate")); !crate.Enabled || crate.Health != want {
			t.Errorf("with %s health, the crate is %+v", health, crate)
		}
	}
}

func TestAZoneThatIsGoneHoldsNobodyAfterALoad(t *testing.T) {
	w, id := busyYard(yardGame(60, gateAndCrate, plateZone+", "+otherZone))
	var file bytes.Buffer
	simtest.Check(w.WriteSave(&file))
	w, _, err := yardGame(60, gateAndCrate+", {name: plate, min: [30, 0, 0], max: [31, 1, 1]}", otherZone).LoadSave(&file)
	if err != nil {
		t.Fatal(err)
	}
	zones, plate := simtest.Must(w.ZonesOf(id, nil)), simtest.Must(w.Piece("plate"))
	if len(zones) > 0 || plate.Count != 0 {
		t.Errorf("the actor is in %v, and the plate is %+v", zones, plate)
	}
}

func TestCallsOnTheLevelNameWhatIsWrong(t *testing.T) {
	var inParallel error
	w, _ := busyYard(yardGame(60, gateAndCrate, otherZone, sim.Extension{Systems: []sim.System{{
		Name: "meddle", Parallel: true, Run: func(w *sim.World) { inParallel = w.SetEnabled("gate", false) },
	}}}))
	_, notZone := w.InZone("gate", nil)
	before := w.Hash()
	for want, err := range map[string]error{
		`"gate"?`: w.SetEnabled("gaet", true), "not a platform": w.StartPlatform("gate"), "not a zone": notZone,
		"has no health": w.DamagePiece("gate", 1, 0), "not negative": w.DamagePiece("crate", -1, 0),
		"no such entity": w.DamagePiece("crate", 1, 99), "-1 ticks": w.SetEnabledFor("gate", false, -1),
		"parallel system": inParallel,
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %s", err, want)
		}
	}
	if w.Hash() != before {
		t.Error("a refused call has changed the world")
	}
}

func TestAPieceThatASystemSwitchesIsNoticedBeforeTheNextSystem(t *testing.T) {
	var seen mgl32.Vec3
	w := yardGame(60, gateAndCrate, otherZone, sim.Extension{Systems: []sim.System{
		{Name: "shut", Run: func(w *sim.World) { simtest.Check(w.SetEnabled("gate", true)) }},
		{Name: "look", Run: func(w *sim.World) { seen = w.Positions()[0].Vec3 }},
	}}).NewWorld(1)
	simtest.Check(w.SetEnabled("gate", false))
	simtest.Must(w.Spawn(sim.Actor{Position: mgl32.Vec3{5.2, 0, 0}}))
	w.Step()
	if seen.Sub(mgl32.Vec3{4.6, 0, 0}).Len() > 0.01 {
		t.Errorf("the actor was at %v", seen)
	}
}

func ExampleWorld_SetEnabled() {
	gate := level.Box{
		Piece:  level.Piece{Name: "gate"},
		Volume: level.Volume{Min: mgl32.Vec3{5, 0, -2}, Max: mgl32.Vec3{6, 3, 2}},
	}
	yard, _ := level.Build(level.Definition{Floor: new(float32), Boxes: []level.Box{gate}})
	game, _ := sim.Compile(sim.Config{Level: yard})
	open, shut := game.NewWorld(1), game.NewWorld(1)
	_ = open.SetEnabled("gate", false)
	for _, world := range []*sim.World{open, shut} {
		_, blocked := world.Level().Ray(mgl32.Vec3{0, 1, 0}, mgl32.Vec3{9, 1, 0})
		fmt.Println(blocked)
	}
	// Output:
	// false
	// true
}

// The fixture is never made again. It is of a busyYard.
func TestASaveOfALevelThatHasChangedStillLoads(t *testing.T) {
	game := yardGame(60, gateAndCrate, plateZone+", "+otherZone)
	w, losses, err := game.LoadSave(bytes.NewReader(simtest.Must(os.ReadFile("testdata/level.save"))))
	if err != nil || len(losses) > 0 {
		t.Fatal(losses, err)
	}
	for range 30 {
		if events := w.Step(); len(events) > 0 {
			t.Errorf("nothing should happen, but there is %+v", events)
		}
	}
	for name, want := range map[string]sim.Piece{
		"gate": {}, "crate": {Enabled: true, Health: 26, MaxHealth: 30}, "plate": {Enabled: true, Count: 1},
		"aura": {TicksLeft: 30},
	} {
		if got := simtest.Must(w.Piece(name)); got != want {
			t.Errorf("%s is %+v, want %+v", name, got, want)
		}
	}
	if lift := w.Level().PlatformOffset(1); lift != (mgl32.Vec3{0, 3, 0}) {
		t.Errorf("after 1.5 s, the lift is at %v", lift)
	}
}
