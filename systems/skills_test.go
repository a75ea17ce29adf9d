package systems_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

func caster(t *testing.T, character string) *simtest.Stage {
	return simtest.NewStage(t, sim.Config{}, sim.Actor{Character: character})
}

func TestLevelsChooseCooldownDamageAndRange(t *testing.T) {
	s, rival := bout(t, "target: single, range: [0.5, 2], cooldown: [3s, 2s, 1s], hits: [{damage: [1, 2, 3, 4, 5]}]")
	for level := range 6 {
		simtest.Check(s.SetSkillLevel(s.ID, "x", level))
		s.TapOn(200*level, "x")
		s.Run(1)
		skill := simtest.Must(s.Skill(s.ID, "x"))
		if level > 1 && (skill.Cooldown != sim.Tick(60*max(4-level, 1)-1) || skill.Level != level) {
			t.Errorf("at level %d: %+v", level, skill)
		}
		s.RunTo(200*level + 200)
	}
	s.Expect("drop", "10 drop x expired context", "210 drop x expired no_target")
	s.Near("health", rival.Now().Health, 100-2-3-4-5, 0)
}

func TestChargesComeBackOneByOne(t *testing.T) {
	s, _ := bout(t, "charges: 2, cooldown: 1s")
	for _, tick := range []int{0, 5, 10, 55, 115} {
		s.TapOn(tick, "x")
	}
	s.RunTo(200)
	s.Expect("start|drop", "0 start x", "5 start x", "20 drop x expired cooldown", "60 start x", "120 start x")
	if skill := simtest.Must(s.Skill(s.ID, "x")); skill.Charges != 1 || skill.Cooldown != 40 {
		t.Errorf("on tick 200: %+v", skill)
	}
}

func TestSkillInTheBufferIsRefusedWhenItsPaymentIsLost(t *testing.T) {
	s, _ := bout(t, "target: none, cost: {stamina: 60}")
	s.Tap("dash")
	s.TapOn(10, "x")
	s.Run(2)
	simtest.Check(s.SetResource(s.ID, "stamina", 30))
	s.Run(12)
	s.Expect("start x|drop", "20 drop x expired cost")
	s.Near("stamina", s.Points("stamina"), 30+25*0.2, 1e-5)
}

func TestSingleTargetTakesTheInputsTargetElseTheNearest(t *testing.T) {
	s, _ := bout(t, "target: single, range: 10, cost: {stamina: 1}, hits: [{damage: 1}]")
	far, tooFar := s.Add(sim.Actor{Position: vec{-7, 0, 0}}), s.Add(sim.Actor{Position: vec{11, 0, 0}})
	for _, target := range []sim.ID{0, far.ID, tooFar.ID} {
		simtest.Check(s.SetInput(s.ID, sim.Input{Target: target}))
		s.Tap("x")
		s.Run(20)
	}
	s.Expect("hit|drop", "0 hit x 1 1", "20 hit x 2 1", "50 drop x expired no_target")
}

func TestPointSkillLandsAtItsAimWithinItsRange(t *testing.T) {
	for aim, struck := range map[mgl32.Vec2]int{{6, 0}: 1, {50, 0}: 2} {
		s := caster(t, "mage")
		s.Add(sim.Actor{Position: vec{6, 0, 0}})
		s.Add(sim.Actor{Position: vec{11, 0, 0}})
		simtest.Check(s.SetInput(s.ID, sim.Input{Aim: aim, Move: mgl32.Vec2{0, 1}}))
		s.Tap("q")
		s.Run(24)
		s.Expect("hit", fmt.Sprint("15 hit q ", struck, " 10"))
		s.Near("how far a rooted caster moved", s.Now().Position.Len(), 0, 0)
	}
}

func TestChannelPulsesUntilItsMaxOrItsRelease(t *testing.T) {
	atRates(t, []int{30, 60, 144}, func(t *testing.T, rate int) {
		s := simtest.NewStage(t, sim.Config{TickRate: rate, Characters: simtest.Characters(
			"default: {actions: {x: {button: x, range: 5, channel: {max: 1s, pulse: 0.33s}, hits: [{damage: 1}]}}}")},
			sim.Actor{})
		s.Add(sim.Actor{})
		s.RunTo(7)
		s.Hold("x")
		s.Run(2 * rate)
		var want []string
		for k := 1.0; k <= 3; k++ {
			want = append(want, fmt.Sprint(7+math.Ceil(k*0.33*float64(rate))-1, " hit x 1 1"))
		}
		s.Expect("hit|end", append(want, fmt.Sprint(7+rate, " end x finished"))...)
	})
}

func TestChargerRushesForAsLongAsItCharged(t *testing.T) {
	for held, rush := range map[int]int{30: 30, 400: 300} {
		s := caster(t, "charger")
		rival := s.Add(sim.Actor{Position: vec{0, 0, 5}})
		s.Hold("q")
		s.Run(held)
		s.Release("q")
		s.Run(400)
		end := held + rush + 4 // the hit's stop
		s.Expect("start|end", "0 start q", fmt.Sprint(held, " end q released"), fmt.Sprint(held, " start q_rush"),
			fmt.Sprint(end, " end q_rush finished"), fmt.Sprint(end, " start q_recover"),
			fmt.Sprint(end+32, " end q_recover finished"))
		s.Near("z", s.Now().Position[2], 14*float64(rush)/60, 0.001)
		s.Near("health", rival.Now().Health, 100-12-6*float64(rush)/60, 1e-4)
	}
}

func TestHomingGoalClosesTheSameShareAtAnyTickRate(t *testing.T) {
	atRates(t, []int{30, 60, 240}, func(t *testing.T, rate int) {
		s := simtest.NewStage(t, sim.Config{TickRate: rate, Characters: simtest.Characters(
			"default: {actions: {x: {button: x, target: single, range: 20, duration: 1s, homing: {speed: 0.001}}}}")},
			sim.Actor{})
		rival := s.Add(sim.Actor{Position: vec{0, 0, 10}})
		s.Tap("x")
		s.Run(1)
		simtest.Check(s.Teleport(rival.ID, vec{10, 0, 10}))
		s.Run(rate / 15)
		direction := s.Combos()[0].Direction
		s.Near("the goal's x", 10*direction[0]/direction[1], 10*(1-math.Pow(0.7, 4)), 0.001)
	})
}

func TestHomingReachesAMovingTargetOrLosesIt(t *testing.T) {
	s := caster(t, "charger")
	runner := s.Add(sim.Actor{Position: vec{0, 0, 15}})
	runner.Steer(1, 0)
	s.Tap("r")
	s.Run(90)
	s.Near("health", runner.Now().Health, 78, 0)

	s = caster(t, "charger")
	b := s.Add(sim.Actor{Position: vec{0, 0, 15}})
	s.Tap("r")
	s.Run(10)
	simtest.Check(s.Remove(b.ID))
	c := s.Add(sim.Actor{Position: vec{0, 0, 15}})
	s.Run(90)
	s.Expect("start|end|hit", "0 start r", "10 end r target_lost")
	s.Near("the newcomer's health", c.Now().Health, 100, 0)
}

func TestStartEventCarriesTheClipAndItsLengthUnderSpeed(t *testing.T) {
	s, _ := bout(t, "duration: 1s, speed: 2, clip: swing, hits: [{from: 0.5s, radius: 2}]")
	s.Tap("x")
	s.Run(40)
	if start := s.Events[0]; s.Game().Clip(start.Action) != "swing" || start.Value != 0.5 {
		t.Errorf("the start is %+v", start)
	}
	s.Expect("hit|end", "15 hit x 1 0", "30 end x finished")
}

func TestCasterCanBeStunnedKilledOrRemovedOnAnyTickOfAnySkill(t *testing.T) {
	game := simtest.Must(sim.Compile(sim.Config{}))
	for _, character := range []string{"charger", "mage"} {
		for _, skill := range []string{"q", "w", "e", "r"} {
			for tick := 1; tick < 75; tick++ {
				for _, upset := range []string{"stun", "kill", "remove"} {
					s := &simtest.Stage{World: game.NewWorld(1), T: t}
					s.Player = s.Add(sim.Actor{Character: character})
					upsetCast(s, skill, tick, upset)
				}
			}
		}
	}
}

func upsetCast(s *simtest.Stage, skill string, tick int, upset string) {
	rival, ledger := s.Add(sim.Actor{Position: vec{0, 0, 7}}), simtest.NewLedger(s.T)
	run := func(ticks int) {
		for range ticks {
			s.Events = append(s.Events, ledger.Step(s.World)...)
		}
	}
	s.Hold(skill)
	run(min(tick, 20))
	s.Release(skill)
	run(tick - min(tick, 20))
	switch upset {
	case "stun":
		simtest.Check(s.Stun(s.ID, 10))
	case "kill":
		simtest.Check(s.Kill(s.ID))
		simtest.Check(s.Respawn(s.ID, vec{}))
	default:
		simtest.Check(s.Remove(s.ID))
		run(1)
		return
	}
	run(100)
	s.Run(600)
	simtest.Check(s.Teleport(rival.ID, s.Now().Position.Add(vec{0, 0, 7})))
	s.Steer(1, 0)
	s.Run(1)
	state := s.Now()
	if state.Mode != "ground" || state.Velocity != (vec{6, 0, 0}) || state.ComboStep != 0 || state.Target != 0 ||
		simtest.Must(s.CanStart(s.ID, skill)) != components.CanStart {
		s.T.Fatalf("after a %s on tick %d of %s: %+v", upset, tick, skill, state)
	}
}

func TestAimedPointFollowsTheGround(t *testing.T) {
	s := simtest.Scenery(t, simtest.Level(slope(30)), 60, "{extends: mage}", vec{-1, 0, 0})
	s.Add(sim.Actor{Position: vec{7, 4.05, 0}})
	simtest.Check(s.SetInput(s.ID, sim.Input{Aim: mgl32.Vec2{8, 0}}))
	s.Tap("q")
	s.Run(24)
	s.Expect("hit", "15 hit q 1 10")
}

func TestLevellingUpKeepsCharges(t *testing.T) {
	s, _ := bout(t, "charges: 2, cooldown: [4s, 1s]")
	s.Tap("x")
	s.Run(120)
	simtest.Check(s.SetSkillLevel(s.ID, "x", 2))
	if skill := simtest.Must(s.Skill(s.ID, "x")); skill.Charges != 1 || skill.Cooldown != 30 {
		t.Errorf("half way through a cooldown: %+v", skill)
	}
}

func TestWaitingPressFiresAsSoonAsItsSkillIsLearned(t *testing.T) {
	s, _ := bout(t, "target: none, duration: 9t")
	simtest.Check(s.SetSkillLevel(s.ID, "x", 0))
	s.Tap("x")
	s.Run(4)
	simtest.Check(s.SetSkillLevel(s.ID, "x", 1))
	s.Run(10)
	s.Expect("start|drop", "4 start x")
}
