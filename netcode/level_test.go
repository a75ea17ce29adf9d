package netcode_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/netcode"
	"github.com/riposte-sim/riposte/sim"
)

// course has a gate right after its plate, a pad, a medkit, lava and a lift, all along +X.
func course() sim.Config {
	return sim.Config{Level: simtest.Must(level.Build(simtest.Level(`
floor: 0
boxes: [{name: gate, min: [5, 0, -2], max: [6, 3, 2]}, {name: crate, min: [0, 0, 9], max: [1, 1, 10], health: 30}]
platforms: [{name: lift, min: [24, 0, -2], max: [34, 0.1, 2], path: [[0, 4, 0]], speed: 2, turn: 5, trip: leg}]
zones:
  - {name: plate, min: [4, 0, -1], max: [7, 1, 1],
     reactions: [{event: occupied, disable: gate}, {event: vacated, enable: gate}]}
  - {name: pad, min: [9, 0, -1], max: [10, 0.1, 1], reactions: [{event: enter, other: {launch: {up: 5}}}]}
  - {name: lava, min: [14, 0, -1], max: [18, 1, 1], reactions: [{event: inside, every: 5f, other: {damage: 3}}]}
  - {name: kit, min: [20, 0, -1], max: [21, 1, 1], reactions: [{event: enter, other: {heal: 9}, disable: kit, for: 1s}]}
  - {name: button, min: [26, 0, -2], max: [34, 1, 2], reactions: [{event: enter, start: lift}]}
`)))}
}

// walkTo goes along +X from some tick, as far as a place.
func walkTo(x float32, from sim.Tick) netcode.Controller {
	return func(w *sim.World, id sim.ID) (input sim.Input) {
		if w.Tick() >= from && simtest.Must(w.Place(id))[0] < x {
			input.Move = mgl32.Vec2{1, 0}
		}
		return input
	}
}

func TestWhatTheOwnActorSetsOffIsPredicted(t *testing.T) {
	m := newMatch(t, course(), netcode.ServerOptions{})
	s := m.join(sim.Actor{}, oneWay(100), walkTo(27, 90))
	m.run(700)
	if at := simtest.Must(m.world.Place(s.actor)); at[1] < 4 || s.Stats().Corrections != 0 {
		t.Errorf("the actor ends at %v, after %d corrections", at, s.Stats().Corrections)
	}
	opened := slices.ContainsFunc(s.events, func(e netcode.Event) bool {
		return e.Kind == sim.PieceDisabled && e.Status == netcode.Predicted && m.world.Game().PieceName(e.Piece()) == "gate"
	})
	if withdrawn := m.expectSoundEvents(s); withdrawn > 0 || !opened {
		t.Errorf("%d events were withdrawn, and the gate's opening was predicted: %v", withdrawn, opened)
	}
	m.expectAgreement(s, 50)
}

func TestFarAndLateClientsSeeTheLevelAsItIs(t *testing.T) {
	m := newMatch(t, course(), netcode.ServerOptions{})
	far := m.join(sim.Actor{Position: mgl32.Vec3{900, 0, 0}}, oneWay(50), idle)
	m.run(60)
	simtest.Must(m.world.Spawn(sim.Actor{Position: mgl32.Vec3{4.2, 0, 0}}))
	simtest.Check(m.world.DamagePiece("crate", 12, 0))
	simtest.Check(m.world.StartPlatform("lift"))
	m.run(60)
	lossy := oneWay(50)
	lossy.Loss = 0.2
	late := m.join(sim.Actor{Position: mgl32.Vec3{0, 0, 1.5}}, lossy, walkTo(8, 180))
	m.run(300)
	for _, s := range []*seat{far, late} {
		for _, name := range m.world.Level().Pieces() {
			if got, want := simtest.Must(s.World().Piece(name)), simtest.Must(m.world.Piece(name)); got != want {
				t.Errorf("the client has %s as %+v, and the server as %+v", name, got, want)
			}
		}
		if lift := s.World().Level().PlatformOffset(1); lift != (mgl32.Vec3{0, 4, 0}) {
			t.Errorf("the client has the lift at %v", lift)
		}
	}
	if !slices.ContainsFunc(far.events, func(e netcode.Event) bool { return e.Kind == sim.PieceDisabled }) {
		t.Error("the far client was not told that the gate opened")
	}
	if at := simtest.Must(m.world.Place(late.actor)); at[0] < 8 {
		t.Errorf("the late one has got only to %v", at)
	}
}

func TestAGateThatAnotherShutsStopsThePredictedActor(t *testing.T) {
	m := newMatch(t, course(), netcode.ServerOptions{})
	keeper := simtest.Must(m.world.Spawn(sim.Actor{Position: mgl32.Vec3{4.2, 0, 0}}))
	s := m.join(sim.Actor{Position: mgl32.Vec3{0, 0, 1.5}}, oneWay(150), walkTo(8, 120))
	for simtest.Must(m.world.Place(s.actor))[0] < 4.5 {
		m.run(1)
	}
	if ahead := simtest.Must(s.World().Place(s.actor)); ahead[0] < 5 {
		t.Fatalf("the client is only at %v", ahead)
	}
	simtest.Check(m.world.Remove(keeper))
	m.run(120)
	if at := simtest.Must(s.World().Place(s.actor)); at[0] > 4.61 || s.Stats().Corrections == 0 {
		t.Errorf("the client is at %v, after %d corrections", at, s.Stats().Corrections)
	}
	m.expectAgreement(s, 50)
}

func TestAShortTimerThatAnotherRenewsCausesNoCorrection(t *testing.T) {
	m := newMatch(t, sim.Config{Level: simtest.Must(level.Build(simtest.Level(`
floor: 0
boxes: [{name: door, min: [3, 0, -2], max: [4, 3, 2]}, {name: step, min: [5, 0, -2], max: [7, 0.2, 2], enabled: false}]
platforms:
  - {name: ferry, min: [9, 0, -2], max: [19, 0.1, 2], path: [[0, 0, 0.5]], speed: 0.5, wait: true}
  - {name: lift, min: [19, 0, -2], max: [29, 0.1, 2], path: [[0, 9, 0]], speed: 0.1}
zones:
  - {min: [0, 0, 5], max: [2, 1, 7],
     reactions: [{event: inside, disable: door, enable: step, start: ferry, stop: lift, for: 3t}]}
`)))}, netcode.ServerOptions{})
	keeper := simtest.Must(m.world.Spawn(sim.Actor{Position: mgl32.Vec3{1, 0, 6}}))
	s := m.join(sim.Actor{}, oneWay(100), walkTo(22, 90))
	m.run(480)
	if at := simtest.Must(m.world.Place(s.actor)); at[0] < 22 || s.Stats().Corrections != 0 {
		t.Errorf("the actor ends at %v, after %d corrections", at, s.Stats().Corrections)
	}
	m.expectAgreement(s, 50)
	simtest.Check(m.world.Remove(keeper))
	m.run(30)
	if !simtest.Must(s.World().Piece("door")).Enabled {
		t.Error("the client keeps the door open")
	}
}
