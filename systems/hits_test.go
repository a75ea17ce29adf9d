package systems_test

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

// bout is a hero whose button x starts an action, facing +Z, and another hero 1 m in front, facing back.
func bout(t *testing.T, action string, more ...string) (s *simtest.Stage, rival simtest.Player) {
	actions := "x: {button: x, " + action + "}"
	for _, other := range more {
		actions += ", " + other
	}
	s = simtest.Hero(t, "{actions: {"+actions+"}}")
	return s, s.Add(sim.Actor{Character: "hero", Position: vec{0, 0, 1}, Facing: mgl32.Vec2{0, -1}})
}

func punch(effects string) string {
	return "duration: 20t, hits: [{from: 5t, to: 14t, offset: [0, 1, 1], radius: 0.5, damage: 10, " + effects + "}]"
}

func TestEachEntryHitsEachEnemyOncePerUse(t *testing.T) {
	const action = "duration: 20t, hits: [{from: 5t, to: 14t, radius: 3, damage: 10}, {from: 9t, radius: 3, damage: 1}]"
	s, rival := bout(t, action)
	for range 300 {
		s.Add(sim.Actor{Position: vec{1, 0, 0}})
	}
	late := s.Add(sim.Actor{Position: vec{4, 0, 0}})
	late.Steer(-1, 0)
	s.Tap("x")
	s.TapOn(20, "x")
	s.RunTo(25)
	if hits := s.Log("hit"); len(hits) != 2*302 || hits[0] != "5 hit x 1 10" {
		t.Errorf("%d hits, from %q", len(hits), hits[:1])
	}
	s.Near("health", rival.Now().Health, 89, 0)
	s.Near("the late one's health", late.Now().Health, 89, 0)
	s.Near("its own health", s.Now().Health, 100, 0)
	s.Run(1)
	s.Near("health after the second use", rival.Now().Health, 79, 0)
}

func TestShapesReachAsFarAsTheyAreDrawn(t *testing.T) {
	for shape, edges := range map[string][][2]vec{ // just within, and just beyond, for a body of radius 0.4
		"offset: [2, 1, 0], radius: 1": {{{0, 0, -3.39}, {0, 0, -3.41}}},
		"offset: [0, 1, 2], size: [1, 1, 4]": {
			{{4.39, 0, 0}, {4.41, 0, 0}}, {{1, 0, 0.89}, {1, 0, 0.91}}, {{1, 1.49, 0}, {1, 1.51, 0}},
		},
		"offset: [0, 1, 0], radius: 5, angle: 90": {
			{{5.39, 0, 0}, {5.41, 0, 0}}, {{2, 0, 2.55}, {2, 0, 2.58}}, {{-0.39, 0, 0}, {-0.41, 0, 0}},
		},
	} {
		for _, edge := range edges {
			s := simtest.Hero(t, "{movement: {gravity: 0}, actions: {x: {button: x, hits: [{damage: 1, "+shape+"}]}}}")
			within := s.Add(sim.Actor{Character: "hero", Position: edge[0]})
			beyond := s.Add(sim.Actor{Character: "hero", Position: edge[1]})
			s.Steer(0.001, 0) // faces +X, so its left is -Z
			s.Tap("x")
			s.Run(1)
			if within.Now().Health != 99 || beyond.Now().Health != 100 {
				t.Errorf("%s at %v: %q", shape, edge, s.Log())
			}
		}
	}
}

func TestHitSparesTheTeamTheDeadTheInvulnerableAndThoseBehindAWall(t *testing.T) {
	d := simtest.Level("{floor: 0, boxes: [{min: [1, 0, -1], max: [1.03, 3, 1]}]}")
	s := simtest.Scenery(t, d, 60, `{actions: {x: {button: x, hits: [{radius: 5, damage: 1}]},
		roll: {button: y, duration: 20t, invulnerable: {from: 2t, to: 5t}}}}`, vec{})
	attacker := s.Add(sim.Actor{Character: "hero", Team: 1})
	s.Add(sim.Actor{Team: 1})
	s.Add(sim.Actor{Position: vec{2, 0, 0}})
	simtest.Check(s.Kill(s.Add(sim.Actor{}).ID))
	s.Tap("y")
	for _, tick := range []int{1, 2, 5, 6} {
		attacker.TapOn(tick, "x")
	}
	s.Run(1)
	attacker.Expect("hit", "1 hit x 0 1", "6 hit x 0 1")
}

func TestTwoHitsOnOneTickTrade(t *testing.T) {
	s, rival := bout(t, "duration: 20t, hits: [{from: 5t, radius: 2, damage: 100, stun: 1s}]")
	s.Tap("x")
	rival.Tap("x")
	s.Run(10)
	s.Expect("hit|death", "5 hit x 1 100", "5 death")
	rival.Expect("hit|death", "5 death", "5 hit x 0 100")
}

func TestKnockbackSlidesAStunnedActorWhateverItsStickSays(t *testing.T) {
	s, rival := bout(t, punch("stun: 0.5s, knockback: [0, 0, 4]"))
	s.Tap("x")
	s.RunTo(6)
	rival.Steer(0, -1)
	s.Run(30)
	s.Near("the slide", rival.Now().Position[2]-1, 4.0*4/(2*12), 0.04)
	s.Run(1)
	s.Near("vz once free", rival.Now().Velocity[2], -6, 0)
}

func TestHitstopFreezesBothAndStunRunsAfterIt(t *testing.T) {
	s, rival := bout(t, punch("stun: 8t, hitstop: 6t, knockback: [0, 0, 3]")+", cooldown: 10t, cooldown_from: start")
	s.Steer(0, 0.1)
	s.Tap("x")
	rival.TapOn(3, "x")
	rival.TapOn(7, "jump")
	from := s.Now().Position
	s.RunTo(12)
	skill := simtest.Must(s.Skill(s.ID, "x"))
	if s.Now().Position != from || rival.Now().Position[2] != 1 || skill.Cooldown != 0 {
		t.Errorf("in hit-stop: %+v, %+v and %+v", s.Now(), rival.Now(), skill)
	}
	s.RunTo(30)
	s.Expect("end", "26 end x finished")
	rival.Expect("start|end x|drop", "3 start x", "5 end x interrupted", "20 start jump") // H + N + S + 1
}

func TestSecondStunKeepsTheLongerAndADroppedPressSaysSo(t *testing.T) {
	s := plain(t)
	simtest.Check(s.Stun(s.ID, 30))
	s.TapOn(5, "jump")
	simtest.Check(s.Stun(s.ID, 3))
	s.TapOn(25, "jump")
	s.Run(10)
	s.Expect("start|drop", "15 drop jump expired stunned", "30 start jump")
}

func TestArmorKeepsAnActionGoing(t *testing.T) {
	s, rival := bout(t, punch("stun: 1s"), "brace: {button: y, duration: 20t, armor: true}")
	s.Tap("x")
	rival.Tap("y")
	s.Run(21)
	rival.Expect("end", "20 end brace finished")
	s.Near("health", rival.Now().Health, 90, 0)
}

func TestOnHitCancelNeedsAHit(t *testing.T) {
	for distance, want := range map[float32]string{1: "5 start jump", 9: "12 drop jump expired context"} {
		s, rival := bout(t, "duration: 20t, hits: [{from: 4t, radius: 2}], cancel: [{into: jump, on_hit: true}]")
		simtest.Check(s.Teleport(rival.ID, vec{0, 0, distance}))
		s.Tap("x")
		s.TapOn(2, "jump")
		s.Run(15)
		s.Expect("start jump|drop", want)
	}
}

func TestHangHoldsBothInTheAir(t *testing.T) {
	s, rival := bout(t, punch("hang: 12t"))
	s.Tap("jump")
	rival.Tap("jump")
	s.TapOn(1, "x")
	s.RunTo(7)
	height := float64(s.Now().Position[1])
	s.Run(12 + 6)
	for _, p := range []simtest.Player{s.Player, rival} {
		s.Near("height", p.Now().Position[1], height-25*0.1*0.1/2, 1e-5)
	}
}

func TestBurstNeedsItsMeterAndBreaksAStun(t *testing.T) {
	for meter, want := range map[float64]string{2499: "3 drop attack expired cost", 2500: "3 start burst"} {
		s := simtest.NewStage(t, sim.Config{}, sim.Actor{Character: "brawler"})
		simtest.Check(s.SetResource(s.ID, "meter", meter))
		simtest.Check(s.Stun(s.ID, 100))
		s.Hold("dodge")
		s.TapOn(3, "attack")
		s.Run(60)
		s.Expect("start|drop attack", want)
		s.Near("meter", s.Points("meter"), float64(int(meter)%2500), 0)
	}
}

func TestProjectileHitsTheFirstInItsWayOrPiercesAndStopsAtAWall(t *testing.T) {
	d := simtest.Level("{floor: 0, boxes: [{min: [-1, 0, 30], max: [1, 3, 30.03]}]}")
	for pierce, want := range map[bool][]string{
		false: {"2 hit x 2 5"},
		true:  {"2 hit x 1 5", "2 hit x 2 5", "4 hit x 3 5"},
	} {
		s := simtest.Scenery(t, d, 60, fmt.Sprintf(`{actions: {x: {button: x, range: 100, hits: [
			{offset: [0, 1, 0], radius: 0.1, damage: 5, hitstop: 9t, projectile: {speed: 360, pierce: %v}}]}}}`, pierce), vec{})
		for _, z := range []float32{10, 9, 20, 31} {
			s.Add(sim.Actor{Position: vec{0, 0, z}})
		}
		s.Tap("x")
		s.Run(3)
		frozen := s.Now().Hitstop
		s.Run(10)
		s.Expect("hit", want...)
		if frozen != 0 || len(s.Projectiles(nil)) != 0 {
			t.Errorf("the shooter froze for %d ticks, or %v still fly", frozen, s.Projectiles(nil))
		}
	}
}

func TestEffectsLastTheirTimeAndRefresh(t *testing.T) {
	atRates(t, []int{30, 60, 50}, func(t *testing.T, rate int) {
		s := simtest.NewStage(t, sim.Config{TickRate: rate, Characters: simtest.Characters(`default: {actions: {
			x: {button: x, hits: [{radius: 2, effects: [{duration: 2s, damage: 5, speed: 0.5}]}]},
			y: {button: y, effects: [{duration: 1s, heal: 4}, {duration: 1s, shield: 7}]}}}`)}, sim.Actor{})
		rival := s.Add(sim.Actor{})
		s.Tap("x")
		s.TapOn(rate, "x")
		s.Run(1)
		rival.Steer(1, 0)
		s.Run(3 * rate)
		s.Near("health", rival.Now().Health, 100-5*3, 1e-4)
		s.Near("x", rival.Now().Position[0], 3*2+6, 1e-3)

		rival.Tap("y")
		s.Run(1)
		simtest.Check(s.Damage(rival.ID, 10))
		s.Run(2 * rate)
		s.Near("health", rival.Now().Health, 85-3+4, 1e-4)
		if len(simtest.Must(s.Effects(rival.ID, nil))) > 0 {
			t.Error("an effect is left")
		}
	})
}

func TestDeadActorRespawnsWhereItStarted(t *testing.T) {
	s := simtest.Hero(t, "{respawn: 1s}")
	s.Steer(1, 0)
	s.Run(10)
	simtest.Check(s.Damage(s.ID, 500))
	s.RunTo(71)
	s.Expect("death|respawn", "10 death", "70 respawn")
	if state := s.Now(); state.Health != 100 || state.Dead || state.Position[0] > 0.11 {
		t.Errorf("after respawning: %+v", state)
	}
}

func TestHostsStunSparesTheInvulnerable(t *testing.T) {
	s, _ := bout(t, "duration: 20t, invulnerable: {to: 9t}")
	s.Tap("x")
	for _, tick := range []int{5, 15} {
		s.RunTo(tick)
		simtest.Check(s.Stun(s.ID, 3))
	}
	s.Run(1)
	s.Expect("end", "15 end x interrupted")
}
