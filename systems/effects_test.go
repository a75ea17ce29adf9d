package systems_test

import (
	"fmt"
	"testing"

	"github.com/riposte-sim/riposte/internal/simtest"
	"github.com/riposte-sim/riposte/sim"
)

// twoEffects is a hero whose buttons a and b put on effects of one name.
func twoEffects(t *testing.T, a, b string) *simtest.Stage {
	return simtest.Hero(t, fmt.Sprintf(`{actions: {a: {button: a, effects: [{name: e, %s}]},
		b: {button: b, effects: [{name: e, %s}]}}}`, a, b))
}

func TestOfEffectsWithOneNameTheStrongestActsWhileItLasts(t *testing.T) {
	for _, c := range []struct {
		a, b   string
		speeds [3]float64 // at 0.5, 1.25 and 2.5 s, with b put on at 1 s
	}{
		{"duration: 5s, speed: 0.3", "duration: 0.5s, speed: 0.9", [3]float64{0.3, 0.3, 0.3}},
		{"duration: 5s, speed: 0.9", "duration: 0.5s, speed: 0.3", [3]float64{0.9, 0.3, 0.9}},
		{"duration: 2s, speed: 0.3", "duration: 5s, speed: 0.9", [3]float64{0.3, 0.3, 0.9}},
		{"duration: 5s, speed: 2", "duration: 0.5s, speed: 2", [3]float64{2, 2, 2}},
		{"duration: 2s, speed: 2", "duration: 2s, speed: 2", [3]float64{2, 2, 2}},
	} {
		s := twoEffects(t, c.a, c.b)
		s.Steer(1, 0)
		s.Tap("a")
		for i, tick := range []int{30, 75, 150} {
			if i == 1 {
				s.TapOn(60, "b")
			}
			s.RunTo(tick)
			s.Near(c.a+", then "+c.b, s.Now().Velocity[0], 6*c.speeds[i], 1e-5)
			if effects := simtest.Must(s.Effects(s.ID, nil)); len(effects) != 1 {
				t.Errorf("%v", effects)
			}
		}
	}
}

func TestNamesakesHurtAtTheHighestRateOfEachMoment(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want float64 // with b put on at 1.1 s
	}{
		{"duration: 4s, damage: 10", "duration: 1s, damage: 2", 40},
		{"duration: 4s, damage: 2", "duration: 1s, damage: 10", 3*2 + 10},
		{"duration: 2s, damage: 10", "duration: 4s, damage: 2", 20 + 3.1*2},
		{"duration: 2s, damage: 10", "duration: 2s, damage: 10, speed: 0.5", 31},
	} {
		s := twoEffects(t, c.a, c.b)
		s.Tap("a")
		s.TapOn(66, "b")
		s.RunTo(400)
		s.Near(c.a+", then "+c.b, 100-s.Now().Health, c.want, 1e-4)
	}
}

func TestShieldsOfOneNameDoNotAddUp(t *testing.T) {
	for _, order := range [][2]string{{"a", "b"}, {"b", "a"}} {
		s := twoEffects(t, "duration: 2s, shield: 50", "duration: 5s, shield: 10")
		s.Tap(order[0])
		s.TapOn(5, order[1])
		s.Run(1)
		simtest.Check(s.Damage(s.ID, 70))
		s.Near("the health", s.Now().Health, 80, 0)
	}
}

func TestSmallChangesAddUpOnLargeHealthAndShields(t *testing.T) {
	s := simtest.Hero(t, "{health: 1e8, actions: {a: {button: a, effects: [{duration: 9s, shield: 1e8}]}}}")
	repeat := func(change func(sim.ID, float32) error, times int) {
		for range times {
			simtest.Check(change(s.ID, 0.5))
		}
	}
	repeat(s.Damage, 1600)
	repeat(s.Heal, 800)
	s.Tap("a")
	s.Run(1)
	repeat(s.Damage, 1600)
	s.Near("the health", s.Now().Health, 1e8-400, 0)
	s.Near("the shield", simtest.Must(s.Effects(s.ID, nil))[0].Shield, 1e8-800, 0)

	for _, damage := range []float32{0.7, 0.1, 3.3} {
		s := simtest.Hero(t, fmt.Sprintf("{health: %.4g}", 10*damage))
		for hit := 1; hit <= 10; hit++ {
			simtest.Check(s.Damage(s.ID, damage))
			if s.Now().Dead != (hit == 10) {
				t.Errorf("after %d hits of %v: %+v", hit, damage, s.Now())
			}
		}
	}
}
