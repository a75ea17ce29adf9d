package systems_test

import (
	"fmt"
	"testing"

	"github.com/riposte-sim/riposte/components"
	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

func TestAirAttackCancelsFrom14To21(t *testing.T) {
	for pressed, want := range map[int][]string{
		14 - 10: {"14 drop attack expired busy", "26 end air1 finished"},
		14 - 9:  {"14 end air1 cancelled", "14 start air2"},
		21:      {"21 end air1 cancelled", "21 start air2"},
		22:      {"26 end air1 finished", "26 start air1"},
	} {
		s := aloft(t, 100)
		s.Tap("attack")
		s.TapOn(pressed, "attack")
		s.RunTo(30)
		s.Expect("", append([]string{"0 start air1"}, want...)...)
	}
}

func TestComboCountsItsStepsAndStartsAfresh(t *testing.T) {
	s := aloft(t, 500)
	for i, tick := range []int{0, 14, 28, 54} {
		s.TapOn(tick, "attack")
		s.Run(1)
		if state := s.Now(); state.ComboStep != i%3+1 || state.Action != fmt.Sprint("air", i%3+1) || state.ActionTicks != 1 {
			t.Errorf("after the press on %d: %+v", tick, state)
		}
	}
}

func TestAirAttackScalesControl(t *testing.T) {
	s := aloft(t, 100)
	s.Steer(1, 0)
	s.Tap("attack")
	s.Run(6)
	s.Near("vx", s.Now().Velocity[0], 18*0.5*0.1, 1e-5)
	s.RunTo(26)
	s.Near("vx", s.Now().Velocity[0], 5*0.45, 1e-6)
}

func TestLandingEndsAnAirActionUnlessItContinues(t *testing.T) {
	for onLand, want := range map[string]string{"end": "43 end air1 landed", "continue": "56 end air1 finished"} {
		s := simtest.Hero(t, "{actions: {air1: {on_land: "+onLand+"}}}")
		s.Tap("jump")
		s.TapOn(30, "attack")
		s.Run(40)
		s.Expect("end air1", want)
	}
}

func TestJumpPressedBeforeLandingFiresOnTheFirstGroundTick(t *testing.T) {
	for pressed, want := range map[int]string{44 - 9: "44 start jump", 44 - 10: "44 drop jump expired context"} {
		s := plain(t)
		s.Tap("jump")
		s.TapOn(pressed, "jump")
		s.RunTo(50)
		s.Expect("start|drop", "0 start jump", want)
	}
}

func TestDroppedPressSaysWhyItLastFailed(t *testing.T) {
	s := simtest.Hero(t, "{actions: {dash: {cost: {stamina: 80}}}}")
	for _, tick := range []int{0, 2, 10, 30, 70} {
		s.TapOn(tick, "dash")
	}
	s.Run(20)
	s.Expect("drop", "10 drop dash replaced busy", "20 drop dash expired cooldown", "40 drop dash expired cooldown",
		"80 drop dash expired cost")
}

func TestPressFiresAsSoonAsItsCostIsMet(t *testing.T) {
	s := simtest.Hero(t, "{resources: {stamina: {start: 0}}, actions: {jump: {cost: {stamina: 2.5}}}}")
	s.Tap("jump")
	s.Run(7)
	s.Expect("start", "6 start jump") // 2.5 points at 25 a second
	s.Near("stamina", s.Points("stamina"), 0, 0)
}

func TestOldestPressFiresFirstThenPriority(t *testing.T) {
	s := plain(t)
	s.Tap("dash", "jump")
	s.TapOn(40, "dash")
	s.TapOn(42, "jump")
	s.RunTo(70)
	s.Expect("start", "0 start jump", "44 start dash")
}

func TestFullBufferReplacesItsOldestPress(t *testing.T) {
	s := simtest.Hero(t, "{input: {slots: 1}}")
	s.Tap("attack")
	s.TapOn(3, "dash", "jump")
	s.Run(1)
	s.Expect("start|drop", "3 drop attack replaced context", "3 drop dash replaced busy", "3 start jump")
}

func TestUnbufferedActionStartsAtOnceOrNever(t *testing.T) {
	s := simtest.Hero(t, "{actions: {jump: {buffered: false}}}")
	s.Tap("jump")
	s.TapOn(43, "jump")
	s.TapOn(50, "jump")
	s.Run(1)
	s.Expect("start|drop", "0 start jump", "43 drop jump expired context", "50 start jump")
}

func TestWindowMayBeAShareOfTheUnroundedDuration(t *testing.T) {
	s := simtest.Hero(t, "{actions: {air1: {when: ground, cancel: [{into: jump, from: 52%}]}}}")
	s.Tap("attack")
	s.TapOn(8, "jump")
	s.Run(10)
	s.Expect("start jump", "14 start jump") // 52% of 25.2 ticks, rounded up
}

func TestCooldownMayRunFromTheStart(t *testing.T) {
	s := simtest.Hero(t, "{actions: {dash: {cooldown_from: start}}}")
	s.Tap("dash")
	s.RunTo(55)
	skill, err := s.Skill(s.ID, "dash")
	left, full := skill.Cooldown, skill.FullCooldown
	why := simtest.Must(s.CanStart(s.ID, "dash"))
	if left != 5 || full != 60 || err != nil || why != components.WhyCooldown {
		t.Errorf("%d of %d ticks left (%v), and the obstacle is %q", left, full, err, why)
	}
	s.Tap("dash")
	s.Run(10)
	s.Expect("start", "0 start dash", "60 start dash")
}

func TestTapBetweenTwoStepsFiresExactlyOnce(t *testing.T) {
	for phase := range 4 { // samples at 120 Hz, steps at 30 Hz
		s := simtest.NewStage(t, sim.Config{TickRate: 30}, sim.Actor{})
		jump := simtest.Must(s.Game().Button("jump"))
		for sample := range 240 {
			input := sim.Input{}
			if sample == 8+phase {
				input.Held = jump
			}
			simtest.Check(s.SetInput(s.ID, input))
			if sample%4 == 3 {
				s.Run(1)
			}
		}
		s.Expect("start|drop", "2 start jump")
	}
}

func TestDeathEndsTheActionAndClearsTheBuffer(t *testing.T) {
	s := plain(t)
	s.Tap("dash")
	s.TapOn(2, "jump")
	s.Run(1)
	simtest.Check(s.Damage(s.ID, 100))
	s.Steer(1, 0)
	s.Run(5)
	s.Expect("3 ", "3 damage", "3 end dash interrupted", "3 mode dash ground", "3 drop jump cleared busy", "3 death")
	s.Near("speed", s.Now().Velocity.Len(), 0, 0)
}

func TestPressThatWaitsForOneActionNeverStartsAnUnbufferedOther(t *testing.T) {
	s := simtest.Hero(t, `{actions: {stomp: {button: x, when: ground, buffered: false},
		stroke: {button: x, when: swim}}}`)
	s.Tap("jump")
	s.TapOn(40, "x") // it lands after 2 × 9 / 25 s, or 43.2 ticks, and the press waits for 9
	s.TapOn(55, "x")
	s.Run(1)
	s.Expect("start|drop", "0 start jump", "50 drop x expired context", "55 start stomp")
}
