package systems_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/level"
	"github.com/riposte-sim/riposte/sim"
)

type feedFunc func(*sim.Batch)

func (f feedFunc) Feed(b *sim.Batch) { f(b) }

func TestNoWayOfSettingAStickTurnsAnActorWithNoControl(t *testing.T) {
	east, north := mgl32.Vec2{1, 0}, mgl32.Vec2{0, 1}
	for name, feed := range map[string]feedFunc{
		"Set":         func(b *sim.Batch) { b.Set(1, sim.Input{Move: east}) },
		"SetMoves":    func(b *sim.Batch) { b.SetMoves(slices.Repeat([]mgl32.Vec2{east}, len(b.IDs))) },
		"ChangeMoves": func(b *sim.Batch) { b.ChangeMoves([]sim.MoveChange{{Actor: 1, Move: east}}) },
	} {
		// Dead, in a world with no combat, and after a rollback into another.
		s := simtest.Hero(t, "{}")
		victim := s.Add(sim.Actor{})
		simtest.Check(s.Damage(victim.ID, 100))
		var snapshot sim.Snapshot
		s.Save(&snapshot)
		s.World = s.Game().NewWorld(1)
		simtest.Check(s.Restore(&snapshot))
		simtest.Must(s.StepFrom(feed))
		if victim.Now().Facing != north {
			t.Errorf("%s turned the dead", name)
		}
		// In hit-stop on ticks 1 to 5, and stunned on 6 to 15.
		s = simtest.Hero(t, "{actions: {x: {button: x, hits: [{radius: 2, hitstop: 5t, stun: 10t}]}}}")
		victim = s.Add(sim.Actor{})
		s.Tap("x")
		s.Run(1)
		simtest.Must(s.StepFrom(feed))
		s.RunTo(16)
		before := victim.Now().Facing
		s.Run(1)
		if before != north || victim.Now().Facing != east {
			t.Errorf("%s: it faces %v, and then %v", name, before, victim.Now().Facing)
		}
	}
}

func TestAnActorComesBackAsItWasSpawned(t *testing.T) {
	const cast = `
hero: {actions: {x: {button: x, hits: [{radius: 9, damage: 100, hitstop: 60t, knockback: [0, 5, 5]}]}}}
victim: {respawn: 5t, actions: {hop: {button: hop, when: air, per_air: 1, launch: {up: 1}}}}`
	s := heroAt(t, 60, cast)
	victim := s.Add(sim.Actor{Character: "victim", Position: vec{0, 3, 1}, Facing: mgl32.Vec2{-1, 0}})
	victim.Steer(1, 0)
	victim.Tap("hop")
	s.TapOn(2, "x")
	s.Run(1)
	victim.Steer(0, 0)
	s.RunTo(9)
	got := victim.Now()
	if got.Dead || got.Hitstop != 0 || got.Facing != (mgl32.Vec2{-1, 0}) || got.Position[1] >= 3 || got.Position[2] != 1 {
		t.Errorf("%+v", got)
	}
	victim.Tap("hop")
	s.Run(1)
	victim.Expect("start", "0 start hop", "9 start hop")
}

func TestAnActionPlaysOutOnlyAfterItsOwnKill(t *testing.T) {
	for hit, want := range map[string]string{
		"damage: 100": "30 end x finished",
		"effects: [{duration: 5t, damage: 9000}]":                              "30 end x finished",
		"radius: 0.2, offset: [0, 1, 0], damage: 100, projectile: {speed: 20}": "30 end x finished",
		"damage: 1": "16 end x target_lost",
	} {
		s := simtest.Hero(t, `{actions: {x: {button: x, target: single, range: 5, duration: 30t,
			hits: [{from: 2t, to: 2t, `+hit+"}]}}}")
		target := s.Add(sim.Actor{Position: vec{0, 0, 2}})
		s.Tap("x")
		s.RunTo(16)
		simtest.Check(s.Damage(target.ID, 100))
		s.RunTo(40)
		s.Expect("end", want)
	}
}

func TestWhoeverKnocksAnActorOutOfTheWorldIsItsKiller(t *testing.T) {
	ledge := simtest.Must(level.Build(simtest.Level("{kill_height: -200, boxes: [{min: [-9, -1, -9], max: [9, 0, 3]}]}")))
	for _, c := range []struct {
		knockback string
		walksOn   int // the tick on which the victim walks for the edge
		blamed    bool
	}{{"[0, 3, 9]", 900, true}, {"[0, 0, 1]", 30, true}, {"[0, 0, 1]", 120, false}} {
		characters := simtest.Characters(`hero: {actions: {x: {button: x,
			hits: [{radius: 3, stun: 0.5s, knockback: ` + c.knockback + "}]}}}")
		s := simtest.NewStage(t, sim.Config{Level: ledge, Characters: characters}, sim.Actor{Character: "hero"})
		victim := s.Add(sim.Actor{Position: vec{0, 0, 2}})
		s.Tap("x")
		s.RunTo(c.walksOn)
		victim.Steer(0, 1)
		s.RunTo(1000)
		i := slices.IndexFunc(s.Events, func(e sim.Event) bool { return e.Kind == sim.Died })
		if i < 0 || (s.Events[i].Target == s.ID) != c.blamed {
			t.Errorf("%+v: %q", c, victim.Log())
		}
	}
}

func TestOnLandEndsAnActionThatBeganOnTheGround(t *testing.T) {
	// The flight takes 2 × 5 / 25 s, which is ticks 0 to 23.
	for onLand, want := range map[string]string{", on_land: end": "23 end x landed", "": "60 end x finished"} {
		s := simtest.Hero(t, "{actions: {x: {button: x, when: ground, duration: 1s, launch: {up: 5}"+onLand+"}}}")
		s.Tap("x")
		s.Run(70)
		s.Expect("end", want)
	}
}

func TestDeathEndsEffects(t *testing.T) {
	s, _ := bout(t, "effects: [{duration: 9s, speed: 2}]")
	s.Tap("x")
	s.Run(1)
	before := simtest.Must(s.Effects(s.ID, nil))
	simtest.Check(s.Kill(s.ID))
	if after := simtest.Must(s.Effects(s.ID, nil)); len(before) != 1 || len(after) != 0 {
		t.Errorf("the effects were %+v in life, and are %+v in death", before, after)
	}
}

func TestAHitThatKillsDoesNotHangTheBody(t *testing.T) {
	s, rival := bout(t, "when: ground, hits: [{radius: 20, damage: 100, hang: 1s}]")
	simtest.Check(s.Teleport(rival.ID, vec{0, 9, 1}))
	s.Tap("x")
	s.Run(12)
	rival.Expect("died|death", "0 death")
	s.Near("the body's height", rival.Now().Position[1], 9-25*0.2*0.2/2, 1e-4)
}
