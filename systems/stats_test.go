package systems_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

var twoRates = []int{20, 60}

// faceOff puts a hero at the origin, and a foe 1.5 m ahead of it that faces it.
func faceOff(t *testing.T, rate int, hero, foe string) (*simtest.Stage, simtest.Player) {
	s := heroAt(t, rate, "hero: "+hero+"\nfoe: "+foe)
	return s, s.Add(sim.Actor{Character: "foe", Position: vec{0, 0, 1.5}, Facing: mgl32.Vec2{0, -1}})
}

// use presses buttons one after another, each for a tick.
func use(s *simtest.Stage, buttons ...string) {
	for _, button := range buttons {
		s.Tap(button)
		s.Run(1)
	}
}

func expectStat(s *simtest.Stage, name string, want float64) {
	s.T.Helper()
	s.Near(name, float32(simtest.Must(s.Stat(s.ID, name))), want, 1e-4)
}

func TestAStatIsItsBasePlusTheAddsTimesTheScales(t *testing.T) {
	s := simtest.Hero(t, `{stats: {power: 10}, actions: {
		x: {button: x, effects: [{duration: 10t, stacks: 2, add: {power: 5}, scale: {power: 2}}]},
		y: {button: y, effects: [{duration: forever, add: {power: -3}, scale: {power: 0.5}}]}}}`)
	expectStat(s, "power", 10)
	use(s, "x")
	expectStat(s, "power", (10+5)*2)
	use(s, "x", "x")
	expectStat(s, "power", (10+5+5)*2*2)
	use(s, "y")
	expectStat(s, "power", (10+5+5-3)*2*2*0.5)
	s.Run(600)
	expectStat(s, "power", (10-3)*0.5)
}

func TestOfNamesakesTheStrongestOfEachKeyApplies(t *testing.T) {
	for _, order := range [][]string{{"x", "y"}, {"y", "x"}} {
		s := simtest.Hero(t, `{stats: {power: 10}, actions: {
			x: {button: x, effects: [{name: hex, duration: 10t, add: {power: -4}, scale: {power: 1.25}}]},
			y: {button: y, effects: [{name: hex, duration: 30t, add: {power: 3}, scale: {power: 0.5}}]}}}`)
		use(s, order...)
		expectStat(s, "power", (10-4)*0.5)
		s.RunTo(20)
		expectStat(s, "power", (10+3)*0.5)
		s.RunTo(40)
		expectStat(s, "power", 10)
	}
}

func TestAStatThatACharacterLacksHasABaseOfZero(t *testing.T) {
	s, _ := faceOff(t, 60, "{actions: {x: {button: x, effects: [{duration: 1s, add: {luck: 3}}]}}}", "{stats: {luck: 7}}")
	expectStat(s, "luck", 0)
	use(s, "x")
	expectStat(s, "luck", 3)
}

func TestAnAddGoesByTheLevelOfItsSkill(t *testing.T) {
	for level, want := range map[int]float64{1: 1, 2: 4, 5: 4} {
		s := simtest.Hero(t, `{stats: {power: 0},
			actions: {x: {button: x, effects: [{duration: 1s, add: {power: [1, 4]}}]}}}`)
		simtest.Check(s.SetSkillLevel(s.ID, "x", level))
		use(s, "x")
		expectStat(s, "power", want)
	}
}

// withStat runs a test for a hero that has a stat of its own, and for one that has it from equipment.
func withStat(t *testing.T, stat string, value float64, actions string, test func(s *simtest.Stage, rate int)) {
	for source, keys := range map[string]string{
		"own":    "stats: {%s: %v}",
		"effect": "reactions: [{event: spawn, self: {effects: [{duration: forever, scale: {%s: %v}}]}}]",
	} {
		t.Run(fmt.Sprint(source, value), func(t *testing.T) {
			atRates(t, twoRates, func(t *testing.T, rate int) {
				s := heroAt(t, rate, "hero: {"+fmt.Sprintf(keys, stat, value)+", actions: {"+actions+"}}")
				s.Run(rate)
				test(s, rate)
			})
		})
	}
}

func TestMoveSpeedScalesTheStickUpToAHundredTimes(t *testing.T) {
	for value, want := range map[float64]float64{0: 0, 1.5: 9, 1000: 600} {
		withStat(t, "move_speed", value, "", func(s *simtest.Stage, rate int) {
			s.Steer(1, 0)
			s.Run(rate)
			s.Near("distance", s.Now().Position[0], want, 0.01)
		})
	}
}

func peakOf(s *simtest.Stage, ticks int) (peak float32) {
	for range ticks {
		s.Run(1)
		peak = max(peak, s.Now().Position[1])
	}
	return peak
}

func TestJumpSpeedAndGravitySetAJumpsPeak(t *testing.T) {
	for stat, want := range map[string]float64{"jump_speed": 18. * 18 / (2 * 25), "gravity": 9. * 9 / (2 * 50)} {
		withStat(t, stat, 2, "", func(s *simtest.Stage, rate int) {
			s.Tap("jump")
			s.Near(stat+"'s peak", peakOf(s, 2*rate), want, 0.02)
		})
	}
}

func TestActionSpeedPlaysAnActionAndItsWindowsFaster(t *testing.T) {
	const swing = "x: {button: x, duration: 1s, hits: [{from: 0.5s, radius: 2, damage: 1}]}"
	for _, speed := range []float64{2, 0.5} {
		withStat(t, "action_speed", speed, swing, func(s *simtest.Stage, rate int) {
			s.Add(sim.Actor{})
			s.Tap("x")
			s.Run(3 * rate)
			length := int(float64(rate) / speed)
			s.Expect("hit|end", fmt.Sprint(rate+length/2, " hit x 1 1"), fmt.Sprint(rate+length, " end x finished"))
		})
	}
}

func TestActionSpeedLeavesADashItsDistanceAndAChannelItsTime(t *testing.T) {
	const actions = "x: {button: x, duration: 0.5s, dash: {distance: 6}}, y: {button: y, channel: {max: 1s}}"
	withStat(t, "action_speed", 2, actions, func(s *simtest.Stage, rate int) {
		s.Tap("x")
		s.Run(rate)
		s.Near("distance", s.Now().Position[2], 6, 0.01)
		s.Hold("y")
		s.Run(2 * rate)
		s.Expect("end", fmt.Sprint(rate+rate/4, " end x finished"), fmt.Sprint(3*rate, " end y finished"))
	})
}

func TestActionSpeedIsFixedWhenTheActionStarts(t *testing.T) {
	s := simtest.Hero(t, `{actions: {x: {button: x, duration: 20t},
		y: {button: y, effects: [{duration: 4t, scale: {action_speed: 2}}]}}}`)
	use(s, "y", "x")
	s.TapOn(30, "x")
	s.RunTo(60)
	s.Expect("end x", "11 end x finished", "50 end x finished")
}

func ticksUntilReady(s *simtest.Stage, action string) (ticks float32) {
	for ; simtest.Must(s.Skill(s.ID, action)).Charges == 0 && ticks < 1000; ticks++ {
		s.Run(1)
	}
	return ticks
}

func TestCooldownSpeedRunsCooldownsFaster(t *testing.T) {
	withStat(t, "cooldown_speed", 4, "x: {button: x, cooldown: 2s}", func(s *simtest.Stage, rate int) {
		use(s, "x")
		s.Near("ticks", 1+ticksUntilReady(s, "x"), float64(rate)/2, 0)
	})
}

func TestCooldownSpeedActsOnACooldownUnderWayOnlyWhileItLasts(t *testing.T) {
	atRates(t, twoRates, func(t *testing.T, rate int) {
		s := heroAt(t, rate, `hero: {actions: {x: {button: x, cooldown: 5s},
  y: {button: y, effects: [{duration: 1s, scale: {cooldown_speed: 3}}]}}}`)
		use(s, "x")
		s.TapOn(rate, "y")
		s.Near("ticks", ticksUntilReady(s, "x"), float64(rate)*(1+5-1-3), 1)
	})
}

func TestDamageOutComesBeforeReactionsAndDamageInAfter(t *testing.T) {
	s, foe := faceOff(t, 60, "{stats: {damage_out: 2}, actions: {x: {button: x, hits: [{radius: 2, damage: 10}]}}}",
		"{stats: {damage_in: 3}, reactions: [{event: struck, change: {damage: 'hit.damage - 15'}}]}")
	use(s, "x")
	s.Near("health", foe.Now().Health, 100-(10*2-15)*3, 0)
	simtest.Check(s.Damage(foe.ID, 5))
	s.Near("health after a call", foe.Now().Health, 85-5*3, 0)
}

func TestANegativeDamageStatDoesNotHeal(t *testing.T) {
	s, foe := faceOff(t, 60, `{actions: {x: {button: x, hits: [{radius: 2, damage: 10}],
		effects: [{duration: 1s, add: {damage_out: -5}}]}}}`, "{}")
	simtest.Check(s.Damage(foe.ID, 50))
	use(s, "x")
	s.Near("health", foe.Now().Health, 50, 0)
}

func TestStackedDamageTotalsEachStacksTime(t *testing.T) {
	atRates(t, []int{10, 20, 60, 150}, func(t *testing.T, rate int) {
		s, foe := faceOff(t, rate, `{actions: {x: {button: x,
			hits: [{radius: 2, effects: [{name: bleed, duration: 2s, stacks: 3, damage: 5}]}]}}}`, "{}")
		for _, tenths := range []int{0, 3, 7, 11} {
			s.TapOn(tenths*rate/10, "x")
		}
		s.Run(1)
		s.Near("stacks", float32(simtest.Must(s.Stacks(foe.ID, "bleed"))), 3, 0)
		s.Run(4 * rate)
		const end = 1.1 + 2 // the fourth only renews the three
		s.Near("health", foe.Now().Health, 100-5*(end+(end-0.3)+(end-0.7)), 1e-3)
	})
}

func TestAThousandStacksOfAHugeScaleLeaveAStatFinite(t *testing.T) {
	s := simtest.Hero(t, `{stats: {power: 1}, reactions: [{event: tick,
		self: {effects: [{name: rage, duration: 1s, stacks: 1000, scale: {power: 1e6}}]}}]}`)
	s.Run(1100)
	s.Near("stacks", float32(simtest.Must(s.Stacks(s.ID, "rage"))), 1000, 0)
	if power := simtest.Must(s.Stat(s.ID, "power")); math.IsInf(power, 0) || !(power >= 1e6) {
		t.Errorf("power is %v", power)
	}
}
